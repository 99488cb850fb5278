"""`check`: what the sources make of a statement, sub-fact by sub-fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from nsqa.language.clauses import Decomposer
from nsqa.reasoning.derivation import Derivation, deciding
from nsqa.reasoning.prove import Sources, Statement, prove
from nsqa.reasoning.reading.step import Reading
from nsqa.reasoning.sentences import POINTS_BACK
from nsqa.reasoning.statements import by_sentence
from nsqa.reasoning.strategies.search.steps import as_sentences
from nsqa.records import MAX_SUB_FACTS, Label, Span, SubFact

_SEVERAL_CLAIMS = re.compile(r"\b(?:and|but|nor|while|whereas)\b|;", re.IGNORECASE)
_LINE_CHARACTERS = 60  # a longer sentence of wrapped notes takes more than one line


@dataclass(frozen=True)
class Checker:
    decomposer: Decomposer
    sources: Sources

    def check(self, statements: Sequence[Statement]) -> list[Derivation]:
        return by_sentence(
            [statement.text for statement in statements],
            lambda sentences: self._settle([replace(statements[n], text=text) for n, text in sentences]),
            lambda _index, _stretch, parts: _grounds(parts),
            self.sources.read,
        )

    def _settle(self, statements: Sequence[Statement]) -> list[Derivation]:
        parts = list(self.decomposer.decompose(one.text for one in statements))
        # "The plant that wugs eat grows in Quon" is proved whole: no fact need say that it is a plant.
        lone = {n for n, own in enumerate(parts) if len(own) == 1}
        tried = [
            n
            for n, one in enumerate(statements)
            if n in lone or one.question or not _SEVERAL_CLAIMS.search(one.text)
        ]
        wholes = prove([(statements[n], parts[n]) for n in tried], self.sources)
        settled = {
            n: [derived(row, whole if n in lone else _within(whole)) for row in parts[n]]
            for n, whole in zip(tried, wholes, strict=True)
            if n in lone or whole.label == Label.ENTAILMENT or (statements[n].question and whole.evidence)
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
        singly = [replace(statements[n], text=text, question="") for n in rest for text in chain(*rest[n])]
        apart = iter(prove([(one, ()) for one in singly], self.sources))
        for n, rows in rest.items():
            settled[n] = [
                _joined([derived(row, next(apart)) for _ in own])
                for row, own in zip(parts[n], rows, strict=True)
            ]
        return [Derivation.of_parts(one.text, settled[n]) for n, one in enumerate(statements)]


def _grounds(parts: Sequence[Derivation]) -> str | None:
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


def _within(whole: Reading) -> Reading:
    return replace(whole, note="; ".join(filter(None, ["read within the whole statement", whole.note])))


def _members(row: SubFact, uncapped: Sequence[SubFact]) -> list[str]:
    def is_within(span: Span) -> bool:
        return any(start <= span[0] and span[1] <= end for start, end in row.spans)

    found = [one.text for one in uncapped if all(map(is_within, one.spans))]
    return found if found and row.text not in found else [row.text]


def _joined(members: Sequence[Derivation]) -> Derivation:
    worst = deciding(members)
    cited = chain(*(one.evidence for one in members if one.label == worst.label))
    return replace(worst, evidence=tuple({(one.text, one.source, one.step): one for one in cited}.values()))


def derived(row: SubFact, found: Reading) -> Derivation:
    return Derivation(
        row.text,
        found.probabilities,
        evidence=found.evidence,
        sub_fact=row,
        note=found.note,
        lookup=found.coverage,
    )
