"""A quantity in its sentence: the words that tell what it measures, and whether it is asserted."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from nsqa.parsing.sentences import split_sentences
from nsqa.quantities.amounts import Amount
from nsqa.quantities.finder import Quantity
from nsqa.quantities.lexicon import FUNCTION_WORDS, WORDS, key, stem, word_before
from nsqa.quantities.units import Unit
from nsqa.records import Span

MAX_QUANTITIES = 24
"""A sentence with more is a table, whose words do not tell which number is which."""

# A word of the quantity's own clause weighs from 1 to 1.5, the nearest most.
_EARLIER_CLAUSE = 0.6  # it may hold the subject
_LATER_CLAUSE = 0.1
_TOKEN = re.compile(r"[^\W_]+(?:['’]t\b)?|[,;]")
_BREAKS = WORDS.clause_openers | {",", ";"}


@dataclass(frozen=True, slots=True)
class QuantityMention:
    text: str
    quantity: Quantity
    sentence: Span
    before: tuple[str, ...]
    """The lower-cased words that lead up to it, since the clause of the quantity before."""
    after: tuple[str, ...]
    """The rest of its clause."""
    weights: dict[str, float]
    """The stems of the sentence, each by how closely it belongs to this quantity."""

    @property
    def amount(self) -> Amount:
        return self.quantity.amount

    @property
    def unit(self) -> Unit:
        return self.quantity.unit

    @property
    def written(self) -> str:
        return self.text[self.quantity.start : self.quantity.end]

    @property
    def sentence_text(self) -> str:
        return self.text[slice(*self.sentence)]

    @property
    def opener(self) -> str:
        """Its first word, or "above" in "well above"."""
        words = key(self.written).split()
        return words[1] if words[0] in ("well", "just", "slightly") and words[1:] else words[0]

    @property
    def previous(self) -> str:
        return word_before(self.text, self.quantity.start).lower()

    @property
    def clause(self) -> tuple[str, ...]:
        """The words before it, since the last comma or conjunction."""
        cut = max((index + 1 for index, word in enumerate(self.before) if word in _BREAKS), default=0)
        return self.before[cut:]

    def affinity(self, other: "QuantityMention") -> float:
        """The weight of the words that they share, and 1 more if their clauses are worded alike."""
        shared = sum(weight * other.weights.get(word, 0.0) for word, weight in self.weights.items())
        return shared + self.has_clause_of(other)

    def has_clause_of(self, other: "QuantityMention") -> bool:
        return self.before == other.before and list(map(stem, self.after)) == list(map(stem, other.after))


def is_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and word not in _BREAKS


def find_mentions(text: str, quantities: list[Quantity]) -> list[QuantityMention]:
    starts = [quantity.start for quantity in quantities]
    mentions = []
    for start, end in split_sentences(text):
        inside = quantities[bisect_left(starts, start) : bisect_left(starts, end)]
        if 0 < len(inside) <= MAX_QUANTITIES:
            mentions += _in_sentence(text, (start, end), inside)
    return mentions


def _in_sentence(text: str, sentence: Span, quantities: list[Quantity]) -> list[QuantityMention]:
    # Each quantity is one token, so that the "and" of a range or the "no" of a bound means nothing here.
    tokens: list[str] = []
    places = []
    position = sentence[0]
    for quantity in quantities:
        tokens += _TOKEN.findall(text[position : quantity.start].lower())
        places.append(len(tokens))
        tokens.append(f"{quantity.amount.stated.low:g} {quantity.unit.name}")
        position = quantity.end
    tokens += _TOKEN.findall(text[position : sentence[1]].lower())
    breaks = [index for index, token in enumerate(tokens) if token in _BREAKS]

    mentions: list[QuantityMention] = []
    start = 0
    for number, (quantity, place) in enumerate(zip(quantities, places, strict=True)):
        if number:
            start = next((index + 1 for index in breaks if places[number - 1] < index < place), start)
        end = next((index for index in breaks if index > place), len(tokens))
        before, after = tuple(tokens[start:place]), tuple(tokens[place + 1 : end])
        if mentions and not any(is_content(word) or word in WORDS.auxiliaries for word in before):
            before = mentions[-1].before + before  # "boils at 100 C at sea level and at 70 C on Everest"
        weights = {stem(word): _LATER_CLAUSE for word in tokens[end:] if is_content(word)}
        weights |= {stem(word): _EARLIER_CLAUSE for word in tokens[:start] if is_content(word)}
        for side in (before[::-1], after):
            for distance, word in enumerate(filter(is_content, side), 1):
                weights[stem(word)] = max(weights.get(stem(word), 0.0), 1 + 0.5 / distance)
        mentions.append(QuantityMention(text, quantity, sentence, before, after, weights))
    return mentions
