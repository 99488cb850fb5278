"""Model-written notes, policies and guides, with model-labelled questions. Every sixth passage is for dev."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nsqa.formats.datasets.published.rows import TitledText

_FOLDER = Path(__file__).with_name("written")
_DEV_EVERY = 6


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
