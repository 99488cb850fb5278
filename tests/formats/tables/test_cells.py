"""A workbook's cell is read as Excel shows it."""

import zipfile

import pytest
import xlsxwriter
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_records

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)'


@pytest.fixture
def written(tmp_path):
    """A workbook of claims, whose cells `fill` writes with XlsxWriter."""

    def run(fill):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write("A1", "claim")
            fill(sheet, book.add_format)
        return tmp_path / "a.xlsx"

    return run


def claims(path):
    return [claim.text for claim in read_records(path)]


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (1500000, '0.0,,"M"', "1.5M"),
        (25, "0\\%", "25%"),
        (0.5, "0.0%_)", "50.0%"),
        (5, "0\\ \\k\\g", "5 kg"),
        (501, "00000", "00501"),
        (0.07, "0%", "7%"),
        (2.5, "0.00E+00", "2.50E+00"),
        (2.5, "# ?/?", "2 1/2"),
        (1200.5, ACCOUNTING, "$1,200.50"),
        (2.5, "#,##0.00\\ [$€-407]", "2.50 €"),
        (2.5, 'General" cm"', "2.5 cm"),
        (5551234567, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(555) 123-4567"),
        (1, '"Yes";;"No"', "Yes"),
        (-5, '"up" 0;"down" 0', "down 5"),
        # What these show would lose the sign, the number or its last digits.
        (-2.5, ACCOUNTING, "-$2.50"),
        (-2.5, "0.0;[Red]0.0", "-2.5"),
        (-5, r'0.0;[Red]\(0.0\)" kg"', "-5.0 kg"),
        (0, ACCOUNTING, "0"),
        (5, ";;;", "5"),
        (123456789012345, "General", "123456789012345"),
        (1e300, "0.00", "1e+300"),
    ],
)
def test_a_number_is_read_as_its_format_shows_it(written, caplog, value, style, text):
    path = written(lambda sheet, styled: sheet.write("A2", value, styled({"num_format": style})))
    assert (claims(path), caplog.messages) == ([text], [])


def test_digits_that_a_format_hides_are_warned_of_once(written, caplog):
    path = written(
        lambda sheet, styled: sheet.write_column("A2", [1, 2.675, 0.004], styled({"num_format": "0.00"}))
    )
    assert claims(path) == ["1.00", "2.68", "0.00"]
    [message] = caplog.messages
    assert "line 3: 2.675 is read as its format shows it, '2.68'. Cells that hide digits: 2." in message


@pytest.mark.parametrize(
    ("parts", "place", "text"),
    [
        (("10", "8", " m"), "superscript", "10⁸ m"),
        (("10", "-3 ", "m"), "superscript", "10⁻³ m"),
        (("10", "0.5", " m"), "superscript", "10^(0.5) m"),
        (("the 2", "nd", " law"), "superscript", "the 2nd law"),
        (("H", "2", "O"), "subscript", "H₂O"),
    ],
)
def test_raised_and_lowered_text_stays_apart(written, tmp_path, parts, place, text):
    before, moved, after = parts
    script = {"font_script": 1 if place == "superscript" else 2}
    shared = written(
        lambda sheet, styled: sheet.write_rich_string("A2", before, styled(script), moved, after)
    )
    book = Workbook()
    book.active["A1"] = "claim"
    book.active["A2"] = CellRichText(before, TextBlock(InlineFont(vertAlign=place), moved), after)
    book.save(inline := tmp_path / "inline.xlsx")
    assert claims(shared) == claims(inline) == [text]


@pytest.mark.parametrize(
    ("fill", "cell"),
    [
        (lambda sheet, _: sheet.write_formula("A2", "=1+2"), "A2"),
        (lambda sheet, _: sheet.write_array_formula("A2:A3", "{=B2:B3+1}", None, 7), "A3"),
    ],
)
def test_a_formula_that_was_never_calculated_is_refused_by_its_cell(written, fill, cell):
    with pytest.raises(InputError, match=f"the claim is a formula with no saved value, in {cell}"):
        claims(written(fill))


def test_a_typed_zero_and_a_formulas_given_value_are_read(written):
    path = written(lambda sheet, _: (sheet.write_formula("A2", "=1+2", None, 3), sheet.write("A3", 0)))
    assert claims(path) == ["3", "0"]


def test_a_calculated_zero_is_read(written, tmp_path):
    """A spreadsheet that has calculated a workbook saves it with no demand to calculate it."""
    path = written(lambda sheet, _: sheet.write_formula("A2", "=1-1"))
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(saved := tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' fullCalcOnLoad="1"', b""))
    assert claims(saved) == ["0"]
