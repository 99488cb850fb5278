"""Which noun of a premise stands for which of the hypothesis, whether the swap is allowed, and its result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nsqa.kb.concepts.taxonomy import Taxonomy
from nsqa.language.morphology import capitalised, indefinite, is_known, noun_plural, plural
from nsqa.language.words import content_words
from nsqa.parsing import Parser
from nsqa.reasoning.strategies.taxonomy.candidates import IsAPair, ParsedMention, is_a_pairs, parsed_nouns
from nsqa.reasoning.strategies.taxonomy.polarity import Polarity, is_generic
from nsqa.records import overlap

_MOST_UNSHARED = 7  # words that only one of the two sentences has
_NEIGHBOURS = 3  # words on each side
_ARTICLE = re.compile(r"\b[Aa]n? $")
_LAST_WORD = re.compile(r"[\w-]+$")


@dataclass(frozen=True, slots=True)
class Swap:
    old: ParsedMention
    new: ParsedMention
    links: IsAPair

    @property
    def rises(self) -> bool:
        """Whether the path that counts leads from the premise's concept up to the hypothesis's."""
        return bool(self.links.rises) and not (self.links.falls and self.old.polarity == Polarity.DOWN)

    @property
    def ends(self) -> tuple[str, str]:
        """The lower concept and the higher."""
        old, new = self.old.mention.concept, self.new.mention.concept
        return (old, new) if self.rises else (new, old)

    @property
    def is_licensed(self) -> bool:
        old, new = self.old, self.new
        if self.links.rises and self.links.falls:
            return True  # two names of one thing
        if Polarity.NEITHER in (old.polarity, new.polarity):
            return False
        if self.rises:  # "Zorp glows" and "Iron rusts" each give one case of their kind
            is_case = old.is_bare_singular and is_generic(old.tree, old.head) and bool(new.dependents("det"))
            return old.polarity == Polarity.UP or (is_case and _determiners(new) <= {"a", "an", "some"})
        # "No tall tree" says nothing of every oak.
        said = {word.lower for word in new.tree.words}
        limits = [word for word in old.dependents("amod", "compound") if word.start < old.mention.span[0]]
        return old.polarity == Polarity.DOWN and all(word.lower in said for word in limits)

    @property
    def fit(self) -> int:
        """How alike the two places are."""
        old, new = self.old, self.new
        shared = sum(len(ours & theirs) for ours, theirs in zip(_around(old), _around(new), strict=True))
        return shared + 2 * (old.head.relation == new.head.relation)

    @property
    def is_in_place(self) -> bool:
        """Whether the nouns do the same job. A long sentence is likely to hold some kin by chance."""
        old, new = self.old, self.new
        governors = [set(content_words(noun.tree.words[noun.head.head].text)) for noun in (old, new)]
        words = [set(content_words(" ".join(word.text for word in noun.tree.words))) for noun in (old, new)]
        return governors[0] == governors[1] or (self.fit > 0 and len(words[0] ^ words[1]) <= _MOST_UNSHARED)


def find_swaps(pairs: Sequence[tuple[str, str]], taxonomy: Taxonomy, parser: Parser) -> dict[int, list[Swap]]:
    """By the pair's index. Only pairs that an is-a path joins are parsed."""
    related = {at: found for at, pair in enumerate(pairs) if (found := is_a_pairs(*pair, taxonomy))}
    if not related:
        return {}
    olds = parsed_nouns([(pairs[at][0], {one.old for one in found}) for at, found in related.items()], parser)
    news = parsed_nouns([(pairs[at][1], {one.new for one in found}) for at, found in related.items()], parser)
    return {
        at: _chosen(
            [Swap(old[one.old], new[one.new], one) for one in found if one.old in old and one.new in new]
        )
        for (at, found), old, new in zip(related.items(), olds, news, strict=True)
    }


def _chosen(swaps: Sequence[Swap]) -> list[Swap]:
    """One for each noun, as far as their words do not overlap."""
    chosen: list[Swap] = []
    for swap in sorted(swaps, key=_preference):
        # Or "She keeps a macaw" would support "A parrot is a bird".
        is_definition = _is_predicate(swap.new) and not _is_predicate(swap.old)
        olds, news = [one.old.mention.span for one in chosen], [one.new.mention.span for one in chosen]
        if not (
            is_definition or overlap([swap.old.mention.span], olds) or overlap([swap.new.mention.span], news)
        ):
            chosen.append(swap)
    return chosen


def _preference(swap: Swap) -> tuple[int, ...]:
    """The old noun in the likest place comes first; among equals, that with the shortest path."""
    return -swap.fit, not swap.is_licensed, -len(swap.new.text), swap.links.rises or swap.links.falls


def _is_predicate(noun: ParsedMention) -> bool:
    """As in "is a bird", "is a kind of bird" and "Polly, a bird"."""
    head = noun.head
    if head.is_a("nmod") and [case.lower for case in noun.dependents("case")] == ["of"]:
        head = noun.tree.words[head.head]
    return head.is_a("appos") or (bool(noun.tree.child(head, "cop")) and not noun.tree.child(head, "case"))


def _determiners(noun: ParsedMention) -> set[str]:
    return {word.lower for word in noun.dependents("det")}


def _around(noun: ParsedMention) -> tuple[set[str], set[str]]:
    """The stems of the nearest words before the noun, and after it."""
    start, end = noun.mention.span
    before = " ".join(word.text for word in noun.tree.words if word.start < start)
    after = " ".join(word.text for word in noun.tree.words if word.start >= end)
    return set(content_words(before)[-_NEIGHBOURS:]), set(content_words(after)[:_NEIGHBOURS])


def rewritten(premise: str, swaps: Sequence[Swap]) -> str:
    """The premise with each old noun replaced by the new one, in the old one's number."""
    for swap in sorted(swaps, key=lambda swap: swap.old.mention.span, reverse=True):
        old, new = swap.old, swap.new
        start, end = old.mention.span
        before, words = premise[:start], _in_number(new, old)
        if old.polarity == Polarity.DOWN:  # what holds of no tree holds of no tall oak
            narrowing = [word for word in new.dependents("amod") if word.start < new.mention.span[0]]
            said = {word.lower for word in old.tree.words}
            words = " ".join([*(w.lower for w in narrowing if w.lower not in said and w.tag == "JJ"), words])
        if (count := _count(old, new)) is not None:  # models take "two birds" to rule out "a bird"
            start, before, words = count, before[:count], indefinite(new.text)
        elif article := _ARTICLE.search(before):
            start, before = article.start(), before[: article.start()]
            words = words if new.is_bare_singular else indefinite(words)
        elif old.is_bare_singular and new.dependents("det") and not old.dependents("amod", "compound"):
            words = indefinite(words)
        if premise[start].isupper() and not before.rstrip(" \"“'").rstrip()[-1:].isalnum():
            words = capitalised(words)
        premise = before + words + premise[end:]
    return premise


def _count(old: ParsedMention, new: ParsedMention) -> int | None:
    """Where the numeral of an object such as "two parrots" starts, if the hypothesis has "a bird"."""
    before = [word for word in old.dependents() if word.start < old.mention.span[0] and not word.is_a("case")]
    is_counted = len(before) == 1 and before[0].is_a("nummod") and not old.tree.children(before[0])
    is_one = any(word.lower in ("a", "an") for word in new.dependents("det"))
    return before[0].start if is_counted and is_one and old.polarity == Polarity.UP else None


def _in_number(new: ParsedMention, old: ParsedMention) -> str:
    if new.head.is_plural == old.head.is_plural or new.is_bare_singular:
        opens = new.head.index == 0 or new.mention.span[0] <= new.tree.words[0].start
        is_name = new.is_bare_singular and not is_known(new.text.lower())
        is_capitalised = opens and new.text[1:].islower() and not is_name
        return new.text[0].lower() + new.text[1:] if is_capitalised else new.text
    if new.head.is_plural:
        return new.mention.concept
    head, of, rest = new.mention.concept.partition(" of ")
    return _LAST_WORD.sub(lambda word: noun_plural(word[0]) or plural(word[0]), head) + of + rest
