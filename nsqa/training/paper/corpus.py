"""Labelled pairs with all that the symbolic side says of them. Parses and lookups are cached."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import accumulate, chain, pairwise
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter
from xxhash import xxh3_128_hexdigest

from nsqa.assets.cache import cached
from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.models.aggregator import RETRIEVED_FACTS
from nsqa.models.neural import Floats
from nsqa.models.paper.glove import Words, tokenize
from nsqa.reasoning.modules import similarity_table
from nsqa.reasoning.passages import find_passage
from nsqa.records import Label, SubFact
from nsqa.runtime.batching import chunks
from nsqa.runtime.progress import progress
from nsqa.training.checkpoints import kept, work_file
from nsqa.training.entailment.examples import LabelledPair

_PARSES = TypeAdapter(list[tuple[SubFact, ...]])


def digest(*parts: object) -> str:
    """A cache key. Another release may parse and match differently."""
    return xxh3_128_hexdigest(ascii((version("nsqa"), parts)).encode())


@dataclass(frozen=True)
class PairCorpus:
    """A row is one sub-fact of one pair."""

    key: str
    """Of the texts and labels."""
    # For each pair
    premises: list[Words]
    hypotheses: list[Words]
    labels: list[Label]  # entailment or neutral
    rows: list[range]
    # For each row
    sub_facts: list[SubFact]
    words: list[Words]
    matcher: Floats
    similarities: Floats  # (rows, RETRIEVED_FACTS); zero until `looked_up`

    @classmethod
    def of(cls, pairs: Sequence[LabelledPair]) -> "PairCorpus":
        key = digest(pairs)
        parts = _decompose([pair.hypothesis for pair in pairs])
        passages, overlaps = _passages(key, [pair.premise for pair in pairs], parts)
        sub_facts = [sub_fact for found in parts for sub_fact in found]
        return cls(
            key=key,
            premises=[tokenize(passage) for passage in passages],
            hypotheses=[tokenize(pair.hypothesis) for pair in pairs],
            labels=[pair.label if pair.label == Label.ENTAILMENT else Label.NEUTRAL for pair in pairs],
            rows=[range(*ends) for ends in pairwise(accumulate(map(len, parts), initial=0))],
            sub_facts=sub_facts,
            words=[tokenize(sub_fact.text) for sub_fact in sub_facts],
            matcher=np.array(overlaps, np.float32),
            similarities=np.zeros((len(sub_facts), RETRIEVED_FACTS), np.float32),
        )

    def __len__(self) -> int:
        return len(self.labels)

    def symbolic_key(self) -> str:
        return xxh3_128_hexdigest(self.matcher.tobytes() + self.similarities.tobytes())

    def rows_of(self, pairs: Iterable[int]) -> list[int]:
        return [row for pair in pairs for row in self.rows[pair]]

    def looked_up(self, knowledge: KnowledgeBase, matcher: str) -> "PairCorpus":
        places = {sub_fact: place for place, sub_fact in enumerate(dict.fromkeys(self.sub_facts))}

        def look_up() -> Floats:
            made = make_matcher(matcher)
            found = (similarity_table(knowledge.lookup(batch, made)) for batch in chunks(places, 256))
            rows = progress("Looking up", chain.from_iterable(found), total=len(places), unit="sub-fact")
            return np.stack(list(rows))

        key = digest(list(places), matcher, knowledge.fingerprint)
        table = kept(work_file(key), "similarities", look_up)
        return replace(self, similarities=table[[places[sub_fact] for sub_fact in self.sub_facts]])


def _decompose(hypotheses: Sequence[str]) -> list[tuple[SubFact, ...]]:
    distinct = list(dict.fromkeys(hypotheses))

    def parse(folder: Path) -> None:
        found = progress("Parsing", Decomposer().decompose(distinct), total=len(distinct), unit="hypothesis")
        (folder / "sub-facts.json").write_bytes(_PARSES.dump_json(list(found)))

    file = cached(f"training/parses-{digest(distinct)}", parse) / "sub-facts.json"
    parts = dict(zip(distinct, _PARSES.validate_json(file.read_bytes()), strict=True))
    return [parts[hypothesis] for hypothesis in hypotheses]


def _passages(
    key: str, premises: Sequence[str], parts: Sequence[Sequence[SubFact]]
) -> tuple[list[str], list[float]]:
    """What a Reasoner would read of each premise, and each row's matcher score."""

    def match(folder: Path) -> None:
        found = list(progress("Matching", map(find_passage, premises, parts), total=len(parts), unit="pair"))
        content = [one.text for one in found], [score for one in found for score in one.overlap]
        (folder / "passages.json").write_text(json.dumps(content), "ascii")

    texts, overlaps = json.loads((cached(f"training/passages-{key}", match) / "passages.json").read_bytes())
    return texts, overlaps
