"""A world and what is asked about it. Every `needs` holds indices of the world's sentences."""

from dataclasses import dataclass

from nsqa.records import Label


@dataclass(frozen=True)
class InventedQuestion:
    """The first choice is right. All of `needs` is necessary, and no other sentences settle it."""

    stem: str
    choices: tuple[str, ...]
    needs: tuple[int, ...]
    kind: str


@dataclass(frozen=True)
class InventedClaim:
    """Labelled by the world's sentences alone. A neutral claim's `needs` are the near misses."""

    text: str
    label: Label
    needs: tuple[int, ...]
    kind: str


@dataclass(frozen=True)
class InventedBridge:
    """Labelled by the premise and `needs` together; neither settles the hypothesis alone."""

    premise: str
    hypothesis: str
    label: Label
    needs: tuple[int, ...]
    kind: str


@dataclass(frozen=True)
class World:
    sentences: tuple[str, ...]
    questions: tuple[InventedQuestion, ...]
    claims: tuple[InventedClaim, ...]
    bridges: tuple[InventedBridge, ...]
