"""One goal, and the theory that is made of the premises and rows that were gathered for it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from nsqa.language.words import content_words
from nsqa.logic.checker.rules import term_words
from nsqa.logic.english.tokens import WORDS
from nsqa.logic.english.wording import Spelling, worded
from nsqa.logic.formulas import (
    Atom,
    Formula,
    Literal,
    atoms,
    conditional,
    is_variable,
    substituted,
    variables,
)
from nsqa.logic.theory import LAW, Theory
from nsqa.reasoning.rules.gathering import as_duty, terms_of
from nsqa.reasoning.rules.premises import Premise
from nsqa.reasoning.rules.proofs import ProofDraft
from nsqa.reasoning.rules.rows import TableRow

_LINKS = 3  # predicates that one rule concludes and another supposes: more than ordinary prose has


class Inquiry:
    def __init__(self, text: str, goal: Formula, gathered: Sequence[Premise], *, is_whole: bool) -> None:
        """`is_whole` says that they hold all of a text that is a set of rules."""
        self.text, self.gathered, self.is_whole = text, gathered, is_whole
        rows = {
            one: TableRow(one.passage, one.shelf) for one in gathered if one.shelf and one.passage.columns
        }
        said = [one.formula for one in gathered if one.formula]
        names = [
            *(own.subject for one in said for own in atoms(one)),
            *(row.names[0] for row in rows.values()),
        ]
        self._spelled = spelled = Spelling([goal, *said], names)
        self.goal = spelled(goal)
        self.premises = [
            replace(one, formula=_with_own_witnesses(spelled(one.formula), n))
            for n, one in enumerate(gathered)
            if one.formula
        ]
        self.rules = [one for one in self.premises if one.is_rule]
        self.subjects = [
            one for one in dict.fromkeys(own.subject for own in atoms(self.goal)) if not is_variable(one)
        ]
        self.premises += self._ellipses()
        for subject in self.subjects:
            self.premises += self._cells(subject, rows)
        self.theory = self.theory_with()

    def theory_with(self, *more: Formula) -> Theory:
        return Theory([*(one.formula for one in self.premises if one.formula), *more], [self.goal])

    def add(self, premise: Premise) -> None:
        self.premises.append(premise)
        self.theory = self.theory_with()

    def draft(self) -> ProofDraft:
        return ProofDraft(self.premises, self.theory)

    @cached_property
    def ruled(self) -> list[Atom]:
        """The atoms of the rules."""
        return list(dict.fromkeys(own for one in self.rules for own in one.atoms))

    @cached_property
    def ruled_words(self) -> set[tuple[str, ...]]:
        return {one.words for one in self.ruled}

    def atoms_of(self, subject: str) -> list[Atom]:
        """The atoms of the goal and the rules, as they may be said of it."""
        own = (
            one for one in (*atoms(self.goal), *self.ruled) if one.subject == subject or one.subject[0] == "?"
        )
        return [
            one for one in dict.fromkeys(replace(one, subject=subject) for one in own) if not one.variables
        ]

    def _ellipses(self) -> Iterator[Premise]:
        """ "Is Ada eligible?" means for the one thing that the rules speak of. What must be, should be."""
        for atom in (
            one for one in atoms(self.goal) if one.words not in self.ruled_words and not one.variables
        ):
            size = len(atom.words)
            full = [
                one
                for one in self.atoms_of(atom.subject)
                if one.words[:size] == atom.words and one.words[size:][:1] in (("for",), ("to",))
            ]
            if as_duty(atom).words in self.ruled_words:
                yield link(Literal(as_duty(atom)), Literal(atom))
            if len(full) == 1 and atom.words[-1] in WORDS.elliptic:
                yield from (
                    link(Literal(full[0], is_true), Literal(atom, is_true)) for is_true in (True, False)
                )

    def _cells(self, subject: str, rows: Mapping[Premise, TableRow]) -> Iterator[Premise]:
        """What its rows say. Where one table has several, an amount holds only if all of them give it."""
        named = {one: row for one, row in rows.items() if term_words(subject) in map(term_words, row.names)}
        wanted, tables = self.atoms_of(subject), Counter(row.table for row in named.values())
        own = {one: [said for atom in wanted for said in row.literals(atom)] for one, row in named.items()}
        agreeing = Counter((row.table, said) for one, row in named.items() for said in set(own[one]))
        found = {
            said: (one, one.quotes)
            for one, row in named.items()
            for said in own[one]
            if not said.atom.bound or agreeing[row.table, said] == tables[row.table]
        }
        for one, row in named.items():
            for excerpt, said in row.joined(wanted):
                found.setdefault(said, (one, (*one.quotes, excerpt)))
        for said, (one, quotes) in found.items():
            yield Premise(f"{worded(said)}.", said.formula, one.shelf, quotes, is_judged=True)

    @cached_property
    def unused(self) -> list[Premise]:
        """The sentences on particular things that no rule takes as they stand."""
        unread = [
            one
            for one in self.gathered
            if not one.formula and not one.passage.columns and not one.passage.lead_in
        ]
        facts = (one for one in self.premises if one.formula and not (one.is_rule or one.is_judged))
        return unread + [one for one in facts if any(own.words not in self.ruled_words for own in one.atoms)]

    @cached_property
    def _things(self) -> frozenset[str]:
        return frozenset(content_words(" ".join(self.theory.things.things)))

    def may_reword(self, atom: Atom, terms: frozenset[str]) -> bool:
        """They share a word, and what it names is named."""
        own = terms_of(atom) | frozenset(content_words(atom.bound.unit if atom.bound else ""))
        return bool(own & terms - self._things) and own & self._things <= terms

    def near_conclusions(self, atom: Atom) -> list[Literal]:
        """Those of the rules that have half of its words or more, said of its subject."""
        own = (
            one.conclusions[0]
            for n, one in self.theory.rules
            if n != LAW and one.conditions and not self.premises[n].is_judged
        )
        said = dict.fromkeys(
            one.under({one.atom.subject: atom.subject}) if one.atom.subject[0] == "?" else one for one in own
        )
        near = (one for one in said if one.atom.subject == atom.subject and one.atom.words != atom.words)
        wanted = terms_of(atom)
        return [
            one
            for one in near
            if 2 * len(wanted & terms_of(one.atom)) >= len(wanted)
            and self.may_reword(atom, terms_of(one.atom))
        ]

    @cached_property
    def is_formal(self) -> bool:
        """Whether the premises are a set of rules that lead to each other."""
        own = [(n, one) for n, rule in enumerate(self.rules) for one in rule.implications]
        concluded = {(each.atom.words, n) for n, one in own for each in one.conclusions}
        supposed = {(each.atom.words, n) for n, one in own for each in one.conditions}
        links = {words for words, n in concluded if any(words == other and n != m for other, m in supposed)}
        return len(links) >= (1 if self.is_whole else _LINKS)


def _with_own_witnesses(formula: Formula, n: int) -> Formula:
    return substituted(formula, {one: f"{one}{n}" for one in variables(formula) if one[0] == "!"})


def link(given: Literal, meant: Literal) -> Premise:
    text = f"If {worded(given)}, then {worded(meant)}."
    return Premise(text, conditional([given.formula], meant.formula), is_judged=True)
