"""What the neural module reads of a premise, and which of its sentences bear on each sub-fact."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from nsqa.language.words import content_words
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.reading.selection import Selection, select, with_context
from nsqa.reasoning.reading.shelves import text_shelf
from nsqa.reasoning.sentences import placed_sentences
from nsqa.records import Evidence, SubFact

WHOLE_UP_TO = 600  # characters: about the longest premise that the neural module is trained on
_SEARCHED = 10  # passages, for each sub-fact


@dataclass(frozen=True, slots=True)
class PremiseExcerpt:
    text: str
    sentences: tuple[tuple[str, ...], ...]
    """For each sub-fact, the sentences of `text` that hold its words."""
    overlap: tuple[float, ...]
    """For each sub-fact, the share of its words found in `text`: the matcher score."""


def find_passage(premise: str, sub_facts: Sequence[SubFact], *, whole: bool = False) -> PremiseExcerpt:
    """A long premise is searched as a reading's source is. A long hypothesis may need one as long, whole."""
    wanted, text, sentences = [one.text for one in sub_facts], premise, split_premise(premise)
    if not whole and len(premise) > max(WHOLE_UP_TO, 1.25 * sum(map(len, wanted))):
        found = zip(wanted, text_shelf(premise, is_given=True).search(wanted, _SEARCHED), strict=True)
        cores = (select(one, own, is_ranked=False).core.chosen for one, own in found if own)
        if chosen := sorted(with_context([one for core in cores for one in core]), key=lambda one: one.place):
            text, sentences = Selection(tuple(chosen)).text, [one.quote.words for one in chosen]
    return PremiseExcerpt(
        text, tuple(_cover(one, sentences) for one in wanted), tuple(coverage(one, text) for one in wanted)
    )


def traced(evidence: Evidence, premise: str) -> Evidence:
    """The premise's own words, for a sentence of an excerpt that is a row, or has a heading before it."""
    shelf, text = text_shelf(premise, is_given=True), evidence.text
    quotes = [one.only(at) for one in shelf.search([text], _SEARCHED)[0] for at in range(len(one.quotes))]
    best = max(quotes, key=lambda one: (coverage(text, one.text), -len(one.text)), default=None)
    return shelf.cited(best, evidence.score)[0] if best else evidence


@lru_cache(maxsize=16)  # each sentence of a statement has the same premise
def split_premise(premise: str) -> list[str]:
    return [premise[slice(*one.span)] for one in placed_sentences(premise)]


def _cover(text: str, sentences: Sequence[str]) -> tuple[str, ...]:
    """The sentence with most of the words, and fewest others; then each that adds two or more."""
    words, missing = [set(content_words(one)) for one in sentences], set(content_words(text))
    cover: list[int] = []
    while True:
        best = max(range(len(words)), key=lambda at: (len(missing & words[at]), -len(words[at])))
        if cover and len(missing & words[best]) < 2:
            return tuple(sentences[at] for at in sorted(cover))
        cover.append(best)
        missing -= words[best]
