"""Which noun of a premise stands for which of the hypothesis, whether the swap is allowed, and its result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nsqa.kb.concepts.names import spelling
from nsqa.kb.concepts.taxonomy import Taxonomy
from nsqa.language.morphology import capitalised, indefinite, inflect, is_known
from nsqa.language.words import content_words
from nsqa.parsing import Parser
from nsqa.reasoning.strategies.taxonomy.candidates import ParsedMention, is_a_pairs, parsed_nouns
from nsqa.reasoning.strategies.taxonomy.polarity import WORDS, Polarity
from nsqa.records import overlap

_MOST_UNSHARED = 7  # words that only one of the two sentences has
_NEIGHBOURS = 3  # words on each side
_ARTICLE = re.compile(r"\b[Aa]n? $")


@dataclass(frozen=True, slots=True)
class Swap:
    old: ParsedMention
    new: ParsedMention
    up: int
    """The number of is-a links from `old` up to `new`; 0 if there is no such path."""
    down: int

    @property
    def rises(self) -> bool:
        """Whether the path that counts leads from the premise's concept up to the hypothesis's."""
        return bool(self.up) and not (self.down and self.old.polarity == Polarity.DOWN)

    @property
    def ends(self) -> tuple[str, str]:
        """The lower concept and the higher."""
        old, new = self.old.mention.concept, self.new.mention.concept
        return (old, new) if self.rises else (new, old)

    @property
    def is_licensed(self) -> bool:
        old, new = self.old, self.new
        if self.up and self.down:
            return True  # two names of one thing
        if Polarity.NEITHER in (old.polarity, new.polarity):
            return False
        measures = (WORDS.relatives & {word.lower for word in one.modifiers("amod")} for one in (old, new))
        if all(measures) and (self.rises or old.mention.concept in WORDS.mixed_kinds):
            return False
        if self.rises:  # "Zorp glows" and "Iron rusts" each give one case of their kind
            is_case = old.is_bare_singular and old.is_generic and bool(new.determiners)
            return old.polarity == Polarity.UP or (is_case and new.determiners <= {"a", "an", "some"})
        # "No tall tree" says nothing of every oak.
        return old.polarity == Polarity.DOWN and self.keeps("amod", "compound")

    def keeps(self, *relations: str) -> bool:
        """Whether the hypothesis has all such modifiers of the premise's noun."""
        said = {word.lower for word in self.new.tree.words}
        return all(word.lower in said for word in self.old.modifiers(*relations))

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
    olds = parsed_nouns([(pairs[at][0], {old for old, _ in found}) for at, found in related.items()], parser)
    news = parsed_nouns([(pairs[at][1], {new for _, new in found}) for at, found in related.items()], parser)
    return {
        at: _chosen([Swap(old[a], new[b], *path) for (a, b), path in found.items() if a in old and b in new])
        for (at, found), old, new in zip(related.items(), olds, news, strict=True)
    }


def _chosen(swaps: Sequence[Swap]) -> list[Swap]:
    """One for each noun, as far as their words do not overlap."""
    chosen: list[Swap] = []
    for swap in sorted(swaps, key=_preference):
        # Or "She keeps a macaw" would support "A parrot is a bird".
        is_definition = _is_predicate(swap.new) and not _is_predicate(swap.old)
        olds, news = [one.old.mention.span for one in chosen], [one.new.mention.span for one in chosen]
        is_taken = overlap([swap.old.mention.span], olds) or overlap([swap.new.mention.span], news)
        is_cut = swap.rises and not swap.keeps("compound")  # a guinea pig may be no pig
        if not (is_definition or is_taken or is_cut):
            chosen.append(swap)
    return chosen


def _preference(swap: Swap) -> tuple[int, ...]:
    """The old noun in the likest place comes first; among equals, main senses, and then the shortest path."""
    further = sum(concept != spelling(concept) for concept in swap.ends)
    return -swap.fit, further, not swap.is_licensed, -len(swap.new.text), swap.up or swap.down


def _is_predicate(noun: ParsedMention) -> bool:
    """As in "is a bird", "is a kind of bird" and "Polly, a bird"."""
    head = noun.head
    if head.is_a("nmod") and [case.lower for case in noun.modifiers("case")] == ["of"]:
        head = noun.tree.words[head.head]
    return head.is_a("appos") or (bool(noun.tree.child(head, "cop")) and not noun.tree.child(head, "case"))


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
            said = {word.lower for word in old.tree.words}
            narrowing = [w.lower for w in new.modifiers("amod") if w.lower not in said and w.tag == "JJ"]
            words = " ".join([*narrowing, words])
        if (count := _count(old, new)) is not None:  # models take "two birds" to rule out "a bird"
            start, before, words = count, before[:count], indefinite(new.text)
        elif article := _ARTICLE.search(before):
            start, before = article.start(), before[: article.start()]
            words = words if new.is_bare_singular else indefinite(words)
        elif old.is_bare_singular and new.determiners - {"no"} and not old.modifiers("amod", "compound"):
            words = indefinite(words)
        if premise[start].isupper() and not before.rstrip(" \"“'").rstrip()[-1:].isalnum():
            words = capitalised(words)
        premise = before + words + premise[end:]
    return premise


def _count(old: ParsedMention, new: ParsedMention) -> int | None:
    """Where the numeral of an object such as "two parrots" starts, if the hypothesis has "a bird"."""
    before = [word for word in old.modifiers() if not word.is_a("case")]
    is_counted = len(before) == 1 and before[0].is_a("nummod") and not old.tree.children(before[0])
    is_one = new.determiners & {"a", "an"}
    return before[0].start if is_counted and is_one and old.polarity == Polarity.UP else None


def _in_number(new: ParsedMention, old: ParsedMention) -> str:
    if new.head.is_plural == old.head.is_plural or new.is_bare_singular or old.is_bare_singular:
        opens = new.head.index == 0 or new.mention.span[0] <= new.tree.words[0].start
        is_name = new.is_bare_singular and not is_known(new.text.lower())
        is_capitalised = opens and new.text[1:].islower() and not is_name
        return new.text[0].lower() + new.text[1:] if is_capitalised else new.text
    if new.head.is_plural:
        return spelling(new.mention.concept)
    head, of, rest = spelling(new.mention.concept).partition(" of ")
    return (inflect(head, "NNS") or head) + of + rest
