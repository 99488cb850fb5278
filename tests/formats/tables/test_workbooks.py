"""What a workbook shows on screen but does not hold in its cells' values."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from nsqa.errors import InputError
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.datasets.tasks import read_labelled, read_records
from nsqa.formats.read_options import ReadOptions
from tests.formats.samples import CSV

HEADER = ["Question", "A", "B", "Answer"]


@pytest.fixture
def save(tmp_path):
    def run(rows, merge=(), formats=None, other=None):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        for cells in merge:
            book.active.merge_cells(cells)
        for cell, style in (formats or {}).items():
            book.active[cell].number_format = style
        if other:
            book.create_sheet("Week 2").append(other)
        book.save(tmp_path / "quiz.xlsx")
        return tmp_path / "quiz.xlsx"

    return run


def test_a_merged_cell_counts_for_each_of_its_rows_and_no_more(save):
    rows = [["Quiz"], [], ["Question", "Passage"], ["Who?", "Tom ran."], ["Why?"], [], ["When?"], ["Where?"]]
    questions = read_records(save(rows, merge=["A1:B2", "B4:B7"]))
    assert [one.context for one in questions] == ["Tom ran."] * 3 + [""]


def test_a_header_may_be_merged_over_two_rows(save):
    rows = [["Question", "Options", None, "Answer"], [None, "A", "B"], ["What melts?", "iron", "ice", "B"]]
    [(question, key)] = read_labelled(save(rows, merge=["A1:A2", "B1:C1", "D1:D2"]))
    assert ([choice.text for choice in question.choices], key) == (["iron", "ice"], "B")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["Which?", "x", "y", "A", "=1+2"], "choice C is a formula with no saved value"),
        (["Which?", None, None, "#REF!"], "the key is a formula's error"),
        (["Which?", "x", "y", "A", None, "=ROW()"], "the id is a formula with no saved value"),
    ],
)
def test_a_lost_cell_is_refused(save, row, message):
    with pytest.raises(InputError, match=f"line 2: {message}"):
        read_labelled(save([[*HEADER, "C", "id"], row]))


@pytest.mark.parametrize(
    "read", [lambda path: list(read_records(path)), lambda path: read_gold(path, ReadOptions()).rows]
)
def test_a_sheet_that_is_passed_over_is_named_once(save, caplog, read):
    path = save(
        [[*HEADER, "id"], ["What melts?", "iron", "ice", "B", 1]], other=["What rusts?", "iron", "ice"]
    )
    assert len(read(path)) == 1
    assert caplog.messages == [f"{path}: only the sheet 'Sheet' is read. These have no known header: Week 2."]


def test_a_title_of_two_cells_is_no_header(save):
    rows = [
        ["Questions", "Year 7"],
        ["Item", "First", "Second", "Right"],
        ["What melts?", "ice", "iron", "A"],
    ]
    with pytest.raises(InputError, match="line 1: this looks like a title"):
        read_records(save(rows))


def test_a_zip_archive_is_not_taken_for_a_workbook(read):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("pairs.csv", CSV)
    with pytest.raises(InputError, match=r"is a zip archive, of pairs\.csv\. Unpack it"):
        read("a.zip", content.getvalue())
