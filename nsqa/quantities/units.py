"""Units by name and symbol. The table tells which can be compared; pint, which is slow to load, converts."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from nsqa.language.word_lists import any_of, entries, read_beside
from nsqa.quantities.lexicon import key


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    """An expression that pint reads, if the dimension has more units than one."""
    dimension: str


COUNT = Unit("count", "count")
NUMBER = Unit("number", "number")
YEAR = Unit("date", "date")
FRACTION = Unit("dimensionless", "share")


_TABLE = read_beside(__file__, "units")


def _spellings(side: int) -> dict[str, Unit]:
    return {
        spelling: Unit(name, dimension)
        for dimension, units in _TABLE.items()
        for name, listing in units.items()
        for spelling in entries(listing.split("|")[side])
    }


_NAMES, SYMBOLS = _spellings(0), _spellings(1)
_POWERS = {"square": 2, "squared": 2, "sq": 2, "2": 2, "²": 2, "cubic": 3, "cubed": 3, "3": 3, "³": 3}
_SIMPLE = re.compile(
    rf"""(?:(?P<prefix>(?i:square|cubic|sq))\.?\s)?
    (?:(?P<name>(?i:{any_of(_NAMES)}))[sS]?|(?P<symbol>{any_of(SYMBOLS)}))
    (?:\^?(?P<power>[23²³])|\s(?P<suffix>squared|cubed))?
    (?!\w|\satoms?\b|\.[A-Za-z]\.)  # "6 C atoms", "5 A.M."
    """,
    re.VERBOSE,
)
_GAP = re.compile(r"\s{0,2}-?")
_PER = re.compile(r"\s?/\s?|[\s-]per[\s-]|\s(?P<article>an?|each|every)\s", re.IGNORECASE)


def read_unit(text: str, position: int) -> tuple[Unit, int] | None:
    """The unit that follows a number ending at `position`, and where that unit ends."""
    gap = _GAP.match(text, position)
    found = _simple(text, gap.end() if gap else position)
    for _ in range(2):  # "meters per second per second"
        if not found or not (per := _PER.match(text, found[1])):
            break
        below = _simple(text, per.end())
        if not below or (per["article"] and below[0].dimension != "time"):
            break
        top, bottom = found[0], below[0]
        found = Unit(f"{top.name}/{bottom.name}", f"{top.dimension}/{bottom.dimension}"), below[1]
    if found and found[0].name.endswith("/second/second"):
        return Unit(found[0].name, found[0].dimension.replace("time/time", "time^2")), found[1]
    return found


def _simple(text: str, position: int) -> tuple[Unit, int] | None:
    found = _SIMPLE.match(text, position)
    if not found:
        return None
    unit = _NAMES.get(key(found["name"])) if found["name"] else SYMBOLS.get(" ".join(found["symbol"].split()))
    power = _POWERS.get((found["prefix"] or found["power"] or found["suffix"] or "").lower(), 1)
    if unit and power > 1 and unit.dimension in ("length", "time"):
        return Unit(f"{unit.name}**{power}", f"{unit.dimension}^{power}"), found.end()
    return (unit, found.end()) if unit and power == 1 else None


@lru_cache(maxsize=1024)
def conversion(source: Unit, target: Unit) -> tuple[float, float] | None:
    """The factor and offset that turn a value in `source` into one in `target`, if pint knows both."""
    if source == target:
        return 1.0, 0.0
    from pint import PintError

    try:
        zero, one = (float(_registry().Quantity(x, source.name).m_as(target.name)) for x in (0.0, 1.0))
    except PintError:  # dollars an hour against dollars a day
        return None
    return one - zero, zero


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    registry: Any = UnitRegistry()
    registry.define("decade_of_years = 10 * year")  # pint's decade is a ratio of ten
    return registry
