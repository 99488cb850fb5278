"""One prediction, from a model's result or from a row of a file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from pydantic import TypeAdapter, ValidationError

from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.fields import Fields, error_at, is_blank, tidy
from nsqa.formats.datasets.gold import GoldRow
from nsqa.formats.datasets.keyed_rows import PICK_NAMES
from nsqa.formats.datasets.labels import to_label
from nsqa.formats.names import field_name, listed, shown
from nsqa.formats.predictions.writers import ITEM_SEPARATOR
from nsqa.formats.settings import faults
from nsqa.records import Answer, Label, Source, Verdict

_adapter = cache(TypeAdapter)
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


@dataclass(frozen=True, slots=True)
class Prediction:
    picks: tuple[str, ...]
    """A label, the choices that tie, or an open question's answer. Empty for "don't know"."""
    probabilities: Mapping[str, float] = field(default_factory=dict)
    """By label or choice, as far as they are known."""
    supported: bool | None = None
    result: Verdict | Answer | None = None
    items: tuple[str, ...] = ()
    """Those that an open question's answer joins, where they are known."""

    @classmethod
    def of(cls, result: Verdict | Answer) -> Self:
        if isinstance(result, Verdict):
            return cls((result.label,), result.probabilities, None, result)
        picks = result.best or (() if result.answer is None else (result.answer,))
        chances = {one.label: one.probability for one in result.choices}
        return cls(picks, chances, result.supported, result, result.answers)

    @property
    def is_settled(self) -> bool | None:
        """Whether it is a supported answer, or any verdict but neutral. None if that is not known."""
        return self.picks[0] != Label.NEUTRAL if self._is_verdict else self.supported

    @property
    def _is_verdict(self) -> bool:
        return any(isinstance(pick, Label) for pick in self.picks)

    def columns(self) -> dict[str, Any]:
        """For a DataFrame."""
        return {
            "prediction": ";".join(map(str, self.picks)) or None,
            "confidence": self.probabilities.get(self.picks[0]) if self.picks else None,
            "settled" if self._is_verdict else "supported": self.is_settled,
            **{f"p_{label}": chance for label, chance in self.probabilities.items() if self._is_verdict},
            "quotes": list(dict.fromkeys(one.quote for one in self.result.cited)) if self.result else [],
            "result": self.result,
        }


def to_prediction(fields: Fields, task: Task, row: GoldRow, source: Source) -> Prediction:
    """`fields` are a line of predict's JSON, a row of its CSV, or just an id and a pick."""
    pick = _pick(fields, source)
    if not pick and not row.is_open:
        raise error_at(f"the prediction for {row.id!r:.60} is empty. Give it a label.", source)
    if task == Task.QUESTION:
        return _answer(pick, fields, row, source)
    given = nested if isinstance(nested := fields.get("probabilities"), Mapping) else fields
    chances = _probabilities(given, [label.value for label in Label], source)
    return Prediction((to_label(pick, source),), chances, None, _result(Verdict, fields, source))


def _answer(pick: str, fields: Fields, row: GoldRow, source: Source) -> Prediction:
    picks = () if not pick else (pick,) if row.is_open else tuple(map(str.strip, pick.split(";")))
    if "" in picks:
        raise error_at(f"the tie {pick!r:.60} has an empty label. Write it as A;B.", source)
    supported = _TRUTHS.get(field_name(fields.get("supported")))
    chances = _choice_probabilities(fields, source)
    tied = tuple(label for label, chance in chances.items() if chance == max(chances.values()))
    if len(picks) == 1 and picks[0] in tied:  # JSON names only the first of a tie
        picks = tied
    elif given := _probabilities(fields, ["probability"], source):
        chances = dict.fromkeys(picks, given["probability"])
    return Prediction(picks, chances, supported, _result(Answer, fields, source), _items(fields))


def _items(fields: Fields) -> tuple[str, ...]:
    given = fields.get("answers")
    items = given.split(ITEM_SEPARATOR) if isinstance(given, str) else given
    return tuple(str(item) for item in items if not is_blank(item)) if isinstance(items, list) else ()


def _pick(fields: Fields, source: Source) -> str:
    name = next((name for name in PICK_NAMES if name in fields), None)
    if name is None:
        raise error_at(f"expected a field `label` or `answer`, but found {listed(fields)}.", source)
    if is_blank(value := fields[name]):
        return ""
    if not isinstance(value, str | int | float):
        raise error_at(f"the prediction must be one label or text, not {value!r:.60}.", source)
    return tidy(str(value))


def _choice_probabilities(fields: Fields, source: Source) -> dict[str, float]:
    choices = fields.get("choices")
    if not isinstance(choices, list):
        return {}
    given = {str(one.get("label")): one.get("probability") for one in choices if isinstance(one, Mapping)}
    return _probabilities(given, list(given), source)


def _probabilities(given: Fields, names: list[str], source: Source) -> dict[str, float]:
    return {name: _probability(given[name], source) for name in names if not is_blank(given.get(name))}


def _probability(value: object, source: Source) -> float:
    """A spreadsheet may save it with a decimal comma, or as a percentage."""
    text = str(value).strip().replace(",", ".")
    with suppress(ValueError):
        if 0 <= (number := float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)) <= 1:
            return number
    raise error_at(f"{value!r:.60} is no probability. Give a number from 0 to 1.", source)


def _result(kind: type, fields: Fields, source: Source) -> Verdict | Answer | None:
    """The explanation, where the row is a whole result."""
    is_whole = "sub_facts" in fields and "statement" in fields
    if not (
        is_whole
        and any(fields.get(key) for key in ("sub_facts", "passages", "note", "conditions", "sentences"))
    ):
        return None
    return saved_result(kind, {**fields, "id": ""}, source)


def saved_result(kind: type, fields: Fields, source: Source) -> Verdict | Answer:
    try:
        result: Verdict | Answer = _adapter(kind).validate_python(fields)
    except ValidationError as error:
        raise error_at(f"not a result as predict writes it: {shown(faults(error)):.300}", source) from None
    return result
