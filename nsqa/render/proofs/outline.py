"""A proof unfolded into a tree of short texts, which the printed forms and the picture share."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nsqa.records.citations import cited_place, cited_words, given_as
from nsqa.records.proof import EdgeRelation, NodeKind, RecordData

if TYPE_CHECKING:
    import networkx as nx

NO_PROOF = "(no proof)"

LEAVES = (NodeKind.FACT, NodeKind.PREMISE)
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
    """A leaf's source, or a sub-fact's support."""
    relation: str | None
    """How it bears on its parent. A root has none."""
    children: tuple[Branch, ...]


def outline(proof: nx.DiGraph[Any]) -> list[Branch]:
    """One tree for a whole proof; a subgraph may fall into several."""
    return [_branch(proof, (node,)) for node, parents in proof.in_degree if not parents]


def support_words(support: str, evidence: Iterable[RecordData]) -> str:
    """The rows of a question or a claim call its context the premise."""
    return _SUPPORT_WORDS[support].format("context" if "context" in map(given_as, evidence) else "premise")


def under_sentences(
    sentences: Sequence[RecordData], rows: Sequence[RecordData]
) -> list[tuple[RecordData | None, list[RecordData]]]:
    """Each sentence's verdict with its rows. A lone sentence's would repeat the result's."""
    if len(sentences) < 2:
        return [(None, list(rows))]
    groups: list[list[RecordData]] = [[] for _ in sentences]
    starts, at = [one["span"][0] for one in sentences[1:]], 0
    for row in rows:
        at = bisect(starts, max(row["spans"])[0]) if row["spans"] else at
        groups[at].append(row)
    return list(zip(sentences, groups, strict=True))


def as_text(roots: Sequence[Branch]) -> str:
    return "\n".join(line for root in roots for line in _lines(root, "", "")) or NO_PROOF


def _branch(proof: nx.DiGraph[Any], path: tuple[Hashable, ...]) -> Branch:
    node = proof.nodes[path[-1]]
    relation = proof.edges[path[-2:]].get("relation") if len(path) > 1 else None
    return Branch(
        kind=node.get("kind", ""),
        text=_one_line(cited_words(node) if "quote" in node else node.get("text", str(path[-1]))),
        caption=_one_line(_caption(proof, node, relation)),
        relation=relation,
        children=tuple(_branch(proof, (*path, child)) for child in proof[path[-1]] if child not in path),
    )


def _caption(proof: nx.DiGraph[Any], node: RecordData, relation: str | None) -> str:
    if (kind := node.get("kind")) == NodeKind.SUB_FACT:
        words = support_words(node["support"], proof.nodes.values())
        parts = [words, f"score {node['score']:.2f}", node.get("note")]
    else:
        origin = cited_place(node) if kind in LEAVES else kind
        parts = [
            relation if relation == EdgeRelation.CONTRADICTS else None,
            origin if origin != NodeKind.STATEMENT else None,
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
