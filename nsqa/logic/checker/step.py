"""What the check of one step is given, and how it objects."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from nsqa.records import Evidence, Passage, ProofStep, ScoredSubFact


class UnsoundError(Exception):
    """Something that a result says does not hold."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise UnsoundError(fault)


@contextmanager
def naming(part: str, text: str) -> Iterator[None]:
    """Says in which part of a result a fault lies."""
    try:
        yield
    except UnsoundError as error:
        raise UnsoundError(f"{part} ({text:.80}): {error}") from None


class SourceReader(Protocol):
    def __call__(self, file: str | None, passage: str | None = None) -> Sequence[Passage]:
        """All the passages and rows of a source, in order, read from the source itself.

        `file` is as evidence cites it. None is the premise or the context: in a list, that `passage` of it.
        """


@dataclass(frozen=True, slots=True)
class PlacedStep:
    step: ProofStep
    grounds: tuple[ProofStep, ...]
    """Each has passed its own check."""
    quotes: tuple[Evidence, ...]
    """Each stands where it says."""
    concludes: ScoredSubFact | None
    """For the last step, its row: the check must hold the step to the row's `text` and `support`."""
    answers: tuple[str, ...]
    """For the last step, the items of the result's answer, if that is no choice's label."""
    source: SourceReader
