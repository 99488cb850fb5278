"""Pairs in SciTail's tsv, snli, predictor, dgem and leaderboard layouts, and their like."""

from collections.abc import Iterator, Mapping

from nsqa.formats.content import StrPath
from nsqa.formats.datasets.dataset import Entry, Task, read_entries
from nsqa.formats.datasets.fields import (
    error_at,
    field_text,
    field_value,
    named_fields,
    row_id,
    straight,
    tidy,
)
from nsqa.formats.names import NAMES, field_name
from nsqa.records import Label, Pair, Source

_LABELS = {name: Label(label) for label, names in NAMES["labels"].items() for name in names}


def read_pairs(path: StrPath, *, id_prefix: str = "") -> Iterator[Pair]:
    """The pairs of a file. Gold labels are not passed on, so they cannot reach a model."""
    return (pair_of(entry) for entry in read_entries(path, Task.PAIR, id_prefix=id_prefix))


def read_labelled_pairs(path: StrPath) -> Iterator[tuple[Pair, Label]]:
    return ((pair_of(entry), pair_label(entry)) for entry in read_entries(path, Task.PAIR))


def pair_of(entry: Entry) -> Pair:
    pair = to_pair(*entry)
    return Pair(pair.id, straight(tidy(pair.premise)), straight(tidy(pair.hypothesis)), pair.source)


def pair_label(entry: Entry) -> Label:
    return gold_label(entry, "label", _LABELS)


def to_pair(record: object, default_id: str, source: Source | None = None) -> Pair:
    """A pair from a mapping with a dataset's field names, or from a (premise, hypothesis) tuple."""
    if isinstance(record, Pair):
        source = record.source
        record = {"id": record.id, "premise": record.premise, "hypothesis": record.hypothesis}
    elif isinstance(record, tuple | list) and len(record) == 2:
        record = {"premise": record[0], "hypothesis": record[1]}
    if not isinstance(record, Mapping):
        raise error_at(f"expected a mapping or a (premise, hypothesis) tuple, not {record!r:.60}.", source)
    row = named_fields(record)
    return Pair(
        id=row_id(row, default_id),
        premise=field_text(row, "premise", source),
        hypothesis=field_text(row, "hypothesis", source),
        source=source,
    )


def known_label(name: object) -> Label | None:
    return _LABELS.get(field_name(name))


def gold_label(entry: Entry, field: str, labels: Mapping[str, Label]) -> Label:
    value = field_value(entry.fields, field)
    if value is None:
        raise error_at(
            "the row has no gold label. Add a `label` field, name it with --columns, or use `predict`.",
            entry.source,
        )
    if field_name(value) not in labels:
        usual = (next(name for name in labels if labels[name] == label) for label in Label)
        why = " Datasets number their labels in different ways." * str(value).strip().isdigit()
        why += " It marks a row with no gold label, which --skip-bad leaves out." * (
            str(value) in ("-", "-1")
        )
        raise error_at(f"unknown label {value!r:.60}.{why} Use one of: {', '.join(usual)}.", entry.source)
    return labels[field_name(value)]
