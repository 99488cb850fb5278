"""`prove`: settle one statement from its sources, by reading passages or else by a chain of tuples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from nsqa.kb.index.finder import FactFinder
from nsqa.language.questions.lexicon import FUNCTION_WORDS
from nsqa.language.words import all_words, is_stop_word
from nsqa.reasoning.alignment import align
from nsqa.reasoning.derivation import rounded
from nsqa.reasoning.reading.library import SHOWN, Library
from nsqa.reasoning.reading.step import Reading, ReadingGoal, read, worth_reading
from nsqa.reasoning.strategies.judge import Read
from nsqa.reasoning.strategies.search.chain_prover import Goal, Outcome, prove_by_chain
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.steps import Chain, Step, as_sentences, cite, given_steps, terms_of
from nsqa.records import Evidence, Label, SubFact
from nsqa.records.passages import CELL_SEPARATOR

_BARE_DEFINITE = re.compile(r"[Tt]he [a-z]+")


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    context: str = ""
    setting: str = ""
    """What a question says besides asking."""
    question: str = ""
    """The yes/no question that it was made from."""
    steps: Chain | None = None
    """The stored facts to prove it from; by default the base is searched."""
    refutable: bool = True
    """Whether a chain that contradicts it is looked for where there is no proof."""
    by_reading: bool = True
    """False where passages have been read already, so that only a chain is left to try."""


@dataclass(frozen=True)
class Sources:
    library: Library
    finder: FactFinder | None
    read: Read
    """The scorer, which reads chains."""

    def given(self, context: str, setting: str, query: str) -> Chain:
        """The steps that rest on no stored fact: the setting, and the context's nearest sentences."""
        nearest = self.library.nearest([(self.library.shelves(context)[0], query)])[0] if context else []
        cited = (
            one.shelf.cite(quote, quote.text, 0)
            for one in worth_reading(nearest, 1)
            for quote in one.excerpt.narrow(query).quotes
        )
        return (*given_steps(setting), *(Step(one.text, (), terms_of(one.text), given=one) for one in cited))

    def nearest(self, queries: Sequence[tuple[str, str]]) -> list[tuple[Evidence, ...]]:
        """For each (context, query) that nothing settles, the nearest passages, or else tuples."""
        return [
            shown or self._nearest_facts(query)
            for shown, (_, query) in zip(self.library.shown(queries), queries, strict=True)
        ]

    def _nearest_facts(self, query: str) -> tuple[Evidence, ...]:
        terms = terms_of(query)
        facts = self.finder.facts(self.finder.matching(terms).best(SHOWN)[0].tolist()) if self.finder else []
        steps = (Step.of([fact]) for fact in facts)
        return tuple(cite([one], rounded(len(one.terms & terms) / len(terms)))[0] for one in steps)


def prove(wanted: Sequence[tuple[Statement, Sequence[SubFact]]], sources: Sources) -> list[Reading]:
    """Each statement comes with its sub-facts, unless it is one itself."""
    goals = [_reading_goal(*one) for one in wanted]
    found = iter(
        read([goal for goal, (one, _) in zip(goals, wanted, strict=True) if one.by_reading], sources.library)
    )
    readings = [next(found) if one.by_reading else Reading() for one, _ in wanted]
    if (finder := sources.finder) is None:
        return readings
    chained = {}
    for n, ((one, parts), reading) in enumerate(zip(wanted, readings, strict=True)):
        if reading.label == Label.NEUTRAL and not reading.is_conflict:
            given = sources.given(one.context, one.setting, goals[n].query)
            steps = steps_for(finder, one.text, given) if one.steps is None else (*given, *one.steps)
            lone = parts[0].text if len(parts) == 1 else ""
            chained[n] = Goal(one.text, steps, partial(_is_admitted, one, reading), one.refutable, lone)
    for n, outcome in zip(chained, prove_by_chain(list(chained.values()), finder, sources.read), strict=True):
        readings[n] = _from_chain(chained[n].text, outcome, readings[n])
    return readings


def _reading_goal(statement: Statement, parts: Sequence[SubFact]) -> ReadingGoal:
    """A choice's own question does not prove it. "There" and "I" are no subject that a source must name."""
    setting = statement.setting if statement.steps is None else ""
    words = all_words(parts[0].subject) if parts else []
    subject = " ".join(word for word in words if not is_stop_word(word) and word not in FUNCTION_WORDS)
    return ReadingGoal(statement.text, statement.context, setting, statement.question, subject)


def _is_admitted(statement: Statement, reading: Reading, steps: Chain) -> bool:
    """A tuple has lost its passage's context. So a lone one cannot overrule the reading of its sentence.

    Nor do rows join on a value that they share, or sections on "the project".
    """
    facts = [fact for step in steps for fact in step.facts if fact.passage is not None]
    rows = {fact.passage for fact in facts if CELL_SEPARATOR in fact.sentence}
    sections = {
        (one.source.file, one.source.section) for one in facts if _BARE_DEFINITE.fullmatch(one.subject)
    }
    if len(rows) > 1 or len(sections) > 1:
        return False
    step, *others = steps
    if others or len(step.facts) > 1 or not (step.is_from_passage or step.given):
        return True
    return statement.by_reading and not step.given and step.facts[0].sentence not in reading.refused


def _from_chain(statement: str, outcome: Outcome, reading: Reading) -> Reading:
    """Tuples from documents are held to the same alignment as their passages."""
    if reading.leans_against and outcome.label == Label.ENTAILMENT:
        return reading
    cited = cite(outcome.chain, rounded(outcome.probabilities.max()))
    if any(step.is_from_passage or step.given for step in outcome.chain):
        text = as_sentences(
            " ".join([*(one.source.section if one.source else ()), one.text]) for one in cited
        )
        alignment = align(statement, text, text)
        if alignment.fault if outcome.label == Label.ENTAILMENT else not alignment.has_subject:
            return Reading(coverage=outcome.coverage, note=alignment.fault)
    return Reading(
        outcome.probabilities, cited, outcome.coverage, outcome.note or (None if cited else reading.note)
    )
