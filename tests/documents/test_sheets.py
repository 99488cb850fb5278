import io
from datetime import date

import pytest
import xlsxwriter
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, InlineFont, TextBlock
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from nsqa.documents import read_document
from nsqa.errors import InputError
from nsqa.formats.read_options import ReadOptions
from nsqa.records.grids import grids_of

STAFF = ["Name: Al Roy; Office: Oslo, West", "Name: Bo Li; Office: York"]


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "content",
    [
        'Name,Office\nAl Roy,"Oslo, West"\nBo Li,York\n',
        "sep=;\r\nName;Office;\r\nAl Roy;Oslo, West;\r\n;;\r\nBo Li;York;\r\n",
        "Name\tOffice\nAl Roy\tOslo, West\nName\tOffice\nBo Li\tYork\n".encode("utf-16"),
        ',Name,Office\n,Al Roy,"Oslo,\nWest"\n,Bo Li,York\n',
    ],
)
def test_a_sheet_gives_the_same_rows_however_it_is_saved(bodies, content):
    assert bodies("a.csv", content) == STAFF


def test_titles_above_and_notes_below_are_kept(passages):
    found = passages("a.csv", "Staff list\nUpdated,May\n\n#,Name,Office\n1,Al,Oslo\n\nSource: the payroll\n")
    assert [(one.source.line, one.lead_in, one.body) for one in found] == [
        (1, (), "Staff list"),
        (2, ("Staff list",), "Updated May"),
        (5, ("Staff list", "Updated May"), "#: 1; Name: Al; Office: Oslo"),
        (7, (), "Source: the payroll"),
    ]


def test_one_column_of_sentences_is_not_cut_at_its_commas(bodies):
    lines = ["Owls eat mice, voles, and rats.", "Cows eat hay, corn, and oats."]
    assert bodies("a.csv", "\n".join(lines)) == lines


def test_a_second_table_has_its_own_header(bodies):
    content = "Item,Price\nTea,2\n\nJam,3\n\nHours\nDay,Opens\nMonday,9:00\n"
    assert bodies("a.csv", content)[1:] == ["Item: Jam; Price: 3", "Hours", "Day: Monday; Opens: 9:00"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Li, Bo,York,4", "expected 3 columns (Name, Office, Age) but found 4"),
        ("Bo York,4", "expected 3 columns (Name, Office, Age) but found 2"),
        ('Bo,"Old" York,4', "not valid CSV"),
    ],
)
def test_a_row_whose_cells_may_have_shifted_is_read_under_no_header(passages, caplog, row, cause):
    found = passages("a.csv", f"Old prices\nName,Office,Age\nAl,Oslo,3\n{row}\nCy,Rome,5\nDi,Bern\n")[1:]
    assert [one.body for one in found] == [
        "Name: Al; Office: Oslo; Age: 3",
        row,
        "Name: Cy; Office: Rome; Age: 5",
        "Name: Di; Office: Bern",
    ]
    assert {one.stance for one in found} == {"not asserted"}
    assert f"a.csv, line 4: {cause}" in caplog.text


def test_skip_bad_leaves_such_a_row_out(tmp_path):
    (path := tmp_path / "a.csv").write_text("Name,Office\nAl,Oslo\nLi, Bo,York\n")
    document = read_document(path, "a.csv", ReadOptions(skip_bad=True))
    assert ([one.text for one in document.passages], document.bad_rows[0].line) == (["Al | Oslo"], 3)


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("Name,Room,Name,Room\nAl,1,Cy,3\nBo,2,Di,4", "Name: Al; Room: 1"),
        ("Name,Room,Item,Price\nAl,1,Tea,3\nBo,2,Jam,4\n,,Egg,5", "Name: Al; Room: 1"),
        ("Name,Room,,Year,Sales\nAl,1,,2020,3\n,,,2021,4", "Name: Al; Room: 1"),
        ("Name,Room,Item,Price\nAl,1,Tea,3\nBo,2,Jam,4\n,,Total,7", "Name: Al; Room: 1; Item: Tea; Price: 3"),
        (
            "Team,Site,Name,Age\nOps,Oslo,Al,3\n,,Bo,4\nHR,Rome,Cy,5\n,,Di,6",
            "Team: Ops; Site: Oslo; Name: Al; Age: 3",
        ),
        ("Name,Phone,Boss,Phone\nAl,1,Cy,3", "Name: Al; Phone: 1; Boss: Cy; Phone: 3"),
    ],
)
def test_a_header_that_starts_again_or_a_side_that_ends_parts_two_tables(bodies, content, first):
    assert bodies("a.csv", content)[0] == first


def test_every_visible_sheet_is_a_section(passages):
    book = workbook(("Name", "Start", "Pay"), ("Al", date(2024, 1, 2), 1500))
    book.active.title, book.active["C2"].number_format = "Staff", '#,##0 "kr"'
    book.create_sheet("Notes").append(["Pay is monthly."])
    book.create_sheet("Secret").append(["Al is leaving."])
    book["Secret"].sheet_state = "hidden"
    assert [passage.in_context for passage in passages("firm.xlsx", saved(book))] == [
        "firm: Staff: Name: Al; Start: 2024-01-02; Pay: 1,500 kr",
        "firm: Notes: Pay is monthly.",
    ]


def test_what_is_hidden_or_struck_out_in_a_sheet_is_not_read(bodies):
    edited = CellRichText(TextBlock(InlineFont(strike=True), "Leeds "), "York")
    book = workbook(("Name", "Pay", "Office"), ("Al", 1, "Oslo"), ("Cy", 2, "Rome"), ("Bo", 3, edited))
    sheet = book.active
    sheet.column_dimensions["B"].hidden = sheet.row_dimensions[3].hidden = True
    sheet["C2"].font = Font(strike=True)
    assert bodies("a.xlsx", saved(book)) == ["Name: Al", "Name: Bo; Office: York"]


@pytest.mark.parametrize(("way", "sizes"), [("filter", [3]), ("table", [3]), ("group", [3]), ("hand", [])])
def test_a_table_has_its_filtered_and_folded_rows_and_is_not_whole_with_hidden_ones(
    tmp_path, caplog, way, sizes
):
    book = workbook(("Name", "Pay"), ("Al", 1), ("Cy", 2), ("Bo", 3))
    sheet = book.active
    sheet.row_dimensions[4].hidden = True
    if way == "filter":
        sheet.auto_filter.ref = "A1:B4"
    elif way == "table":
        sheet.add_table(Table(displayName="Pay", ref="A1:B4"))
    elif way == "group":
        sheet.row_dimensions[4].outlineLevel = 1
    book.save(path := tmp_path / "a.xlsx")
    assert [len(one.rows) for one in grids_of(read_document(path, "a.xlsx").passages)] == sizes
    assert ("hidden rows" in caplog.text) == (not sizes)


def test_merged_cells_count_in_every_column_and_row(bodies):
    book = workbook(["Sales"], ("City", 2020), (None, "Spring", "Autumn"), ("Oslo", 1, 2), (None, 3, 4))
    for cells in ("A1:C1", "A2:A3", "B2:C2", "A4:A5"):
        book.active.merge_cells(cells)
    assert bodies("a.xlsx", saved(book)) == [
        "Sales",
        "City: Oslo; 2020 Spring: 1; 2020 Autumn: 2",
        "City: Oslo; 2020 Spring: 3; 2020 Autumn: 4",
    ]


def test_a_formula_that_was_never_calculated_is_refused_by_cell(bodies):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write_row(0, 0, ["Total", "=1+1"])
    with pytest.raises(InputError, match="a formula with no saved value, in B1"):
        bodies("a.xlsx", content.getvalue())


def test_a_totals_label_and_a_note_below_are_no_values_of_their_columns(bodies):
    found = bodies("a.csv", "Item,Count,Price\nTea,2,3\nJam,1,4\n,Total,7\n,,\nIn euros,,\n")
    assert found[2:] == ["Total; Price: 7", "In euros"]


def test_tables_side_by_side_keep_their_rows_apart(passages):
    book = workbook(
        ["May"],
        ("Name", "Room", None, "Item", "Price"),
        ("Al", 1, None, "Tea", 3),
        (None, None, None, "Jam", 4),
    )
    assert [(one.lead_in, one.body) for one in passages("a.xlsx", saved(book)) if one.columns] == [
        (("May",), "Name: Al; Room: 1"),
        (("May",), "Item: Tea; Price: 3"),
        (("May",), "Item: Jam; Price: 4"),
    ]


def test_an_empty_column_before_amounts_parts_nothing(bodies):
    assert bodies("a.csv", "Name,Team,,May,June\nAl,Ops,,1,2") == ["Name: Al; Team: Ops; May: 1; June: 2"]


def test_a_second_table_may_be_wider_than_the_first(bodies):
    found = bodies("a.csv", "Name,Room\nAl,1\nBo,2\n\nItem,Price,Stock\nTea,3,10\n")
    assert found[1:] == ["Name: Bo; Room: 2", "Item: Tea; Price: 3; Stock: 10"]


def test_a_number_that_comes_again_in_the_first_row_parts_nothing(bodies):
    assert len(bodies("a.csv", "1,Alice,1,Sales\n2,Bob,3,Legal\n3,Cy,2,Ops\n")) == 3
