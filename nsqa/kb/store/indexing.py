"""Finish a draft revision: index its facts and passages, reusing what the old revision has, and commit it."""

import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nsqa.encoders import Encoder
from nsqa.encoders.minilm import DIMENSIONS
from nsqa.kb.index import lexical, passages
from nsqa.kb.index.dense import DenseIndex, Ids, Rows, empty_index, encode, vector_room, write_dense
from nsqa.kb.store.facts import FactStore
from nsqa.kb.store.folder import commit
from nsqa.kb.store.manifest import FORMAT_VERSION, EncoderStamp, Manifest
from nsqa.kb.store.revision import FACT_INDEX, FILES, Revision
from nsqa.language import words
from nsqa.runtime.batching import chunks
from nsqa.runtime.files import checksum
from nsqa.runtime.progress import progress


class _Corpus(NamedTuple):
    """The facts or the passages of a draft."""

    unit: str
    prefix: str
    b: float
    ids: Ids
    texts: Callable[[int], Iterator[tuple[int, str]]]
    """From an id onwards."""
    encode: Callable[[Sequence[str]], Rows]
    batch: int
    unencoded: Collection[int] = ()
    """The ids of those that are found by their words alone."""


def publish(draft: Path, encoder: Encoder, old: Revision | None = None, derived_from: str = "") -> Revision:
    store = FactStore(draft)
    _index_facts(store, encoder, old, draft)
    _index_passages(store, old, draft)
    return seal(draft, _stamp(encoder), words.FINGERPRINT, derived_from)


def seal(draft: Path, encoder: EncoderStamp, word_rules: str, derived_from: str = "") -> Revision:
    """Commit a draft that has all its files."""
    has_passages = (draft / passages.FILES[0]).exists()
    manifest = Manifest(
        format="nsqa-kb",
        version=FORMAT_VERSION,
        revision=draft.name,
        encoder=encoder,
        passage_encoder=_stamp(passages.ENCODER) if has_passages else None,
        words=word_rules,
        checksums={name: checksum(draft / name) for name in FILES + passages.FILES * has_passages},
        derived_from=derived_from,
    )
    revision = Revision(draft.parent, manifest)  # only what opens is committed
    commit(draft.parent, manifest)
    return revision


def share(old: Revision, names: Iterable[str], draft: Path) -> None:
    """No file of a revision is ever changed, so two revisions may have the same one."""
    for name in names:
        try:
            os.link(old.files / name, draft / name)
        except OSError:  # another disk, or one with no hard links
            shutil.copyfile(old.files / name, draft / name)


def _stamp(encoder: Encoder) -> EncoderStamp:
    return EncoderStamp(name=encoder.name, fingerprint=encoder.fingerprint)


def _is_shareable(old: Revision) -> bool:
    """Another process may have replaced the old revision of a view, whose files are then gone."""
    return old.manifest.words == words.FINGERPRINT and old.files.is_dir()


def _index_facts(store: FactStore, encoder: Encoder, old: Revision | None, draft: Path) -> None:
    ids = store.ids()
    if old and old.manifest.encoder.fingerprint != encoder.fingerprint:
        old = None
    if old and _is_shareable(old) and old.store.ids() == ids:
        share(old, FACT_INDEX, draft)
        return
    facts = _Corpus(
        "fact", "", lexical.B, np.array(ids, np.int64), store.texts, partial(encode, encoder), 4096
    )
    _index(facts, old.dense if old else None, encode(encoder, ["fact"]).shape[1], draft)


def _index_passages(store: FactStore, old: Revision | None, draft: Path) -> None:
    if not (ids := store.passage_ids()):
        return
    if old and old.manifest.passage_encoder != _stamp(passages.ENCODER):
        old = None
    old_ids = old.store.passage_ids() if old else []
    if old and _is_shareable(old) and old_ids == ids:
        share(old, passages.FILES, draft)
        return
    new = store.passage_texts(old_ids[-1] + 1) if old_ids else ()
    known = _known_vectors(old, {text for _, text in new}) if old else {}

    def encode_new(texts: Sequence[str]) -> Rows:
        unknown = [text for text in dict.fromkeys(texts) if text not in known]
        made = dict(zip(unknown, encode(passages.ENCODER, unknown), strict=True)) if unknown else {}
        return np.array([known[text] if text in known else made[text] for text in texts])

    numbers, texts = np.array(ids, np.int64), store.passage_texts
    corpus = _Corpus(
        "passage", passages.PREFIX, passages.B, numbers, texts, encode_new, 1024, store.bulk_ids()
    )
    _index(corpus, old.passages.dense if old else None, DIMENSIONS, draft)


def _known_vectors(old: Revision, texts: set[str]) -> dict[str, Rows]:
    """An edited document's passages all have new ids, but most have their old words."""
    wanted = {id: text for id, text in old.store.passage_texts() if text in texts} if texts else {}
    blocks = old.passages.dense.contents() if wanted and old.passages.dense else ()
    return {
        wanted[id]: vector
        for ids, vectors in blocks
        for id, vector in zip(ids.tolist(), vectors, strict=True)
        if id in wanted
    }


def _index(corpus: _Corpus, old: DenseIndex | None, size: int, draft: Path) -> None:
    ids = corpus.ids
    texts = progress("Indexing words", corpus.texts(0), total=len(ids), unit=corpus.unit)
    lexical.write_lexical(texts, draft, corpus.prefix, corpus.b)
    ids = ids[~np.isin(ids, list(corpus.unencoded))]
    if old and old.suits(len(ids)):
        index = old.writable_copy(keep=ids)
        ids = ids[index.ntotal :]  # ids only grow, so the new ones are the last
        vectors = np.empty((len(ids), size), dtype=np.float32)
        _encode(corpus, ids, vectors)
    else:
        vectors = vector_room(len(ids), size)
        kept = _recover(old, ids, vectors) if old else 0
        _encode(corpus, ids[kept:], vectors[kept:])
        index = empty_index(vectors)
    write_dense(index, ids, vectors, draft, corpus.prefix)


def _recover(old: DenseIndex, ids: Ids, vectors: Rows) -> int:
    """Fill in the vectors that `old` has, and count them."""
    count = 0
    for old_ids, block in old.contents() if len(ids) else ():
        rows = ids.searchsorted(old_ids).clip(max=len(ids) - 1)
        kept = ids[rows] == old_ids
        vectors[rows[kept]] = block[kept]
        count += int(kept.sum())
    return count


def _encode(corpus: _Corpus, ids: Ids, vectors: Rows) -> None:
    done = 0
    with progress(f"Encoding {corpus.unit}s", total=len(ids), unit=corpus.unit) as bar:
        texts = (
            (one for one in corpus.texts(int(ids[0])) if one[0] not in corpus.unencoded) if len(ids) else ()
        )
        for batch in chunks(islice(texts, len(ids)), corpus.batch):
            vectors[done : done + len(batch)] = corpus.encode([text for _, text in batch])
            done += len(batch)
            bar.update(len(batch))
