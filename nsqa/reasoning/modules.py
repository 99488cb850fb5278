"""Decompose hypotheses, and score each sub-fact three ways: neural, matcher and lookup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nsqa.formats.datasets.fields import straight
from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import Matcher
from nsqa.language.clauses import Decomposer
from nsqa.models.aggregator import RETRIEVED_FACTS, Signals
from nsqa.models.neural import DecomposedPair, Floats, NeuralModule
from nsqa.reasoning.passages import PremiseExcerpt, find_passage
from nsqa.records import Hit, SubFact
from nsqa.runtime.batch_cache import BatchCache

_KEPT = 512  # hypotheses, and sub-facts with their hits


@dataclass(frozen=True, slots=True)
class Findings:
    """All that is known of one pair ahead of the verdict."""

    sub_facts: tuple[SubFact, ...]
    passage: PremiseExcerpt
    hits: tuple[Sequence[Hit], ...]  # for each sub-fact
    signals: Signals


@dataclass
class Modules:
    decomposer: Decomposer
    neural: NeuralModule
    matcher: Matcher
    knowledge: KnowledgeBase | None
    verbatim: bool = False
    """Whether each pair is read as it is given: not searched, split into sentences or quoted."""

    def __post_init__(self) -> None:
        self._parsed: BatchCache[str, tuple[SubFact, ...]] = BatchCache(_KEPT)
        self._looked_up: BatchCache[tuple[object, SubFact], list[Hit]] = BatchCache(_KEPT)

    def sub_facts(self, hypotheses: Iterable[str]) -> dict[str, tuple[SubFact, ...]]:
        return self._parsed.get(hypotheses, self.decomposer.decompose)

    def examine(self, pairs: Sequence[tuple[str, str]]) -> list[Findings]:
        """Findings for each (premise, hypothesis). A repeated hypothesis is parsed and looked up once."""
        parts = self.sub_facts(hypothesis for _, hypothesis in pairs)
        passages = [
            find_passage(premise, parts[hypothesis], whole=self.verbatim) for premise, hypothesis in pairs
        ]
        plain = str if self.verbatim else straight
        read = [
            DecomposedPair(plain(passage.text), hypothesis, parts[hypothesis])
            for passage, (_, hypothesis) in zip(passages, pairs, strict=True)
        ]
        scores = self.neural.score(read)  # first, so that other cores have work while the base is opened
        hits = self._look_up([part for found in parts.values() for part in found])
        findings = []
        for pair, passage, neural in zip(read, passages, scores, strict=True):
            found = tuple(hits[sub_fact] for sub_fact in pair.sub_facts)
            signals = Signals(neural, np.array(passage.overlap, np.float32), similarity_table(found))
            findings.append(Findings(pair.sub_facts, passage, found, signals))
        return findings

    def _look_up(self, sub_facts: Sequence[SubFact]) -> dict[SubFact, list[Hit]]:
        if (knowledge := self.knowledge) is None:
            return {sub_fact: [] for sub_fact in sub_facts}
        state = knowledge.finder()  # a new one, once the base has been changed
        found = self._looked_up.get(
            ((state, sub_fact) for sub_fact in sub_facts),
            lambda keys: knowledge.lookup([sub_fact for _, sub_fact in keys], self.matcher, RETRIEVED_FACTS),
        )
        return {sub_fact: hits for (_, sub_fact), hits in found.items()}


def similarity_table(hits: Sequence[Sequence[Hit]]) -> Floats:
    similarities = np.zeros((len(hits), RETRIEVED_FACTS), np.float32)
    for row, found in zip(similarities, hits, strict=True):
        row[: len(found)] = [hit.score for hit in found]
    return similarities
