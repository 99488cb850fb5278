"""`--columns`: the user's word on which column holds which field."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from nsqa.errors import InputError
from nsqa.formats.names import field_name

NO_HEADER = 0

_NEXT_FIELD = re.compile(r",(?=[^,=]*=)")  # a column's name may hold commas


@dataclass(frozen=True)
class Columns:
    """`places` gives a field its column's name, or its number from 1. `rivals` are names to be ignored.

    `header` is the header's line, or NO_HEADER, where the user has said so.
    """

    places: Mapping[str, str | int] = field(default_factory=dict)
    rivals: Collection[str] = ()
    header: int | None = None

    @property
    def names(self) -> list[str]:
        return [place for place in self.places.values() if isinstance(place, str)]

    @property
    def last_number(self) -> int:
        return max((place for place in self.places.values() if isinstance(place, int)), default=0)

    @property
    def are_numbered(self) -> bool:
        """Whether they need no header."""
        return bool(self.last_number) and not self.names and not self.header

    def missing(self, names: Sequence[str]) -> str | int | None:
        """The first column that is not among `names`."""
        numbers = [self.last_number] * (self.last_number > len(names))
        absent: list[str | int] = [*(name for name in self.names if name not in names), *numbers]
        return absent[0] if absent else None

    def picks(self, names: Sequence[str]) -> list[tuple[str, int]]:
        """The fields that a row under `names` has, each with its index. Other columns keep their names."""
        chosen = [
            (name, place - 1 if isinstance(place, int) else at)
            for name, place in self.places.items()
            for at in ([0] if isinstance(place, int) else (i for i, own in enumerate(names) if own == place))
        ]
        taken = {at for _, at in chosen}
        return [
            (name, at)
            for at, name in enumerate(names)
            if at not in taken and name not in self.rivals and name not in self.places
        ] + chosen


def parse_columns(
    given: str | Mapping[str, str | int] | None, rivals: Callable[[str], Collection[str]]
) -> Columns:
    """`rivals` gives the names that a field must win over, and refuses a field that it does not know."""
    if given is None:
        return Columns()
    places: dict[str, str | int] = {}
    for name, place in given.items() if isinstance(given, Mapping) else _pairs(given):
        name, place = field_name(name), field_name(place)
        if name in places:
            raise InputError(f"--columns names {name!r} twice. Leave one out.")
        places[name] = int(place) if re.fullmatch("[0-9]{1,9}", place) else place
    header = places.pop("header", None)
    if isinstance(header, str) and header != "none":
        raise InputError(f"--columns has header={header!r}. Give the header's line number, or none.")
    if 0 in places.values():
        raise InputError("--columns counts from 1: the first column is 1, not 0.")
    return Columns(
        {name: place for name, place in places.items() if place},
        sorted({rival for name in places for rival in (name, *rivals(name))}),
        NO_HEADER if isinstance(header, str) else header,
    )


def _pairs(given: str) -> list[tuple[str, str]]:
    parts = [part.partition("=") for part in _NEXT_FIELD.split(given.rstrip(", "))]
    if not all(equals and name.strip() and "," not in name for name, equals, _ in parts):
        raise InputError(
            f"--columns cannot be {given!r:.60}. Write FIELD=COLUMN for each, with the column's name or "
            "number: 'premise=Text A,hypothesis=3'."
        )
    return [(name, place) for name, _, place in parts]
