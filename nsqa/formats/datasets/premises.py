"""A premise or a context: a text, a list of passages or a JSON record. No character of it is changed."""

import json
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from nsqa.errors import InputError
from nsqa.formats.datasets.fields import (
    MAX_CHARACTERS,
    Fields,
    checked_text,
    error_at,
    field_value,
    id_text,
    is_blank,
)
from nsqa.records import Source
from nsqa.records.passages import PASSAGE_BREAK

_LIMIT = MAX_CHARACTERS["premise"]


def row_premise(row: Fields, field: str, source: Source | None) -> tuple[str, tuple[str, ...]]:
    """The field as one text, and its passages' ids if it is a list. Only a context may be empty."""
    given, what, passages = field_value(row, field), f"the {field}", {}
    given = given.tolist() if hasattr(given, "tolist") else given  # pandas gives arrays
    try:
        if isinstance(given, list | tuple) and all(map(_is_passage, given)):
            given = PASSAGE_BREAK.join((passages := _passages(given, what)).values())
        elif isinstance(given, list | tuple | Mapping):
            given = json.dumps(given, ensure_ascii=False, indent=1, default=_plain) if given else ""
        elif not isinstance(given, str | None):
            raise InputError(f"{what} must be text, a list of passages or a JSON record, not {given!r:.60}.")
        return (checked_text(given, what, _LIMIT, None) if given or field == "premise" else ""), (*passages,)
    except InputError as error:
        cause = error.cause
    except (TypeError, ValueError, RecursionError) as error:
        cause = f"{what} is no JSON record: {error}."
    cure = " To leave the context out, add context= to --columns." * bool(source and field == "context")
    raise error_at(cause + cure, source)


def _is_passage(item: object) -> bool:
    """A mapping with further keys is a record, so that they are read too."""
    if isinstance(item, Mapping):
        return item.keys() - {"id"} == {"text"}
    return isinstance(item, str) or is_blank(item)


def _passages(items: Any, what: str) -> dict[str, str]:
    """By id. A blank one is left out, and keeps its number."""
    passages = {}
    for number, item in enumerate(items, 1):
        given, text = (item.get("id"), item["text"]) if isinstance(item, Mapping) else (None, item)
        where = f"passage {number} of {what}"
        if isinstance(given, bool | list | tuple | Mapping):
            raise InputError(f"the id of {where} must be a text or a number, not {given!r:.60}.")
        if (
            name := checked_text(id_text(given, str(number)), f"the id of {where}", _LIMIT, None)
        ) in passages:
            raise InputError(f"{where} repeats the id {name!r:.60}. Give each passage its own.")
        passages[name] = "" if is_blank(text) else checked_text(text, where, _LIMIT, None)
        if PASSAGE_BREAK in f"\n{passages[name]}\n":
            raise InputError(f"{where} has a line of just the control character U+001E. Remove it.")
    return {name: text for name, text in passages.items() if text}


def _plain(value: Any) -> object:
    """Parquet and pandas have values that JSON lacks."""
    if isinstance(value, date | time | Decimal):
        return str(value)
    if isinstance(value, Mapping) or hasattr(value, "tolist"):
        return dict(value) if isinstance(value, Mapping) else value.tolist()
    raise TypeError(f"it holds {value!r:.60}")
