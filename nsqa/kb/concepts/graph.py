"""The concept graph: every link that a base's facts state, gathered once."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from xxhash import xxh3_64_hexdigest

from nsqa.assets.cache import cached
from nsqa.errors import StorageError
from nsqa.kb.concepts.links import (
    HELD_BY,
    IS_A,
    PART_OF,
    SIMILAR,
    SYNONYM,
    Stated,
    in_fact,
    in_sentence,
    is_from_dictionary,
)
from nsqa.kb.concepts.names import broader
from nsqa.kb.concepts.trust import Triple, Trust, trust_in
from nsqa.kb.store.facts import FactStore
from nsqa.kb.store.folder import derived_folder
from nsqa.language import words
from nsqa.records import Fact
from nsqa.runtime.batching import chunks

if TYPE_CHECKING:
    import networkx as nx

_EDGE_KEYS = {IS_A: "is-a", PART_OF: "part-of", HELD_BY: "part-of", SYNONYM: "like", SIMILAR: "like"}
_CACHED_FROM = 20_000  # facts; fewer are read in under a second
_PACKAGE = Path(__file__).parents[2]
_RULE_FILES = ("kb/concepts/*.*", "kb/sources/english.py", "kb/sources/data/english.toml", "language/*.*")


class Link(NamedTuple):
    start: str
    end: str
    relation: str
    fact: int | None
    """The id of the first fact that states it. None where the name says it: a "small wug" is a wug."""
    in_sentence: bool = False
    """Whether only that fact's sentence states it."""
    trust: int = Trust.FIRM


def stored_links(store: FactStore, checksum: str) -> list[Link]:
    """A large base's links are kept in the cache, under the `checksum` of its facts."""
    if len(store) >= _CACHED_FROM:
        rules = b"".join(file.read_bytes() for files in _RULE_FILES for file in sorted(_PACKAGE.glob(files)))
        key = xxh3_64_hexdigest(words.FINGERPRINT.encode() + rules)
        with suppress(StorageError, OSError):  # a cache that cannot be used only costs time
            folder = cached(
                f"{derived_folder(checksum)}/links-{key}",
                lambda draft: (draft / "links.json").write_text(json.dumps(_read(store))),
            )
            return list(map(Link._make, json.loads((folder / "links.json").read_bytes())))
    return _read(store)


def cited(store: FactStore, links: Iterable[Link]) -> dict[Link, Fact]:
    """The fact behind each link that has one, in words that state the link."""
    ids = {link: link.fact for link in links if link.fact is not None}
    facts = store.facts(set(ids.values()))
    return {
        link: replace(facts[at], text=facts[at].sentence.removesuffix(".")) if link.in_sentence else facts[at]
        for link, at in ids.items()
    }


def concept_graph(store: FactStore, links: Sequence[Link]) -> "nx.MultiDiGraph[str]":
    """Edges are keyed by relation, and hold the first `fact` that states them. "like" runs both ways."""
    import networkx as nx  # the taxonomy needs none

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for link, fact in cited(store, links).items():
        if not graph.has_edge(link.start, link.end, _EDGE_KEYS[link.relation]):
            graph.add_edge(link.start, link.end, _EDGE_KEYS[link.relation], fact=fact)
    return nx.freeze(graph)


class _Witness(NamedTuple):
    in_sentence: bool
    fact: int
    file: str


def _read(store: FactStore) -> list[Link]:
    stated: list[tuple[Stated, _Witness]] = []
    sentence, entries = None, Counter[str]()
    for ids in chunks(store.ids(), 4096):
        for at, fact in sorted(store.facts(ids).items()):
            file = fact.source.file
            stated += [(one, _Witness(False, at, file)) for one in in_fact(fact)]
            if is_from_dictionary(fact):
                entries[file] += 1
            elif fact.sentence != sentence:
                sentence = fact.sentence
                stated += [(one, _Witness(True, at, file)) for one in in_sentence(sentence)]
    witnesses = _named(stated)
    files = {link: {one.file for one in found} for link, found in witnesses.items()}
    sizes = Counter[str]()
    for file, size in store.source_sizes():
        sizes[file] += size
    dictionaries = {file for file, count in entries.items() if 2 * count > sizes[file]}
    trust = trust_in(files, sizes, dictionaries)
    links = [
        Link(*link, min(found).fact, min(found).in_sentence, trust[link]) for link, found in witnesses.items()
    ]
    described = [link[1] for link, found in files.items() if link[2] == IS_A and not found <= dictionaries]
    return [*links, *_by_name(described, {link.start for link in links if link.relation == IS_A})]


def _named(stated: Sequence[tuple[Stated, _Witness]]) -> dict[Triple, list[_Witness]]:
    """A plural is made singular only now, when all the nouns that the base has in the singular are known."""
    nouns = {term.head for one, _ in stated for term in (one.start, one.end) if not term.plural}
    witnesses: dict[Triple, list[_Witness]] = defaultdict(list)
    for one, witness in stated:
        start, end = one.start.name(nouns), one.end.name(nouns)
        if start != end:
            witnesses[start, end, one.relation].append(witness)
            if one.relation in (SYNONYM, SIMILAR):
                witnesses[end, start, one.relation].append(witness)
    return witnesses


def _by_name(names: Iterable[str], with_parents: set[str]) -> Iterator[Link]:
    """From "a dax is a small wug" the path must go on to "wug", though no fact says so."""
    waiting = list(dict.fromkeys(names))
    seen = set(waiting)
    endings = Counter(name.split()[-1] for name in seen | with_parents if " " in name)
    for name in waiting:
        if above := broader(name, endings, has_parents=name in with_parents):
            yield Link(name, above, IS_A, None)
            if above not in seen:
                seen.add(above)
                waiting.append(above)
