import io

import pytest

from nsqa.errors import InputError

docx = pytest.importorskip("docx", reason="needs the documents extra")
pypdf = pytest.importorskip("pypdf", reason="needs the documents extra")


def make_pdf(*pages, password=None):
    generic, writer = pypdf.generic, pypdf.PdfWriter()

    def dictionary(**entries):
        return generic.DictionaryObject(
            {generic.NameObject(f"/{key}"): value for key, value in entries.items()}
        )

    font = dictionary(Subtype=generic.NameObject("/Type1"), BaseFont=generic.NameObject("/Helvetica"))
    for lines in pages:
        page, content = writer.add_blank_page(612, 792), generic.DecodedStreamObject()
        page[generic.NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
        shown = " ".join(f"({line}) Tj T*" for line in lines)
        content.set_data(f"BT /F1 12 Tf 14 TL 72 720 Td {shown} ET".encode())
        page.replace_contents(content)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


def test_pdf_sentences_cite_the_page_where_they_start(read):
    content = make_pdf(
        [
            "Field notes, spring term",
            "Green Plants",
            "Leaves are light-catching organs. They make sugar by photo-",
            "synthesis. A tall tree lifts water from its roots to its light-",
            "catching crown. Roots also hold the plant firmly in the loose",
            "1",
        ],
        ["Field notes, spring term", "soil of the forest floor. Ferns have no flowers.", "Page 2 of 3"],
        [],
    )
    imported = read("notes.pdf.gz", content)
    assert imported.lines == [
        (1, "Leaves are light-catching organs."),
        (1, "They make sugar by photosynthesis."),
        (1, "A tall tree lifts water from its roots to its light-catching crown."),
        (1, "Roots also hold the plant firmly in the loose soil of the forest floor."),
        (2, "Ferns have no flowers."),
    ]


def test_pdf_facts_that_differ_only_in_a_number_are_no_page_headers(read):
    pages = [[f"Sample {number} weighs {number * 3} grams", "Owls eat mice."] for number in (1, 2, 3)]
    assert "Sample 2 weighs 6 grams" in read("notes.pdf", make_pdf(*pages)).texts


def test_a_scanned_pdf_says_why_it_gives_nothing(read):
    with pytest.raises(InputError, match=r"scan\.pdf: .*needs OCR"):
        read("scan.pdf", make_pdf([]))


def test_a_locked_pdf_is_refused(read):
    with pytest.raises(InputError, match="locked with a password"):
        read("locked.pdf", make_pdf(["Owls eat mice."], password="secret"))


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


@pytest.mark.parametrize("name", ["notes.pdf", "notes.docx"])
@pytest.mark.parametrize("content", [b"", b"Owls eat mice.", b"%PDF-1.4\n1 0 obj", b"PK\x03\x04"])
def test_a_damaged_document_is_refused_by_name(read, name, content):
    with pytest.raises(InputError, match=f"{name}: cannot be read as"):
        read(name, content)
