"""The public face of a knowledge base."""

from __future__ import annotations

import logging
import os
import shlex
import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from xxhash import xxh3_64_hexdigest

from nsqa.assets.cache import cached
from nsqa.encoders import DEFAULT_ENCODER, Encoder, make_encoder
from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.kb.index.finder import FactFinder, query_parts, rank, retrieve
from nsqa.kb.index.fusion import CANDIDATES
from nsqa.kb.index.passages import ENCODER as PASSAGE_ENCODER
from nsqa.kb.index.passages import PassageFinder
from nsqa.kb.matchers import DEFAULT_MATCHER, Matcher, make_matcher
from nsqa.kb.named_bases import STARTER, fetched_folder, is_starter, locate
from nsqa.kb.reports import RELATIONS, Change, GraphInfo, Info, SourceInfo
from nsqa.kb.store import changes
from nsqa.kb.store.folder import check_target, is_base, is_writable
from nsqa.kb.store.manifest import DamagedBaseError
from nsqa.kb.store.migration import open_migrated
from nsqa.kb.store.revision import Revision, open_revision
from nsqa.kb.watching.built_view import BuiltView, forget_view
from nsqa.kb.watching.homes import sweep_homes
from nsqa.kb.watching.indexed_path import IndexedPath
from nsqa.language import words
from nsqa.records import Hit, SubFact
from nsqa.runtime.batching import chunks

if TYPE_CHECKING:
    import networkx as nx

    from nsqa.kb.concepts.taxonomy import Taxonomy
    from nsqa.kb.sources import KnowledgeSource
    from nsqa.parsing import Parser

    Sources = StrPath | KnowledgeSource | Iterable[StrPath | KnowledgeSource]

log = logging.getLogger(__name__)

_QUERY_BATCH = 256


class KnowledgeBase:
    """Facts and passages with their sources. Make one with `build`, `fetch` or `open`.

    It keeps the state in which it was opened, or which its own last change made, whatever other processes
    do to its folder. `refresh` looks at its sources. Several threads may use it at once.
    """

    def __init__(
        self,
        folder: Path,
        revision: Revision,
        encoder: Encoder | None,
        change: Change | None = None,
        name: str | None = None,
    ) -> None:
        self.folder = folder.absolute()
        self.last_change = change
        self._revision, self._chosen, self._name = revision, encoder, name or str(folder)
        self._watch: BuiltView | IndexedPath | None = None
        self._searchable: tuple[Revision, Encoder] | None = None
        self._finder: FactFinder | None = None
        self._lock, self._writing = threading.RLock(), threading.Lock()

    @classmethod
    def build(
        cls,
        sources: Sources,
        folder: StrPath,
        *,
        source_format: str | None = None,
        encoder: StrPath | Encoder = DEFAULT_ENCODER,
        parser: str | Parser = "spacy",
        columns: str | Mapping[str, str | int] | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Self:
        """Import files and folders into a new base, which replaces a base that `folder` already holds.

        The keywords are the options of `nsqa kb build`; `columns` may also map fields to columns.
        """
        made = _encoder(encoder)
        listed = _sources(sources, source_format, ReadOptions(columns, encoding, skip_bad))
        revision, change = changes.edit(
            Path(folder), made, anew=True, add=listed, parser=parser, workers=workers, scheduler=scheduler
        )
        forget_view(Path(folder))
        return cls(Path(folder), revision, made if made is encoder else None, change)

    @classmethod
    def fetch(
        cls, name: StrPath, folder: StrPath | None = None, *, encoder: StrPath | Encoder = DEFAULT_ENCODER
    ) -> Self:
        """Download a recipe's sources and build them. Without `folder`, it opens by the recipe's name."""
        from nsqa.kb.recipes import fetch_sources, load_recipe

        recipe, made = load_recipe(name), _encoder(encoder)
        if folder is None and recipe.name in (STARTER, "none"):
            raise InputError(f"a fetched base cannot be called {recipe.name!r}. Rename the recipe.", name)
        target = fetched_folder(recipe.name) if folder is None else Path(folder)
        check_target(target)
        log.info("%s: %s", recipe.name, recipe.description)
        for part in recipe.parts:
            log.info("  %s\n    licence: %s\n    from: %s", part.name, part.licence, part.url)
            if part.citation:
                log.info("    cite: %s", part.citation)
        revision, change = changes.edit(target, made, anew=True, add=fetch_sources(recipe))
        return cls(target, revision, made if made is encoder else None, change)

    @classmethod
    def open(
        cls, name_or_folder: StrPath, *, encoder: StrPath | Encoder | None = None, name: str | None = None
    ) -> Self:
        """Open "starter", a fetched base, a base's folder, or documents, which are indexed into the cache.

        With another `encoder`, its first use re-indexes it. `name` stands for the path in what is shown.
        """
        folder, name = locate(name_or_folder), name or str(name_or_folder)
        chosen = None if encoder is None else _encoder(encoder)
        if not os.path.exists(folder):  # noqa: PTH110  # never raises
            sweep_homes()
        elif not is_base(folder):
            documents = IndexedPath(folder, name, chosen or make_encoder(DEFAULT_ENCODER))
            kb = cls(folder, documents.current(), chosen, name=name)
            kb._watch, kb._searchable = documents, (kb._revision, documents.encoder)
            return kb
        try:
            revision = open_migrated(folder, in_place=not is_starter(folder))
        except DamagedBaseError as error:
            if is_starter(folder):
                raise DamagedBaseError(folder, error.cause, "Delete that folder: it is made again.") from None
            raise
        return cls(folder, revision, chosen, name=name)

    def refresh(self) -> None:
        """Look at the source files again, at the cost of a `stat` for each.

        Documents that were opened directly are indexed where they have changed. A built base stops serving
        the words that its files have lost.
        """
        with self._lock:
            watch, self._searchable = self._watched(), None
            self._searchable = watch.current(), watch.encoder
            if isinstance(watch, IndexedPath):
                self._revision = self._searchable[0]

    @property
    def note(self) -> str | None:
        """If sources had changed at the last `refresh`, a sentence that names them and says what to run."""
        with self._lock:
            self._indexed()
            return self._watched().note

    @property
    def fingerprint(self) -> str:
        """Of all that it serves. A copy in another place has the same."""
        with self._lock:
            encoder = self._indexed()[1]
            return xxh3_64_hexdigest(ascii((self._watched().content(), encoder.fingerprint)).encode())

    def lookup(self, sub_facts: Sequence[SubFact], matcher: str | Matcher, k: int = 100) -> list[list[Hit]]:
        """For each sub-fact, up to `k` facts, best first."""
        return self._best([(one.text, [one]) for one in sub_facts], _matcher(matcher), k)

    def search(self, query: str, k: int = 10, *, matcher: str | Matcher = DEFAULT_MATCHER) -> list[Hit]:
        """Up to `k` facts, best first. For a matcher with tuple structure, the query is decomposed."""
        if not query.strip():
            raise InputError("the query is empty. Give some words to search for.")
        made = _matcher(matcher)
        return self._best([(query, query_parts(query, made))], made, k)[0]

    def add(
        self,
        sources: Sources,
        *,
        source_format: str | None = None,
        parser: str | Parser = "spacy",
        columns: str | Mapping[str, str | int] | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Change:
        """Make the base match these files and folders: their facts are replaced, deletions included."""
        listed = _sources(sources, source_format, ReadOptions(columns, encoding, skip_bad))
        return self._change(
            partial(changes.edit, add=listed, parser=parser, workers=workers, scheduler=scheduler)
        )

    def remove(self, sources: StrPath | Iterable[StrPath] = (), *, facts: str | Iterable[str] = ()) -> Change:
        """Remove source files or folders, keeping what others also state; and facts or quotes."""
        names = [str(one) for one in ([sources] if isinstance(sources, str | PathLike) else sources)]
        texts = [facts] if isinstance(facts, str) else list(facts)
        if not names and not texts:
            raise InputError("nothing to remove. Name a source, or a fact's text.")
        return self._change(partial(changes.edit, remove_sources=names, remove_texts=texts))

    @property
    def graph(self) -> nx.MultiDiGraph[str]:
        """Concepts, with edges keyed "is-a", "part-of" or "like" that hold their `fact`. Made lazily."""
        return self._indexed()[0].graph

    @property
    def taxonomy(self) -> Taxonomy:
        """The concepts that a text names, and the is-a and part-of paths above them. Made lazily."""
        return self._indexed()[0].taxonomy

    def finder(self) -> FactFinder:
        """The base as it now stands, for the reasoner's search."""
        revision, encoder = self._indexed()
        with self._lock:
            if self._finder is None or self._finder.revision is not revision:
                self._finder = FactFinder(revision, encoder)
            return self._finder

    def passages(self) -> PassageFinder:
        """The passages and rows of the base as it now stands."""
        return self._indexed()[0].passages

    def info(self) -> Info:
        revision = self._revision
        relations = Counter(relation for _, _, relation in revision.graph.edges)
        return Info(
            folder=str(self.folder),
            format_version=revision.manifest.version,
            facts=len(revision.store),
            bytes=revision.size,
            encoder=revision.manifest.encoder.name,
            index="exact" if revision.dense.exact else "approximate",
            graph=GraphInfo(len(revision.graph), {name: relations[name] for name in RELATIONS}),
            sources=tuple(SourceInfo(*source) for source in revision.store.source_sizes()),
            passages=len(revision.passages),
            unread=revision.store.unread(),
        )

    def __len__(self) -> int:
        return len(self._revision.store)

    def __bool__(self) -> bool:
        return True  # a base with no facts is still a base, and `if kb:` must not count rows

    def __repr__(self) -> str:
        return f"KnowledgeBase.open({str(self.folder)!r})"

    def _best(self, queries: list[tuple[str, list[SubFact]]], matcher: Matcher, k: int) -> list[list[Hit]]:
        if k < 1:
            raise InputError(f"k cannot be {k}. Ask for 1 fact or more.")
        revision, encoder = self._indexed()
        hits = []
        for batch in chunks(queries, _QUERY_BATCH):
            found = retrieve(revision, encoder, [text for text, _ in batch], max(k, CANDIDATES))
            hits += [rank(parts, facts, matcher, k) for (_, parts), facts in zip(batch, found, strict=True)]
        return hits

    def _indexed(self) -> tuple[Revision, Encoder]:
        """The revision to serve, with the encoder that made its index: all that a search may use."""
        with self._lock:
            if self._searchable is None:
                self.refresh()
            assert self._searchable is not None
            return self._searchable

    def _watched(self) -> BuiltView | IndexedPath:
        if self._watch is None:
            encoder = changes.encoder_for(self._revision.manifest, self._chosen)
            if changes.staleness(self._revision.manifest, encoder):
                self._revision, encoder = self._reindexed(encoder)
            self._watch = BuiltView(self.folder, self._name, self._revision, encoder)
        return self._watch

    def _reindexed(self, encoder: Encoder) -> tuple[Revision, Encoder]:
        # The starter base is shared by every program, so one program's choice of encoder must not change it.
        if is_writable(self.folder) and not (self._chosen and is_starter(self.folder)):
            return changes.reindex(self.folder, self._chosen)
        fingerprints = encoder.fingerprint, PASSAGE_ENCODER.fingerprint, words.FINGERPRINT
        key = ascii((self._revision.manifest.checksums, *fingerprints))
        make = partial(changes.reindex_copy, self.folder, self._revision, encoder)
        return open_revision(cached(f"kb/reindexed/{xxh3_64_hexdigest(key.encode())}", make)), encoder

    def _change(self, edit: partial[tuple[Revision, Change]]) -> Change:
        if is_starter(self.folder):
            raise InputError(
                f"the starter base cannot be changed. Copy the folder {self.folder}, and change the copy."
            )
        if isinstance(self._watch, IndexedPath):
            raise InputError(_not_a_base(self._name))
        with self._writing:  # searches go on meanwhile
            revision, change = edit(self.folder, self._chosen)
            with self._lock:
                self._revision, self._watch, self._searchable, self.last_change = revision, None, None, change
            forget_view(self.folder)
        return change


def open_to_change(name_or_folder: str) -> KnowledgeBase:
    """Documents are refused before any time goes into indexing them."""
    folder = locate(name_or_folder)
    if os.path.exists(folder) and not is_base(folder):  # noqa: PTH110  # never raises
        raise InputError(_not_a_base(name_or_folder))
    return KnowledgeBase.open(name_or_folder)


def _not_a_base(name: str) -> str:
    return (
        f"{name} is not a knowledge base. As `--kb` it is read as it stands, so add, edit or delete the "
        f"documents themselves. For a base that you can change, run: nsqa kb build {shlex.quote(name)} -o DIR"
    )


def _encoder(encoder: StrPath | Encoder) -> Encoder:
    return make_encoder(encoder) if isinstance(encoder, str | PathLike) else encoder


def _matcher(matcher: str | Matcher) -> Matcher:
    return make_matcher(matcher) if isinstance(matcher, str) else matcher


def _sources(sources: Sources, source_format: str | None, reading: ReadOptions) -> list[KnowledgeSource]:
    from nsqa.kb.sources import KnowledgeSource  # opening and searching must not wait for the importers

    listed = [sources] if isinstance(sources, str | PathLike | KnowledgeSource) else sources
    known = [one if isinstance(one, KnowledgeSource) else KnowledgeSource(Path(one)) for one in listed]
    if not known:
        raise InputError("no source was given. Name at least one file or folder.")
    if reading != DEFAULT_READ_OPTIONS:
        known = [replace(one, reading=reading) for one in known]
    return [replace(one, format=one.format or source_format) for one in known]
