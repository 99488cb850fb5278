"""Model-written notes, policies and guides, with model-labelled questions and claims."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nsqa.formats.datasets.published.rows import TitledText
from nsqa.records import Label

_FOLDER = Path(__file__).with_name("written")
_DEV_EVERY, _CLAIMS_DEV_EVERY = 6, 8
_LABELS = {"true": Label.ENTAILMENT, "unknown": Label.NEUTRAL, "false": Label.CONTRADICTION}


class WrittenQuestion(NamedTuple):
    text: str
    context: TitledText
    is_polar: bool
    answer: str | None
    lure: str | None
    """Words of the passage that are a wrong answer."""


def written_questions(*, dev: bool, names: Sequence[str] = ("*",)) -> Iterator[WrittenQuestion]:
    for file in sorted(file for name in names for file in _FOLDER.glob(f"{name}.jsonl")):
        for number, line in enumerate(file.read_text("utf-8").splitlines()):
            if (number % _DEV_EVERY == 0) == dev:
                one = json.loads(line)
                context = TitledText(one["text"], *one["section"])
                for kind in ("open", "polar"):
                    for asked in one[kind]:
                        yield WrittenQuestion(
                            asked["q"], context, kind == "polar", asked["a"], asked.get("lure")
                        )


class WrittenClaim(NamedTuple):
    text: str
    note: str
    label: Label


def claims_in(file: Path, keep: Callable[[int], bool] = lambda _: True) -> Iterator[WrittenClaim]:
    """Each line is a note, with the claims that it makes true, makes false, and leaves unknown."""
    for number, line in enumerate(file.read_text("utf-8").splitlines()):
        one = json.loads(line)
        for key, label in _LABELS.items() if keep(number) else ():
            yield from (WrittenClaim(text, one["note"], label) for text in one.get(key, ()))


def written_claims(*, dev: bool, names: Sequence[str] = ("*",)) -> Iterator[WrittenClaim]:
    for file in sorted(file for name in names for file in _FOLDER.glob(f"claims/{name}.jsonl")):
        yield from claims_in(file, lambda number: (number % _CLAIMS_DEV_EVERY == 0) == dev)
