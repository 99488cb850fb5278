"""Verdicts that the verifier has not read, of NSnet or of a chain, are held to alignment too."""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.language.words import content_words
from nsqa.parsing import Parser
from nsqa.reasoning.alignment import Misreading, align, misreadings
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.passages import split_premise
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.strategies.judge import withdrawn
from nsqa.reasoning.strategies.search.steps import as_sentences
from nsqa.reasoning.thresholds import CLEAR_COVERAGE
from nsqa.records import Label


def aligned(found: Sequence[Derivation], parser: Parser) -> list[Derivation]:
    """Scope and roles are compared where the words are much the same, so that the parses match."""
    quotes = [[*split_premise(one.excerpt), *(own.text for own in one.cited if own.source)] for one in found]
    entailed = [
        (one.text, own * (one.label == Label.ENTAILMENT and _is_close(one.text, " ".join(own))))
        for one, own in zip(found, quotes, strict=True)
    ]
    return list(map(_checked, found, quotes, misreadings(entailed, parser)))


def _is_close(text: str, quotes: str) -> bool:
    lacking = set(content_words(text)).difference(content_words(quotes))
    return len(lacking) == 1 or coverage(text, quotes) >= CLEAR_COVERAGE


def _checked(found: Derivation, quotes: Sequence[str], misreading: Misreading | None) -> Derivation:
    main = next((cited.text for cited in found.cited), quotes[0])
    alignment = align(found.text, main, as_sentences(quotes), is_paraphrase=True)
    fault = misreading.reason if misreading else alignment.fault
    if not fault or (found.label == Label.CONTRADICTION and alignment.has_subject):
        return found
    rows = [at for at, row in enumerate(found.conjuncts) if row.label == found.label or not found.adds_up]
    conditions = (misreading.condition,) if misreading and misreading.condition else ()
    return replace(withdrawn(found, Method.ALIGNMENT, dict.fromkeys(rows, fault)), conditions=conditions)
