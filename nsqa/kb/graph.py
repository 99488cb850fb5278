"""The concept graph: is-a, part-of and like edges, read off the facts' English."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import networkx as nx

from nsqa.kb.importers.english import is_plural, opening_phrase
from nsqa.kb.store import FactStore
from nsqa.kb.words import singular
from nsqa.records import Fact


@dataclass(frozen=True)
class _Phrasing:
    pattern: str
    relation: str | None = None
    reversed: bool = False
    plural: bool = False


_DATA = tomllib.loads(Path(__file__).with_name("relations.toml").read_text(encoding="utf-8"))
_PHRASINGS = [_Phrasing(**entry) for entry in _DATA["phrasings"]]
_PHRASING = re.compile("|".join(f"({phrasing.pattern}) " for phrasing in _PHRASINGS), re.IGNORECASE)
_VAGUE_OPENERS = frozenset(_DATA["vague_openers"].split())
_NARROWER = re.compile(rf",? (?:{'|'.join(_DATA['narrowers'].split())}) .*")
_VERB = re.compile(r"(?:is|are|has|have|contains?|consists?|resembles?)\b", re.IGNORECASE)
_DETERMINER = re.compile(r"^(?:all (?:the )?|(?:an?|the|every|each|any) )", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|unless|whether)\b", re.IGNORECASE)
_NOT_ONE_CONCEPT = re.compile(r"[,;:()]|\b(?:or|and|but|not|when|because|than)\b")
_MOST_WORDS = 5


def concept_graph(store: FactStore) -> "nx.MultiDiGraph[str]":
    """Edges are keyed by relation, and hold the first `fact` that states them. "like" runs both ways."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for fact in store.with_predicates([name for name in store.predicates() if _VERB.match(name)]):
        for start, end, relation in edges(fact):
            if not graph.has_edge(start, end, relation):
                graph.add_edge(start, end, relation, fact=fact)
    return nx.freeze(graph)


def edges(fact: Fact) -> Iterator[tuple[str, str, str]]:
    """Start, end and relation. A fact that is negated, hedged or about only some of a kind gives none."""
    phrase = f"{fact.predicate} {fact.object}"
    match = _PHRASING.match(phrase)
    if fact.negated or not match or not match.lastindex or _CONDITION.search(fact.text):
        return
    phrasing, rest = _PHRASINGS[match.lastindex - 1], phrase[match.end() :]
    rest = _NARROWER.sub("", rest)
    if phrasing.plural and not _is_bare_plural(rest):
        return
    start, end = map(_headword if _is_dictionary_link(fact) else concept, (fact.subject, rest))
    if phrasing.relation and start and end and start != end:
        if phrasing.reversed or phrasing.relation == "like":
            yield end, start, phrasing.relation
        if not phrasing.reversed:
            yield start, end, phrasing.relation


def concept(phrase: str) -> str | None:
    """A noun phrase as a node: "red blood cell" for "The red blood cells". None if it names no one kind."""
    words = _DETERMINER.sub("", phrase.removesuffix(".")).split()
    bare = " ".join(words)
    if (
        not 0 < len(words) <= _MOST_WORDS
        or words[0].lower() in _VAGUE_OPENERS
        or _NOT_ONE_CONCEPT.search(bare)
    ):
        return None
    if is_plural(phrase):
        head = len(opening_phrase(bare)) - 1
        words[head] = singular(_folded(words[head]))
    return _folded(" ".join(words))


def _is_dictionary_link(fact: Fact) -> bool:
    """As WordNet's facts are, whose sentence is "word, word: definition"."""
    headwords, _, definition = fact.sentence.partition(": ")
    return bool(definition) and fact.subject in headwords.split(", ") and fact.predicate.endswith(" of")


def _headword(phrase: str) -> str | None:
    """The importer gave each spelling to one sense. To make "glasses" into "glass" would join two again."""
    phrase = re.sub(r"^(?:an?|the) ", "", phrase)
    return _folded(phrase) if len(phrase.split()) <= _MOST_WORDS else None


def _is_bare_plural(phrase: str) -> bool:
    """Not "eaten by birds", "making proteins" or "the largest animals"."""
    first = phrase.partition(" ")[0]
    is_verb = first.endswith(("ing", "ed")) and first != "living" and "-" not in first
    return is_plural(phrase) and not is_verb and not _DETERMINER.match(phrase)


def _folded(phrase: str) -> str:
    """Lower case, except where the case is the meaning, as in "CO" and "Co"."""
    return " ".join(word.lower() if word.istitle() and len(word) > 2 else word for word in phrase.split())
