"""Which of a base's words an edited file still holds. The file is read again, but not parsed."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from nsqa.errors import NsqaError
from nsqa.formats.read_options import ReadOptions
from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.kb.store.editor import identity
from nsqa.kb.store.facts import Origin
from nsqa.kb.store.holdings import Holdings, Mention, Place, cut_down, distinct
from nsqa.kb.store.passages import basis, setting
from nsqa.language.words import all_words
from nsqa.records import ClauseType, Fact, Passage, Stance, SubFact

if TYPE_CHECKING:
    from nsqa.language.clauses import Decomposer

_SEPARATORS = re.compile(r"(?:[\s|:;'\"‘’“”]|(?<!\d)[.,]|[.,](?!\d))+")


def still_held(origin: Origin, held: Holdings) -> Holdings:
    """The file's present passages, cut down to what `held` has, and the mentions that are still true."""
    try:
        passages, facts = _read(origin)
    except NsqaError:  # what cannot be read vouches for nothing, unless no one has touched it
        return held if origin.is_older_than_its_base() else Holdings([], [])
    if not origin.is_digested:
        return Holdings([], list(_held_of_format_1(held.mentions, passages, facts, origin)))
    known = {key for passage in held.passages for key in _keys(passage)}
    kept = {(one.id, at) for one in passages for at, key in enumerate(_keys(one)) if key in known}
    pieces = cut_down(passages, kept)
    return Holdings(distinct(pieces), list(_held(held, passages, facts, pieces)))


class _Unparsed:
    """Stands in for the decomposer. A sentence gives one fact, which has no predicate."""

    def decompose(self, texts: Iterable[str]) -> Iterator[tuple[SubFact, ...]]:
        return ((SubFact(text, text, "", "", False, 1.0, (), ClauseType.SV),) for text in texts)


def _read(origin: Origin) -> tuple[list[Passage], list[Fact]]:
    format, columns = json.loads(origin.options or "[null, null]")
    reading = ReadOptions(columns, origin.encoding, skip_bad=True)
    source, report = KnowledgeSource(Path(origin.path), format, origin.name, reading), ImportReport()
    read = list(read_facts([source], cast("Decomposer", _Unparsed()), report, lambda _: source))
    return [one for one in read if isinstance(one, Passage)], [one for one in read if isinstance(one, Fact)]


def _keys(passage: Passage) -> list[tuple[object, ...]]:
    """For each sentence, all that it means. A cell means something only of its row's first cell."""
    quotes = list(map(passage.quote, passage.sentences))
    if passage.columns:
        return [(setting(passage), quotes[0], *cell) for cell in zip(passage.columns, quotes, strict=True)]
    return [(setting(passage), quote) for quote in quotes]


def _identity(one: Fact | Mention) -> bytes:
    return identity(one.text, one.subject, one.predicate, one.object, one.negated)


def _held(
    held: Holdings, passages: Sequence[Passage], facts: Sequence[Fact], pieces: dict[Place, Passage]
) -> Iterator[Mention]:
    """A parsed fact stands while its sentence does. Any other must come from the file again."""
    rows = {id: piece for (id, _), piece in pieces.items() if piece.columns}
    found: dict[object, tuple[int, str, Passage | None]] = {}
    for passage in reversed(passages):  # the first place wins
        if passage.columns:
            found[basis(passage.text, passage)] = passage.source.line, passage.text, rows.get(passage.id)
            continue
        for at, sentence in enumerate(passage.sentences):
            quote = passage.quote(sentence)
            found[basis(quote, passage)] = sentence.line, quote, pieces.get((passage.id, at))
    for fact in reversed(facts):
        row = None if fact.passage is None else passages[fact.passage]
        if row is None or row.columns:
            place = fact.source.line, fact.sentence, rows.get(row.id) if row else None
            found[_identity(fact), setting(row)] = place
            if not fact.predicate:
                found.setdefault(basis(fact.sentence, row), place)
    before = {passage.id: setting(passage) for passage in held.passages}
    for mention in held.mentions:
        own = () if mention.passage is None else before[mention.passage]
        if now := found.get(mention.basis) or found.get((_identity(mention), own)):
            line, words, piece = now
            if mention.passage is not None:
                mention = mention.within(piece)
            elif mention.sentence != mention.text:
                mention = mention._replace(sentence=words)
            yield mention._replace(line=line)


def _plain(text: str) -> str:
    return f" {_SEPARATORS.sub(' ', text).strip().casefold()} "


def _held_of_format_1(
    mentions: Iterable[Mention], passages: Sequence[Passage], facts: Sequence[Fact], origin: Origin
) -> Iterator[Mention]:
    """Format 1 kept no setting, and cut sentences in its own way, so only their words can be compared.

    In a file that is older than its base, a difference is most likely this release's, and less is asked.
    """
    lines: dict[object, int] = {}
    for fact in reversed(facts):
        lines[_identity(fact) if fact.predicate else _plain(fact.text)] = fact.source.line
    for passage in (one for one in passages if one.stance is Stance.ASSERTED):
        quotes = list(map(passage.quote, passage.sentences))
        for at, sentence in enumerate(passage.sentences):
            if passage.columns:
                forms = [f"{quotes[0]} {passage.columns[at]} {quotes[at]}", passage.text]
            else:
                forms = [sentence.completed or quotes[at], " ".join(quotes[at : at + 2])]
            for form in forms:
                lines.setdefault(_plain(form), sentence.line)
    is_older = origin.is_older_than_its_base()
    texts = [*(one.in_context for one in passages), *(one.sentence for one in facts if one.passage is None)]
    whole = _plain(" ".join(one.text for one in passages)) if is_older else ""
    bags = [set(all_words(text)) for text in texts] if is_older else []
    for mention in mentions:
        if line := lines.get(_identity(mention)) or lines.get(_plain(mention.sentence)):
            yield mention._replace(line=line)
        elif _plain(mention.sentence) in whole or any(map(set(all_words(mention.sentence)).issubset, bags)):
            yield mention
