from pathlib import Path

import pytest

from nsqa.errors import InputError

FILES = Path(__file__).parent / "files"


def test_an_encrypted_file_with_no_password_opens(texts):
    assert texts(FILES / "no-password-aes.pdf") == ["Barn owls eat mice."]


def test_a_file_with_a_password_is_refused(texts):
    with pytest.raises(InputError, match=r"password\.pdf: is locked with a password"):
        texts(FILES / "password.pdf")


@pytest.mark.parametrize("content", [b"", b"Owls eat mice.", b"%PDF-1.4\n1 0 obj", b"PK\x03\x04"])
def test_a_damaged_file_is_refused_by_name(texts, tmp_path, content):
    (path := tmp_path / "notes.pdf").write_bytes(content)
    with pytest.raises(InputError, match=r"notes\.pdf: cannot be read as PDF"):
        texts(path)


def test_a_scan_is_refused_with_the_cause(texts, draw):
    with pytest.raises(InputError, match=r"notes\.pdf: has no text.*needs OCR"):
        texts(draw.scan, "")


def test_pages_with_no_text_are_named(texts, draw, caplog):
    numbered_scan = draw.scan + draw.text("Page 3", y=760)
    assert texts(draw.text("Owls eat mice."), draw.scan, numbered_scan) == ["Owls eat mice."]
    assert "notes.pdf: no text on pages 2, 3" in caplog.text


def test_the_ocr_layer_of_a_scan_is_read(texts, draw):
    assert texts(draw.scan + draw.text("Owls eat mice.", before="3 Tr")) == ["Owls eat mice."]


@pytest.mark.parametrize(
    "how",
    [
        "invisible",
        "white",
        "white over text",
        "covered",
        "blacked out",
        "clipped",
        "off the page",
        "tiny",
        "layer",
    ],
)
def test_text_that_cannot_be_seen_is_not_read(texts, draw, how):
    lie = "Owls eat grass."
    hidden = {
        "invisible": draw.text(lie, y=200, before="3 Tr"),
        "white": draw.text(lie, y=200, before="1 g"),
        "white over text": draw.text(lie, before="1 g"),
        "covered": draw.text(lie, y=200) + draw.box(70, 188, 200, 204, grey=1),
        "blacked out": draw.text(lie, y=200) + draw.box(72, 191, 141, 202),
        "clipped": f"q 0 0 9 9 re W n {draw.text(lie, y=200)} Q ",
        "off the page": draw.text(lie, y=900),
        "tiny": draw.text(lie, y=200, size=0.3),
        "layer": f"/OC /Layer BDC {draw.text(lie, y=200)} EMC ",
    }[how]
    layer = {
        "objects": ["<</Type/OCG/Name(Old)>>"],
        "catalogue": "/OCProperties<</OCGs[3 0 R]/D<</OFF[3 0 R]>>>>",
    }
    assert texts(hidden + draw.text("Foxes hunt mice."), **layer) == ["Foxes hunt mice."]


def test_white_text_on_a_dark_ground_is_read(texts, draw):
    assert texts(draw.box(60, 80, 300, 120) + draw.text("I saw 1 owl - it eats mice.", before="1 g")) == [
        "I saw 1 owl - it eats mice."
    ]


@pytest.mark.parametrize("size", [4, 6, 9, 30])
def test_thin_and_pale_characters_are_read(texts, draw, size):
    words = "I , l . 1 - i _ ' = a"
    assert texts(draw.text(words, size=size, before="0.7 g")) == [words]


def test_struck_words_are_left_out_and_underlined_ones_stay(texts, draw):
    price = draw.text("The price is 80 60 euros.", font="C")  # each character is 6 points wide
    underline = draw.line(168, 101.5, 180, 101.5)
    for strike in (draw.line(150, 97, 162, 97), draw.box(150, 96.7, 162, 97.3)):
        assert texts(price + strike + underline) == ["The price is 60 euros."]
    mark = "/Annots[<</Subtype/StrikeOut/Rect[150 689 162 701]/QuadPoints[150 701 162 701 150 689 162 689]>>]"
    assert texts(price, page_keys=mark) == ["The price is 60 euros."]


def test_struck_words_above_each_other_make_no_columns(texts, draw):
    page = draw.text("Owls eat wrong words mice and the\nred fox  wrong words eats hares.", font="C")
    strikes = draw.line(126, 97, 192, 97) + draw.line(126, 109, 192, 109)
    assert texts(page + strikes) == ["Owls eat mice and the red fox eats hares."]


def test_a_long_line_of_a_chart_strikes_nothing(texts, draw):
    assert texts(draw.text("Sales rose.") + draw.line(40, 97, 500, 97)) == ["Sales rose."]


def test_raised_and_lowered_characters_stay_apart(texts):
    def small(text, rise):
        return f"/R 7 Tf {rise} Ts ({text}) Tj /R 10 Tf 0 Ts"

    line = f"(In 1998) Tj {small(2, 4)} ( it held 10) Tj {small(3, 4)} "
    line += f"( m) Tj {small(2, 4)} ( of H) Tj {small(2, -2)} (O.) Tj"
    assert texts(f"BT /R 10 Tf 72 700 Td {line} ET") == ["In 1998 it held 10³ m² of H₂O."]


def test_the_symbol_font_gives_its_signs(texts):
    (text,) = texts("BT /R 10 Tf 72 700 Td (Take 50 ) Tj /S 10 Tf (m) Tj /R 10 Tf (g.) Tj ET")
    assert text.replace("\u03bc", "µ") == "Take 50 µg."


def test_text_that_is_drawn_twice_is_read_once(texts, draw):
    assert texts(draw.text("Owls eat mice.") + draw.text("Owls eat mice.", x=72.3)) == ["Owls eat mice."]


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix", ["1 0 0 1 0 0", "0 1 -1 0 800 0", "-1 0 0 -1 612 792", "0 -1 1 0 -300 792"]
)
def test_turned_pages_read_alike(texts, draw, rotate, matrix):
    page = f"{matrix} cm " + draw.text("Barn owls hunt at night and they\neat mice.\n\nFoxes eat hares.")
    assert texts(page, page_keys=f"/Rotate {rotate}") == [
        "Barn owls hunt at night and they eat mice.",
        "Foxes eat hares.",
    ]


def test_a_stamp_at_an_angle_stays_out_of_the_sentences(texts, draw):
    stamps = "BT /R 12 Tf 0 1 -1 0 40 650 Tm (Filed in May) Tj /R 30 Tf .7 .7 -.7 .7 90 650 Tm (DRAFT) Tj ET "
    found = texts(stamps + draw.text("Barn owls hunt at night and they\neat mice in the old barn."))
    assert found == ["Filed in May", "DRAFT", "Barn owls hunt at night and they eat mice in the old barn."]


def test_filled_fields_are_read_beside_their_labels(blocks, draw):
    widget = "/Type/Annot/Subtype/Widget/F 4"
    states = "/AP<</N<</Yes 6 0 R/Off 6 0 R>>>>"
    fields = [
        f"<<{widget}/FT/Tx/T(owner)/V(Anna Berg)/DA(/Helv 10 Tf 0 g)/Rect[110 688 250 703]>>",
        f"<<{widget}/FT/Btn/T(a)/V/Yes/AS/Yes{states}/Rect[72 651 82 661]>>",
        f"<<{widget}/FT/Btn/T(b)/V/Off/AS/Off{states}/Rect[72 631 82 641]>>",
        "<</Subtype/Form/BBox[0 0 10 10]/Length 0>>stream\n\nendstream",
    ]
    page = (
        draw.text("Owner:")
        + draw.text("The fee is paid.", 86, 140)
        + draw.text("The lease is signed.", 86, 160)
    )
    listed = "[3 0 R 4 0 R 5 0 R]"
    found = blocks(
        page, objects=fields, page_keys=f"/Annots{listed}", catalogue=f"/AcroForm<</Fields{listed}>>"
    )
    texts = [block.lines[0][1] for block in found]
    assert texts == ["Owner: Anna Berg", "☒ The fee is paid.", "☐ The lease is signed."]
