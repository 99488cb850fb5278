"""How many of EntailmentBank's gold facts an encoder finds, alone and fused with BM25."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from nsqa.encoders import Encoder
from nsqa.evaluation.encoders.bench import Result
from nsqa.kb.index.fusion import fuse
from nsqa.kb.index.lexical import LexicalIndex, write_lexical
from nsqa.kb.store.migration import open_migrated
from nsqa.runtime.batching import chunks
from pipelines.benchmarks.entailmentbank import FILES, gold_ids, read_proofs, recall

OTHER_FACTS = 30_000
DEPTHS = (10, 100)


class Retrieval:
    """Among the gold facts and a sample of the base's others, since the slow encoders would take hours."""

    def __init__(self, data: Path, kb: Path) -> None:
        store = open_migrated(kb).store
        proofs = [proof for split in FILES for proof in read_proofs(data, split)]
        self._gold = gold_ids(
            proofs, (item for ids in chunks(store.ids(), 4096) for item in store.facts(ids).items())
        )
        self._queries = [proof.hypothesis for proof in proofs]
        texts = dict(store.texts())
        needed = {fact for leaves in self._gold for leaf in leaves for fact in leaf}
        self._ids = np.array(sorted(needed.union(random.Random(0).sample(list(texts), OTHER_FACTS))))
        self._texts = [texts[fact] for fact in self._ids.tolist()]
        with TemporaryDirectory() as folder:
            write_lexical(zip(self._ids.tolist(), self._texts, strict=True), Path(folder))
            index = LexicalIndex(Path(folder))
            self._lexical = [index.search(text, 100)[0] for text in self._queries]

    def results(self, encoder: Encoder) -> list[Result]:
        cosines = encoder.encode(self._queries) @ encoder.encode(self._texts).T
        tops = np.argpartition(-cosines, 100)[:, :100]
        nearest = [
            self._ids[top[np.argsort(-row[top], kind="stable")]]
            for row, top in zip(cosines, tops, strict=True)
        ]
        found = {
            "BM25": [ids.tolist() for ids in self._lexical],
            "dense": [ids.tolist() for ids in nearest],
            "fused": [fuse(*both, 100) for both in zip(self._lexical, nearest, strict=True)],
        }
        leaves = sum(bool(leaf) for own in self._gold for leaf in own)
        return [
            Result("retrieval", method, "recall", recall(self._gold, ids, depth), leaves, depth)
            for method, ids in found.items()
            for depth in DEPTHS
        ]
