"""Every way in which a base's folder is written. Each starts from the latest revision, under the lock."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from nsqa.encoders import DEFAULT_ENCODER, Encoder, make_encoder
from nsqa.errors import InputError
from nsqa.kb.index import passages
from nsqa.kb.reports import Change
from nsqa.kb.store.folder import new_revision
from nsqa.kb.store.indexing import publish
from nsqa.kb.store.manifest import MANIFEST, Manifest
from nsqa.kb.store.migration import copy_facts
from nsqa.kb.store.revision import Revision, open_revision
from nsqa.language import words
from nsqa.runtime.progress import progress

if TYPE_CHECKING:
    from nsqa.kb.sources import KnowledgeSource
    from nsqa.parsing import Parser

log = logging.getLogger(__name__)


def encoder_for(manifest: Manifest, chosen: Encoder | None) -> Encoder:
    """The user's choice, else the one that made the index, else the default."""
    if chosen is not None:
        return chosen
    try:
        return make_encoder(manifest.encoder.name)
    except InputError:
        return make_encoder(DEFAULT_ENCODER)


def staleness(manifest: Manifest, encoder: Encoder) -> str | None:
    """Why the index cannot be searched with `encoder`, or None if it can."""
    if manifest.encoder.fingerprint != encoder.fingerprint:
        fate = "has changed" if manifest.encoder.name == encoder.name else "is gone or was not chosen"
        return f"its encoder {manifest.encoder.name} {fate}"
    if manifest.passage_encoder and manifest.passage_encoder.fingerprint != passages.ENCODER.fingerprint:
        return f"its passages' encoder {manifest.passage_encoder.name} has changed"
    return "this nsqa splits words differently" if manifest.words != words.FINGERPRINT else None


def edit(
    folder: Path,
    chosen: Encoder | None,
    *,
    anew: bool = False,
    add: Sequence[KnowledgeSource] = (),
    parser: str | Parser = "spacy",
    workers: int | None = None,
    scheduler: str | None = None,
    remove_sources: Sequence[str] = (),
    remove_texts: Sequence[str] = (),
    only: bool = False,
) -> tuple[Revision, Change]:
    """Change the base in `folder`, or with `anew` start from no facts.

    With `only`, the base ends up as a new one of `add` would be.
    """
    from nsqa.kb.sources import ImportReport, read_facts
    from nsqa.kb.store import removal
    from nsqa.kb.store.editor import editing
    from nsqa.kb.store.extraction import Extractor  # opening and searching must not wait for these imports

    extractor, report = Extractor(parser, workers=workers, scheduler=scheduler), ImportReport()
    facts = read_facts(add, extractor, report) if anew else None  # a typo must leave no folder behind
    with closing(extractor), new_revision(folder) as draft:
        old = None if anew else open_revision(folder)
        encoder = encoder_for(old.manifest, chosen) if old else chosen or make_encoder(DEFAULT_ENCODER)
        if old:
            copy_facts(old, draft)
        else:
            encoder.encode(["fact"])  # a model that cannot be had fails now, not after the import
            if (folder / MANIFEST).exists():
                log.warning("Replacing the base in %s. To extend a base, use `nsqa kb add`.", folder)
        with editing(draft) as editor:
            if remove_texts:
                removal.remove_texts(editor, remove_texts)
            for source in remove_sources:
                editor.sources.remove(source)
            if add:
                editor.sources.follow(add)
                earlier = {source.path: source for source in add}.get if only else editor.sources.earlier
                facts = facts or read_facts(add, extractor, report, earlier)
                ids = editor.sources.enter(report.found, parser if isinstance(parser, str) else None)
                report.kept = {name for name, id in ids.items() if id in editor.sources.kept}
                with progress("Reading facts", facts, unit="fact") as counted:
                    editor.add(counted, ids)
                editor.sources.note_unread(report.unread, ids)
            if only:
                editor.sources.drop_others()
        extractor.close()  # indexing needs its workers' memory
        if old:
            _announce(folder, old.manifest, encoder)
        revision = publish(draft, encoder, old)
    if skipped := dict(report.skipped.most_common()):
        reasons = "".join(f"\n{count:>10,}  {reason}" for reason, count in skipped.items())
        log.info("Read %s rows. Skipped, by reason:%s", f"{report.rows:,}", reasons)
    return revision, Change(
        facts=len(revision.store),
        added=editor.added,
        merged=editor.merged,
        removed=editor.removed,
        rows=report.rows,
        skipped=skipped,
        dropped=editor.dropped,
        passages=len(revision.passages),
        unread=report.unread,
    )


def reindex(folder: Path, chosen: Encoder | None) -> tuple[Revision, Encoder]:
    with new_revision(folder) as draft:
        old = open_revision(folder)
        encoder = encoder_for(old.manifest, chosen)
        if not _announce(folder, old.manifest, encoder):  # another process was quicker
            return old, encoder
        copy_facts(old, draft)
        return publish(draft, encoder, old), encoder


def reindex_copy(folder: Path, old: Revision, encoder: Encoder, target: Path) -> None:
    log.info("%s cannot be changed, so its new index is kept in the cache.", folder)
    _announce(folder, old.manifest, encoder)
    with new_revision(target) as draft:
        copy_facts(old, draft)
        publish(draft, encoder, old)


def _announce(folder: Path, manifest: Manifest, encoder: Encoder) -> bool:
    if reason := staleness(manifest, encoder):
        log.warning("Re-indexing %s from its facts with %s, because %s.", folder, encoder.name, reason)
    return bool(reason)
