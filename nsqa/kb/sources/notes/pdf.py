"""PDF notes, through pypdf. A fact's line is the page on which its sentence starts."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from nsqa.documents.blocks import Block
from nsqa.documents.plain import text_blocks
from nsqa.errors import InputError
from nsqa.formats.text import Line, Text

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d+[-– ]*(?:(?:of|/) ?\d+)?", re.IGNORECASE)
_BROKEN_WORD = re.compile(r"([^\W\d]+)[-\xad]$")
_MARGIN_LINES = 2


def read(file: Text) -> Iterator[Block]:
    pages = [[line.rstrip() for line in text.strip().splitlines()] for text in _page_texts(file)]
    if not any(pages):
        raise InputError("has no text. A scan needs OCR first.", file.name)
    repeated = _repeated_margins(pages)
    lines: list[Line] = []
    for number, page in enumerate(pages, 1):
        for at, line in enumerate(page):
            in_margin = at < _MARGIN_LINES or at >= len(page) - _MARGIN_LINES
            if in_margin and (_PAGE_NUMBER.fullmatch(line.strip()) or _without_page(line) in repeated):
                continue
            lines.append((number, line))
    yield from text_blocks(_dehyphenated(lines))


def _page_texts(file: Text) -> list[str]:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    try:
        texts = [page.extract_text() for page in PdfReader(io.BytesIO(file.content.open().read())).pages]
    except FileNotDecryptedError:
        raise InputError("is locked with a password. Save a copy without one.", file.name) from None
    except Exception as error:  # pypdf meets a damaged file with built-in errors of many kinds
        raise InputError(f"cannot be read as PDF ({error}). Export it again.", file.name) from error
    return [_LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text) for text in texts]


def _without_page(line: str) -> str:
    return re.sub(r"^\d+|\d+(?: of \d+)?$", "", line.strip(), count=1).strip()


def _repeated_margins(pages: Sequence[Sequence[str]]) -> set[str]:
    """Lines at the top or foot of many pages, full sentences excepted. Left and right pages may differ."""
    counts = Counter(
        line
        for page in pages
        for line in set(map(_without_page, [*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]]))
    )
    often = max(2, len(pages) // 3)
    return {line for line, count in counts.items() if line and count >= often and not line.endswith(".")}


def _dehyphenated(lines: Sequence[Line]) -> Iterator[Line]:
    """Undo the typesetter's hyphens, but keep that of a word which has one elsewhere in the document."""
    compounds = set(re.findall(r"[^\W\d]+-[^\W\d]+", "\n".join(text for _, text in lines).lower()))
    pending = ""
    for at, (page, text) in enumerate(lines):
        text, pending = pending + text.lstrip() if pending else text, ""
        broken = _BROKEN_WORD.search(text)
        rest = re.match(r"\s*([a-z]+)", lines[at + 1][1]) if broken and at + 1 < len(lines) else None
        if broken and rest and f"{broken[1].lower()}-{rest[1]}" not in compounds:
            text, pending = text[: broken.start()], broken[1]
        if text or not pending:
            yield page, text
