"""Open questions from tuples: the reader proposes from each fact, and a chain of facts must prove it."""

from collections.abc import Sequence

from nsqa.language.questions.answers import fits
from nsqa.language.words import content_words
from nsqa.reasoning.answers.from_passages import OpenQuestion
from nsqa.reasoning.answers.proposals import is_news, trimmed
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.prove import Prover
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.search.gathering import steps_around
from nsqa.reasoning.strategies.search.steps import Chain, as_sentences, held_terms
from nsqa.reasoning.strategies.search.vocabulary import word_weights
from nsqa.reasoning.thresholds import CHAIN_COVERAGE
from nsqa.records import Label

_FACTS = 24  # that the reader reads
_BATCHES = (slice(1), slice(1, 4), slice(4, 10))  # of the proposals; the first is mostly right


def from_facts(question: OpenQuestion, prover: Prover) -> list[tuple[str, Derivation]]:
    """The first answer that is proved, and any others that facts in the same words give."""
    form, given = (
        question.form,
        prover.sources.given(question.context, question.form.context, question.form.query),
    )
    proposals = _proposed(question, given, prover)

    def proved(phrases: Sequence[str]) -> list[tuple[str, Derivation]]:
        statements = [
            Statement(
                form.statement(one), question.context, setting=form.context, refutable=False, by_reading=False
            )
            for one in phrases
        ]
        checked = zip(phrases, prover.prove(statements), strict=True)
        return [one for one in checked if one[1].label == Label.ENTAILMENT]

    for batch in _BATCHES:
        if first := proved(list(proposals)[batch])[:1]:
            answer = first[0][0]
            return first + proved(
                [one for one in proposals if one != answer and proposals[one] == proposals[answer]]
            )
    return []


def _proposed(question: OpenQuestion, given: Chain, prover: Prover) -> dict[str, frozenset[str]]:
    """Phrases, the likeliest first, each with the other words of its fact."""
    form, asked = question.form, set(content_words(question.form.asking))
    if prover.sources.finder is None:
        return {}
    if form.frame.options:
        return dict.fromkeys(form.frame.options, frozenset())
    steps = [
        one for one in steps_around(prover.sources.finder, question.form.query, given) if one.terms - asked
    ]
    weights, held = word_weights(form.asking, prover.sources.finder), held_terms((*given, *steps))
    if sum(weights[term] for term in held & weights.keys()) < CHAIN_COVERAGE[1] * sum(weights.values()):
        return {}  # no chain of these could prove anything
    texts = [
        as_sentences([one.text]) for one in sorted(steps, key=lambda one: -len(one.terms & asked))[:_FACTS]
    ]
    read = prover.sources.library.models.spans([(form.asking, text) for text in texts])
    scored = (
        (len(asked.intersection(content_words(text))), one.margin, trimmed(text, one.span), text)
        for text, spans in zip(texts, read, strict=True)
        for one in spans[:1]
    )
    proposals: dict[str, frozenset[str]] = {}
    for _, _, answer, text in sorted(scored, key=lambda one: (-one[0], -one[1])):
        is_new = all(content_words(answer) != content_words(other) for other in proposals)
        if is_new and is_news(answer, form) and form.states(answer) and fits(form.frame, answer):
            proposals[answer] = frozenset(content_words(text)).difference(content_words(answer))
    return proposals
