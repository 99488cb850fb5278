import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.oxml.ns import qn
from pptx.util import Inches

from nsqa.documents.blocks import Heading, Paragraph, Table
from nsqa.documents.office.pptx import read
from nsqa.errors import InputError
from nsqa.formats.text import open_text

BULLETS, COMPARISON, BLANK = 1, 4, 6


def blocks_of(path):
    with open_text(path) as text:
        return list(read(text))


@pytest.fixture
def deck():
    return pptx.Presentation()


@pytest.fixture
def blocks(deck, tmp_path):
    return lambda: deck.save(tmp_path / "deck.pptx") or blocks_of(tmp_path / "deck.pptx")


@pytest.fixture
def texts(blocks):
    return lambda: [block.lines[0][1] for block in blocks() if isinstance(block, Paragraph)]


def add_slide(deck, layout, title=None):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    if title:
        slide.shapes.title.text = title
    return slide


def add_box(holder, text, left, top, width=3):
    box = holder.shapes.add_textbox(Inches(left), Inches(top), Inches(width), Inches(1))
    box.text = text
    return box


def test_a_slide_is_a_section_with_its_list_and_notes(deck, blocks):
    add_slide(deck, BULLETS, "Hidden").element.set("show", "0")
    slide = add_slide(deck, BULLETS, "The kit")
    body = slide.placeholders[1].text_frame
    body.text = "Gloves\nno latex"
    body.paragraphs[1].level = 1
    slide.notes_slide.notes_text_frame.text = "It is free."
    add_box(add_slide(deck, BLANK), "Owls hunt.", 1, 1)
    assert blocks() == [
        Heading(2, "The kit"),
        Paragraph([(2, "Gloves")], 1),
        Paragraph([(2, "no latex")], 2),
        Paragraph([(2, "It is free.")]),
        Heading(3, "Slide 3"),
        Paragraph([(3, "Owls hunt.")]),
    ]


def test_items_have_the_numbers_that_the_slide_shows(deck, blocks):
    body = add_slide(deck, BULLETS, "Steps").placeholders[1].text_frame
    dot, letter = {"type": "arabicPeriod", "startAt": "3"}, {"type": "alphaLcParenR"}
    for level, scheme in [(0, dot), (1, letter), (1, letter), (0, dot), (1, letter), (0, None), (0, dot)]:
        line = body.add_paragraph()
        line.text, line.level = "Stir", level
        if scheme:
            line._pPr.append(line._pPr.makeelement(qn("a:buAutoNum"), scheme))
    assert [block.number for block in blocks()[1:]] == ["3.", "a)", "b)", "4.", "a)", "", "3."]


def test_struck_hidden_and_parked_text_is_left_out(deck, texts):
    slide = add_slide(deck, BLANK)
    line = add_box(slide, "It holds ", 1, 1).text_frame.paragraphs[0]
    for text, look in [
        ("80 ", {"strike": "sngStrike"}),
        ("10", {"strike": "noStrike"}),
        ("3", {"baseline": "30000"}),
    ]:
        run = line.add_run()
        run.text = text
        run.font._rPr.attrib.update(look)
    add_box(slide, "Hidden", 1, 3).element.nvSpPr.cNvPr.set("hidden", "1")
    add_box(slide, "Beside the slide", -5, 3)
    assert texts() == ["It holds 10³"]


def test_shapes_are_read_by_position_with_groups_whole(deck, texts):
    slide = add_slide(deck, BLANK)
    add_box(slide, "last", 1, 6, width=8)
    group = slide.shapes.add_group_shape()
    add_box(group, "fifth", 5, 4)
    add_box(group, "fourth", 5, 2)
    for text, top, width in [("third", 4, 3), ("second", 2, 3), ("first", 0.5, 8)]:
        add_box(slide, text, 1, top, width)
    assert texts() == ["first", "second", "third", "fourth", "fifth", "last"]


def test_placeholders_stand_where_their_layout_puts_them(deck, blocks):
    slide = add_slide(deck, COMPARISON, "Bats")
    for index, text in enumerate(["Myths:", "Bats are blind.", "Facts:", "Bats fly."], 1):
        slide.placeholders[index].text = text
    slide.shapes._spTree.append(slide.placeholders[1].element)
    found = [(block.lines[0][1], block.depth) for block in blocks()[1:]]
    assert found == [("Myths:", 0), ("Bats are blind.", 1), ("Facts:", 0), ("Bats fly.", 1)]


def test_a_table_with_a_merged_header(deck, blocks):
    table = add_slide(deck, BLANK).shapes.add_table(3, 3, 0, 0, Inches(6), Inches(2)).table
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 1).merge(table.cell(0, 2))
    for row, cells in enumerate([["Name", "Sales", ""], ["", "2022", "2023"], ["Ida", "10", "20"]]):
        for column, text in enumerate(cells):
            table.cell(row, column).text = text
    rows = [["Name", "Sales", "Sales"], ["Name", "2022", "2023"], ["Ida", "10", "20"]]
    assert blocks()[1] == Table([(1, row) for row in rows], 2)


def test_a_chart_gives_its_values_as_they_are_shown(deck, blocks):
    values = CategoryChartData(number_format="0%")
    year = values.add_category("2024")
    year.add_sub_category("Q1")
    year.add_sub_category("Q2")
    values.add_series("Oslo", [0.25, 0.5])
    values.add_series("Rome", [None, 0.1])
    frame = add_slide(deck, BLANK).shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, Inches(6), Inches(4), values)
    frame.chart.chart_title.text_frame.text = "Market share"
    rows = [["", "Oslo", "Rome"], ["2024 Q1", "25%", ""], ["2024 Q2", "50%", "10%"]]
    assert blocks()[1] == Table([(1, row) for row in rows], 1, "Market share")


def test_a_word_file_under_this_ending_is_refused(tmp_path, request):
    (path := tmp_path / "deck.pptx").write_bytes(
        (request.path.parent / "files" / "equation.docx").read_bytes()
    )
    with pytest.raises(InputError, match=r"deck\.pptx: cannot be read as PPTX \(it holds no presentation\)"):
        blocks_of(path)


def test_a_file_written_by_powerpoint(data):
    found = blocks_of(data / "documents" / "powerpoint_sample.pptx")
    assert [block.line for block in found if isinstance(block, Heading)] == [1, 2, 3]
    assert found[1].rows[0][1] == ["", *["Class1"] * 3, *["Class2"] * 3]
    assert [block.depth for block in found[4:10]] == [0, 1, 1, 1, 0, 0]
