"""Say what backs each sub-fact."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import chain

from nsqa.language.clauses.sub_facts import whole
from nsqa.language.words import content_words
from nsqa.models.aggregator import gravest
from nsqa.models.neural import Floats, NeuralModule, read_whole
from nsqa.reasoning.judgement import Judgement
from nsqa.reasoning.modules import Findings
from nsqa.records import Evidence, Hit, Label, ScoredSubFact, Scores, SubFact, Support

_CANDIDATES = 2  # each costs an encoder pass
_MIN_SHARED_WORDS = 0.8  # the neural module alone lets "arteries" pass for "large arteries"
_MIN_ENTAILMENT = 0.9


def rounded(score: float) -> float:
    return round(float(score), 6)


def by_label(probabilities: Floats) -> dict[str, float]:
    return {label.value: rounded(value) for label, value in zip(Label, probabilities, strict=True)}


def confirm_facts(findings: Sequence[Findings], neural: NeuralModule) -> dict[SubFact, Evidence]:
    """For each sub-fact that has one, the best stored fact that entails it.

    Similarity is not support: "ice melts" is close to "ice does not melt". So a fact is cited only
    after the neural module has read it as a premise.
    """
    retrieved = {
        part: hits for pair in findings for part, hits in zip(pair.sub_facts, pair.hits, strict=True)
    }
    candidates = [(part, hit) for part, hits in retrieved.items() for hit in _candidates(part, hits)]
    scores = read_whole(neural, [(hit.fact.text, part.text) for part, hit in candidates])
    confirmed: dict[SubFact, Evidence] = {}
    for (part, hit), score in zip(candidates, scores, strict=True):
        if score[0] >= _MIN_ENTAILMENT:
            confirmed.setdefault(part, _cite(hit))
    return confirmed


def _cite(hit: Hit) -> Evidence:
    return Evidence(hit.fact.text, rounded(hit.score), hit.fact.source, quote=hit.fact.sentence)


def _candidates(sub_fact: SubFact, hits: Sequence[Hit]) -> list[Hit]:
    words = set(content_words(sub_fact.text))
    close = [
        hit
        for hit in hits[: 5 * _CANDIDATES]
        if len(words.intersection(content_words(hit.fact.text))) >= _MIN_SHARED_WORDS * len(words)
    ]
    return close[:_CANDIDATES]


def explain(
    judgement: Judgement, statement: str, facts: Mapping[SubFact, Evidence]
) -> Iterator[ScoredSubFact]:
    findings, decision, signals = judgement.findings, judgement.decision, judgement.findings.signals
    for index, (sub_fact, label) in enumerate(zip(findings.sub_facts, decision.sub_fact_labels, strict=True)):
        neural = dict(zip(Label, signals.neural.sub_facts[index], strict=True))
        fact = facts.get(sub_fact)
        if index in decision.by_knowledge:
            label, fact = Label.NEUTRAL, fact or _cite(findings.hits[index][0])
        bridge = () if label == Label.NEUTRAL else judgement.bridges.get(index, ())
        stored = bridge or ((fact,) if fact and label != Label.CONTRADICTION else ())
        sentences = () if label == Label.NEUTRAL else findings.passage.sentences[index]
        scores = Scores(
            *map(rounded, (neural[Label.ENTAILMENT], signals.matcher[index], signals.lookup[index]))
        )
        cited = (*(Evidence(sentence, rounded(neural[label]), None) for sentence in sentences), *stored)
        yield scored(sub_fact, scores, _support(label, known=bool(stored)), cited, judgement.notes.get(index))
    if gravest([*decision.sub_fact_labels, judgement.label]) != gravest(decision.sub_fact_labels):
        yield _whole_row(judgement, statement)


def _whole_row(judgement: Judgement, statement: str) -> ScoredSubFact:
    """It carries a verdict that is graver than the label of any sub-fact."""
    probabilities, signals = judgement.decision.probabilities, judgement.findings.signals
    cited: list[Evidence] = []
    if judgement.label == Label.CONTRADICTION:
        sentences = chain(*judgement.findings.passage.sentences)
        cited = [Evidence(sentence, rounded(probabilities.max()), None) for sentence in sentences]
        cited += chain(*judgement.bridges.values())
    return scored(
        whole(statement, (0, len(statement))),
        Scores(*map(rounded, (probabilities[0], signals.matcher.min(), signals.lookup.min()))),
        _support(judgement.label, known=False),
        tuple(dict.fromkeys(cited)),
        "read as a whole",
    )


def scored(
    sub_fact: SubFact, scores: Scores, support: Support, evidence: tuple[Evidence, ...], note: str | None
) -> ScoredSubFact:
    own = {field.name: getattr(sub_fact, field.name) for field in fields(SubFact)}
    return ScoredSubFact(**own, scores=scores, support=support, evidence=evidence, note=note)


def _support(label: Label, *, known: bool) -> Support:
    if label == Label.CONTRADICTION:
        return Support.CONTRADICTED
    if label == Label.ENTAILMENT:
        return Support.BOTH if known else Support.PREMISE
    return Support.KNOWLEDGE if known else Support.NONE
