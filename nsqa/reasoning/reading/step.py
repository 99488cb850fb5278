"""The reading step: a few quotes, in their context, entail or contradict one statement.

Quotes are selected and weighed, what may take them back is looked for, and needless ones are left out.
"""

import re
from collections.abc import Generator, Sequence
from dataclasses import replace

from nsqa.parsing import Parser
from nsqa.quantities import compare_quantities
from nsqa.reasoning.alignment import align
from nsqa.reasoning.alignment.joins import false_join
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.reading.confidence import vetoed
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.selection import Selected, Selection, with_context
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.reading.weighing import Asking, Weighing, side_by_side
from nsqa.reasoning.sentences import QUALIFIES
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import Judge
from nsqa.reasoning.strategies.search.steps import as_sentences
from nsqa.reasoning.strategies.search.vocabulary import coined_terms, denies
from nsqa.reasoning.strategies.values import by_comparison, with_amounts
from nsqa.reasoning.thresholds import (
    CLEAR_COVERAGE,
    HEAP_QUOTES,
    HEAP_SHARE,
    RETORT_SURE,
    UPDATE_COVERAGE,
    VALUE_SURE,
    WAVERING,
)
from nsqa.records import Label
from nsqa.records.citations import cited_place

_CURT = re.compile(r"(?:It|They|He|She) ((?:[a-z]+ ){1,2}[a-z]+\.)")


def read(
    statements: Sequence[Statement],
    library: Library,
    *,
    is_cited: bool = True,
    shelves: Sequence[Sequence[Shelf]] = (),
) -> list[Derivation]:
    """Each one's shelves are tried in turn, until one settles it. Only cited quotes are pruned."""
    found = [Derivation(one.text) for one in statements]
    shelves = shelves or [library.shelves_for(one) for one in statements]
    for turn in range(max(map(len, shelves), default=0)):
        jobs = {n: own[turn] for n, own in enumerate(shelves) if turn < len(own) and found[n].is_open}
        selected = library.selected([(statements[n], shelf) for n, shelf in jobs.items()])
        readings = {
            n: _step(statements[n], shelf, one, library.parser).taken(is_cited=is_cited)
            for (n, shelf), one in zip(jobs.items(), selected, strict=True)
            if one
        }
        for n, new in side_by_side(readings, library.judge).items():
            found[n] = found[n] if turn and new.is_open and found[n].excerpt else new
    return found


def _step(statement: Statement, shelf: Shelf, selected: Selected, parser: Parser) -> "ReadingStep":
    """In a heap of sentences on coined things, the verifier guesses. It reads one, and chains do the rest."""
    own = coined_terms(statement.text)
    strange = [bool(coined_terms(one.quote.text) - own) for one in selected.wide.chosen]
    if not (own and len(strange) >= HEAP_QUOTES and sum(strange) >= HEAP_SHARE * len(strange)):
        return ReadingStep(statement, shelf, selected, parser)
    lead = Selection(tuple(with_context(selected.core.chosen[:1])))
    return ReadingStep(statement, shelf, Selected(lead, lead, selected.rival), parser, is_among_coined=True)


def confirmed(
    jobs: Sequence[tuple[Statement, Derivation]], library: Library, judge: Judge | None = None
) -> list[Derivation]:
    """Each statement, read against all that its derivation cites, in the sources' own words."""
    steps = []
    for statement, found in jobs:
        quotes = Selection(tuple(with_context(found.quoted)))
        others = (
            one.text for one in found.cited if not any(one.quote in own.quote.words for own in quotes.chosen)
        )
        setting = as_sentences(
            dict.fromkeys(filter(None, [statement.setting, *others, *(one.step for one in found.cited)]))
        )
        steps.append(
            Weighing(
                replace(statement, setting=setting, steps=None),
                None,
                Selected(quotes, quotes),
                library.parser,
            )
        )
    readings = side_by_side(
        {n: one.reading(one.selected.wide) for n, one in enumerate(steps)}, judge or library.judge
    )
    return [_joined(readings[n]) for n in range(len(steps))]


def _joined(found: Derivation) -> Derivation:
    """It stands only if the quotes that it needs are about one thing."""
    fault = false_join(found.text, Selection(found.quotes).excerpts)
    return (
        Derivation(found.text, vetoed(found.probabilities), Method.ALIGNMENT, note=fault) if fault else found
    )


class ReadingStep(Weighing):
    def taken(self, *, is_cited: bool) -> Asking:
        core, wide, rival = self.selected
        lead = Selection(core.chosen[:1])
        if rival and not self.statement.question:
            ours, theirs = (yield from self.reading(lead)), (yield from self.reading(rival))
            if {ours.label, theirs.label} == {Label.ENTAILMENT, Label.CONTRADICTION}:
                both = (
                    f'"{one.quote}" [{cited_place(one.to_dict())}]'
                    for one in (*ours.evidence, *theirs.evidence)
                )
                return Derivation(
                    self.statement.text, note=f"these disagree: {'; '.join(both)}", is_disputed=True
                )
        found = yield from self.reading(lead if self.is_verbatim else wide)
        is_distracted = found.label != Label.ENTAILMENT and self._is_distracted(found, lead)
        if is_distracted and (alone := (yield from self.reading(lead))).label == Label.ENTAILMENT:
            return alone
        if found.label != Label.ENTAILMENT and (denial := (yield from self._by_value())):
            return denial
        if found.label == Label.NEUTRAL:
            return self._with_condition(found)
        if is_cited and not self.is_verbatim:
            found = yield from self._pruned(found)
        if found.label == Label.ENTAILMENT and (
            correction := self._correction(found) or self._update(found) or (yield from self._retort(found))
        ):
            note = f'the source goes on: "{correction}"'
            return Derivation(found.text, vetoed(found.probabilities), note=note, is_disputed=True)
        return _joined(found)

    def _is_distracted(self, found: Derivation, lead: Selection) -> bool:
        """Whether the verifier wavers, though one quote has all the words and no other bears on it."""
        is_unsure = bool(found.signals) and found.signals["entailment"] > WAVERING
        is_denied = any(QUALIFIES.search(one.quote.text) for one in self.selected.wide.chosen[1:])
        return is_unsure and not is_denied and lead.coverage(self.statement.text) == 1 and self.is_undoubted

    def _by_value(self) -> Generator[tuple[str, str], Derivation, Derivation | None]:
        """A quote denies it if it has another amount, and entails it with that amount put in."""
        text, (core, wide, _) = self.statement.text, self.selected
        is_unsaid = bool(self.aligned(wide).amounts)
        for quote in (Selection((one,)) for one in core.chosen if is_unsaid or one.excerpt.passage.columns):
            alignment, compared = self.aligned(quote), compare_quantities(quote.text, text)
            if alignment.has_rival_amount and alignment.fault and alignment.has_subject and compared:
                reworded = with_amounts(text, compared)
                if not align(reworded, quote.text, quote.text).fault and self.has_subject(quote):
                    reading = yield quote.text, reworded
                    if reading.probabilities[0] >= VALUE_SURE:
                        rivals = [one for one in compared if one.relation == Label.CONTRADICTION] or [
                            replace(one, relation=Label.CONTRADICTION) for one in compared
                        ]
                        denied = by_comparison(Derivation(text), reading, rivals)
                        return self.derived(quote, denied, denied.probabilities)
        return None

    def _correction(self, found: Derivation) -> str | None:
        """One that follows the quotes, is not among them, and is on the same matter or has another amount."""
        last, said = max(one.place for one in found.quotes), self.statement
        corrections = (
            " ".join(own.quote.text for own in with_context([one]) if own.place >= one.place)
            for one in self.selected.wide.chosen
            if one.place > last and one.file == last[0]
            if one.quote.is_correction and one.quote.words not in said.within
        )
        return next(
            (
                text
                for text in corrections
                if coverage(said.text, text) >= UPDATE_COVERAGE
                or align(said.text, text, text).has_rival_amount
            ),
            None,
        )

    def _update(self, found: Derivation) -> str | None:
        """What overtakes the quote that has most of the statement's words, and is not part of it."""
        said = self.statement
        excerpt, at = max(found.quotes, key=lambda one: (coverage(said.text, one.quote.text), one.place))
        update = excerpt.overtaker(at, said.text)
        return update if update and update not in said.within else None

    def _retort(self, found: Derivation) -> Generator[tuple[str, str], Derivation, str | None]:
        """A curt next sentence that denies it, once its pronoun is spelled out: "They see well."."""
        said, (excerpt, at) = self.statement, found.quotes[0]
        for text in (one.text for one in excerpt.quotes[at + 1 : at + 2] if one.words not in said.within):
            if said.subject and (curt := _CURT.fullmatch(text)):
                reading = yield f"{said.subject} {curt[1]}", said.text
                return text if reading.probabilities[2] >= RETORT_SURE else None
        return None

    def _pruned(self, found: Derivation) -> Asking:
        """The same verdict, from quotes of which none can be left out. The many are read first, for one of
        them may take the others back, so the verdict is no surer than theirs."""
        cited, tried, fewer = self.selected.wide, {self.selected.wide.places}, found
        trials = [self.selected.core, *cited.smaller()]
        while trials:
            if (trial := trials.pop(0)).places in tried or not self._keeps_subject(trial):
                continue
            tried.add(trial.places)
            if (own := (yield from self.reading(trial, found.label))).label == found.label:
                cited, fewer, trials = trial, own, trial.smaller()
        return replace(fewer, probabilities=found.probabilities, signals=found.signals)

    def _keeps_subject(self, trial: Selection) -> bool:
        return self.has_subject(trial) or not self.has_subject(self.selected.wide)

    def _with_condition(self, found: Derivation) -> Derivation:
        """It is reported where the quotes otherwise say just what the statement does."""
        wide, text = self.selected.wide, self.statement.text
        is_near = wide.coverage(text) >= CLEAR_COVERAGE and not self.aligned(wide).fault
        if not (is_near and (misreading := self.misread(wide)) and misreading.condition):
            return found
        if denies(wide.chosen[0].quote.text.replace(misreading.condition, "")) != denies(text):
            return found
        return replace(found, note=misreading.reason, conditions=(misreading.condition,), is_disputed=True)
