"""One example with its explanation: highlighted sub-facts, evidence, and the proof as a picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from nsqa.records import Label
from nsqa.records.citations import cited_place, cited_words
from nsqa.records.passages import PASSAGE_BREAK, unbroken
from nsqa.records.proof import EdgeRelation, RecordData, relation_of, under_sentences
from nsqa.render.pages.templating import render
from nsqa.render.proofs.graph import Proof
from nsqa.render.proofs.outline import outline, support_words

MAX_SHOWN = 5_000
"""Characters of one text. A premise may have a million."""

Piece = tuple[str, str | None]
"""A text and its tone."""


def clipped(text: str) -> str:
    return text[:MAX_SHOWN] + _omission(text)


def highlighted(text: str, spans: Iterable[tuple[Sequence[int], str]]) -> list[Piece]:
    """Each span comes with its tone. Where spans overlap, the later one shows."""
    tones: list[str | None] = [None] * min(len(text), MAX_SHOWN)
    for (start, end), tone in spans:
        tones[start:end] = [tone] * len(tones[start:end])
    pieces, start = [], 0
    for shown, run in groupby(tones):
        end = start + len(list(run))
        pieces.append((text[start:end], shown))
        start = end
    return [*pieces, (_omission(text), None)]


def _omission(text: str) -> str:
    return f" [... {len(text) - MAX_SHOWN:,} more characters]" if len(text) > MAX_SHOWN else ""


# A subject that several sub-facts share keeps the tone of the best of them, so the doubtful words stand out.
_WORST_FIRST = (EdgeRelation.CONTRADICTS, EdgeRelation.NEUTRAL, EdgeRelation.SUPPORTS)
TONES = dict(zip(Label, reversed(_WORST_FIRST), strict=True))


@dataclass(frozen=True, slots=True)
class ExampleView:
    """What is known of an example. A leaderboard's files give little more than the key and the picks."""

    premise: str = ""
    context: str = ""
    question: str = ""
    statement: str = ""
    choices: Sequence[RecordData] = ()
    """Each with `label` and `text`, and perhaps `probability` and `evidence`."""
    key: str | None = None
    picks: Sequence[str] = ()
    probabilities: RecordData | None = None
    """A verdict's, by label."""
    sub_facts: Sequence[RecordData] = ()
    passages: Sequence[RecordData] = ()
    note: str | None = None
    conditions: Sequence[str] = ()
    sentences: Sequence[RecordData] = ()
    passage_ids: Sequence[str] = ()

    def explained(self, result: RecordData) -> Self:
        """With what a verdict or an answer says of itself."""
        keys = ("statement", "sub_facts", "passages", "note", "conditions", "sentences")
        return replace(self, **{key: result[key] for key in keys if key in result})


def example_html(example: ExampleView) -> str:
    rows = sorted(example.sub_facts, key=lambda row: _WORST_FIRST.index(relation_of(row)))
    given, starts = _with_ids(example.premise or example.context, example.passage_ids)
    return render(
        "example.html",
        example=example,
        given=highlighted(given, _cited(given, starts, rows)),
        statement=_marked(example.statement, rows),
        groups=under_sentences(example.sentences, example.sub_facts),
        marked=lambda row: _marked(example.statement, [row]),
        relation_of=relation_of,
        tones=TONES,
        proof=outline(Proof.of(example.statement, example.sub_facts)) if rows else [],
        support_words=support_words,
        cited_words=cited_words,
        cited_place=cited_place,
        clipped=clipped,
    )


def _marked(statement: str, rows: Sequence[RecordData]) -> list[Piece]:
    return highlighted(statement, ((span, relation_of(row)) for row in rows for span in row["spans"]))


def _with_ids(given: str, ids: Sequence[str]) -> tuple[str, dict[str, int]]:
    """The passages of a list, each after its id, and where each then starts."""
    shown, starts = "", {}
    for name, text in zip(ids, given.split(PASSAGE_BREAK), strict=False):
        shown += "\n\n" * bool(shown) + f"[{name}] "
        starts[name] = len(shown)
        shown += text
    return shown or unbroken(given), starts


def _cited(given: str, starts: RecordData, rows: Sequence[RecordData]) -> Iterator[tuple[Sequence[int], str]]:
    for row in reversed(rows):
        for evidence in row["evidence"]:
            if span := evidence.get("span"):
                yield [starts.get(evidence.get("passage"), 0) + at for at in span], relation_of(row)
            elif not evidence["source"] and (start := given.find(evidence["text"])) >= 0:
                yield (start, start + len(evidence["text"])), relation_of(row)
