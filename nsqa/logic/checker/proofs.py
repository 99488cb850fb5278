"""The walk over a row's steps. Each kind of step has a check of its own, in `CHECKS`.

One row in a test: `check_steps(row, lambda file, passage=None: document.passages)`.
"""

from collections.abc import Callable

from nsqa.logic.checker.rules import check_reading, check_rule
from nsqa.logic.checker.step import PlacedStep, SourceReader, UnsoundError, require
from nsqa.logic.checker.tables import check_table
from nsqa.records import ScoredSubFact, StepKind

CHECKS: dict[StepKind, Callable[[PlacedStep], None]] = {
    StepKind.READING: check_reading,
    StepKind.RULE: check_rule,
    StepKind.TABLE: check_table,
}
"""Each raises `UnsoundError` unless the step's `form`, `text` and `by` follow from its grounds and quotes."""

_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


def check_steps(row: ScoredSubFact, source: SourceReader, answers: tuple[str, ...] = ()) -> None:
    """Raises `UnsoundError` at the first step that does not hold, or whose form is malformed."""
    for at, step in enumerate(row.steps):
        is_last = at == len(row.steps) - 1
        try:
            require(all(0 <= one < at for one in step.grounds), "it rests on a step that is not before it")
            require(all(0 <= one < len(row.evidence) for one in step.evidence), "its quote is missing")
            require(step.kind in CHECKS, f"a {step.kind} step cannot be checked")
            grounds = tuple(row.steps[one] for one in step.grounds)
            quotes = tuple(row.evidence[one] for one in step.evidence)
            concludes, items = (row, answers) if is_last else (None, ())
            CHECKS[step.kind](PlacedStep(step, grounds, quotes, concludes, items, source))
        except UnsoundError as error:
            raise UnsoundError(f"step {at + 1} ({step.text}): {error}") from None
        except _MALFORMED as error:
            raise UnsoundError(f"step {at + 1} ({step.text}): its form is malformed: {error!r}") from None
