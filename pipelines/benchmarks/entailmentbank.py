"""EntailmentBank's hypotheses, each with the facts at the leaves of its gold proof."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nsqa.formats.text import stream_lines
from nsqa.language.words import content_words
from nsqa.records import Fact

FILES = {"train": "task_2_train_angles.jsonl.gz", "dev": "task_2_dev.jsonl.gz"}


@dataclass(frozen=True)
class GoldProof:
    hypothesis: str
    leaves: tuple[str, ...]
    sentences: tuple[str, ...]
    """The leaves among distractors."""


def read_proofs(data: Path, split: str) -> list[GoldProof]:
    proofs = []
    for _, line in stream_lines(data / "entailmentbank" / FILES[split]):
        row = json.loads(line)
        if "input" in row:  # train has its fields in two strings: "$name$ = value ; ..."
            row = dict(re.findall(r"\$(\w+)\$ = (.*?)(?= ; \$|$)", f"{row['input']} ; {row['output']}"))
        sentences = dict(re.findall(r"(sent\d+): (.*?)(?= sent\d+: |$)", row["context"]))
        used = dict.fromkeys(re.findall(r"sent\d+", row["proof"]))
        leaves = tuple(sentences[name] for name in used)
        proofs.append(GoldProof(row["hypothesis"], leaves, tuple(sentences.values())))
    return proofs


def gold_ids(proofs: Sequence[GoldProof], facts: Iterable[tuple[int, Fact]]) -> list[list[set[int]]]:
    """For each leaf of each proof, the stored facts whose text or sentence has the same content words."""
    wanted = {content_words(leaf) for proof in proofs for leaf in proof.leaves}
    stating = defaultdict(set)
    for fact_id, fact in facts:
        for words in wanted.intersection(map(content_words, {fact.text, fact.sentence})):
            stating[words].add(fact_id)
    return [[stating[content_words(leaf)] for leaf in proof.leaves] for proof in proofs]


def recall(gold: Sequence[Sequence[set[int]]], found: Sequence[Sequence[int]], k: int) -> float:
    """The share of the leaves in the base that are among their hypothesis's first `k` facts."""
    hits = [
        not leaf.isdisjoint(ids[:k])
        for leaves, ids in zip(gold, found, strict=True)
        for leaf in leaves
        if leaf
    ]
    return sum(hits) / len(hits)
