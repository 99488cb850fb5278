"""Which of a base's words an edited file still holds. The file is read again, but not parsed."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, cast

from nsqa.errors import NsqaError
from nsqa.formats.read_options import ReadOptions
from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.kb.store.editor import identity
from nsqa.kb.store.facts import Origin
from nsqa.kb.store.holdings import Holdings, Mention, Place, cut_down, distinct
from nsqa.kb.store.passages import basis, setting
from nsqa.kb.watching.format_1 import still_shown
from nsqa.records import ClauseType, Fact, Passage, SubFact

if TYPE_CHECKING:
    from nsqa.language.clauses import Decomposer

_ROW_NUMBERS = ("#", "no", "no.")
_NAMING_CELLS = 4  # at most, as in "Oslo | 2020 | May | night"


def still_held(origin: Origin, held: Holdings) -> Holdings:
    """The file's present passages, cut down to what `held` has, and the mentions that are still true."""
    try:
        passages, facts = read_unparsed(source_of(origin))
        if not origin.is_digested:
            return Holdings([], list(still_shown(held.mentions, passages, facts, origin.path)))
    except NsqaError:  # what cannot be read vouches for nothing, unless no one has touched it
        return held if origin.is_older_than_its_base() else Holdings([], [])
    pieces = cut_down(passages, _kept(held.passages, passages))
    return Holdings(distinct(pieces), list(_held(held, passages, facts, pieces)))


class _Unparsed:
    """Stands in for the decomposer. A sentence gives one fact, which has no predicate."""

    def decompose(self, texts: Iterable[str]) -> Iterator[tuple[SubFact, ...]]:
        return ((SubFact(text, text, "", "", False, 1.0, (), ClauseType.SV),) for text in texts)


def source_of(origin: Origin) -> KnowledgeSource:
    format, columns = json.loads(origin.options or "[null, null]")
    reading = ReadOptions(columns, origin.encoding, skip_bad=True)
    return KnowledgeSource(Path(origin.path), format, origin.name, reading)


def read_unparsed(source: KnowledgeSource) -> tuple[list[Passage], list[Fact]]:
    read = list(read_facts([source], cast("Decomposer", _Unparsed()), ImportReport(), lambda _: source))
    return [one for one in read if isinstance(one, Passage)], [one for one in read if isinstance(one, Fact)]


def _cells(row: Passage) -> tuple[tuple[str, str], ...]:
    """Each after its header. A row's number is not among them: it changes whenever a row above it goes."""
    cells = tuple(zip(row.columns, map(row.quote, row.sentences), strict=True))
    return cells[1:] if row.columns[0].lower() in _ROW_NUMBERS and cells[1:] else cells


def _names(passage: Passage) -> list[object]:
    """What may tell it from others, shortest first: its setting, and for a row, one or more opening cells."""
    cells = [cell for _, cell in _cells(passage)] if passage.columns else []
    return [(setting(passage), *cells[:length]) for length in range(1, _NAMING_CELLS + 1)]


def _words(passage: Passage) -> list[tuple[str, str]]:
    """Each sentence, or each cell after its header."""
    return list(zip_longest(passage.columns, map(passage.quote, passage.sentences), fillvalue=""))


def _kept(before: Sequence[Passage], now: Sequence[Passage]) -> set[Place]:
    """A cell means something only of its row's name: as many opening cells as tell it from the rest."""
    known = {(name, words) for one in before for name in set(_names(one)) for words in _words(one)}
    uses = Counter(name for one in now for name in set(_names(one)))
    kept = set()
    for passage in now:
        names = _names(passage)
        name = next((name for name in names if uses[name] == 1), names[-1])
        kept |= {(passage.id, at) for at, words in enumerate(_words(passage)) if (name, words) in known}
    return kept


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
            whole = passage.source.line, passage.text, rows.get(passage.id)
            found[basis(passage.text, passage)] = found[setting(passage), _cells(passage)] = whole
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
    before = {passage.id: passage for passage in held.passages}
    for mention in held.mentions:
        own = None if mention.passage is None else before[mention.passage]
        same_row = found.get((setting(own), _cells(own))) if own and own.columns else None
        if now := same_row or found.get(mention.basis) or found.get((_identity(mention), setting(own))):
            line, words, piece = now
            if mention.passage is not None:
                mention = mention.within(piece)
            elif mention.sentence != mention.text:
                mention = mention._replace(sentence=words)
            yield mention._replace(line=line)
