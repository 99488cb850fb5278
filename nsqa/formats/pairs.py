"""Pairs in SciTail's tsv, snli, predictor, dgem and leaderboard layouts, and their like."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files
from itertools import chain, islice
from typing import Any

from nsqa.errors import InputError
from nsqa.formats.rows import Row, field_name, read_rows
from nsqa.formats.text import StrPath, display_name
from nsqa.records import Label, Pair, Source

_NAMES = tomllib.loads((files("nsqa.formats") / "pair_fields.toml").read_text("utf-8"))
_FIELDS: dict[str, list[str]] = _NAMES["fields"]
_LABELS = {name: Label(label) for label, names in _NAMES["labels"].items() for name in names}

MAX_CHARACTERS = {"premise": 1_000_000, "hypothesis": 2_000}

_NAME_COLUMNS = "Start the file with a header that names the columns premise and hypothesis."
_HEADERLESS = (
    ("premise", "hypothesis", "label"),  # SciTail's tsv
    ("premise", "hypothesis", "label", "structure"),  # SciTail's dgem
    ("premise", "hypothesis"),
)


def read_pairs(path: StrPath, *, id_prefix: str = "") -> Iterator[Pair]:
    """The pairs of a file. Gold labels are not passed on, so they cannot reach a model."""
    return (pair for pair, _ in _read(path, id_prefix))


def read_leaderboard_pairs(path: StrPath, *, id_prefix: str = "") -> Iterator[Pair]:
    """Like `read_pairs`, but each pair must have an id of its own, as a leaderboard demands."""
    seen: set[str] = set()
    for pair, row in _read(path, id_prefix):
        if not id_prefix and _field(row, "id") is None:
            raise _error(
                "the row has no id, and the leaderboard needs one. "
                "Pass --id-prefix test_ (or dev_) to number the rows as SciTail does.",
                pair.source,
            )
        if pair.id in seen:
            raise _error(f"the id {pair.id!r} is repeated. The leaderboard takes each id once.", pair.source)
        seen.add(pair.id)
        yield pair


def read_labelled_pairs(path: StrPath) -> Iterator[tuple[Pair, Label]]:
    for pair, row in _read(path, ""):
        value = _field(row, "label")
        if value is None:
            raise _error("the row has no gold label. Add a `label` field, or use `predict`.", pair.source)
        yield pair, _label(value, pair.source)


def to_pair(record: object, default_id: str, source: Source | None = None) -> Pair:
    """A pair from a mapping with a dataset's field names, or from a (premise, hypothesis) tuple."""
    if isinstance(record, Pair):
        source = record.source
        record = {"id": record.id, "premise": record.premise, "hypothesis": record.hypothesis}
    elif isinstance(record, tuple | list) and len(record) == 2:
        record = {"premise": record[0], "hypothesis": record[1]}
    if not isinstance(record, Mapping):
        raise _error(f"expected a mapping or a (premise, hypothesis) tuple, not {record!r:.60}.", source)
    row = {field_name(key): value for key, value in record.items()}
    given_id = _field(row, "id")
    return Pair(
        id=default_id if given_id is None else str(given_id).strip(),
        premise=_text(row, "premise", source),
        hypothesis=_text(row, "hypothesis", source),
        source=source,
    )


def _read(path: StrPath, id_prefix: str) -> Iterator[tuple[Pair, dict[str, Any]]]:
    file, rows = display_name(path), read_rows(path, _is_header, _HEADERLESS)
    opening = list(islice(rows, 2))
    if not opening:
        raise InputError("holds no pairs.", file)
    # Single words above a row of sentences are a header of unknown names, which must not pass as a pair.
    single_words = [all(len(str(cell).split()) <= 1 for cell in row.fields.values()) for row in opening]
    if not opening[0].named and single_words == [True, False] and not _has_known_label(opening[0]):
        raise InputError(f"this looks like a header of unknown names. {_NAME_COLUMNS}", file, opening[0].line)
    for number, row in enumerate(chain(opening, rows), 1):
        # With no header, only the label tells premise, hypothesis, label from, say, id, premise, hypothesis.
        if not row.named and len(row.fields.get("label", "").split()) > 1 and not _has_known_label(row):
            raise InputError(f"the third column is not a label. {_NAME_COLUMNS}", file, row.line)
        yield to_pair(row.fields, f"{id_prefix}{number}", Source(file, row.line)), row.fields


def _has_known_label(row: Row) -> bool:
    return known_label(row.fields.get("label")) is not None


def _is_header(names: Collection[str]) -> bool:
    return all(any(name in names for name in _FIELDS[field]) for field in ("premise", "hypothesis"))


def _field(row: Mapping[str, Any], field: str) -> Any:
    values = (row.get(name) for name in _FIELDS[field])
    return next((value for value in values if value is not None and str(value).strip()), None)


def _text(row: Mapping[str, Any], field: str, source: Source | None) -> str:
    if not any(name in row for name in _FIELDS[field]):
        accepted = " or ".join(f"`{name}`" for name in _FIELDS[field][:2])
        raise _error(f"no {field}: expected a field {accepted}, found {', '.join(row) or 'none'}.", source)
    value = _field(row, field)
    if value is None:
        raise _error(f"the {field} is empty. Give it some text.", source)
    if not isinstance(value, str):
        raise _error(f"the {field} must be text, not {value!r:.60}.", source)
    if len(value) > MAX_CHARACTERS[field]:
        raise _error(
            f"the {field} has {len(value):,} characters; the limit is {MAX_CHARACTERS[field]:,}. Split it.",
            source,
        )
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise _error(
            f"the {field} has a broken character at position {error.start}. Remove it.", source
        ) from None
    return value


def known_label(name: object) -> Label | None:
    return _LABELS.get(field_name(name))


def _label(value: object, source: Source | None) -> Label:
    label = known_label(value)
    if label is None:
        raise _error(f"unknown label {value!r:.60}. Use one of: {', '.join(_LABELS)}.", source)
    return label


def _error(cause: str, source: Source | None) -> InputError:
    return InputError(cause, source.file, source.line) if source else InputError(cause)
