"""`check`: what stored facts alone make of a statement, sub-fact by sub-fact."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from nsqa.kb.index.finder import FactFinder
from nsqa.language.clauses import Decomposer
from nsqa.reasoning.evidence import rounded, scored
from nsqa.reasoning.prover import UNKNOWN, Goal, Outcome, Read, prove
from nsqa.reasoning.sentences import POINTS_BACK
from nsqa.reasoning.statements import Settled, by_sentence, deciding
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.steps import Chain, as_sentences, cite
from nsqa.records import MAX_SUB_FACTS, Label, ScoredSubFact, Scores, Span, SubFact, Support

_SEVERAL_CLAIMS = re.compile(r"\b(?:and|but|nor|while|whereas)\b|;", re.IGNORECASE)
_LINE_CHARACTERS = 60  # a longer sentence of wrapped notes takes more than one line


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    given: Chain = ()
    """Sentences that come with it, such as a question's context."""
    steps: Chain | None = None
    """The stored facts to prove it from; by default the base is searched."""
    refutable: bool = True
    """Whether a contradiction is looked for where there is no proof."""


@dataclass(frozen=True)
class Checker:
    decomposer: Decomposer
    finder: FactFinder | None
    read: Read

    def check(self, statements: Sequence[Statement]) -> list[Settled]:
        return by_sentence(
            [statement.text for statement in statements],
            lambda sentences: self._settle([replace(statements[n], text=text) for n, text in sentences]),
            lambda _index, _stretch, parts: _grounds(parts),
            self.read,
        )

    def _settle(self, statements: Sequence[Statement]) -> list[Settled]:
        parts = list(self.decomposer.decompose(one.text for one in statements))
        # "The plant that wugs eat grows in Quon" is proved whole: no fact need say that it is a plant.
        lone = {n: own[0].text for n, own in enumerate(parts) if len(own) == 1}
        tried = [n for n, one in enumerate(statements) if n in lone or not _SEVERAL_CLAIMS.search(one.text)]
        settled = {
            n: [whole] if n in lone else [_within(whole)] * len(parts[n])
            for n, whole in zip(
                tried, self._prove((statements[n], lone.get(n, "")) for n in tried), strict=True
            )
            if n in lone or whole.label == Label.ENTAILMENT
        }
        # A row that the cap joined is proved by its members: they are what a base stores.
        full = {n: statements[n].text for n, own in enumerate(parts) if len(own) == MAX_SUB_FACTS}
        uncapped = Decomposer(self.decomposer.parser, max_sub_facts=0).decompose(full.values())
        members = dict(zip(full, uncapped, strict=True))
        rest = {
            n: [_members(row, members.get(n, ())) for row in own]
            for n, own in enumerate(parts)
            if n not in settled
        }
        apart = self._prove((replace(statements[n], text=text), "") for n in rest for text in chain(*rest[n]))
        settled |= {n: [_joined([next(apart) for _ in row]) for row in rows] for n, rows in rest.items()}
        decided = {n: deciding([one.probabilities for one in own]) for n, own in settled.items()}
        return [
            Settled(one.text, tuple(map(_row, parts[n], settled[n])), decided[n])
            for n, one in enumerate(statements)
        ]

    def _prove(self, wanted: Iterable[tuple[Statement, str]]) -> Iterator[Outcome]:
        """Each statement comes with its lone sub-fact's text, if it has one."""
        if (finder := self.finder) is None:
            return (UNKNOWN for _ in wanted)
        goals = []
        for one, sub_fact in wanted:
            steps = steps_for(finder, one.text, one.given) if one.steps is None else (*one.given, *one.steps)
            goals.append(Goal(one.text, steps, refutable=one.refutable, sub_fact=sub_fact))
        return iter(prove(goals, finder, self.read))


def _grounds(parts: Sequence[Settled]) -> str | None:
    """The cited facts, less those whose "he" is someone else. None if all is stored word for word."""
    *_, before, last = cited = [[one for row in part.rows for one in row.evidence] for part in parts]
    reach = 1 + len(parts[-2].text) // _LINE_CHARACTERS
    places = [one.source for one in before if one.source]
    stray = [
        one
        for one in last
        if POINTS_BACK.match(one.text)
        and (own := one.source)
        and not any(place.file == own.file and 0 <= own.line - place.line <= reach for place in places)
    ]
    if not stray and all(row.scores.neural == 1 for part in parts for row in part.rows):
        return None
    return as_sentences(dict.fromkeys(one.text for one in chain(*cited) if one not in stray))


def _within(whole: Outcome) -> Outcome:
    return replace(whole, note="; ".join(filter(None, ["read within the whole statement", whole.note])))


def _members(row: SubFact, uncapped: Sequence[SubFact]) -> list[str]:
    def is_within(span: Span) -> bool:
        return any(start <= span[0] and span[1] <= end for start, end in row.spans)

    found = [one.text for one in uncapped if all(map(is_within, one.spans))]
    return found if found and row.text not in found else [row.text]


def _joined(outcomes: Sequence[Outcome]) -> Outcome:
    probabilities = deciding([one.probabilities for one in outcomes])
    worst = next(one for one in outcomes if one.probabilities is probabilities)
    steps = chain(*(one.chain for one in outcomes if one.label == worst.label))
    return replace(worst, chain=tuple(dict.fromkeys(steps)))


def _row(sub_fact: SubFact, outcome: Outcome) -> ScoredSubFact:
    scores = Scores(rounded(outcome.probabilities[0]), 0.0, rounded(outcome.coverage))
    cited = cite(outcome.chain, rounded(outcome.probabilities.max()))
    return scored(sub_fact, scores, _support(outcome), cited, outcome.note)


def _support(outcome: Outcome) -> Support:
    if outcome.label != Label.ENTAILMENT:
        return Support.NONE if outcome.label == Label.NEUTRAL else Support.CONTRADICTED
    stored = [bool(step.facts) for step in outcome.chain]
    return Support.KNOWLEDGE if all(stored) else Support.BOTH if any(stored) else Support.PREMISE
