"""Right, wrong and unknown: the figures of a system that may say "I don't know"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from nsqa.evaluation.text_scores import token_f1
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind
from nsqa.records import Label

RIGHT_F1 = 0.5  # by definition, and not tuned


class Grade(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNKNOWN = "unknown"


class Reply(NamedTuple):
    given: str | None = None
    """An answer, a choice's label or a `Label`. None and neutral are "I don't know"."""
    guess: str | None = None
    """The likeliest choice, whether or not it is given."""
    refusal: str | None = None
    """Why the row was not taken."""


def is_answerable(row: PublishedRow) -> bool:
    """Whether it has an answer or a verdict. Neutral is no verdict."""
    return bool(row.answers) or row.label in (Label.ENTAILMENT, Label.CONTRADICTION)


def grade(row: PublishedRow, reply: Reply) -> Grade:
    """A result on a row that is not answerable is wrong, except a denial that two classes cannot judge."""
    if reply.given is None:
        return Grade.UNKNOWN
    if row.kind != RowKind.CLAIM:
        return Grade.RIGHT if _f1(row, reply) >= RIGHT_F1 else Grade.WRONG
    unjudged = row.two_class and row.label == Label.NEUTRAL and reply.given == Label.CONTRADICTION
    if unjudged or reply.given == Label.NEUTRAL:
        return Grade.UNKNOWN
    return Grade.RIGHT if reply.given == row.label else Grade.WRONG


def figures(rows: Sequence[PublishedRow], replies: Sequence[Reply]) -> dict[str, float | None]:
    """Counts, and shares from 0 to 1, for rows of one kind. A share of nothing is None."""
    pairs = list(zip(rows, replies, strict=True))
    grades = [grade(*pair) for pair in pairs]
    counts, answerable = Counter(grades), sum(map(is_answerable, rows))
    wrong = [reply for reply, one in zip(replies, grades, strict=True) if one == Grade.WRONG]
    return {
        "rows": len(rows),
        "answerable": answerable,
        **{one.value: counts[one] for one in Grade},
        "false_supported": sum(reply.given != Label.CONTRADICTION for reply in wrong),
        "refused": sum(reply.refusal is not None for reply in replies),
        "right_share": counts[Grade.RIGHT] / answerable if answerable else None,
        "precision": _mean(one == Grade.RIGHT for one in grades if one != Grade.UNKNOWN),
        **(_usual_figures(pairs) if pairs else {}),
    }


def _usual_figures(pairs: Sequence[tuple[PublishedRow, Reply]]) -> dict[str, float | None]:
    """Those that papers give for such a set."""
    first = pairs[0][0]
    if first.kind == RowKind.OPEN:
        return {"f1": _mean(_f1(row, reply) for row, reply in pairs if row.answers)}
    if first.kind != RowKind.CLAIM:
        return {"accuracy": _mean((reply.guess or reply.given) in row.answers for row, reply in pairs)}
    if not first.two_class:
        return {"accuracy": _mean((reply.given or Label.NEUTRAL) == row.label for row, reply in pairs)}
    sides = [(row.label == Label.ENTAILMENT, reply.given == Label.ENTAILMENT) for row, reply in pairs]
    recalls = [_mean(given == gold for gold, given in sides if gold == side) for side in (True, False)]
    caught, missed = sides.count((False, False)), sum(gold != given for gold, given in sides)
    return {
        "accuracy": 1 - missed / len(sides),
        "balanced_accuracy": _mean(recall for recall in recalls if recall is not None),
        "unsupported_f1": 2 * caught / (2 * caught + missed) if caught + missed else None,
    }


def _f1(row: PublishedRow, reply: Reply) -> float:
    """Against the nearest gold answer. A choice's label and a yes or no must be exact."""
    if reply.given is None or row.kind != RowKind.OPEN:
        return float(reply.given in row.answers)
    return max((token_f1(reply.given, gold) for gold in row.answers), default=0)


def _mean(values: Iterable[float]) -> float | None:
    return fmean(held) if (held := list(values)) else None
