"""Finish a draft revision: index its facts, reusing what the old revision has, and commit it."""

from pathlib import Path

import numpy as np

from nsqa.encoders import Encoder
from nsqa.kb import words
from nsqa.kb.dense import Halves, Ids, encode, write_dense
from nsqa.kb.folder import commit
from nsqa.kb.lexical import write_lexical
from nsqa.kb.manifest import EncoderStamp, Manifest, checksum
from nsqa.kb.revision import FILES, Revision
from nsqa.kb.store import FactStore
from nsqa.progress import progress
from nsqa.runtime.batching import chunks


def publish(draft: Path, encoder: Encoder, old: Revision | None = None) -> Revision:
    store = FactStore(draft)
    ids = np.array(store.ids(), dtype=np.int64)
    write_lexical(progress("Indexing words", store.texts(), total=len(ids), unit="fact"), draft)
    write_dense(ids, _vectors(store, ids, encoder, old), draft)
    manifest = Manifest(
        format="nsqa-kb",
        version=1,
        revision=draft.name,
        encoder=EncoderStamp(name=encoder.name, fingerprint=encoder.fingerprint),
        words=words.FINGERPRINT,
        checksums={name: checksum(draft / name) for name in FILES},
    )
    revision = Revision(draft.parent, manifest)  # only what opens is committed
    commit(draft.parent, manifest)
    return revision


def _vectors(store: FactStore, ids: Ids, encoder: Encoder, old: Revision | None) -> Halves:
    vectors = np.empty((len(ids), encode(encoder, ["fact"]).shape[1]), dtype=np.float16)
    done = 0
    if old and old.manifest.encoder.fingerprint == encoder.fingerprint and len(ids):
        for old_ids, block in old.dense.contents():
            rows = ids.searchsorted(old_ids).clip(max=len(ids) - 1)
            kept = ids[rows] == old_ids
            vectors[rows[kept]] = block[kept]
            done += int(kept.sum())
    if done < len(ids):  # ids only grow, so the new facts are the last
        with progress("Encoding facts", total=len(ids) - done, unit="fact") as bar:
            for batch in chunks(store.texts(int(ids[done])), 4096):
                vectors[done : done + len(batch)] = encode(encoder, [text for _, text in batch])
                done += len(batch)
                bar.update(len(batch))
    return vectors
