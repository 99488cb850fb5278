from pathlib import Path

import docx
import pptx
import pytest

from nsqa.errors import InputError


def test_pdf_facts_cite_their_page(read):
    content = (Path(__file__).parents[3] / "documents" / "pdf" / "files" / "last-line.pdf").read_bytes()
    lines = read("notes.pdf.gz", content).lines
    assert (1, "Staff are not allowed to park in the yard.") in lines
    assert lines[-2:] == [(2, "The office opened in 2019"), (3, "The boiler is in the cellar.")]


def test_pptx_facts_cite_their_slide(load, tmp_path):
    deck = pptx.Presentation()
    for title, body in [
        ("Owls", "Owls hunt at night."),
        ("Myths", "Bats are blind."),
        ("Bees", "Bees sting."),
    ]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.save(path := tmp_path / "deck.pptx")
    assert load(path).lines == [(1, "Owls hunt at night."), (3, "Bees sting.")]


def test_docx_facts_cite_their_paragraph(load, tmp_path):
    document = docx.Document()
    document.add_heading("Birds of prey", 1)
    document.add_paragraph("Owls hunt at night. Hawks hunt by day.")
    document.add_paragraph("")
    document.add_paragraph("Eagles have:")
    document.add_paragraph("sharp talons", style="List Bullet")
    table = document.add_table(3, 3)
    for row, cells in enumerate(
        [("Bird", "Wingspan", "Eats"), ("the osprey", "160 cm", "fish"), ("the kite", "", "")]
    ):
        for column, text in enumerate(cells):
            table.cell(row, column).text = text
    table.cell(1, 2).merge(table.cell(2, 2))
    edited = document.add_paragraph("Falcons are ")
    edited.add_run("slow ").font.strike = True
    edited.add_run("lazy ").font.double_strike = True
    inserted = docx.oxml.OxmlElement("w:ins")
    inserted.append(edited.add_run("fast")._r)
    edited._p.append(inserted)
    edited.add_run(" birds\nVultures eat carrion")
    document.save(path := tmp_path / "birds.docx")
    assert load(path).lines == [
        (2, "Owls hunt at night."),
        (2, "Hawks hunt by day."),
        (5, "Eagles have sharp talons"),
        (7, "the wingspan of the osprey is 160 cm"),
        (7, "the osprey eats fish"),
        (8, "the kite eats fish"),
        (9, "Falcons are fast birds"),
        (9, "Vultures eat carrion"),
    ]


@pytest.mark.parametrize("name", ["notes.pdf", "notes.docx", "notes.pptx"])
@pytest.mark.parametrize("content", [b"", b"Owls eat mice.", b"%PDF-1.4\n1 0 obj", b"PK\x03\x04"])
def test_a_damaged_document_is_refused_by_name(read, name, content):
    with pytest.raises(InputError, match=f"{name}: cannot be read as"):
        read(name, content)
