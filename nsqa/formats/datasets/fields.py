"""The fields of a row, under any of the names that datasets give them."""

import math
from collections.abc import Mapping
from typing import Any

from nsqa.errors import InputError
from nsqa.formats.names import NAMES, field_name, has, listed
from nsqa.formats.tables.cells import LostCell
from nsqa.records import Source

Fields = Mapping[str, Any]

MAX_CHARACTERS = {"premise": 1_000_000, "hypothesis": 20_000, "claim": 20_000, "question": 4_000}

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def named_fields(record: Mapping[Any, Any]) -> dict[str, Any]:
    return {field_name(key): value for key, value in record.items()}


def is_blank(value: object) -> bool:
    """pandas writes an empty cell as NaN."""
    return value is None or not str(value).strip() or (isinstance(value, float) and math.isnan(value))


def field_value(row: Fields, field: str) -> Any:
    """None if the field is missing or blank."""
    name = filled_name(row, field)
    return None if name is None else row[name]


def filled_name(row: Fields, field: str) -> str | None:
    """The name under which the row gives the field."""
    return next((name for name in NAMES["fields"][field] if not is_blank(row.get(name))), None)


def row_id(row: Fields, default: str) -> str:
    return id_text(field_value(row, "pair_id" if has(row, "premise") else "id"), default)


def id_text(given: object, default: str) -> str:
    if isinstance(given, float) and given.is_integer():  # pandas makes floats of numbers beside a gap
        given = int(given)
    return default if is_blank(given) else str(given).strip()


def field_text(row: Fields, field: str, source: Source | None) -> str:
    if not has(row, field):
        raise error_at(f"no {field}: expected a field `{field}`, found {listed(row)}.", source)
    return checked_text(field_value(row, field), f"the {field}", MAX_CHARACTERS[field], source)


def checked_text(value: object, what: str, limit: int, source: Source | None) -> str:
    if is_blank(value):
        raise error_at(f"{what} is empty. Give it some text.", source)
    if not isinstance(value, str):
        raise error_at(f"{what} must be text, not {value!r:.60}.", source)
    check_not_lost(value, what, source)
    if len(value) > limit:
        raise error_at(f"{what} has {len(value):,} characters; the limit is {limit:,}. Split it.", source)
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise error_at(
            f"{what} has a broken character at position {error.start}. Remove it.", source
        ) from None
    return value


def check_not_lost(value: object, what: str, source: Source | None) -> None:
    if isinstance(value, LostCell):
        raise error_at(f"{what} {value.fault.format(listed([value]))}", source)


def tidy(text: str) -> str:
    """Text pasted from a web page or a word processor has no-break spaces, which look like any other."""
    return text.replace("\xa0", " ").strip()


def straight(text: str) -> str:
    """A word processor curls quotes, and a model reads those as other tokens."""
    return text if text.isascii() else text.translate(_STRAIGHT)


def error_at(cause: str, source: Source | None) -> InputError:
    return InputError(cause, source.file, source.line) if source else InputError(cause)
