"""The proof as a networkx graph."""

import json
from collections.abc import Sequence
from os import PathLike
from typing import Any, Self

import networkx as nx

from nsqa.records.proof import RecordData, proof_data
from nsqa.render.proofs.outline import as_text, outline
from nsqa.render.proofs.targets import checked_target
from nsqa.runtime.files import staged


class Proof(nx.DiGraph):  # type: ignore[misc]  # networkx has no types
    """A statement, its sub-facts and their evidence. Edges run from a conclusion to what it rests on.

    It keeps networkx's constructor, which `copy`, `subgraph` and the like depend on.
    """

    @classmethod
    def of(cls, statement: str, sub_facts: Sequence[RecordData]) -> Self:
        return cls(nx.node_link_graph(proof_data(statement, sub_facts), edges="edges"))

    def to_dict(self) -> dict[str, Any]:
        """Node-link data, as in the `proof` key of a result's JSON."""
        return dict(nx.node_link_data(self, edges="edges"))

    def save(self, path: str | PathLike[str]) -> None:
        """Write node-link JSON (.json) or a picture (.svg, .png, .pdf), whole or not at all."""
        target = checked_target(path)
        file_format = target.suffix.lower().removeprefix(".")
        with staged(target) as draft:
            if file_format == "json":
                draft.write_text(json.dumps(self.to_dict(), indent=2) + "\n", encoding="utf-8")
            else:
                from nsqa.render.proofs.picture import save_picture  # imports matplotlib

                save_picture(outline(self), draft, file_format)

    def __str__(self) -> str:
        return as_text(outline(self))
