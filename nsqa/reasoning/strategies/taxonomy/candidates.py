"""Nouns of a premise that are kin to a noun of the hypothesis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nsqa.kb.concepts.names import is_adjective, spelling
from nsqa.kb.concepts.taxonomy import ConceptMention, Taxonomy
from nsqa.kb.sources.english import opening_phrase
from nsqa.language.morphology import is_known
from nsqa.language.words import content_words
from nsqa.parsing import Parser, Tree, Word
from nsqa.reasoning.strategies.taxonomy.polarity import Polarity, is_generic, polarities
from nsqa.records import Span

_MOST_NEW_WORDS = 2  # in the hypothesis, beside those swapped
_NOMINAL = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")

IsAPairs = dict[tuple[ConceptMention, ConceptMention], tuple[int, int]]
"""For a concept that only the premise has and one that only the hypothesis has, the links up and down."""


@dataclass(frozen=True, slots=True)
class ParsedMention:
    """A mention in its parse."""

    mention: ConceptMention
    text: str
    tree: Tree
    head: Word
    polarity: Polarity
    is_generic: bool

    @property
    def determiners(self) -> set[str]:
        return {word.lower for word in self.modifiers("det")}

    @property
    def is_bare_singular(self) -> bool:
        """As a name or a substance is."""
        return not self.head.is_plural and not self.tree.child(self.head, "det", "nmod:poss", "nummod")

    def modifiers(self, *relations: str) -> list[Word]:
        """The dependents that stand before the mention."""
        return [one for one in self.tree.children(self.head, *relations) if one.start < self.mention.span[0]]


def is_a_pairs(premise: str, hypothesis: str, taxonomy: Taxonomy) -> IsAPairs:
    """Found from the words alone. There are none where the texts differ in much else."""
    had, wanted = content_words(premise), content_words(hypothesis)
    missing = set(wanted) - set(had)
    if not missing:
        return {}
    news = [one for one in _mentions(hypothesis, taxonomy) if missing & _words(hypothesis, one)]
    if not news:
        return {}
    spare = {word for word in had if had.count(word) > wanted.count(word)}
    olds = [one for one in _mentions(premise, taxonomy) if spare & _words(premise, one)]
    above = {concept: taxonomy.distances(concept) for concept in {one.concept for one in (*olds, *news)}}
    found = {
        (old, new): (above[old.concept].get(new.concept, 0), above[new.concept].get(old.concept, 0))
        for new in news
        for old in olds
        if new.concept in above[old.concept] or old.concept in above[new.concept]
    }
    missing.difference_update(*(_words(hypothesis, new) for _, new in found))
    return found if len(missing) <= max(_MOST_NEW_WORDS, len(wanted) // 3) else {}


def _words(text: str, mention: ConceptMention) -> set[str]:
    return set(content_words(text[slice(*mention.span)]))


def _mentions(text: str, taxonomy: Taxonomy) -> Iterator[ConceptMention]:
    """With each reading of a phrase, and with the "wug" of "small wug" and of "wug with wings"."""
    for mention in taxonomy.mentions(text):
        words, core = _pieces(text, mention)
        spans = [mention.span, (core[0][0], core[-1][1])]
        while len(core) > 1 and is_adjective(text[slice(*core.pop(0))].lower()):
            spans.append((core[0][0], core[-1][1]))
        last = taxonomy.concepts(text[slice(*words[-1])]) if words[1:] else []
        if last and (spans[1] != spans[0] or taxonomy.distances(mention.concept).keys() & last):
            spans.append(words[-1])  # a cowboy hat is a hat, but a hot dog is no dog
        for span in dict.fromkeys(spans):
            yield from (ConceptMention(span, concept) for concept in taxonomy.concepts(text[slice(*span)]))


def parsed_nouns(
    texts: Sequence[tuple[str, set[ConceptMention]]], parser: Parser
) -> list[dict[ConceptMention, ParsedMention]]:
    """For each text, those of its mentions that are nouns."""
    masked = [_with_stand_ins(text, mentions) for text, mentions in texts]
    found: list[dict[ConceptMention, ParsedMention]] = []
    for (text, mentions), trees in zip(texts, parser.parse(masked), strict=True):
        found.append({})
        for tree in trees:
            ways = polarities(tree)
            for mention in mentions:
                _, end = _pieces(text, mention)[1][-1]
                inside = [word for word in tree.words if mention.span[0] <= word.start < end]
                head = inside[-1] if inside else None
                if head and not head.is_a("compound", "amod") and (head.is_noun or head.is_a(*_NOMINAL)):
                    words, place = text[slice(*mention.span)], (ways[head.index], is_generic(tree, head))
                    found[-1][mention] = ParsedMention(mention, words, tree, head, *place)
    return found


def _pieces(text: str, mention: ConceptMention) -> tuple[list[Span], list[Span]]:
    """The mention's words, and those of them up to its head."""
    words = [found.span() for found in re.compile(r"\S+").finditer(text, *mention.span)]
    return words, words[: len(opening_phrase(text[slice(*mention.span)]))]


def _with_stand_ins(text: str, mentions: set[ConceptMention]) -> str:
    """The parser misreads sentences with invented nouns, so a common noun takes each one's place."""
    for mention in sorted(mentions, key=lambda one: (one.span, one.concept)):
        start, end = _pieces(text, mention)[1][-1]
        word = text[start:end]
        is_plural = word.lower() not in spelling(mention.concept).lower().split()
        if len(word) >= 3 + is_plural and not is_known(word.lower()) and word.isalpha():
            stand_in = "dogs" if is_plural else "dog"
            stand_in = stand_in.capitalize() if word[0].isupper() else stand_in
            text = text[:start] + stand_in.rjust(len(word)) + text[end:]  # the offsets must hold
    return text
