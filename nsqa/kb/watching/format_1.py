"""Whether a file still shows a sentence of format 1, which kept no digest, heading or lead-in.

That release cut a file's text elsewhere than this one does, and joined an item to its lead-in, and a cell to
its header and its row's name. So its sentence is looked for between any two places where it may have cut.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import pairwise

from nsqa.formats.content import format_suffix, open_content
from nsqa.formats.text import Line
from nsqa.kb.sources.english import tidy
from nsqa.kb.sources.notes.entries import without_label
from nsqa.kb.store.holdings import Mention
from nsqa.kb.store.passages import basis
from nsqa.language.words import all_words
from nsqa.records import Fact, Passage, Stance

_IDLE_MARKS = re.compile(r"[\s|:;'\"`*_()\[\]\xad]|(?<!\d)[.,]|[.,](?!\d)|-(?!\d)")
_CUT = re.compile(r"(?<=[.!?])[\"')\]]*\s+|[,;] and$")
_BULLET = re.compile(r"^(?:[-*+–—•◦▪‣●○■]\s|\(?\w{1,3}[.)]\s)")
_CELL = re.compile(r"(.+?) \| (.*?): (.+)")
_SORTED_BY = 64  # characters


def still_shown(
    mentions: Iterable[Mention], passages: Sequence[Passage], facts: Sequence[Fact], path: str
) -> Iterator[Mention]:
    """Each at its present line. `passages` and `facts` are what the file at `path` gives today."""
    tuples = {_tuple(fact): fact.source.line for fact in reversed(facts) if fact.predicate}
    bare = [(fact.source.line, fact.text) for fact in facts if fact.passage is None and not fact.predicate]
    fields = list(_fields(passages))
    halves = [(line, half) for line, pair in fields for half in pair]
    text = _ShownText([*_lines(passages), *_items(passages), *halves, *bare, *_drawn_lines(path)])
    rows = _ShownRows([passage for passage in passages if passage.columns], fields)
    hidden = {  # by `kb remove`, which leaves only the sentence's basis to its other facts
        basis(without_label(tidy(sentence.completed or passage.quote(sentence))), None): sentence.line
        for passage in passages
        for sentence in passage.sentences
    }
    for one in mentions:
        line = tuples.get(_tuple(one)) or hidden.get(one.basis)
        if line := line or rows.line_of(one.sentence) or text.line_of(one.sentence):
            yield one._replace(line=line)


def _squeezed(text: str) -> str:
    """Without the spaces and marks on which two readers of one file may differ."""
    return _IDLE_MARKS.sub("", tidy(text)).casefold()


def _tuple(one: Fact | Mention) -> tuple[str, str, bool]:
    return _squeezed(one.text), _squeezed(f"{one.subject} {one.predicate} {one.object}"), bool(one.negated)


class _ShownText:
    """Finds a text that starts and ends where a line, a sentence or a label does."""

    def __init__(self, lines: Iterable[Line]) -> None:
        parts, end = [], 0
        self._lines: dict[int, int] = {}
        for line, text in lines:
            for part in _CUT.split(tidy(text)):
                for rest in (part, without_label(part), _BULLET.sub("", part)):
                    self._lines[end + len(_squeezed(part.removesuffix(rest)))] = line
                parts.append(_squeezed(part))
                end += len(parts[-1])
        self._text, self._lines[end] = "".join(parts), 0
        self._cuts = sorted(self._lines, key=lambda cut: self._text[cut : cut + _SORTED_BY])

    def line_of(self, sentence: str) -> int | None:
        wanted = _squeezed(sentence)
        opening = wanted[:_SORTED_BY]
        first, last = (
            bisect(self._cuts, opening, key=lambda cut: self._text[cut : cut + len(opening)])
            for bisect in (bisect_left, bisect_right)
        )
        whole = (cut for cut in self._cuts[first:last] if cut + len(wanted) in self._lines)
        return next((self._lines[cut] for cut in whole if self._text.startswith(wanted, cut)), None)


class _ShownRows:
    """Finds a cell as format 1 worded it: "York | Desks: 30". It took one row, the first, for the header."""

    def __init__(self, rows: Sequence[Passage], fields: Iterable[tuple[int, tuple[str, str]]]) -> None:
        self._cells: dict[tuple[str, str], list[tuple[set[str], int]]] = {}
        self._headers: dict[frozenset[str], int] = {}
        for line, (name, value) in fields:
            self._cells.setdefault((_squeezed(name), _squeezed(value)), []).append((set(), line))
        for row in rows:
            cells, line = [_squeezed(row.quote(cell)) for cell in row.sentences], row.source.line
            self._headers.setdefault(frozenset(all_words(" ".join(row.columns))), line)
            for column, cell in zip(row.columns, cells, strict=True):
                for name in cells[:2]:  # a row may start with its number
                    self._cells.setdefault((name, cell), []).append((set(all_words(column)), line))

    def line_of(self, sentence: str) -> int | None:
        if not (parts := _CELL.fullmatch(sentence)):
            return None
        header, words = set(all_words(parts[2])), set(all_words(sentence))
        cells = self._cells.get((_squeezed(parts[1]), _squeezed(parts[3])), ())
        lines = [line for column, line in cells if header <= column or not column]
        return min(lines or [line for names, line in self._headers.items() if words <= names], default=None)


def _lines(passages: Sequence[Passage]) -> Iterator[Line]:
    """Sentences and cells in the order of reading, each heading, lead-in or header where it is new."""
    above: tuple[str, ...] = ()
    for passage in passages:
        known, above = above, (*passage.headings, *passage.lead_in, *passage.columns)
        yield from ((passage.source.line, text) for text in above if text not in known)
        yield from ((sentence.line, passage.quote(sentence)) for sentence in passage.sentences)


def _items(passages: Sequence[Passage]) -> Iterator[Line]:
    """The start of each passage, straight after what leads into it."""
    for passage in passages:
        for opening in (*passage.headings[-1:], *passage.lead_in[-1:]):
            for text in (opening, *map(passage.quote, passage.sentences[:1])):
                yield passage.source.line, text


def _fields(passages: Sequence[Passage]) -> Iterator[tuple[int, tuple[str, str]]]:
    """A table of two columns with no header is read as lines of "name: value"."""
    for passage in (one for one in passages if one.stance is Stance.ASSERTED and "\n" in one.text):
        for sentence in passage.sentences:
            name, colon, value = passage.quote(sentence).partition(": ")
            yield from [(sentence.line, (name, value))] if colon else ()


def _drawn_lines(path: str) -> Iterator[Line]:
    """Format 1 read a PDF's lines in the order in which they are drawn, across columns and tables."""
    if format_suffix(path) != ".pdf":
        return
    from nsqa.documents.pdf.pages import read_pages  # only a PDF needs its libraries

    with open_content(path, held=True) as content, closing(read_pages(content)) as pages:
        for number, page in enumerate(pages, 1):
            words = page.words
            gaps = (" " if one.top < after.centre[1] < one.bottom else "\n" for one, after in pairwise(words))
            text = "".join(word.text + next(gaps, "") for word in words)
            yield from ((number, line) for line in text.split("\n"))
