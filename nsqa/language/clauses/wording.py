"""Words into text and spans, with the small changes of form that make a sub-fact read as English."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from nsqa.language.morphology import SINGULAR_VERBS, article, finite_auxiliary, noun_lemma, verb_form
from nsqa.parsing import Tree, Word
from nsqa.records import Span
from nsqa.records.text import union

_CLOSING = {"(": ")", "[": "]", "{": "}", "“": "”", "``": "''", '"': '"'}
_OPENING = {closing: opening for opening, closing in _CLOSING.items()}


@dataclass(frozen=True, slots=True)
class Written:
    """Text that the source lacks: a supplied verb or article, or another form of the word `source`."""

    text: str
    source: Word | None = None


Piece = Word | Written


def source_words(pieces: Iterable[Piece]) -> list[Word]:
    found = (piece if isinstance(piece, Word) else piece.source for piece in pieces)
    return [word for word in found if word]


class Wording:
    """Writes out pieces of one sentence of `text`."""

    def __init__(self, text: str, tree: Tree, *, recase: bool) -> None:
        self._text, self._words, self._recase = text, tree.words, recase
        self._rank = list(accumulate(not word.is_punctuation for word in tree.words))

    def write(self, pieces: Sequence[Piece], *, opens: bool = True) -> str:
        """`opens` is false for a text that follows another, and so takes no capital from the sentence."""
        written = ""
        for run in self._runs(pieces):
            if isinstance(run, Written):
                part = run.text + self._remark(run.source)
            else:
                start, end = self._span(*run)
                part = " ".join(self._text[start:end].split())
                if (written or not opens) and self._has_sentence_capital(run[0]):
                    part = part[:1].lower() + part[1:]
            attached = not written or part in (",", "'s", "'")
            written += part if attached else f" {part}"
        return written

    def spans(self, pieces: Iterable[Piece]) -> tuple[Span, ...]:
        words = sorted(set(source_words(pieces)), key=lambda word: word.index)
        spans = (self._span(*run) for run in self._runs(words) if not isinstance(run, Written))
        return union((start, end) for start, end in spans if start < end)

    def _remark(self, word: Word | None) -> str:
        """The bracketed remark that a word's offsets take in."""
        rest = self._text[word.start + len(word.text) : word.end] if word else ""
        return " " + " ".join(rest.split()) if rest[:1].isspace() else ""

    def _has_sentence_capital(self, word: Word) -> bool:
        plain = word.text[1:].islower() or word.text == "A"
        return self._recase and self._rank[word.index] == 1 and plain and not word.is_name

    def _runs(self, pieces: Iterable[Piece]) -> list[tuple[Word, Word] | Written]:
        """The first and last word of each stretch that is unbroken in the source."""
        runs: list[tuple[Word, Word] | Written] = []
        for piece in pieces:
            run = runs[-1] if runs else None
            if isinstance(piece, Written):
                runs.append(piece)
            elif isinstance(run, tuple) and self._rank[piece.index] == self._rank[run[1].index] + 1:
                runs[-1] = (run[0], piece)
            else:
                runs.append((piece, piece))
        return runs

    def _span(self, first: Word, last: Word) -> Span:
        """The stretch, widened over a bracket or a quotation mark whose partner is inside."""
        for mark in self._marks(range(last.index + 1, len(self._words))):
            if self._is_sign(mark, last) or _completes(self._text[first.start : last.end], mark, _OPENING):
                last = mark
        for mark in self._marks(range(first.index - 1, -1, -1)):
            if self._is_sign(mark, first) or _completes(self._text[first.start : last.end], mark, _CLOSING):
                first = mark
        return first.start, last.end

    def _is_sign(self, mark: Word, word: Word) -> bool:
        """Whether a dash is the minus of a number or an ion: joined to its word, and to no other."""
        if mark.text not in ("-", "–"):
            return False
        if mark.start == word.end:
            return not self._text[mark.end : mark.end + 1].isalnum()
        return mark.end == word.start and not self._text[max(mark.start - 1, 0) : mark.start].isalnum()

    def _marks(self, indices: range) -> Iterator[Word]:
        return takewhile(lambda word: word.is_punctuation, (self._words[index] for index in indices[:3]))


def _completes(text: str, mark: Word, partners: dict[str, str]) -> bool:
    """Whether `text` has the mark's partner unpaired."""
    if (partner := partners.get(mark.text)) is None:
        return False
    count = text.count(partner)
    return count % 2 == 1 if partner == mark.text else count > text.count(mark.text)


def finite_form(participle: Word, *, plural: bool, past: bool) -> list[Piece]:
    """Gives "forming" as "forms"; a verb that the dictionary lacks gets "is" before it."""
    form = verb_form(participle.lower, "VBD" if past else "VBP" if plural else "VBZ")
    if form is None or participle.lower == "being":
        verb = finite_auxiliary("be", plural=plural, past=past)
        return [Written(verb, participle)] if form else [Written(verb), participle]
    return [Written(form, participle)]


def singular_verb(predicate: Sequence[Piece]) -> list[Piece]:
    """The predicate for one conjunct of a subject: "conduct" as "conducts"."""
    pieces = list(predicate)
    for position, verb in enumerate(pieces):
        if isinstance(verb, Word) and verb.is_verb:
            form = verb_form(verb.lower, "VBZ") if verb.tag in ("VBP", "VB") else None
            if form := SINGULAR_VERBS.get(verb.lower, form):
                following = pieces[position + 1 : position + 2]
                if following and isinstance(following[0], Word) and following[0].lower == "n't":
                    pieces[position + 1] = Written("not", following[0])
                pieces[position] = Written(form, verb)
            break
    return pieces


def singular_noun(phrase: Sequence[Piece], noun: Word) -> list[Piece]:
    """Gives "good conductors" as "a good conductor"."""
    return with_article(
        [Written(noun_lemma(noun.lower) or noun.text, noun) if piece is noun else piece for piece in phrase]
    )


def with_article(phrase: Sequence[Piece]) -> list[Piece]:
    return [Written(article(phrase[0].text)), *phrase]
