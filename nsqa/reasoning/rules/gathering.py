"""The premises that may bear on a goal, found backwards from it. A large source is never read whole."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from nsqa.language.morphology import is_known, plural
from nsqa.language.words import content_words, is_stop_word, stem
from nsqa.logic.checker.rules import PLURAL_ENDINGS, coined_singulars, term_words
from nsqa.logic.formulas import AMOUNT, Atom, Formula, Literal, atoms, implications, is_variable, variables
from nsqa.logic.solver import LimitError
from nsqa.parsing import Parser
from nsqa.reasoning.reading.excerpts import Excerpt
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.rules.premises import Premise, own_quotes, premise_of

WHOLE_UP_TO = 60
"""Sentences. A given text of no more is read whole, if it looks like a set of rules."""
MAX_PASSAGES = 200
"""For one word or name."""
MAX_PREMISES = 3000
MAY_BE_RULE = re.compile(
    r"\b(?:[Ii]f|[Uu]nless|[Ww]hen(?:ever)?|once|provided|long as|either|must)\b|"
    r"^(?!(?:The|This|That|It|Its|He|His|She|Her|We|Our|I|My|In|On|At)\b)(?!.{0,40}\b(?:was|were|had)\b)"
)
"""Other sentences are on particular things, and are not parsed in the search for rules."""

_RULE_OPENING = re.compile(r"(?i)\W*(?:if|when|all|every\w*|each|any\w*|no\w*|only|either|some\w*|people)\b")
_SHORT = 9  # words, on average


def terms_of(atom: Atom) -> frozenset[str]:
    """The stems of its words, by which passages are found."""
    own = (one for one in atom.words if not (is_variable(one) or one == AMOUNT or is_stop_word(one)))
    return frozenset(content_words(" ".join(own)))


def _searches(atom: Atom) -> set[frozenset[str]]:
    """A stemmer does not join "wumpi" to "wumpus"."""
    last, own = atom.words[-1], terms_of(atom)
    if is_known(last) or not last.isalpha():
        return {own} - {frozenset()}
    latin = (last.removesuffix(old) + new for old, new in PLURAL_ENDINGS if last.endswith(old))
    return {own - {stem(last)} | {stem(one)} for one in (last, plural(last), *coined_singulars(last), *latin)}


@dataclass
class PremiseReader:
    """For one batch. It reads each sentence once."""

    parser: Parser
    _read: dict[tuple[Shelf, int, int], Premise] = field(default_factory=dict)
    _held: dict[tuple[Shelf, frozenset[str]], list[Excerpt]] = field(default_factory=dict)

    def of(
        self,
        shelf: Shelf,
        excerpts: Iterable[Excerpt],
        terms: frozenset[str],
        least: float = 1,
        like: re.Pattern[str] | None = None,
    ) -> Iterator[Premise]:
        """The sentences and rows that have that share of the stems. Only those `like` a pattern are read."""
        for excerpt in excerpts:
            for at in own_quotes(excerpt):
                is_opening = excerpt.quotes[at].text.endswith(":")
                said = excerpt.terms[at] | excerpt.setting_terms
                is_like = not like or like.search(excerpt.quotes[at].text)
                if is_like and (len(terms & said) >= least * len(terms) or is_opening):
                    key = shelf, excerpt.passage.id, at
                    if key not in self._read:
                        self._read[key] = premise_of(shelf, excerpt, at, self.parser)
                    yield self._read[key]

    def excerpts(self, shelf: Shelf, terms: frozenset[str]) -> list[Excerpt]:
        if (shelf, terms) not in self._held:
            self._held[shelf, terms] = shelf.holding(terms, MAX_PASSAGES)
        return self._held[shelf, terms]

    def on(
        self, atom: Atom, shelves: Sequence[Shelf], like: re.Pattern[str] | None = None
    ) -> Iterator[Premise]:
        for shelf in shelves:
            for terms in sorted(_searches(atom), key=sorted):
                yield from self.of(shelf, self.excerpts(shelf, terms), terms, like=like)

    def about(self, name: str, shelves: Sequence[Shelf]) -> Iterator[Premise]:
        """By its whole name, and by each part of a person's. A pronoun may follow it in the passage."""
        whole = frozenset(content_words(name))
        parts = (
            term_words(name) if name.istitle() else [one for one in term_words(name) if re.search(r"\d", one)]
        )
        for terms in dict.fromkeys([whole, *(frozenset(content_words(one)) for one in parts)]):
            for shelf in shelves:
                for excerpt in self.excerpts(shelf, terms):
                    pronouns = (
                        at
                        for at in own_quotes(excerpt)
                        if re.match(r"(?:He|She|It) ", excerpt.quotes[at].text)
                    )
                    yield from self.of(shelf, [excerpt], terms, least=not any(pronouns))

    def whole(self, shelf: Shelf) -> list[Premise]:
        """All of a short text that looks like a set of rules: it is terse, or many sentences open as one."""
        excerpts = [one for one in self.excerpts(shelf, frozenset()) if not one.passage.columns]
        texts = [one.quotes[at].text for one in excerpts for at in own_quotes(one)]
        is_terse = len(texts) > 1 and sum(len(one.split()) for one in texts) <= _SHORT * len(texts)
        is_rules = is_terse or sum(bool(_RULE_OPENING.match(one)) for one in texts) >= max(2, len(texts) / 4)
        found = list(self.of(shelf, excerpts, frozenset())) if is_rules and len(texts) <= WHOLE_UP_TO else []
        is_read = 2 * sum(not one.formula for one in found) <= len(found)
        return found if is_read and any(one.is_rule for one in found) else []

    def leading_to(
        self, wanted: Literal, shelves: Sequence[Shelf]
    ) -> Iterator[tuple[Premise, list[Literal]]]:
        """The rules that may give it, each with what it would take. Some run both ways."""
        for rule in (one for one in self.on(wanted.atom, shelves, MAY_BE_RULE) if one.is_rule):
            for conditions, conclusions in rule.implications:
                options = [*conclusions, *(one.opposite for one in conditions)]
                for own in options if len(conditions) < 2 or rule.is_requirement else conclusions:
                    is_rival = wanted.is_true and own in conclusions
                    if (own.is_true == wanted.is_true or is_rival) and _matches(own.atom, wanted.atom):
                        yield rule, [one.opposite for one in options if one != own]

    def gathered(self, goal: Formula, seeds: Sequence[Premise], shelves: Sequence[Shelf]) -> list[Premise]:
        """The seeds, the rules that lead to them or to the goal, and what is said of the goal's things."""
        found, names = dict.fromkeys(seeds), dict.fromkeys(one.subject for one in atoms(goal))
        if len(kind := next(atoms(goal)).words) == 2 and kind[1].endswith("s") and not is_known(kind[1]):
            names[kind[1].title()] = None  # it may be a name, as "James" is
        for name in (one for one in names if not is_variable(one)):
            found |= dict.fromkeys(self.about(name, shelves))
        supposed = (own for seed in seeds for one in seed.implications for own in one.conditions)
        waiting, seen = deque([*asked_in(goal), *supposed]), set[Literal]()
        while waiting:
            if (wanted := waiting.popleft()) in seen:
                continue
            seen.add(wanted)
            for rule, needed in self.leading_to(wanted, shelves):
                found[rule] = None
                waiting += needed
            atom = wanted.atom
            if variables(goal) or atom.variables[1:] or atom.subject not in (*names, "?x"):
                facts = (one for one in self.on(atom, shelves) if one.formula and not one.is_rule)
                found |= dict.fromkeys(one for one in facts if any(_matches(atom, own) for own in one.atoms))
            if len(found) > MAX_PREMISES:
                raise LimitError(f"more than {MAX_PREMISES:,} sentences bear on it, which is the limit")
        return list(found)


def asked_in(goal: Formula) -> list[Literal]:
    """What would prove or refute it. A general goal takes its conditions for granted."""
    own = (
        one.atom
        for conditions, conclusions in implications(goal)
        for one in (*conclusions, *conditions * (not variables(goal)))
    )
    both = (each for one in own for each in dict.fromkeys([one, as_duty(one)]))
    return [Literal(atom, is_true) for atom in both for is_true in (True, False)]


def as_duty(atom: Atom) -> Atom:
    """With "must" for "should", for what must be done should be."""
    if atom.words[0] != "should":
        return atom
    return replace(atom, words=("must", *atom.words[1:]), said=f"must {atom.said.partition(' ')[2]}")


def _matches(pattern: Atom, atom: Atom) -> bool:
    """Whether they have the same words, but for any that a variable stands for."""
    is_open = any(map(is_variable, pattern.words))
    own, theirs = _searches(pattern), _searches(atom)
    return any(one == other or (is_open and one <= other) for one in own for other in theirs)
