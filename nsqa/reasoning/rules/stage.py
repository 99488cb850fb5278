"""Rules settle a sentence before any model reads it. Where they leave it open, no model may apply them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from nsqa.language.clauses.sub_facts import whole
from nsqa.language.verbatim import wording
from nsqa.language.words import all_words
from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.english.tokens import WORDS
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import (
    Compound,
    Formula,
    Literal,
    atoms,
    implications,
    is_variable,
    substituted,
    variables,
)
from nsqa.logic.solver import LimitError
from nsqa.models.neural import CERTAIN, UNSETTLED
from nsqa.reasoning.alignment.names import is_common, is_mostly_a_name
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.passages import split_premise
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.shelves import Shelf, TextShelf
from nsqa.reasoning.reading.step import read
from nsqa.reasoning.rules.applications import overreached, unapplied_to
from nsqa.reasoning.rules.askers import open_conditions, unmet_by_case
from nsqa.reasoning.rules.gaps import is_closed, unmet
from nsqa.reasoning.rules.gathering import MAY_BE_RULE, PremiseReader, asked_in, terms_of
from nsqa.reasoning.rules.inquiry import Inquiry
from nsqa.reasoning.rules.objections import Objections
from nsqa.reasoning.rules.premises import Premise
from nsqa.reasoning.rules.proofs import ProofDraft
from nsqa.reasoning.rules.rewordings import join_near_wordings, read_rewordings
from nsqa.reasoning.rules.rows import TableRow
from nsqa.reasoning.rules.searches import by_cases, conflict, forwards
from nsqa.reasoning.statements import Statement
from nsqa.records import Evidence, Label
from nsqa.records.citations import cited_place

_PRONOUNS = frozenset({"he", "she", "they"})
_PLAIN_RULE = re.compile(r"(?i)\b(?:if|unless|either)\b|^(?:all|every\w*|each|no|some|only)\b")
_JOINED_RULE = re.compile(
    r"(?:[,;]|\band) (?:every|each|all|no) |^(?:Every|Each|All|No) .*(?:[,;]|\band) [A-Z]"
)
_NAME = re.compile(r"[A-Z][\w.-]+(?: [A-Z][\w.-]*)*|(?:\w+ )?[\w#-]*\d[\w-]*")
_CHANCES = {Label.ENTAILMENT: CERTAIN, Label.NEUTRAL: UNSETTLED, Label.CONTRADICTION: CERTAIN[::-1]}
_NEAR = 0.5  # of a goal's words, that a rule must have to be read for it


@dataclass(frozen=True)
class Finding:
    derivation: Derivation
    unapplied: tuple[str, ...] | None = None
    """None if it is final. Otherwise the rules whose conditions are not met, in their own words."""
    uncombined: tuple[str, ...] = ()
    """The rules that a model may restate, but not apply to other quotes."""

    def reviewed(self, read: Derivation) -> Derivation:
        """What models made of the sentence stands, unless it rests on such a rule."""
        own, cited = self.derivation, {" ".join(all_words(f"{one.text} {one.quote}")) for one in read.cited}
        rules = (*(self.unapplied or ()), *self.uncombined * (len(cited) > 1))
        is_misapplied = any(" ".join(all_words(rule)) in one for rule in rules for one in cited)
        is_better = read.label == Label.NEUTRAL and (own.open_conditions or own.note)
        return own if is_better or (is_misapplied and read.label != Label.NEUTRAL) else read


@dataclass(frozen=True)
class RuleStage:
    """For one batch."""

    modules: Modules
    library: Library
    base: Shelf | None = None
    """For premises, which the library does not read with the base."""
    _asked: dict[Statement, Finding | None] = field(default_factory=dict)

    @cached_property
    def reader(self) -> PremiseReader:
        return PremiseReader(self.library.parser)

    def findings(self, sentences: Sequence[Statement]) -> dict[int, Finding]:
        new = (one for one in sentences if one not in self._asked and self._is_open_to_rules(one))
        goals = {one: self._goal(one) for one in new}
        named = (one for one, goal in goals.items() if goal and _names(goal))
        self.library.retrieve([(own, one.query) for one in named for own in self.library.shelves_for(one)])
        for statement, goal in goals.items():
            text = self._whole(statement)
            found = self._finding(statement, goal, text) if goal else None
            rules = tuple(one.words for one in text if _PLAIN_RULE.search(one.text))
            if 3 * len(rules) > len(text) and not (found and found.unapplied is None):
                found = replace(found or Finding(self._row(statement.text), ()), uncombined=rules)
            self._asked[statement] = found
        return {n: found for n, one in enumerate(sentences) if (found := self._asked.get(one))}

    def reviewed(self, statement: Statement, read: Derivation) -> Derivation:
        """What models made of it stands, unless they applied a rule whose conditions are not met."""
        if finding := self._asked.get(statement):
            read = finding.reviewed(read)
        if read.label == Label.NEUTRAL or _is_lone(statement):
            return read
        if conditions := open_conditions(statement, read, self.library):
            note = f"the source makes it depend on a condition: {'; '.join(conditions)}"
            return self._row(statement.text, note=note, conditions=tuple(conditions))
        if reason := unmet_by_case(statement, read, self.library):
            return self._row(statement.text, note=reason)
        if quote := overreached(statement, read, self.library.parser):
            return self._row(statement.text, note=f'this need not hold of that case: "{quote}"')
        goal = self._goal(statement)
        for name in _names(goal) if goal else ():
            if rule := unapplied_to(name, read, self.library.parser):
                return self._row(statement.text, note=f'nothing shows that this holds of {name}: "{rule}"')
        return read

    def shelves(self, statement: Statement) -> list[Shelf]:
        return [*self.library.shelves_for(statement), *filter(None, [self.base])]

    def _is_open_to_rules(self, statement: Statement) -> bool:
        """A premise of one sentence is read only if it has a rule beside a name of the statement's."""
        if _is_lone(statement) and not self.base:
            names = set(re.findall(r"\b[A-Z][a-z]+", statement.text))
            return bool(_JOINED_RULE.search(statement.context) and names & set(statement.context.split()))
        return bool(self.shelves(statement))

    def _goal(self, statement: Statement) -> Formula | None:
        goal = read_sentence(statement.text, self.library.parser)
        return goal if goal and _PRONOUNS.isdisjoint(one.subject for one in atoms(goal)) else None

    def of_listed(self, statement: Statement, goal: Formula) -> Derivation | None:
        """For one member of a list, which a plain fact may put there as well as a rule."""
        found = self._finding(statement, goal, self._whole(statement), is_listed=True)
        return found.derivation if found else None

    def _whole(self, statement: Statement) -> list[Premise]:
        texts = (one for one in self.shelves(statement) if isinstance(one, TextShelf))
        return [one for shelf in texts for one in self.reader.whole(shelf)]

    def _of_row(self, statement: Statement, goal: Formula, rules: Sequence[Premise]) -> Formula:
        """ "Hex bolts must be reordered" reads like a rule, but may be said of the row of that name."""
        if not (isinstance(goal, Compound) and goal.joint == "if" and variables(goal) == ["?x"]):
            return goal
        terms = frozenset[str]().union(*map(terms_of, atoms(goal.parts[0])))
        name = " ".join(statement.text.split()[: len(terms)])
        near = (
            TableRow(one.passage, shelf)
            for shelf in self.shelves(statement)
            if terms and not any(terms <= one.terms for one in rules)
            for one in self.reader.excerpts(shelf, terms)
            if one.passage.columns
        )
        is_row = any(name.lower() == one.lower() for row in near for one in row.names)
        return substituted(goal.parts[1], {"?x": name}) if is_row else goal

    def _finding(
        self, statement: Statement, goal: Formula, text: Sequence[Premise], *, is_listed: bool = False
    ) -> Finding | None:
        """`text` is all of a given text, if that is a set of rules."""
        shelves = self.shelves(statement)
        rules = self.rules_for(statement, goal, is_named=bool(_names(goal)))
        goal = self._of_row(statement, goal, rules) if rules else goal
        try:
            premises = self.reader.gathered(goal, [*text, *rules], shelves) if text or rules else []
            inquiry = Inquiry(statement.text, goal, premises, is_whole=bool(text)) if premises else None
            if found := inquiry and self._inquired(statement, inquiry, is_listed=is_listed):
                return found
        except LimitError as error:
            row = self._row(statement.text, note=f"the rules were not applied: {error}")
            return Finding(row, None if text else tuple(one.words for one in rules))
        return None

    def rules_for(self, statement: Statement, goal: Formula, *, is_named: bool) -> list[Premise]:
        """Those that have the goal's words. Else, for a named thing, those that conclude half of them."""
        shelves, asked = self.shelves(statement), asked_in(goal)
        found = [rule for one in asked for rule, _ in self.reader.leading_to(one, shelves)]
        for shelf in self.library.shelves_for(statement) if is_named and not found else ():
            excerpts = self.library.retrieve([(shelf, statement.query)])[0]
            for terms in filter(None, (terms_of(one.atom) for one in asked if one.is_true)):
                near = self.reader.of(shelf, excerpts, terms, _NEAR, MAY_BE_RULE)
                found += (one for one in near if _concludes_near(one, terms))
        return found

    def _inquired(self, statement: Statement, inquiry: Inquiry, *, is_listed: bool) -> Finding | None:
        read_rewordings(inquiry, self._judged)
        proofs = forwards(inquiry) or by_cases(inquiry)
        if not proofs and join_near_wordings(inquiry, self._judged):
            proofs = forwards(inquiry) or by_cases(inquiry)
        sides = (
            list(proofs.values())
            if len(proofs) > 1
            else next((conflict(inquiry, one) for one in proofs.values()), [])
        )
        if sides and _is_exception(inquiry, [one for side in sides for one in side.used]):
            return None
        if sides and any(one.is_rule for side in (*sides, *proofs.values()) for one in side.used):
            note = f"these disagree: {'; against '.join(_cited(one.evidence) for one in sides)}"
            return Finding(self._row(statement.text, note=note))
        for label, proof in proofs.items():
            if sides or not (is_listed or _is_reasoned(proof, inquiry, statement)):
                return None
            objections = Objections(list(proof.used), inquiry.subjects, self.reader, self.shelves(statement))
            judge = None if inquiry.is_formal else self._judged  # in a set of rules, "not" is one more fact
            if objection := objections.gravest(proof.steps[-1].text, judge):
                note = f"this may take the rule back: {_cited(objection.source.evidence)}"
                return Finding(self._row(statement.text, note=note, conditions=objection.conditions))
            if _is_of_one_section(proof):
                return Finding(self._row(statement.text, label, proof))
        return None if _is_lone(statement) and not self.base else self._left_open(inquiry, statement)

    def _judged(self, pairs: Sequence[tuple[str, str]]) -> list[Label]:
        statements = [Statement(text, quote, is_premise=True) for quote, text in pairs]
        return [one.label for one in read(statements, self.library, is_cited=False)]

    def _left_open(self, inquiry: Inquiry, statement: Statement) -> Finding | None:
        bearing, lacking, failed = unmet(inquiry)
        is_askers = inquiry.subjects == ["I"] and not failed
        lacking = [one for one in lacking if not (is_askers and _is_of_readers(one))]
        note = f"a rule does not apply: {worded(failed[0])}" if failed and not lacking else None
        row = self._row(inquiry.text, note=note, conditions=tuple(dict.fromkeys(map(worded, lacking))))
        if is_askers:  # `open_conditions` sees to clauses of condition, which the asker may meet in any words
            own = (inquiry.premises[use.formula].words for use in bearing if lacking)
            return Finding(row, tuple(one for one in own if not re.search(r"(?i)\bif\b", one)))
        if is_closed(inquiry) and not _is_lone(statement):
            return Finding(row)
        facts = (own for one in inquiry.premises if not one.is_rule for own in one.atoms)
        known = {*_names(inquiry.goal), *(one.subject for one in facts)}
        rules = [
            one
            for one in dict.fromkeys(inquiry.premises[use.formula] for use in bearing)
            if all(own in known and not one.mentions(own) for own in inquiry.subjects)
        ]
        rules += _narrower(inquiry)
        return Finding(row, tuple(one.words for one in rules)) if rules else None

    def _row(
        self,
        text: str,
        label: Label = Label.NEUTRAL,
        proof: ProofDraft | None = None,
        *,
        note: str | None = None,
        conditions: tuple[str, ...] = (),
    ) -> Derivation:
        parts = self.modules.sub_facts([text])[text]
        part = (
            parts[0]
            if len(parts) == 1 and wording(parts[0].text) == wording(text)
            else whole(text, (0, len(text)))
        )
        row = Derivation(
            part.text,
            _CHANCES[label].copy(),
            Method.RULE,
            sub_fact=part,
            note=note,
            conditions=conditions,
            is_disputed=not proof,
        )
        if proof:
            excerpt = " ".join(one.text for one in proof.evidence)
            row = replace(row, evidence=tuple(proof.evidence), proof=tuple(proof.steps), excerpt=excerpt)
        return replace(Derivation.of_parts(text, [row]), note=note)


def _is_lone(statement: Statement) -> bool:
    return statement.is_premise and len(split_premise(statement.context)) < 2


def _names(goal: Formula) -> list[str]:
    """Its subjects that are names, as "Ada Lopez" and "order 17" are."""
    subjects = (one.subject for one in atoms(goal) if not is_variable(one.subject))
    return [
        one
        for one in subjects
        if _NAME.fullmatch(one) and (" " in one or not is_common(one.lower()) or is_mostly_a_name(one))
    ]


def _is_of_readers(condition: Literal) -> bool:
    return condition.is_true and any(condition.atom.words == ("be", one) for one in WORDS.readers)


def _concludes_near(rule: Premise, terms: frozenset[str]) -> bool:
    """Whether it says half of those stems of a kind, which they do not name."""
    general = (one for one in rule.implications if one.conditions and one.variables)
    return any(
        len(terms & terms_of(one.conclusions[0].atom)) >= _NEAR * len(terms)
        and all(
            terms.isdisjoint(terms_of(own.atom) - terms_of(one.conclusions[0].atom)) for own in one.conditions
        )
        for one in general
    )


def _is_reasoned(proof: ProofDraft, inquiry: Inquiry, statement: Statement) -> bool:
    """What one sentence says is left to a reading. A base only bridges from a premise."""
    is_bridged = not statement.is_premise or any(not one.source for one in proof.evidence)
    is_applied = any(one.is_rule for one in proof.used) and (
        len(proof.evidence) > 1 or bool(inquiry.subjects)
    )
    return bool(proof.evidence) and is_bridged and (is_applied or inquiry.is_formal)


def _is_exception(inquiry: Inquiry, used: Sequence[Premise]) -> bool:
    """Whether one sentence speaks of the goal's own kind, against what is said loosely of a wider one.

    "Penguins cannot fly" is no conflict with "Birds fly", as it is with "All birds fly".
    """
    wanted = [one for one in implications(inquiry.goal) if one.variables]
    bearing = {
        (premise, own.conditions == one.conditions)
        for premise in used
        for own in premise.implications
        for one in wanted
        if own.conclusions[0].atom == one.conclusions[0].atom
    }
    wider = [premise for premise, is_own in bearing if not is_own]
    return (
        len(bearing) - len(wider) == 1
        and bool(wider)
        and not any(_PLAIN_RULE.search(one.text) for one in wider)
    )


def _is_of_one_section(proof: ProofDraft) -> bool:
    """ "The project" of one section need not be that of another."""
    places: dict[str, set[object]] = {}
    for one in (one for one in proof.used if one.quotes):
        place = one.passage.source.file if one.evidence[0].source else "", one.passage.source.section
        for subject in (own.subject for own in one.atoms if own.subject.startswith("the ")):
            places.setdefault(subject, set()).add(place)
    return all(len(own) == 1 for own in places.values())


def _narrower(inquiry: Inquiry) -> list[Premise]:
    """The rules that conclude what a general goal does, but on more conditions."""
    wanted = [one for one in implications(inquiry.goal) if one.variables]
    return [
        rule
        for rule in inquiry.rules
        if any(
            own.conclusions == one.conclusions and len(own.conditions) > len(one.conditions)
            for own in rule.implications
            for one in wanted
        )
    ]


def _cited(evidence: Sequence[Evidence]) -> str:
    return ", ".join(f'"{one.quote}" [{cited_place(one.to_dict())}]' for one in evidence)
