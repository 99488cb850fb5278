"""`kb remove --fact`: a fact goes together with the words that state it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

from nsqa.errors import InputError
from nsqa.kb.store.editor import FactEditor, wording
from nsqa.kb.store.holdings import (
    Holdings,
    Mention,
    Place,
    Query,
    cut_down,
    distinct,
    holdings,
    mentions_where,
)
from nsqa.kb.store.passages import basis, stored_passage
from nsqa.language.words import all_words, content_words
from nsqa.records import Passage

_SENTENCE_WORDS = 3  # a shorter cell or item is a value, which says nothing outside its row or list
_OMISSION = "…"
_LISTED = "(SELECT value FROM json_each(?))"


def remove_texts(editor: FactEditor, texts: Sequence[str]) -> None:
    """Each text is a fact's, or else a quote, which stands for all the facts that it states."""
    query = editor.query
    rows = query("SELECT * FROM passages")
    passages, source_of = {row[0]: stored_passage(row) for row in rows}, {row[0]: row[1] for row in rows}
    facts, places = _meant(editor, passages, texts)
    listed = json.dumps(sorted(facts))
    mentions = mentions_where(query, f"fact IN {_LISTED}", listed)
    places |= {place for one in mentions for place in _stating(one, passages)}
    bare = [one.sentence for one in mentions if one.passage is None]
    prose = [_said(passages[id], number) for id, number in places if not passages[id].columns]
    gone = {*map(wording, [*texts, *bare]), *prose} - {""}  # a cell's value may stay in other rows
    places |= {place for one in passages.values() for place in _places(one) if _said(one, place[1]) in gone}

    stating = [source for (source,) in query(f"SELECT source FROM mentions WHERE fact IN {_LISTED}", listed)]
    query(f"DELETE FROM mentions WHERE fact IN {_LISTED}", listed)
    _hide_sentences(query, {one.sentence for one in mentions})
    holding = {source_of[id] for id, _ in places}
    holding |= {source_of[id] for id, one in passages.items() if _unintroduced(one, gone) is not one}
    for source in sorted(holding):
        editor.put(source, _without(holdings(query, source), places, gone))
    editor.sources.note_altered({*stating, *holding})


def _hide_sentences(query: Query, sentences: set[str]) -> None:
    """Their other facts stay. One of format 1 gains a basis, by which its file can still vouch for it."""
    for one in mentions_where(query, f"passage IS NULL AND sentence IN {_LISTED}", json.dumps([*sentences])):
        change = (
            "UPDATE mentions SET sentence = NULL, basis = ? WHERE fact = ? AND sentence = ? AND basis = ?"
        )
        query(change, one.basis or basis(one.sentence, None), one.fact, one.sentence, one.basis)


def _meant(
    editor: FactEditor, passages: dict[int, Passage], texts: Sequence[str]
) -> tuple[set[int], set[Place]]:
    wanted: dict[str, list[int]] = {wording(text): [] for text in texts}
    for fact, text in editor.query("SELECT id, text FROM facts"):
        wanted.get(wording(text), []).append(fact)
    facts, places = {fact for found in wanted.values() for fact in found}, set[Place]()
    for text in (text for text in texts if not wanted[wording(text)]):
        quote = wording(text)
        quoted = {place for passage in passages.values() for place in _quoted(passage, quote)}
        stated = {
            one.fact
            for one in mentions_where(editor.query, "sentence IS NOT NULL OR passage >= ?", 0)
            if wording(one.sentence) == quote or (quoted and not quoted.isdisjoint(_stating(one, passages)))
        }
        if not quoted and not stated:
            raise InputError(
                f"the base has no fact or sentence {text!r}. `nsqa kb search` shows each fact's text."
            )
        facts, places = facts | stated, places | quoted
    return facts, places


def _places(passage: Passage) -> list[Place]:
    return [(passage.id, number) for number in range(len(passage.sentences))]


def _said(passage: Passage, number: int) -> str:
    """What a sentence says wherever it stands; nothing, for a value."""
    sentence = passage.sentences[number]
    text = sentence.completed or passage.quote(sentence)
    is_listed = passage.columns or passage.lead_in
    return "" if is_listed and len(text.split()) < _SENTENCE_WORDS else wording(text)


def _quoted(passage: Passage, quote: str) -> Iterator[Place]:
    """A quote is a row, a sentence, or several that follow each other; or the text of evidence for one."""
    places = _places(passage)
    openings = {(), passage.lead_in, passage.lead_in[:-1]}  # a completed item says the last part itself

    def is_cited(*texts: str) -> bool:
        return any(wording(" ".join([*one, text])) == quote for one in openings for text in texts if text)

    yield from (place for place in places if quote and _said(passage, place[1]) == quote)
    if passage.columns:
        yield from places if is_cited(passage.text, passage.body) else ()
        return
    for place, sentence in zip(places, passage.sentences, strict=True):
        yield from [place] if is_cited(passage.quote(sentence), sentence.completed) else ()
    if quote[1:] in wording(passage.text):  # its first letter may have lost its capital
        for first, last in combinations_with_replacement(range(len(places)), 2):
            start, end = passage.sentences[first].span[0], passage.sentences[last].span[1]
            yield from places[first : last + 1] if wording(passage.text[start:end]) == quote else ()


def _stating(mention: Mention, passages: dict[int, Passage]) -> list[Place]:
    """A fact's sentence. In a row, the cell that says most of the fact with its header, its subject apart."""
    if mention.passage is None:
        return []
    passage = passages[mention.passage]
    quotes = dict(zip(_places(passage), map(passage.quote, passage.sentences), strict=True))
    if not passage.columns:
        return [place for place, quote in quotes.items() if quote == mention.sentence] or list(quotes)
    subject, whole = set(all_words(mention.subject)), set(content_words(mention.text))
    value = set(content_words(f"{mention.predicate} {mention.object}")) | set(content_words(mention.object))

    def share(place: Place) -> tuple[bool, int, int]:
        cell, column = set(content_words(quotes[place])), set(content_words(passage.columns[place[1]]))
        is_subject = set(all_words(quotes[place])) <= subject and not cell & value
        return not is_subject, len(cell & value) + len(column & whole), -len(column - whole)

    best = max(map(share, quotes))
    return [place for place in quotes if share(place) == best]


def _unintroduced(passage: Passage, gone: set[str]) -> Passage:
    """A sentence may also stand above a passage, as a heading or a list's opening."""

    def left(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_OMISSION if _has_any(text, gone) else text for text in texts)

    lead_in, section, (title,) = left(passage.lead_in), left(passage.source.section), left((passage.title,))
    if (lead_in, section, title) == (passage.lead_in, passage.source.section, passage.title):
        return passage
    sentences = tuple(replace(sentence, completed="") for sentence in passage.sentences)
    source = replace(passage.source, section=section)
    return replace(passage, lead_in=lead_in, source=source, title=title, sentences=sentences)


def _has_any(text: str, sentences: set[str]) -> bool:
    padded = f" {' '.join(all_words(text))} " if text else ""
    return any(
        len(words := all_words(sentence)) > 1 and f" {' '.join(words)} " in padded for sentence in sentences
    )


def _without(held: Holdings, places: set[Place], gone: set[str]) -> Holdings:
    passages = {passage.id: passage for passage in held.passages}
    kept = {place for passage in held.passages for place in _places(passage)} - places
    cut_lines = {passages[id].source.line for id, _ in places if id in passages}
    whole = (replace(one, grid=None) if one.source.line in cut_lines else one for one in held.passages)
    pieces = cut_down((_unintroduced(passage, gone) for passage in whole), kept)
    mentions = [
        one.within(next(filter(None, map(pieces.get, _stating(one, passages))), None))
        if one.passage is not None
        else one
        for one in held.mentions
    ]
    return Holdings(distinct(pieces), mentions)
