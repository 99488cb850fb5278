"""What a chain can settle at most, by its form alone.

A neural reader accepts almost any heap of facts that holds the statement's names. So it is shown only chains
that have the shape of an argument, and its word counts only where that shape allows.
"""

import re
from collections.abc import Iterator
from itertools import combinations, permutations

from nsqa.language.word_lists import ENGLISH
from nsqa.language.words import all_words, content_words, is_stop_word, stem
from nsqa.reasoning.strategies.search.steps import Chain, Step, held_terms, is_denial, terms_of
from nsqa.reasoning.strategies.search.vocabulary import (
    FILLERS,
    PARTICULAR_OPENERS,
    STRUCTURAL_VERBS,
    Terms,
    coined_terms,
    denies,
    described_nouns,
    unmatched,
)
from nsqa.records import Label

_NO_MEMBER = re.compile(r"\b(?:is|are) not (?:an? )?([\w -]+)\.?$")
_QUANTIFIERS = terms_of("all every each any no everyone anyone everything anything")


class Soundness:
    def __init__(self, statement: str) -> None:
        self._wanted, self._coined = terms_of(statement), coined_terms(statement)
        self._denies, words = denies(statement), all_words(statement)
        self._has = not ENGLISH.have.isdisjoint(words)
        self._described = terms_of(" ".join(described_nouns(statement)))
        is_general = bool(words) and stem(words[0]) not in PARTICULAR_OPENERS
        self._general_subject = [one for one in content_words(statement) if is_general and one not in FILLERS]

    def labels(self, chain: Chain) -> set[Label]:
        """Those that the chain may give the statement, beside neutral."""
        if not self.is_argument(chain) or any(self._generalises(step, chain) for step in chain):
            return set()
        if any(_is_outside(*pair) for pair in permutations(chain, 2)):
            return set()
        lacking = len(unmatched(self._coined, held_terms(chain)))
        loose = sum(1 for slot in self._loose_slots(chain) if _is_name(slot))
        denied = is_denial(chain)
        labels = set()
        if not lacking and (len(chain) == 1 or not (loose or denied > self._denies)):
            labels.add(Label.ENTAILMENT)
        # A denial must be of just this statement. Without one, the facts may give a rival value.
        if max(lacking, loose) <= (0 if denied or self._denies else 1):
            labels.add(Label.CONTRADICTION)
        return labels

    def is_argument(self, chain: Chain) -> bool:
        """Whether the steps hang together, and bring in no more relations than the statement has room for."""
        if len(chain) == 1:
            return True
        links = sum(bool(shared_things(*pair)) for pair in combinations(chain, 2))
        return (
            links >= len(chain) - 1
            and sum(denies(step.text) for step in chain) < 2
            and sum(not self._accounts_for(step, chain) for step in chain) <= len(self._spare(chain))
            and not any(_are_siblings(*pair) or _is_converse(*pair) for pair in permutations(chain, 2))
        )

    def is_reworded(self, chain: Chain) -> bool:
        """Whether it says something of coined names in other words than the chain does."""
        return bool(self._coined and self._spare(chain) - STRUCTURAL_VERBS)

    def _spare(self, chain: Chain) -> Terms:
        """The statement's words that the chain lacks, and that may name a relation."""
        return self._wanted - held_terms(chain) - FILLERS - self._coined - self._described

    def _accounts_for(self, step: Step, chain: Chain) -> bool:
        """Whether the step's verb is the statement's, or stands in another step's condition."""
        if not step.facts or step.kind:
            return True
        words = all_words(step.slots.predicate)
        verbs = {stem(word) for word in words if not is_stop_word(word)} - FILLERS
        if not verbs:
            return self._has or ENGLISH.have.isdisjoint(words)
        conditions = frozenset().union(*(other.things for other in chain if other is not step))
        return bool(verbs & (self._wanted | conditions | STRUCTURAL_VERBS))

    def _loose_slots(self, chain: Chain) -> Iterator[str]:
        """Subjects and objects that neither the statement nor another step takes up."""
        for step in chain:
            taken = self._wanted | held_terms(other for other in chain if other is not step)
            for slot in (step.slots.subject, step.slots.object):
                if slot and unmatched(terms := terms_of(slot) - FILLERS, taken) == terms:
                    yield slot

    def _generalises(self, step: Step, chain: Chain) -> bool:
        """Whether an is-a step is used against its direction."""
        if not step.kind or len(chain) == 1:
            return False
        _, lower, upper = step.kind
        if any(one.is_particular and upper <= terms_of(one.slots.subject) for one in chain if one != step):
            return True  # "my dog bites", "Rex is a dog"
        given = held_terms(other for other in chain if not other.facts)
        if lower <= self._wanted:  # "Pip glows", "wugs glow", "a dax is a wug": Pip need be no dax
            return bool(given) and not lower <= given and not upper <= self._wanted
        subject = frozenset(self._general_subject[: len(upper)])
        of_the_premise = bool(given) and lower <= given
        return upper <= self._wanted and (self._denies or (subject == upper and not of_the_premise))


def is_detached(question: str, choice: str, steps: Chain) -> bool:
    """A coined name means only what facts say of it, so it answers nothing that they do not tie it to."""
    asked = coined_terms(question)
    reached = offered = coined_terms(choice) - asked
    if not asked or not offered:
        return False
    for _ in steps:
        reached = reached.union(*(step.things for step in steps if unmatched(reached, step.terms) != reached))
    return unmatched(asked, reached) == asked


def strays(step: Step, taken: Terms) -> bool:
    """Whether its subject has a word that is not `taken`: "sea birds dive" says nothing of any bird.

    Part of a name will do.
    """
    subject = terms_of(step.slots.subject) - FILLERS - _QUANTIFIERS
    loose = unmatched(subject, taken)
    return bool(loose) and (loose == subject or not step.slots.subject.istitle())


def shared_things(one: Step, other: Step) -> Terms:
    return one.terms & other.terms & (one.things | other.things)


def _are_siblings(one: Step, other: Step) -> bool:
    """That Ada is a member and Ben a board member links them no more than if both were just members."""
    if not (one.kind and other.kind):
        return False
    are_named = one.slots.subject != other.slots.subject and all(
        _is_name(own.slots.subject) for own in (one, other)
    )
    return one.kind.upper == other.kind.upper or (are_named and one.kind.upper < other.kind.upper)


def _is_outside(denial: Step, other: Step) -> bool:
    """As "a bat is not a bird" is to "birds fly": what holds of a kind says nothing of other things."""
    found, subject = _NO_MEMBER.search(denial.text), other.slots.subject or other.text
    return bool(found and terms_of(found[1]) <= terms_of(subject)) and "only" not in all_words(subject)


def _is_converse(given: Step, stored: Step) -> bool:
    """As "Pip eats flim" and "zorbs eat flim" are, which do not make Pip a zorb."""
    fact = stored.slots
    if given.facts or not fact.object:
        return False
    said = " ".join(content_words(f"{fact.predicate} {fact.object}"))
    return (
        f" {said} " in f" {' '.join(content_words(given.text))} "
        and not terms_of(fact.subject) <= given.terms
    )


def _is_name(slot: str) -> bool:
    return bool(coined_terms(slot)) or (slot.istitle() and len(slot.split()) > 1)
