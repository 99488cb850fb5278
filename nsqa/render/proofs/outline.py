"""A proof unfolded into a tree of short texts, which the printed forms and the picture share."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nsqa.language.verbatim import wording
from nsqa.records import StepKind
from nsqa.records.citations import cited_place, cited_words, given_as
from nsqa.records.proof import EdgeRelation, NodeKind, RecordData

if TYPE_CHECKING:
    import networkx as nx

NO_PROOF = "(no proof)"

LEAVES = (NodeKind.FACT, NodeKind.PREMISE)
_CAPTIONS = {NodeKind.STATEMENT: None, "is-a": NodeKind.STEP}
_SUPPORT_WORDS = {
    "both": "supported by {} and facts",
    "premise": "supported by the {}",
    "knowledge": "supported by stored facts",
    "none": "not supported",
    "contradicted": "contradicted",
}
# Line breaks would break the tree, a terminal obeys controls and overrides of direction, and XML cannot hold
# the rest.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


@dataclass(frozen=True, slots=True)
class Branch:
    """A node under one parent: a fact that is cited twice gives two branches."""

    kind: str
    text: str
    caption: str
    """A leaf's source, a sub-fact's support, or how a step follows."""
    relation: str | None
    """How it bears on its parent. A root has none."""
    children: tuple[Branch, ...]


def outline(proof: nx.DiGraph[Any]) -> list[Branch]:
    """One tree for a whole proof; a subgraph may fall into several."""
    unfolded: set[Hashable] = set()
    return [_branch(proof, (node,), unfolded) for node, parents in proof.in_degree if not parents]


def support_words(support: str, evidence: Iterable[RecordData]) -> str:
    """The rows of a question or a claim call its context the premise."""
    return _SUPPORT_WORDS[support].format("context" if "context" in map(given_as, evidence) else "premise")


def as_text(roots: Sequence[Branch]) -> str:
    return "\n".join(line for root in roots for line in _lines(root, "", "")) or NO_PROOF


def _branch(proof: nx.DiGraph[Any], path: tuple[Hashable, ...], unfolded: set[Hashable]) -> Branch:
    """A step's grounds are shown once, or else a tree could double with each step."""
    node, grounds = proof.nodes[path[-1]], [child for child in proof[path[-1]] if child not in path]
    relation = proof.edges[path[-2:]].get("relation") if len(path) > 1 else None
    if len(grounds) == 1 and _only_repeats(node, proof.nodes[grounds[0]]):
        node, grounds = proof.nodes[grounds[0]], []
    if grounds and path[-1] in unfolded:
        return Branch(node.get("kind", ""), _one_line(node.get("text", "")), "shown above", relation, ())
    unfolded.add(path[-1])
    return Branch(
        kind=node.get("kind", ""),
        text=_one_line(cited_words(node) if "quote" in node else node.get("text", str(path[-1]))),
        caption=_one_line(_caption(proof, node, relation)),
        relation=relation,
        children=tuple(_branch(proof, (*path, child), unfolded) for child in grounds),
    )


def _only_repeats(step: RecordData, ground: RecordData) -> bool:
    is_reading = step.get("kind") == NodeKind.STEP and step.get("by") == StepKind.READING
    return is_reading and ground.get("kind") in LEAVES and wording(step["text"]) == wording(ground["text"])


def _caption(proof: nx.DiGraph[Any], node: RecordData, relation: str | None) -> str:
    if (kind := node.get("kind")) == NodeKind.SUB_FACT:
        words = support_words(node["support"], proof.nodes.values())
        parts = [words, f"score {node['score']:.2f}", node.get("note")]
    else:
        origin = cited_place(node) if kind in LEAVES else node.get("by", kind)
        parts = [
            relation if relation == EdgeRelation.CONTRADICTS else None,
            _CAPTIONS.get(origin, origin),
        ]
    return "; ".join(filter(None, parts))


def _one_line(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def _lines(branch: Branch, fork: str, stem: str) -> Iterator[str]:
    yield f"{fork}{branch.text} [{branch.caption}]" if branch.caption else f"{fork}{branch.text}"
    for child in branch.children[:-1]:
        yield from _lines(child, f"{stem}├── ", f"{stem}│   ")
    for child in branch.children[-1:]:
        yield from _lines(child, f"{stem}└── ", f"{stem}    ")
