import tomllib
from pathlib import Path

import pytest

from nsqa.language.word_lists import entries
from nsqa.quantities import units
from nsqa.quantities.units import Unit, conversion, read_unit

TABLE = tomllib.loads(Path(units.__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("dimension", TABLE)
def test_every_spelling_is_read_as_its_unit_and_converts(dimension):
    first = Unit(next(iter(TABLE[dimension])), dimension)
    for name, listing in TABLE[dimension].items():
        unit = Unit(name, dimension)
        assert conversion(unit, first) is not None
        for spelling in entries(listing.replace("|", " ")):
            assert read_unit(f"5 {spelling}", 1) == (unit, 2 + len(spelling))


def test_a_temperature_in_a_rate_has_no_offset():
    celsius, fahrenheit = (read_unit(text, 1)[0] for text in ("5 C per km", "9 F per km"))
    assert conversion(celsius, fahrenheit) == (pytest.approx(1.8), 0)
