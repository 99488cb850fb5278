"""A choice that no chain of tuples proves may follow from the sentences that the tuples were taken from.

The verifier alone takes too much for proved in such a heap of sentences, so an adviser must be sure too.
"""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.language.clauses.sub_facts import whole
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.shelves import SentenceShelf
from nsqa.reasoning.reading.step import read
from nsqa.reasoning.sources import Sources
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.vocabulary import coined_terms
from nsqa.reasoning.thresholds import SENTENCES_LIKELY, SENTENCES_SURE
from nsqa.records import Label


def by_sentences(
    statements: Sequence[Statement], chances: Sequence[float], proofs: Sequence[Derivation], sources: Sources
) -> list[Derivation]:
    """`chances` are those that the ranking gave each choice, and `proofs` what has been made of it so far."""
    found = list(proofs)
    models = sources.library.models
    if not (sources.finder and models.is_advised and (opinion := models.verifier().opinion)):
        return found
    shelves = {
        n: [
            SentenceShelf(
                fact for step in (*one.steps, *steps_for(sources.finder, one.text)) for fact in step.facts
            )
        ]
        for n, one in enumerate(statements)
        if one.steps and chances[n] >= SENTENCES_LIKELY and _is_open(proofs[n]) and not coined_terms(one.text)
    }
    readings = read([statements[n] for n in shelves], sources.library, shelves=list(shelves.values()))
    entailed = {n: one for n, one in zip(shelves, readings, strict=True) if one.label == Label.ENTAILMENT}
    alone = opinion.model.probabilities([(one.excerpt, one.text) for one in entailed.values()])
    for (n, one), row in zip(entailed.items(), alone, strict=True):
        if row[0] >= SENTENCES_SURE:
            found[n] = Derivation.of_parts(
                one.text, [replace(one, sub_fact=whole(one.text, (0, len(one.text))))]
            )
    return found


def _is_open(proof: Derivation) -> bool:
    return proof.is_open and not any(step.is_disputed or step.conditions for step in proof.steps())
