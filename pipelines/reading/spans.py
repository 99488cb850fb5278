"""Write the questions that the span reader learns from, in SQuAD's layout. Needs NSQA_DATA.

python -m pipelines.reading.spans runs/reading

The hub's reader knows SQuAD, whose questions repeat their paragraph's words. These teach it questions in the
asker's own words. SQuAD is rehearsed, and asked of the wrong paragraph too, where there is no answer.
"""

import json
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from nsqa.language.words import content_words
from pipelines.benchmarks.scoreboard.sets import trainable
from pipelines.reading.pairs import Answered, excerpt_of, natural_questions, squad, untitled
from pipelines.reading.written import written_questions

_SQUAD, _MISPLACED, _NQ = 600, 350, 1300
_LONGEST = 900  # characters of a paragraph


def written(*, dev: bool) -> list[Answered]:
    return [
        Answered(one.text, one.context, one.answer or "")
        for one in written_questions(dev=dev)
        if not one.is_polar
    ]


def misplaced(rows: Iterable[Answered], everything: Sequence[Answered]) -> Iterator[Answered]:
    """Each question beside the likeliest other paragraph of its page."""
    paragraphs = {row.context: set(content_words(row.context.text)) for row in everything}
    for row in rows:
        wanted = set(content_words(row.question))
        others = (one for one in paragraphs if one.title == row.context.title and row.answer not in one.text)
        if best := max(others, key=lambda one: len(wanted & paragraphs[one]), default=None):
            yield Answered(row.question, best, "")


def public(data: Path, may_use: Callable[[str], bool]) -> list[Answered]:
    rng = random.Random(2)
    asked, searched = (
        [
            row
            for row in read(data, may_use, rng)
            if len(row.context.text) < _LONGEST and row.answer in row.context.text
        ]
        for read in (squad, natural_questions)
    )
    return untitled([*asked[:_SQUAD], *misplaced(asked[:_MISPLACED], asked)], rng) + searched[:_NQ]


def _write(file: Path, rows: Iterable[Answered]) -> None:
    paragraphs = [
        {
            "context": excerpt_of(row.context).text,
            "qas": [
                {
                    "id": str(number),
                    "question": row.question,
                    "answers": [{"text": row.answer}] * bool(row.answer),
                }
            ],
        }
        for number, row in enumerate(rows)
        if row.answer in excerpt_of(row.context).text
    ]
    file.write_text(json.dumps({"data": [{"title": "", "paragraphs": paragraphs}]}), "utf-8")


def main() -> None:
    data, folder = Path(os.environ["NSQA_DATA"]), Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "spans.json", [*public(data, trainable(data)), *written(dev=False)])
    _write(folder / "spans-dev.json", written(dev=True))


if __name__ == "__main__":
    main()
