"""What a text names, and what stands above it in the concept graph. No parser or model is used."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from nsqa.errors import InputError, choose
from nsqa.kb.concepts.graph import Link, cited
from nsqa.kb.concepts.links import IS_A, PART_OF, SYNONYM
from nsqa.kb.concepts.names import MOST_WORDS, spelling
from nsqa.kb.concepts.trust import Trust
from nsqa.kb.sources.english import is_plural
from nsqa.kb.store.facts import FactStore
from nsqa.language.morphology import indefinite, plural, singulars
from nsqa.language.words import is_stop_word
from nsqa.records import Fact, Span

_VERBS = {IS_A: "is a kind of", PART_OF: "is part of"}
_DOUBTFUL_STEPS = 3  # a path's steps from its first that is not firm
_WORD = re.compile(r"[^\W_]+")
_SPACES = str.maketrans("-’", " '")

_Path = tuple[Link, ...]


@dataclass(frozen=True, slots=True)
class ConceptMention:
    span: Span
    concept: str


class Taxonomy:
    """Paths of is-a or part-of links. Synonyms are followed; "has" and "is similar to" are not.

    Each link is a path by itself. How far it may be chained depends on its `Trust`.
    """

    def __init__(self, store: FactStore, links: Iterable[Link]) -> None:
        self._store = store
        self._links: dict[str, list[Link]] = defaultdict(list)
        names: dict[str, None] = {}
        for link in links:
            names[link.start] = names[link.end] = None
            if link.relation in (IS_A, PART_OF, SYNONYM):
                self._links[link.start].append(link)
        self._names: dict[str, list[str]] = {}
        for name in sorted(names, key=lambda name: name != spelling(name)):  # main senses first
            self._names.setdefault(" ".join(_key(spelling(name))), []).append(name)
        self._openers = {key.partition(" ")[0] for key in self._names}
        self._named = lru_cache(maxsize=1 << 14)(self._concepts)
        self._mentioned = lru_cache(maxsize=1 << 10)(self._mentions)

    def concepts(self, phrase: str) -> list[str]:
        """The concepts that a whole phrase may name, likeliest first."""
        words = _key(phrase)
        if not words or is_stop_word(words[0]) or is_stop_word(words[-1]):
            return []
        at = words.index("of") - 1 if "of" in words else len(words) - 1
        if at > 0 and words[0] not in self._openers:  # most phrases: only the head takes other forms
            return []
        return list(self._named(phrase, at))

    def _concepts(self, phrase: str, at: int) -> list[str]:
        words = _key(phrase)
        head = words[at]
        # A base that only spoke of "wibbies" has guessed their singular, and "wibbie" must find the guess.
        forms = [*singulars(head), head] if is_plural(head) else [head, *singulars(head)]
        found = [
            name
            for form in dict.fromkeys([*forms, *singulars(plural(head))[:1]])
            for name in self._names.get(" ".join([*words[:at], form, *words[at + 1 :]]), ())
        ]
        return sorted(found, key=lambda name: name.islower() or name != phrase)  # "CO" is not "Co"

    def mentions(self, text: str) -> list[ConceptMention]:
        """The concepts that the text names, in order: the longest match, in any number and case."""
        return list(self._mentioned(text))

    def _mentions(self, text: str) -> list[ConceptMention]:
        words = list(_WORD.finditer(text))
        found: list[ConceptMention] = []
        for at, word in enumerate(words):
            start = word.start()
            is_clitic = start > 1 and text[start - 1] in "'’" and text[start - 2].isalnum()
            if is_clitic or (found and start < found[-1].span[1]):
                continue
            for last in reversed(words[at : at + self._reach(word, words[at + 1 : at + 2])]):
                if concepts := self.concepts(text[start : last.end()]):
                    found.append(ConceptMention((start, last.end()), concepts[0]))
                    break
        return found

    def _reach(self, word: re.Match[str], following: Sequence[re.Match[str]]) -> int:
        """How many words a name that starts here may have. It spares most calls to `concepts`."""
        if following and not word.string[word.end()].isspace():
            return MOST_WORDS
        if is_stop_word(key := word[0].casefold()):
            return 0
        return (
            MOST_WORDS if key in self._openers or any(one[0].casefold() == "of" for one in following) else 1
        )

    def ancestors(self, concept: str, relation: str = IS_A) -> dict[str, tuple[Fact, ...]]:
        """Each concept above this one, with the facts of the shortest path, nearest first.

        Under is-a, the concept's own synonyms are among them.
        """
        paths = self._paths(concept, relation)
        facts = cited(self._store, {link for path in paths.values() for link in path})
        return {name: tuple(dict.fromkeys(facts[link] for link in path)) for name, path in paths.items()}

    def distances(self, concept: str, relation: str = IS_A) -> dict[str, int]:
        """The same concepts, each with its number of links. No fact is read."""
        return {name: len(path) for name, path in self._paths(concept, relation).items()}

    def statement(self, concept: str, ancestor: str, relation: str = IS_A) -> str:
        """The path as one sentence: "a parrot is a kind of animal"."""
        path = self._paths(concept, relation).get(ancestor)
        if not path:
            raise InputError(f"no {relation} path leads from {concept!r} to {ancestor!r}.")
        facts = cited(self._store, path)
        subject, object_ = _as_written(concept, facts[path[0]]), _as_written(ancestor, facts[path[-1]])
        if all(link.relation == SYNONYM for link in path):
            return f"{subject} is another name for {object_}"
        return f"{subject} {_VERBS[relation]} {ancestor if relation == IS_A else object_}"

    def _paths(self, concept: str, relation: str) -> dict[str, _Path]:
        """Each path holds only the links that a fact states."""
        choose("relation", relation, _VERBS)
        paths: dict[str, _Path] = {}
        most_left: dict[str, int] = {}
        waiting: deque[tuple[str, _Path, int]] = deque([(concept, (), _DOUBTFUL_STEPS)])
        while waiting:
            name, path, left = waiting.popleft()
            if name in most_left and most_left[name] >= left:
                continue
            most_left[name] = left
            paths.setdefault(name, path)
            # A mirror is a glass in a further sense of that word, but a glass need not be a mirror.
            followed = (relation,) if concept == name != spelling(name) else (relation, SYNONYM)
            for link in self._links.get(name, ()):
                if link.relation not in followed:
                    continue
                if link.fact is None:
                    waiting.appendleft((link.end, path, left if left == _DOUBTFUL_STEPS else -1))
                elif link.trust == Trust.FIRM and left == _DOUBTFUL_STEPS:
                    waiting.append((link.end, (*path, link), left))
                elif not path or (link.trust >= Trust.CONFIRMED and left > 0):
                    waiting.append((link.end, (*path, link), -1 if link.trust == Trust.ALONE else left - 1))
        wanted = (IS_A, SYNONYM) if relation == IS_A else (relation,)
        return {
            name: path
            for name, path in sorted(paths.items(), key=lambda item: len(item[1]))
            if any(link.relation in wanted for link in path)
        }


def _key(phrase: str) -> list[str]:
    return phrase.casefold().translate(_SPACES).split()


def _as_written(concept: str, fact: Fact) -> str:
    """With an article, unless the fact has it bare, as it would a name or a substance."""
    found = re.search(rf"(?:\b(an?|the|every|each|any|of) )?\b({re.escape(concept)})\b", fact.text, re.I)
    if found and found[1] == "of" and found[2][0].isupper():  # "part of Quon"
        return found[2]
    if found and (found[1] or "").lower() in ("", "the"):
        return f"{found[1].lower()} {found[2]}" if found[1] else found[2]
    return indefinite(concept)
