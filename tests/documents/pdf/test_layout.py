from pathlib import Path

import pytest

from nsqa.documents.blocks import Heading, Paragraph, Table
from nsqa.documents.document import read_document

FILES = Path(__file__).parent / "files"
ROWS = [["Name", "Role", "Days"], ["Anna Berg", "Leads the Kestrel\nproject", "25"], ["Tom Novak", "", "30"]]
READ_ROWS = [[cell.replace("\n", " ") for cell in row] for row in ROWS]
WIDE = "This line is set across the whole of the page, and so it crosses all of the gutters under it."


def prose(name):
    return (
        f"The {name} orchard grows\napples for the cider press and\nplums for the jam factory in\nthe valley."
    )


def flat(text):
    return text.replace("\n", " ")


def cells(table):
    return [row for _, row in table.rows]


def test_columns_are_read_in_turn_when_the_file_runs_across_them(texts):
    assert texts(FILES / "two-columns.pdf") == [
        "The northern orchard grows apples for the cider press.",
        "The southern orchard grows plums for the jam factory.",
    ]


@pytest.mark.parametrize("shift", [0, 5])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_between_full_lines(texts, draw, count, shift):
    names = ["north", "south", "east"][:count]
    columns = [draw.text(prose(name), 72 + 150 * at, 130 + shift * at) for at, name in enumerate(names)]
    page = draw.text(WIDE, y=220) + "".join(reversed(columns)) + draw.text(WIDE)
    assert texts(page) == [WIDE, *(flat(prose(name)) for name in names), WIDE]


def test_numbered_lines_make_no_table(texts, draw):
    page = draw.text("\n".join("12345678"), x=40) + draw.text(f"{prose('north')}\n{prose('south')}")
    assert texts(page)[-2:] == [flat(prose("north")), flat(prose("south"))]


def test_centred_text_beside_a_list_stays_whole(texts, draw):
    page = draw.text("• owls\n\n• foxes\n\n• bees") + draw.text("All of them live in the", 300, 112)
    assert texts(page + draw.text("valley.", 335, 124)) == [
        "owls",
        "foxes",
        "bees",
        "All of them live in the valley.",
    ]


def test_a_short_heading_parts_two_sections_of_columns(texts, draw):
    page = (
        draw.text(prose("first"))
        + draw.text(prose("second"), 300)
        + draw.text("Fruit", y=170, font="B", size=14)
    )
    page += draw.text(prose("third"), y=190) + draw.text(prose("fourth"), 300, 190)
    assert texts(page) == [flat(prose(name)) for name in ("first", "second", "third", "fourth")]


def test_a_paragraph_goes_on_past_a_footnote_and_a_page_break(blocks, draw):
    first = draw.text("Barn owls hunt at night. A pair of\nthem lives in the barn that is owned by")
    note = draw.text("See the survey.", y=700, size=8)
    found = blocks(first + note, draw.text("Anna Berg. Foxes hunt by day and\nthey eat hares."))
    assert [block.lines for block in found] == [
        [
            (1, "Barn owls hunt at night. A pair of them lives in the barn that is owned by Anna Berg."),
            (2, "Foxes hunt by day and they eat hares."),
        ],
        [(1, "See the survey.")],
    ]


def test_sentences_cite_the_page_where_they_start(make_pdf, draw):
    first = """Field notes, spring term
Green Plants
Leaves are light-catching organs. They make sugar by photo-
synthesis. A tall tree lifts water from its roots to its light-
catching crown. Roots also hold the plant firmly in the loose
1"""
    second = "Field notes, spring term\nsoil of the forest floor. Ferns have no flowers.\nPage 2 of 3"
    passages = read_document(make_pdf(draw.text(first), draw.text(second), ""), "notes.pdf").passages
    assert [(one.line, passage.quote(one)) for passage in passages for one in passage.sentences] == [
        (1, "Green Plants"),
        (1, "Leaves are light-catching organs."),
        (1, "They make sugar by photosynthesis."),
        (1, "A tall tree lifts water from its roots to its light-catching crown."),
        (1, "Roots also hold the plant firmly in the loose soil of the forest floor."),
        (2, "Ferns have no flowers."),
    ]


def test_a_number_on_the_last_line_is_no_page_number(texts):
    first, last = texts(FILES / "last-line.pdf")
    assert first.startswith("The office manager is Anna Berg, who approves all of the travel requests for")
    assert "a well-known source" in first
    assert "Staff are not allowed to park" in first
    assert first.endswith("is 250 euros a year. The office opened in 2019")
    assert last == "The boiler is in the cellar."


@pytest.mark.parametrize(
    ("head", "tail", "whole"),
    [
        ("informa-", "tion", "information"),
        ("photo-", "synthesis", "photosynthesis"),
        ("with-", "out", "without"),
        ("there-", "fore", "therefore"),
        ("zor-", "blat", "zorblat"),
        ("well-", "known", "well-known"),
        ("self-", "locking", "self-locking"),
        ("X-", "200", "X-200"),
        ("Anna-", "Lena", "Anna-Lena"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("re-", "sign", "re-sign"),  # as the page spells it elsewhere
    ],
)
def test_only_the_typesetters_hyphens_go(texts, draw, head, tail, whole):
    assert texts(draw.text(f"They re-sign it and write {head}\n{tail} there.")) == [
        f"They re-sign it and write {whole} there."
    ]


def test_running_headers_and_page_numbers_go(texts, draw):
    facts = ["Owls eat mice.", "Foxes eat hares.", "Bees make honey."]
    pages = [
        draw.text("Field notes", y=40)
        + draw.text(fact)
        + draw.text(f"Kestrel Ltd | {at + 41}", y=750)
        + draw.text("Valid from 1 May 2024", 400, 750)
        for at, fact in enumerate(facts)
    ]
    assert texts(*pages) == ["Valid from 1 May 2024", *facts]


@pytest.mark.parametrize("line", ["Sample {0} weighs {0}0 grams", "Invoice 100{0}", "201{0}"])
def test_lines_that_differ_in_a_number_are_no_headers(texts, draw, line):
    pages = [
        draw.text(f"{line.format(at)}\n{name} eat mice.")
        for at, name in enumerate(["Owls", "Cats", "Foxes"], 1)
    ]
    assert line.format(2) in " ".join(texts(*pages))


def test_a_line_in_the_margin_that_does_not_repeat_stays(texts, draw):
    assert "The office opened in 2019" in texts(
        draw.text("Owls eat mice.") + draw.text("The office opened in 2019", y=760), draw.text("Bees sting.")
    )


def test_headings_are_ranked_by_size_and_weight(blocks, draw):
    page = (
        draw.text("Handbook", size=20)
        + draw.text("Leave", y=130, size=14)
        + draw.text("Sick days", y=150, font="B")
    )
    page += draw.text(WIDE, y=162) + draw.text("Never park here.", y=190, font="B")
    assert blocks(page) == [
        Heading(1, "Handbook", 1),
        Heading(1, "Leave", 2),
        Heading(1, "Sick days", 3),
        Paragraph([(1, WIDE)]),
        Paragraph([(1, "Never park here.")]),
    ]


def test_list_items_nest_by_their_indent(blocks, draw):
    page = (
        draw.text("The kit has:")
        + draw.text("•", 80, 112)
        + draw.text("Gloves for the hands and\nfor nothing else", 98, 112)
    )
    page += (
        draw.text("- no latex", 110, 136) + draw.text("2. Masks", 80, 148) + draw.text("It is free.", y=172)
    )
    assert [(block.depth, block.lines[0][1]) for block in blocks(page)] == [
        (0, "The kit has:"),
        (1, "Gloves for the hands and for nothing else"),
        (2, "no latex"),
        (1, "Masks"),
        (0, "It is free."),
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_keeps_each_cell_in_its_row_and_column(blocks, draw, ruled):
    before, table, after = blocks(
        draw.text(WIDE, y=80) + draw.table(ROWS, ruled=ruled) + draw.text(WIDE, y=220)
    )
    assert cells(table) == READ_ROWS
    assert before == after == Paragraph([(1, WIDE)])


def test_a_table_with_no_rules_may_have_an_empty_corner(blocks, draw):
    rows = [["", "2022", "2023"], ["Ida", "10", "20"], ["Jon", "30", "40"]]
    page = "".join(
        draw.text("\n".join(column), 72 + 80 * at) for at, column in enumerate(zip(*rows, strict=True))
    )
    assert cells(*blocks(page)) == rows


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_table_goes_on_over_a_page_break(blocks, draw, ruled, repeats_header):
    more = [["Ida Lund", "Cook", "12"], ["Jon Dahl", "Driver", "14"]]
    (table,) = blocks(draw.table(ROWS, ruled=ruled), draw.table(ROWS[:repeats_header] + more, ruled=ruled))
    assert table.rows == [(1, row) for row in READ_ROWS] + [(2, row) for row in more]


def test_a_frame_around_text_is_no_table(texts, draw):
    assert texts("60 640 300 70 re S " + draw.text(prose("north"))) == [flat(prose("north"))]


def test_a_page_of_a_paper(blocks, data):
    found = blocks(data / "documents" / "2305.03393v1-pg9.pdf")
    assert [block.text[:3] for block in found if isinstance(block, Heading)] == ["5.1", "5.2"]
    (table,) = (block for block in found if isinstance(block, Table))
    assert (table.header_rows, len(table.rows)) == (2, 10)
    assert [row[4] for row in cells(table)[:4]] == ["TEDs", "complex", "0.934", "0.927"]
    assert cells(table)[-1][:3] == ["4", "2", "HTML"]


def test_a_page_of_a_handbook_in_two_columns(blocks, texts, data):
    path = data / "documents" / "amt_handbook_sample.pdf"
    assert [block.text.split()[0] for block in blocks(path) if isinstance(block, Heading)] == [
        "Boots",
        "Stainless",
        "Elastic",
    ]
    assert any("that is the most" in text and "to 3/8 inch" in text for text in texts(path))
