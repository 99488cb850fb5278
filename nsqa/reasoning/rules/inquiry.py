"""One goal against the premises that were gathered for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations

from nsqa.language.morphology import is_known
from nsqa.language.word_lists import ENGLISH
from nsqa.language.words import all_words, content_words
from nsqa.logic.checker.rules import DENIED, term_words
from nsqa.logic.english.tokens import WORDS, tokens_of
from nsqa.logic.english.wording import Spelling, worded
from nsqa.logic.formulas import (
    Atom,
    Compound,
    Formula,
    Literal,
    atoms,
    conditional,
    denial,
    is_variable,
    literals,
    negation,
    substituted,
    variables,
)
from nsqa.logic.theory import LAW, Theory, Use
from nsqa.reasoning.rules.gathering import terms_of
from nsqa.reasoning.rules.premises import Premise
from nsqa.reasoning.rules.proofs import ProofDraft
from nsqa.reasoning.rules.rows import TableRow
from nsqa.reasoning.sentences import QUALIFIES
from nsqa.records import Label

MAX_READINGS = 12
"""By the verifier, for one goal."""
_LINKS = 3  # predicates that one rule concludes and another supposes: more than ordinary prose has

Judging = Callable[[Sequence[tuple[str, str]]], list[Label]]
"""What each quote makes of its sentence."""


class Inquiry:
    def __init__(self, text: str, goal: Formula, gathered: Sequence[Premise], *, is_whole: bool) -> None:
        """`is_whole` says that they hold all of a text that is a set of rules."""
        self.text, self._gathered, self._is_whole = text, gathered, is_whole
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
        for premise, row in rows.items():
            self.premises += self._cells(premise, row)
        self.theory = self._theory()

    def _theory(self, *more: Formula) -> Theory:
        return Theory([*(one.formula for one in self.premises if one.formula), *more], [self.goal])

    @cached_property
    def _ruled(self) -> list[Atom]:
        """The atoms of the rules."""
        return list(dict.fromkeys(own for one in self.rules for own in one.atoms))

    @cached_property
    def _ruled_words(self) -> set[tuple[str, ...]]:
        return {one.words for one in self._ruled}

    def _of(self, subject: str) -> list[Atom]:
        """The atoms of the goal and the rules, as they may be said of it."""
        own = (
            one
            for one in (*atoms(self.goal), *self._ruled)
            if one.subject == subject or one.subject[0] == "?"
        )
        return [
            one for one in dict.fromkeys(replace(one, subject=subject) for one in own) if not one.variables
        ]

    def _ellipses(self) -> Iterator[Premise]:
        """ "Is Ada eligible?" means for the one thing that the rules speak of."""
        for atom in (
            one for one in atoms(self.goal) if one.words not in self._ruled_words and not one.variables
        ):
            size = len(atom.words)
            full = [
                one
                for one in self._of(atom.subject)
                if one.words[:size] == atom.words and one.words[size:][:1] in (("for",), ("to",))
            ]
            if len(full) == 1 and atom.words[-1] in WORDS.elliptic:
                yield from (
                    _link(Literal(full[0], is_true), Literal(atom, is_true)) for is_true in (True, False)
                )

    def _cells(self, premise: Premise, row: TableRow) -> Iterator[Premise]:
        names = {tuple(term_words(one)) for one in row.names}
        for subject in (one for one in self.subjects if tuple(term_words(one)) in names):
            wanted = self._of(subject)
            said = dict.fromkeys((one for atom in wanted for one in row.literals(atom)), premise.quotes)
            for excerpt, own in row.joined(wanted):
                said.setdefault(own, (*premise.quotes, excerpt))
            for own, quotes in said.items():
                yield Premise(f"{worded(own)}.", own.formula, premise.shelf, quotes, is_judged=True)

    @cached_property
    def _unused(self) -> list[Premise]:
        """The sentences on particular things that no rule takes as they stand."""
        unread = [
            one
            for one in self._gathered
            if not one.formula and not one.passage.columns and not one.passage.lead_in
        ]
        facts = (one for one in self.premises if one.formula and not (one.is_rule or one.is_judged))
        return unread + [one for one in facts if any(own.words not in self._ruled_words for own in one.atoms)]

    @cached_property
    def _things(self) -> frozenset[str]:
        return frozenset(content_words(" ".join(self.theory.things.things)))

    def _may_reword(self, atom: Atom, terms: frozenset[str]) -> bool:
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
            and self._may_reword(atom, terms_of(one.atom))
        ]

    def read_rewordings(self, judge: Judging) -> None:
        """Adds what the verifier finds in the unused sentences, and then in the conclusions."""
        wanted = (one for subject in self.subjects for one in self._of(subject) if one.words in self._leading)
        jobs = [job for atom in wanted for job in self._readings(atom)][:MAX_READINGS]
        labels = judge([(one.text, f"{worded(Literal(atom))}.") for one, atom, _ in jobs])
        for (source, atom, may_deny), label in zip(jobs, labels, strict=True):
            if label == Label.ENTAILMENT or (label == Label.CONTRADICTION and may_deny):
                literal = Literal(atom, label == Label.ENTAILMENT)
                self._add(
                    Premise(
                        f"{worded(literal)}.", literal.formula, source.shelf, source.quotes, is_judged=True
                    )
                )
        asked = (
            one
            for one in atoms(self.goal)
            if not one.variables and one.words not in self._ruled_words and not self._is_decided(one)
        )
        pairs = [
            (own, one)
            for one in asked
            for own in self.near_conclusions(one)
            if own in self.theory.derived and not _is_limited(own.atom.said, one)
        ][:MAX_READINGS]
        labels = judge([(f"{worded(own)}.", f"{worded(Literal(one))}.") for own, one in pairs])
        for (own, one), label in zip(pairs, labels, strict=True):
            if label == Label.ENTAILMENT or (label == Label.CONTRADICTION and not own.is_true):
                self._add(_link(own, Literal(one, label == Label.ENTAILMENT)))

    def join_near_wordings(self, judge: Judging) -> bool:
        """In a set of rules, "prefers to work at home" may be "prefers working at home". Whether any is."""
        pairs = [
            (one, other)
            for subject in self.subjects * self._is_whole
            for one, other in permutations(self._of(subject), 2)
            if _is_near(one, other)
        ][:MAX_READINGS]
        labels = judge([(f"{worded(Literal(one))}.", f"{worded(Literal(other))}.") for one, other in pairs])
        links = [own for own, label in zip(pairs, labels, strict=True) if label == Label.ENTAILMENT]
        for one, other in links:
            self._add(_link(Literal(one), Literal(other)))
        return bool(links)

    @cached_property
    def _leading(self) -> set[tuple[str, ...]]:
        """The words of the goal, if a rule has them, and of the rules that lead to it or follow from it."""
        own = [one for one in atoms(self.goal) if one.words in self._ruled_words]
        found = {one.words for one in own}
        found |= {
            each.atom.words
            for one in atoms(self.goal)
            if one not in own
            for each in self.near_conclusions(one)
        }
        rules = [one for n, one in self.theory.rules if n != LAW and one.conditions]
        found |= {
            each.atom.words
            for one in rules
            if any(c.atom.words in found for c in one.conditions)
            for each in one.conclusions
        }
        while (
            more := {
                c.atom.words
                for one in rules
                if one.conclusions[0].atom.words in found
                for c in one.conditions
            }
            - found
        ):
            found |= more
        return found

    def _add(self, premise: Premise) -> None:
        self.premises.append(premise)
        self.theory = self._theory()

    def _is_decided(self, atom: Atom) -> bool:
        return Literal(atom) in self.theory.derived or Literal(atom, False) in self.theory.derived

    def _readings(self, atom: Atom) -> Iterator[tuple[Premise, Atom, bool]]:
        """Each sentence, what to ask of it, and whether a denial counts. No model compares amounts."""
        name, is_decided = set(content_words(atom.subject)), self._is_decided(atom)
        for one in (one for one in self._unused if name & one.terms):
            own = [each for each in one.atoms if each.subject == atom.subject]
            if any(each.words == atom.words for each in own) or (
                is_decided and not QUALIFIES.search(one.text)
            ):
                continue
            if not is_decided and _is_limited(one.text, atom):
                continue
            if not atom.bound and self._may_reword(atom, one.terms):
                yield one, atom, True
            bounds = [
                word.bound
                for word in tokens_of(one.text)
                if atom.bound and word.bound and word.bound.against(atom.bound)
            ]
            if atom.bound and len(bounds) == 1 and (atom.bound.unit or self._may_reword(atom, one.terms)):
                yield (
                    one,
                    replace(atom, bound=bounds[0], said=atom.said.replace(atom.bound.said, bounds[0].said)),
                    False,
                )

    def forwards(self) -> dict[Label, ProofDraft]:
        """The proofs of the goal and of its denial that follow the rules from their conditions."""
        derived, found = self.theory.derived, {}
        own = [] if variables(self.goal) else literals(self.goal)
        if own and all(one in derived for one in own):
            found[Label.ENTAILMENT] = self.draft().forwards(self.text, self.goal, own)
        if denied := [one.opposite for one in own if one.opposite in derived]:
            found[Label.CONTRADICTION] = self.draft().forwards(self._denied, denial(self.goal), denied[:1])
        return found

    def by_cases(self) -> dict[Label, ProofDraft]:
        """Nothing follows from premises that cannot all hold. "No wug is shy" denies "Every wug is shy"."""
        found, goal = {}, self.goal
        wanted = [(Label.ENTAILMENT, self.text, goal), (Label.CONTRADICTION, self._denied, denial(goal))]
        if isinstance(goal, Compound) and goal.joint == "if" and variables(goal)[:1] == ["?x"]:
            wanted.append(
                (Label.CONTRADICTION, self._denied, conditional(goal.parts[:1], negation(goal.parts[1])))
            )
        for label, text, conclusion in wanted:
            uses = self._theory(denial(conclusion)).refutation() if label not in found else None
            if uses and all(one.formula != len(self.premises) for one in uses):
                return {}
            if uses and (self._has_cases or all(map(self._is_reversible, uses))):
                found[label] = self.draft().by_cases(text, conclusion, uses)
        return found

    @cached_property
    def _has_cases(self) -> bool:
        """Whether it is a puzzle: a premise leaves a choice open, or the goal is no plain fact."""
        is_plain = bool(literals(self.goal)) and not variables(self.goal)
        return not is_plain or any(one.conclusions[1:] for _, one in self.theory.rules)

    def _is_reversible(self, use: Use) -> bool:
        """A rule of several conditions is a procedure, which tells nothing of why its conclusion fails."""
        own = (one for n, one in self.theory.rules if n == use.formula != LAW)
        return all(not one.conditions[1:] or self.premises[use.formula].is_requirement for one in own)

    @property
    def _denied(self) -> str:
        return DENIED + self.text

    def draft(self) -> ProofDraft:
        return ProofDraft(self.premises, self.theory)

    def conflict(self, proof: ProofDraft) -> list[ProofDraft]:
        """The proofs of a literal and its opposite, where the proof rests on one or leads to one."""
        derived, concluded = self.theory.derived, set(literals(self.goal)) | set(literals(denial(self.goal)))
        for literal in (one for one in derived if one.is_true and one.opposite in derived):
            both = [
                self.draft().forwards(f"{worded(one)}.", one.formula, [one])
                for one in (literal, literal.opposite)
            ]
            is_used = {literal, literal.opposite} & proof.literals.keys()
            if is_used or any(concluded & one.literals.keys() for one in both):
                return both
        return []

    def unmet(self) -> tuple[list[Use], list[Literal], list[Literal]]:
        """The rules that conclude the goal; the open conditions of the nearest; and those that fail."""
        derived, wanted = self.theory.derived, [] if variables(self.goal) else literals(self.goal)
        bearing, lacking, failed = list[Use](), list[Literal](), list[Literal]()
        for literal in (one for one in wanted if one not in derived):
            near = [] if literal.atom.words in self._ruled_words else self.near_conclusions(literal.atom)
            ways = [one for own in (literal, *near) for one in self._ways(own)]
            bearing += [*ways, *self._ways(literal.opposite)]
            failed += (own.opposite for one in ways for own in one.conditions if own.opposite in derived)
            possible = (
                one.conditions for one in ways if not any(own.opposite in derived for own in one.conditions)
            )
            left = [[own for own in one if own not in derived] for one in possible]
            lacking += min(filter(None, left), key=len, default=[])
            lacking += (
                _usual(one.atom)
                for one in near
                if _is_hedged(one.atom) and one in derived and one.is_true == literal.is_true
            )
        return bearing, lacking, failed

    def _ways(self, literal: Literal) -> Iterator[Use]:
        for use in self.theory.concluding(literal):
            if use.formula == LAW or self.premises[use.formula].is_judged:
                yield from (
                    one
                    for one in self.theory.concluding(use.conditions[0])
                    if one.formula != LAW and not self.premises[one.formula].is_judged
                )
            else:
                yield use

    @cached_property
    def is_formal(self) -> bool:
        """Whether the premises are a set of rules that lead to each other."""
        own = [(n, one) for n, rule in enumerate(self.rules) for one in rule.implications]
        concluded = {(each.atom.words, n) for n, one in own for each in one.conclusions}
        supposed = {(each.atom.words, n) for n, one in own for each in one.conditions}
        links = {words for words, n in concluded if any(words == other and n != m for other, m in supposed)}
        return len(links) >= (1 if self._is_whole else _LINKS)

    @property
    def is_closed(self) -> bool:
        """Whether a model could add nothing: the rules have the goal's words, and took all on its subject."""
        name = set(content_words(" ".join(self.subjects)))
        is_ruled = all(one.words in self._ruled_words for one in atoms(self.goal))
        wanted = frozenset[str]().union(*map(terms_of, atoms(self.goal)))
        is_noted = any(one.passage.columns and wanted & one.terms for one in self._gathered)
        is_exhausted = (
            is_ruled
            and name
            and wanted
            and not is_noted
            and not any(name & one.terms for one in self._unused)
        )
        kinds = (one.words[1] for one in self._ruled if one.words[0] == "be" and len(one.words) == 2)
        is_coined = any(one.isalpha() and not is_known(one) for one in kinds) and all(
            one.formula for one in self._gathered
        )
        if is_coined and all(
            one.words[0] == "be" and len(one.words) == 2 and not one.bound for one in atoms(self.goal)
        ):
            return True
        is_compound = self._is_whole and not literals(self.goal) and not variables(self.goal)
        return (
            self.is_formal
            or is_compound
            or bool(
                is_exhausted
                and (
                    self._is_whole
                    or not any(one.mentions(own) for one in self.rules for own in self.subjects)
                )
            )
        )


def _with_own_witnesses(formula: Formula, n: int) -> Formula:
    return substituted(formula, {one: f"{one}{n}" for one in variables(formula) if one[0] == "!"})


def _link(given: Literal, meant: Literal) -> Premise:
    text = f"If {worded(given)}, then {worded(meant)}."
    return Premise(text, conditional([given.formula], meant.formula), is_judged=True)


def _is_limited(text: str, atom: Atom) -> bool:
    """Whether it has a word that limits it, and the atom lacks. The verifier is apt to pass over those."""
    return not (WORDS.limits | WORDS.hedges | WORDS.endings).isdisjoint(
        set(all_words(text)) - set(all_words(atom.said))
    )


def _is_near(given: Atom, meant: Atom) -> bool:
    """Whether one has all the stems of the other, and at most half as many more. Tenses stay apart."""
    few, many = sorted((terms_of(given), terms_of(meant)), key=len)
    moods = {
        one.words[0] if one.words[0] in ENGLISH.auxiliaries - {"be", "have"} else "" for one in (given, meant)
    }
    is_alike = given.words != meant.words and given.bound == meant.bound and len(moods) == 1
    return (
        is_alike
        and bool(few)
        and few <= many
        and 2 * len(many) <= 3 * len(few)
        and not _is_limited(given.said, meant)
    )


def _is_hedged(atom: Atom) -> bool:
    return not WORDS.hedges.isdisjoint(atom.words)


def _usual(atom: Atom) -> Literal:
    return Literal(Atom(atom.subject, ("be", "exception"), said="is an exception"), False)
