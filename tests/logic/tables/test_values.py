from datetime import date
from decimal import Decimal

import pytest

from nsqa.logic.tables.values import compare, is_blank, read_column, read_value, written_like


@pytest.mark.parametrize(
    ("one", "other", "order"),
    [
        ("$1,200", "1200 dollars", 0),
        ("$1,200.50", "$1.2k", 1),
        ("$1.5M", "1,500,000", 0),
        ("(1,200)", "-1200", 0),
        ("-$5", "$-5", 0),
        ("12%", "12 percent", 0),
        ("3 years", "thirty six months", 0),
        ("5 m", "500 cm", 0),
        ("180 cm (5 ft 11 in)", "2 m", -1),
        ("9007199254740993", "9007199254740992", 1),
        ("1:02:03", "59:59", 1),
        ("3 boxes", "1 box", 1),
        ("2020-03-04", "4 March 2020", 0),
        ("Mar 4, 2020", "March 2020", 0),
        ("13/04/2020", "2020", 0),
        ("04/13/2020", "April", 0),
        ("31-Dec-19", "2020", -1),
        ("2020-05-01 10:30:00", "Q2 2020", 0),
        ("Yes", "true", 0),
        ("$5", "€5", None),
        ("5 kg", "5 m", None),
        ("March 2020", "4 March 2020", None),
        ("03/04/2020", "2020-03-04", None),
        ("30 February 2020", "2020", None),
        ("00501", "501", None),
        ("10-20", "10", None),
        ("4B", "4", None),
        ("", "0", None),
    ],
)
def test_values_compare_by_what_they_say(one, other, order):
    assert compare(read_value(one), read_value(other)) == order


def test_a_column_settles_whether_the_day_comes_first():
    assert read_column("Due", ["03/04/2020", "25/04/2020"])[0].first == date(2020, 4, 3)
    assert read_column("Due", ["03/04/2020", "04/25/2020"])[0].first == date(2020, 3, 4)
    assert read_column("Due", ["03/04/2020", "05/06/2020"]) == [None, None]


def test_a_column_settles_what_a_comma_means():
    assert [one.size for one in read_column("Price", ["1.200", "3,50"])] == [1200, Decimal("3.5")]


def test_a_header_gives_its_unit_and_scale():
    assert compare(read_column("Weight (kg)", ["2"])[0], read_value("2000 g")) == 0
    assert compare(read_column("Price (EUR)", ["2"])[0], read_value("$2")) is None
    assert compare(read_column("Revenue ($ millions)", ["2.5"])[0], read_value("$2,500,000")) == 0


def test_a_blank_has_no_value_and_a_column_of_words_has_none():
    assert read_column("Bonus", ["5", "n/a", "", "TBD"])[1:] == [None] * 3
    assert [is_blank(one) for one in ("N/A", "—", "TBD", "0")] == [True, True, False, False]
    assert read_column("Name", ["May", "Ada", "Ben"]) == [None] * 3


@pytest.mark.parametrize(("cell", "text"), [("$1,200", "$4,200"), ("7 kg", "4200 kg"), ("12%", "4200%")])
def test_a_result_is_written_like_its_cells(cell, text):
    assert written_like(Decimal(4200), cell, read_value(cell).unit) == text
