"""Finish a draft revision: index its facts, reusing what the old revision has, and commit it."""

from pathlib import Path

import numpy as np

from nsqa.encoders import Encoder
from nsqa.kb.index.dense import DenseIndex, Ids, Rows, empty_index, encode, vector_room, write_dense
from nsqa.kb.index.lexical import write_lexical
from nsqa.kb.store.facts import FactStore
from nsqa.kb.store.folder import commit
from nsqa.kb.store.manifest import FORMAT_VERSION, EncoderStamp, Manifest
from nsqa.kb.store.revision import FILES, Revision
from nsqa.language import words
from nsqa.runtime.batching import chunks
from nsqa.runtime.files import checksum
from nsqa.runtime.progress import progress


def publish(draft: Path, encoder: Encoder, old: Revision | None = None) -> Revision:
    store = FactStore(draft)
    ids = np.array(store.ids(), dtype=np.int64)
    write_lexical(progress("Indexing words", store.texts(), total=len(ids), unit="fact"), draft)
    reusable = old.dense if old and old.manifest.encoder.fingerprint == encoder.fingerprint else None
    _index_vectors(store, ids, encoder, reusable, draft)
    manifest = Manifest(
        format="nsqa-kb",
        version=FORMAT_VERSION,
        revision=draft.name,
        encoder=EncoderStamp(name=encoder.name, fingerprint=encoder.fingerprint),
        words=words.FINGERPRINT,
        checksums={name: checksum(draft / name) for name in FILES},
    )
    revision = Revision(draft.parent, manifest)  # only what opens is committed
    commit(draft.parent, manifest)
    return revision


def _index_vectors(store: FactStore, ids: Ids, encoder: Encoder, old: DenseIndex | None, draft: Path) -> None:
    size = encode(encoder, ["fact"]).shape[1]
    if old and old.suits(len(ids)):
        index = old.writable_copy(keep=ids)
        ids = ids[index.ntotal :]  # ids only grow, so the new facts are the last
        vectors = np.empty((len(ids), size), dtype=np.float32)
        _encode(store, ids, encoder, vectors)
    else:
        vectors = vector_room(len(ids), size)
        kept = _recover(old, ids, vectors) if old else 0
        _encode(store, ids[kept:], encoder, vectors[kept:])
        index = empty_index(vectors)
    write_dense(index, ids, vectors, draft)


def _recover(old: DenseIndex, ids: Ids, vectors: Rows) -> int:
    """Fill in the vectors that `old` has, and count them."""
    count = 0
    for old_ids, block in old.contents() if len(ids) else ():
        rows = ids.searchsorted(old_ids).clip(max=len(ids) - 1)
        kept = ids[rows] == old_ids
        vectors[rows[kept]] = block[kept]
        count += int(kept.sum())
    return count


def _encode(store: FactStore, ids: Ids, encoder: Encoder, vectors: Rows) -> None:
    done = 0
    with progress("Encoding facts", total=len(ids), unit="fact") as bar:
        for batch in chunks(store.texts(int(ids[0])) if len(ids) else (), 4096):
            vectors[done : done + len(batch)] = encode(encoder, [text for _, text in batch])
            done += len(batch)
            bar.update(len(batch))
