"""What a base holds of one source, and how its passages are cut down to some of their sentences."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from nsqa.kb.store.passages import stored_passage
from nsqa.records import Passage, PassageSentence
from nsqa.records.passages import CELL_SEPARATOR

Query = Callable[..., list[Any]]
"""Runs SQL, with its parameters."""

Place = tuple[int, int]
"""A passage's id, and the number of one of its sentences or cells."""


class Mention(NamedTuple):
    """A row of the table `mentions`, with its fact's columns."""

    fact: int
    line: int
    basis: int
    sentence: str
    passage: int | None
    text: str
    subject: str
    predicate: str
    object: str
    negated: bool

    def within(self, piece: Passage | None) -> "Mention":
        """Pointing at what is left of its passage. If nothing is, it shows no words but its own."""
        if piece is None:
            return self._replace(sentence=self.text, passage=None)
        return self._replace(sentence=piece.text if piece.columns else self.sentence, passage=piece.id)


class Holdings(NamedTuple):
    passages: list[Passage]
    mentions: list[Mention]


def mentions_where(query: Query, condition: str, value: object) -> list[Mention]:
    columns = (
        "fact, line, basis, coalesce(sentence, text), passage, text, subject, predicate, object, negated"
    )
    rows = query(f"SELECT {columns} FROM mentions JOIN facts ON id = fact WHERE {condition}", value)
    return list(map(Mention._make, rows))


def holdings(query: Query, source: int) -> Holdings:
    rows = query("SELECT * FROM passages WHERE source = ? ORDER BY id", source)
    return Holdings(list(map(stored_passage, rows)), mentions_where(query, "source = ?", source))


def cut_down(document: Iterable[Passage], kept: Collection[Place]) -> dict[Place, Passage]:
    """The piece in which each kept sentence or cell ends up. The pieces' ids count from 0.

    Prose is parted where a sentence goes, and an id is left out there. Closing the gap would hand a later
    "it" to the wrong subject.
    """
    pieces: dict[Place, Passage] = {}
    id, last = 0, None
    for passage in document:
        id += last is not None and passage.id != last + 1
        last, numbers = passage.id, range(len(passage.sentences))
        staying = [number for number in numbers if (passage.id, number) in kept]
        if passage.columns:
            runs = [(bool(staying), staying)]
        else:
            runs = [(stays, list(run)) for stays, run in groupby(numbers, staying.__contains__)]
        for stays, run in runs:
            if stays:
                piece = replace(_part(passage, run), id=id)
                pieces.update({(passage.id, number): piece for number in run})
            id += 1
    return pieces


def distinct(pieces: dict[Place, Passage]) -> list[Passage]:
    return list({piece.id: piece for piece in pieces.values()}.values())


def _part(passage: Passage, numbers: Sequence[int]) -> Passage:
    if len(numbers) == len(passage.sentences):
        return passage
    sentences: list[PassageSentence] = []
    text, end = "", 0
    for sentence in (passage.sentences[number] for number in numbers):
        if sentences:
            text += CELL_SEPARATOR if passage.columns else passage.text[end : sentence.span[0]]
        quote, end = passage.quote(sentence), sentence.span[1]
        sentences.append(replace(sentence, span=(len(text), len(text) + len(quote))))
        text += quote
    columns = tuple(passage.columns[number] for number in numbers) if passage.columns else ()
    source = replace(passage.source, line=sentences[0].line)
    return replace(passage, text=text, source=source, sentences=tuple(sentences), columns=columns, grid=None)
