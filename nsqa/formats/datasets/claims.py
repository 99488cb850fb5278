"""Claims, to be checked against a knowledge base."""

from collections.abc import Mapping

from nsqa.formats.datasets.dataset import Entry
from nsqa.formats.datasets.fields import field_text, named_fields, row_id, straight, tidy
from nsqa.formats.datasets.pairs import gold_label
from nsqa.formats.names import NAMES
from nsqa.records import Claim, Label, Source

_LABELS = {name: Label(label) for label, names in NAMES["verdicts"].items() for name in names}


def to_claim(record: object, default_id: str, source: Source | None = None) -> Claim:
    """A claim from its text, or from a mapping with a `claim` field."""
    if isinstance(record, Claim):
        source, record = record.source, {"id": record.id, "claim": record.text}
    row = named_fields(record) if isinstance(record, Mapping) else {"claim": record}
    return Claim(row_id(row, default_id), tidy(field_text(row, "claim", source)), source)


def claim_of(entry: Entry) -> Claim:
    claim = to_claim(*entry)
    return Claim(claim.id, straight(claim.text), claim.source)


def claim_label(entry: Entry) -> Label:
    return gold_label(entry, "verdict", _LABELS)
