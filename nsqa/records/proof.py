"""A proof as networkx node-link data, made without networkx."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Any

RecordData = Mapping[str, Any]
"""A record as plain data."""


class NodeKind(StrEnum):
    STATEMENT = "statement"
    SUB_FACT = "sub-fact"
    STEP = "step"
    FACT = "fact"
    PREMISE = "premise"


class EdgeRelation(StrEnum):
    """How an edge's target bears on its source."""

    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    NEUTRAL = "neutral"


_UNSUPPORTED = {"contradicted": EdgeRelation.CONTRADICTS, "none": EdgeRelation.NEUTRAL}


def relation_of(sub_fact: RecordData) -> EdgeRelation:
    return _UNSUPPORTED.get(sub_fact["support"], EdgeRelation.SUPPORTS)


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


def proof_data(statement: str, sub_facts: Sequence[RecordData]) -> dict[str, Any]:
    """The graph whose edges lead from `statement`, through its sub-facts, to their evidence."""
    draft = _Draft()
    if statement or sub_facts:
        root = draft.node(NodeKind.STATEMENT, statement)
        for row in sub_facts:
            _add_sub_fact(draft, root, row)
    edges = [edge for targets in draft.edges.values() for edge in targets.values()]
    return {"directed": True, "multigraph": False, "graph": {}, "nodes": draft.nodes, "edges": edges}


class _Draft:
    def __init__(self) -> None:
        self.nodes: list[dict[str, Any]] = []
        self.edges: dict[str, dict[str, dict[str, Any]]] = {}
        self._counts: Counter[NodeKind] = Counter()
        self._leaves: dict[tuple[Any, ...], str] = {}

    def node(self, kind: NodeKind, text: str, **attributes: Any) -> str:
        self._counts[kind] += 1
        name = kind.value if kind == NodeKind.STATEMENT else f"{kind}-{self._counts[kind]}"
        self.nodes.append({"id": name, "kind": kind.value, "text": text, **attributes})
        self.edges[name] = {}
        return name

    def leaf(self, evidence: RecordData) -> str:
        text, source, span = evidence["text"], evidence["source"], evidence.get("span")
        quote = evidence.get("quote") or text
        given = {name: evidence[name] for name in ("passage", "within") if evidence.get(name)}
        key = (
            text,
            quote,
            *((source["file"], source["line"]) if source else (*given.values(), *(span or ()))),
        )
        if key not in self._leaves:
            if source:
                place = {**source, "section": list(source.get("section", ()))}
                self._leaves[key] = self.node(NodeKind.FACT, text, source=place, quote=quote)
            else:
                place = {"quote": quote, "span": list(span)} if span else {}
                self._leaves[key] = self.node(NodeKind.PREMISE, text, **place, **given)
        return self._leaves[key]

    def edge(self, conclusion: str, ground: str, relation: EdgeRelation, **attributes: Any) -> None:
        edge = {"source": conclusion, "target": ground, "relation": relation.value, **attributes}
        self.edges[conclusion].setdefault(ground, edge)


def _add_sub_fact(draft: _Draft, root: str, row: RecordData) -> None:
    support, relation = str(row["support"]), relation_of(row)
    how = {name: str(row[name]) for name in ("note", "by") if row.get(name)}
    part = draft.node(NodeKind.SUB_FACT, row["text"], support=support, score=row["scores"]["neural"], **how)
    draft.edge(root, part, relation)
    steps = row.get("steps", ())
    _add_steps(draft, part, row, steps)
    used = {at for step in steps for at in step["evidence"]}
    rest = (evidence for at, evidence in enumerate(row["evidence"]) if at not in used)
    for step, cited in groupby(rest, lambda evidence: evidence.get("step")):
        parent, bearing = part, relation
        if step:
            # The step bears on the sub-fact one way or the other; its own facts always support it.
            parent, bearing = draft.node(NodeKind.STEP, step, by="is-a"), EdgeRelation.SUPPORTS
            draft.edge(part, parent, relation)
        for evidence in cited:
            draft.edge(parent, draft.leaf(evidence), bearing, score=evidence["score"])


def _add_steps(draft: _Draft, part: str, row: RecordData, steps: Sequence[RecordData]) -> None:
    """Those that no other rests on, as the last one, bear on the sub-fact."""
    names = [draft.node(NodeKind.STEP, step["text"], by=step["by"]) for step in steps]
    grounds = {at for step in steps for at in step["grounds"]}
    for at, (name, step) in enumerate(zip(names, steps, strict=True)):
        if at not in grounds:
            draft.edge(part, name, relation_of(row))
        for evidence in (row["evidence"][one] for one in step["evidence"]):
            draft.edge(name, draft.leaf(evidence), EdgeRelation.SUPPORTS, score=evidence["score"])
        for ground in step["grounds"]:
            draft.edge(name, names[ground], EdgeRelation.SUPPORTS)
