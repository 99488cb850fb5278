"""PDF files written by hand, so that each test says exactly what is drawn where."""

from pathlib import Path

import pytest

from nsqa.documents import pdf
from nsqa.formats.text import open_text

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "I": "Helvetica-Oblique", "S": "Symbol", "C": "Courier"}


class Draw:
    """Instructions for a page of 612 by 792 points. `y` counts from the top."""

    @staticmethod
    def text(words, x=72, y=100, font="R", size=10, before=""):
        lines = " ".join(f"({line}) Tj T*" for line in words.split("\n"))
        return f"q BT {before} /{font} {size} Tf {1.2 * size} TL {x} {792 - y} Td {lines} ET Q\n"

    @staticmethod
    def line(left, top, right, bottom):
        return f"{left} {792 - top} m {right} {792 - bottom} l S\n"

    @staticmethod
    def box(left, top, right, bottom, grey=0):
        return f"q {grey} g {left} {792 - bottom} {right - left} {bottom - top} re f Q\n"

    @classmethod
    def table(cls, rows, y=100, ruled=True):
        xs, ys = (
            [72 + 130 * at for at in range(len(rows[0]) + 1)],
            [y + 30 * at for at in range(len(rows) + 1)],
        )
        cells = [cls.text(cell, x + 4, top + 12) for row, top in zip(rows, ys) for cell, x in zip(row, xs)]  # noqa: B905
        rules = [cls.line(xs[0], y, xs[-1], y) for y in ys] + [cls.line(x, ys[0], x, ys[-1]) for x in xs]
        return "".join(cells + rules * ruled)

    scan = "q 612 0 0 792 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID c0e0> EI Q\n"


def pdf_bytes(pages, page_keys="", catalogue="", objects=()):
    """`objects` are numbered from 3."""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}{'/Encoding/WinAnsiEncoding' * (key != 'S')}>>"
        for key, name in FONTS.items()
    )
    first = 3 + len(objects)
    kids = " ".join(f"{first + 2 * at} 0 R" for at in range(len(pages)))
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalogue}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        *objects,
    ]
    for page in pages:
        resources = f"/Resources<</Font<<{fonts}>>/Properties<</Layer 3 0 R>>>>{page_keys}"
        bodies.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{resources}/Contents {len(bodies) + 2} 0 R>>"
        )
        bodies.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    content, table = "%PDF-1.7\n", ""
    for number, body in enumerate(bodies, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    end = f"xref\n0 {size}\n0000000000 65535 f \n{table}"
    end += f"trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(content)}\n%%EOF"
    return (content + end).encode("cp1252")


@pytest.fixture
def draw():
    return Draw


@pytest.fixture
def make_pdf(tmp_path):
    def make(*pages, **parts):
        (path := tmp_path / "notes.pdf").write_bytes(pdf_bytes(pages, **parts))
        return path

    return make


@pytest.fixture
def blocks(make_pdf):
    """Of a file, or of one with these pages."""

    def read(*pages, **parts):
        with open_text(pages[0] if isinstance(pages[0], Path) else make_pdf(*pages, **parts)) as text:
            return list(pdf.read(text))

    return read


@pytest.fixture
def texts(blocks):
    """Of the paragraphs."""
    return lambda *pages, **parts: [
        " ".join(text for _, text in block.lines)
        for block in blocks(*pages, **parts)
        if hasattr(block, "lines")
    ]
