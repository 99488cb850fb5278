"""The gold labels of pairs and claims, under any of the names that datasets give them."""

from collections.abc import Mapping

from nsqa.errors import InputError
from nsqa.formats.datasets.fields import Fields, error_at, field_value, filled_name, id_text
from nsqa.formats.names import NAMES, field_name
from nsqa.formats.read_options import ReadOptions
from nsqa.records import Label, Source

PAIR_LABELS, CLAIM_LABELS = (
    {name: Label(label) for label, names in NAMES[table].items() for name in names}
    for table in ("labels", "verdicts")
)
_NAME_THEM = " Datasets number their labels in different ways: say what 0, 1, 2 mean with --labels."


def label_names(reading: ReadOptions) -> dict[str, str]:
    """What `--labels` calls each number."""
    given = reading.labels or ()
    if isinstance(given, Mapping):
        given = [f"{number}={name}" for number, name in given.items()]
    parts = [str(one).rpartition("=") for one in (given.split(",") if isinstance(given, str) else given)]
    names = {number.strip() or str(at): name.strip() for at, (number, _, name) in enumerate(parts)}
    if len(names) < len(parts) or not all(names.values()):
        raise InputError(
            f"--labels cannot be {reading.labels!r:.60}. Name each number once, "
            "as in entailment,neutral,contradiction or 1=supported,0=refuted."
        )
    return names


def with_named_label(row: Fields, field: str, names: Mapping[str, str]) -> Fields:
    column = filled_name(row, field)
    name = column and names.get(id_text(row[column], ""))
    return {**row, column: name} if column and name else row


def known_label(name: object) -> Label | None:
    return PAIR_LABELS.get(field_name(name))


def to_label(name: str, source: Source | None) -> Label:
    """From any name of a pair's label or a claim's."""
    if label := known_label(name) or CLAIM_LABELS.get(field_name(name)):
        return label
    raise error_at(f"unknown label {name!r:.60}. Use E or N, or one of: {', '.join(Label)}.", source)


def gold_label(row: Fields, source: Source, *, of_claim: bool) -> Label:
    field, labels = ("verdict", CLAIM_LABELS) if of_claim else ("label", PAIR_LABELS)
    value = field_value(row, field)
    if value is None:
        cause = "the row has no gold label. Add a `label` field, name it with --columns, or use `predict`."
        raise error_at(cause, source)
    if field_name(value) not in labels:
        usual = (next(name for name in labels if labels[name] == label) for label in Label)
        why = _NAME_THEM * id_text(value, "").isdigit()
        if str(value) in ("-", "-1"):
            why = " It marks a row with no gold label, which --skip-bad leaves out."
        raise error_at(f"unknown label {value!r:.60}.{why} Use one of: {', '.join(usual)}.", source)
    return labels[field_name(value)]
