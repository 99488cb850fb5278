"""One reading of some quotes: the verifier reads, and alignment decides whether its reading stands."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property

from nsqa.language.verbatim import wording
from nsqa.language.words import content_words
from nsqa.models.aggregator import likeliest
from nsqa.models.neural import CERTAIN, Floats
from nsqa.parsing import Parser
from nsqa.reasoning.alignment import Alignment, Misreading, align, misreadings
from nsqa.reasoning.alignment.frequencies import shown_frequencies
from nsqa.reasoning.alignment.roles import may_have_several
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.reading.confidence import calibrated, signals, vetoed
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.reading.selection import Selected, Selection
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.sentences import POINTS_BACK
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import Judge
from nsqa.reasoning.strategies.search.steps import as_sentences
from nsqa.reasoning.strategies.search.vocabulary import denies
from nsqa.reasoning.thresholds import (
    MOST_DOUBT,
    SHORT_WORDS,
    UPDATE_COVERAGE,
)
from nsqa.records import Evidence, Label

Asking = Generator[tuple[str, str], Derivation, Derivation]
"""It yields each pair that the judge must read, and returns its result."""


def side_by_side(readings: dict[int, Asking], judge: Judge) -> dict[int, Derivation]:
    """Each round of pairs is one batch."""
    results, replies = {}, dict.fromkeys(readings)
    while replies:
        asked = {}
        for n, reply in replies.items():
            try:
                asked[n] = readings[n].send(reply)  # type: ignore[arg-type]  # the first is None
            except StopIteration as stop:
                results[n] = stop.value
        replies = dict(zip(asked, judge(list(asked.values())), strict=True))
    return results


@dataclass(frozen=True)
class Weighing:
    statement: Statement
    shelf: Shelf | None
    """None where the quotes have been cited already."""
    selected: Selected
    parser: Parser
    is_among_coined: bool = False

    def reading(self, quotes: Selection, wanted: Label | None = None) -> Asking:
        """The model is not asked where no reading, or none that is `wanted`, could stand."""
        said, alignment = self.statement, self.aligned(quotes)
        unread = Derivation(
            said.text, note=alignment.fault, excerpt=quotes.text, lookup=quotes.coverage(said.text)
        )
        if self.is_verbatim and quotes.chosen == self.selected.core.chosen[:1]:
            return self.derived(quotes, unread, CERTAIN)
        if alignment.fault and (wanted == Label.ENTAILMENT or not alignment.has_subject):
            return unread if any(gap.rival for gap in alignment.gaps) else replace(unread, note=None)
        reading = yield self.premise(quotes), said.asked
        if facts := [one.text for one in reading.cited if one.source]:  # an is-a path may bring a name
            alignment = self.aligned(quotes, as_sentences(facts))
        measured = signals(said, reading.probabilities, alignment, has_subject=self.has_subject(quotes))
        chances = self._for_question(reading.probabilities) if said.question else calibrated(said, measured)
        label, is_against = likeliest(chances), reading.label == Label.CONTRADICTION
        unread = replace(unread, signals=measured, is_disputed=is_against and not alignment.has_coined_words)
        if label == Label.NEUTRAL:
            return replace(unread, probabilities=chances, note=reading.note)
        misreading = self.misread(quotes) if not alignment.fault else None
        if label == Label.CONTRADICTION:
            if is_against and self._may_deny(quotes, alignment) and not (misreading and misreading.condition):
                return replace(self.derived(quotes, reading, chances), signals=measured)
            return replace(unread, probabilities=vetoed(chances), note=None)
        fault = alignment.fault or (misreading and misreading.reason)
        is_unrelated = not unread.lookup and len(said.text.split()) > SHORT_WORDS
        if not (fault or is_against or is_unrelated):
            return replace(self.derived(quotes, reading, chances), signals=measured)
        return replace(
            unread,
            probabilities=vetoed(chances),
            by=Method.ALIGNMENT,
            note=fault,
            is_disputed=bool(misreading) or unread.is_disputed,
        )

    def _for_question(self, chances: Floats) -> Floats:
        """A yes or a no must leave little to "it does not say"."""
        return chances if chances[1] <= MOST_DOUBT.get(likeliest(chances), 1) else vetoed(chances)

    def _may_deny(self, quotes: Selection, alignment: Alignment) -> bool:
        """A denial is of the same subject, and its value excludes the statement's."""
        is_denial = any(denies(one.quote.text) for one in quotes.chosen[:1]) != denies(self.statement.text)
        lead, rest = quotes.chosen[0].quote.text if quotes.chosen else "", self.statement.text.lower()
        if not is_denial and any(
            coverage(rest.replace(one, ""), lead) == 1 for one in shown_frequencies(rest, lead)
        ):
            return False  # to a model, "twice a day" denies "every day"
        if self.is_among_coined and (alignment.gaps or not (is_denial or alignment.has_rival_amount)):
            return False
        if alignment.has_coined_words and alignment.gaps and is_denial:
            return False
        if not (is_denial or alignment.has_rival_amount) and may_have_several(
            self.statement.text, quotes.text
        ):
            return False
        if self.statement.question:
            return not alignment.lacks_year and (self.has_subject(quotes) or not is_denial)
        return self.has_subject(quotes)

    def derived(self, quotes: Selection, reading: Derivation, chances: Floats) -> Derivation:
        cited: list[Evidence] = [
            one for own in quotes.excerpts if self.shelf for one in self.shelf.cited(own, chances.max())
        ]
        cited += (one for one in reading.cited if one.source)
        by = Method.QUOTE if chances is CERTAIN else reading.by
        text, coverage = self.statement.text, quotes.coverage(self.statement.text)
        note = reading.note if by != Method.QUOTE else None
        return Derivation(
            text,
            chances,
            by,
            tuple(cited),
            note=note,
            lookup=coverage,
            excerpt=quotes.text,
            quotes=quotes.chosen,
        )

    def premise(self, quotes: Selection) -> str:
        return f"{self.statement.given} {quotes.text}".strip()

    def aligned(self, quotes: Selection, facts: str = "") -> Alignment:
        return align(
            self.statement.asked, Selection(quotes.chosen[:1]).text, f"{self.premise(quotes)} {facts}"
        )

    def misread(self, quotes: Selection) -> Misreading | None:
        sentences = [self.statement.given, *(one.quote.text for one in quotes.chosen)]
        return misreadings([(self.statement.text, list(filter(None, sentences)))], self.parser)[0]

    def has_subject(self, quotes: Selection) -> bool:
        subject = set(content_words(self.statement.subject))
        return not subject or not subject.isdisjoint(content_words(self.premise(quotes)))

    @cached_property
    def is_verbatim(self) -> bool:
        """Whether the first quote is the statement, and is not in doubt."""
        said, chosen = self.statement, self.selected.wide.chosen
        if not chosen or wording(chosen[0].quote.text) != wording(said.text):
            return False
        return (bool(said.context) and said.within == said.context) or self.is_undoubted

    @property
    def is_undoubted(self) -> bool:
        """Whether no other quote shows a sign of taking the first back, or of bringing it up to date."""
        said, (lead, *others) = self.statement, self.selected.wide.chosen
        later = (one.quote for one in others if one.place > lead.place and one.quote.words not in said.within)
        return lead.excerpt.is_plain(lead.at) and not any(
            one.is_correction
            or POINTS_BACK.match(one.text)
            or coverage(said.text, one.text) >= UPDATE_COVERAGE
            for one in later
        )
