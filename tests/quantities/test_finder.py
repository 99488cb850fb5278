from math import inf

import pytest

from nsqa.quantities.finder import find_quantities


def read(text):
    return [
        (text[one.start : one.end], one.amount.stated.low, one.amount.stated.high, one.unit.name)
        for one in find_quantities(text)
    ]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,000", 1000),
        ("1 000 000", 1e6),
        ("1\u202f000", 1000),
        ("3.5", 3.5),
        (".5", 0.5),
        ("-40", -40),
        ("−40", -40),
        ("minus 40", -40),
        ("minus forty", -40),
        ("40 below zero", -40),
        ("3 x 10^8", 3e8),
        ("3×10⁸", 3e8),
        ("1.6 × 10^-19", 1.6e-19),
        ("6.02e23", 6.02e23),
        ("10⁻³", 0.001),
        ("2.5 million", 2.5e6),
        ("1/2", 0.5),
        ("½", 0.5),
        ("2½", 2.5),
        ("2 1/2", 2.5),
        ("twenty-three", 23),
        ("Twenty Three", 23),
        ("two hundred and five", 205),
        ("two hundred and fifty thousand", 250_000),
        ("one million two hundred thousand", 1.2e6),
        ("three trillion", 3e12),
        ("a hundred", 100),
        ("a dozen", 12),
        ("half a dozen", 6),
        ("half a million", 5e5),
        ("two and a half", 2.5),
        ("three point one four", 3.14),
        ("two thirds", 2 / 3),
        ("three-quarters", 0.75),
    ],
)
def test_numbers_are_read_as_people_write_them(written, value):
    [(text, low, high, _)] = read(f"The value is {written}.")
    assert (text, low, high) == (written, pytest.approx(value, abs=0, rel=1e-9), low)


@pytest.mark.parametrize(
    ("written", "low", "high", "unit"),
    [
        ("100°C", 100, 100, "degC"),
        ("100 degrees Celsius", 100, 100, "degC"),
        ("40 degrees below zero", -40, -40, "degree"),
        ("300 K", 300, 300, "kelvin"),
        ("5km", 5, 5, "kilometer"),
        ("5 KILOMETRES", 5, 5, "kilometer"),
        ("4 light-years", 4, 4, "light_year"),
        ("5 square miles", 5, 5, "mile**2"),
        ("60 miles per hour", 60, 60, "mile/hour"),
        ("1 g/cm³", 1, 1, "gram/centimeter**3"),
        ("one second", 1, 1, "second"),
        ("50 %", 50, 50, "percent"),
        ("$5", 5, 5, "dollar"),
        ("-$5", -5, -5, "dollar"),
        ("~5 m", 5, 5, "meter"),
        (">= 5 m", 5, inf, "meter"),
        ("no more than 5 m", 0, 5, "meter"),
        ("5 m or more", 5, inf, "meter"),
        ("5 or more years", 5, inf, "year"),
        ("5–10 m", 5, 10, "meter"),
        ("5%-10%", 5, 10, "percent"),
        ("from 5 m to 10 m", 5, 10, "meter"),
        ("between -10 and -5 C", -10, -5, "degC"),
        ("between two hundred and three hundred m", 200, 300, "meter"),
        ("5 to 10 million years", 5e6, 1e7, "year"),
        ("before 1900", -inf, 1899, "date"),
        ("300 BC", -300, -300, "date"),
    ],
)
def test_bounds_ranges_and_units_are_read(written, low, high, unit):
    assert read(f"It was {written}, they say.") == [(written, low, high, unit)]


def test_a_change_is_two_values():
    assert read("It rose from 5 m to 10 m.") == [("5 m", 5, 5, "meter"), ("10 m", 10, 10, "meter")]


def test_in_is_no_unit_and_a_year_counts_nothing():
    assert read("There are 5 in a box.") == [("5", 5, 5, "number")]
    assert read("In 1990 scientists named 2000 species.") == [
        ("1990", 1990, 1990, "date"),
        ("2000", 2000, 2000, "count"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "CO2 and H2O hold no vitamin B12 or carbon-14.",
        "She has type 2 diabetes, or type two.",
        "See Figure 3.1, Fig. 4, section 2.3.1 and [12].",
        "Apollo 11 landed on July 20 at 10:30.",
        "1. Heat it.\n2) Stir it. (3) Cool it.",
        "No one knows which one is one of them.",
        "One sits while they watch one another.",
        "A second test came a day later, and a third test on the 4th.",
        "Its half-life was found in the second half of the 1990s.",
        "It is a 3D model.",
    ],
)
def test_names_markers_and_pronouns_are_no_quantities(text):
    assert read(text) == []
