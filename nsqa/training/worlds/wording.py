"""Facts put into words: as statements, as descriptions of a thing and as questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from nsqa.language import morphology
from nsqa.training.worlds.lexicon import PHRASES, WorldRelation
from nsqa.training.worlds.names import Referent

_SLOT = re.compile(r"\{\w*\}")
_ROLE = re.compile(r"is the (.+) of \{\}")

Question = tuple[str, tuple[str, ...]]


@dataclass(frozen=True)
class WorldFact:
    subject: Referent
    relation: WorldRelation
    object: Referent
    denied: bool = False

    def negation(self) -> "WorldFact":
        return replace(self, denied=not self.denied)

    def inverse(self) -> "WorldFact":
        return WorldFact(self.object, self.relation.inverse(), self.subject, self.denied)


def _split_verb(predicate: str, plural: bool) -> tuple[str, str]:
    """Gives "eats {}" as ("does", "eat {}"), and "is in {}" as ("is", "in {}")."""
    verb, _, rest = predicate.partition(" ")
    if verb not in ("is", "was", "can"):
        verb, rest = (
            "does" if verb.endswith("s") else "did",
            f"{morphology.verb_form(verb, 'VB')} {rest}".strip(),
        )
    return morphology.agreeing(verb, plural=plural), rest


def _conjugate(predicate: str, plural: bool, denied: bool = False) -> str:
    auxiliary, rest = _split_verb(predicate, plural)
    if denied:
        return f"cannot {rest}" if auxiliary == "can" else f"{auxiliary} not {rest}"
    if auxiliary in ("does", "did"):
        return predicate
    return rest if auxiliary == "do" else f"{auxiliary} {rest}"


def _form(predicate: str, term: Referent, plural: bool) -> str:
    """The object as the predicate's slot wants it."""
    return term.name if "{bare}" in predicate else term.phrase(plural=plural or "{same}" not in predicate)


def _sentence(text: str, end: str = ".") -> str:
    return morphology.capitalised(text) + end


class WorldWording:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def statement(self, fact: WorldFact, addition: str = "") -> str:
        """An addition continues the predicate, so with one the subject comes first."""
        movable = not (addition or fact.subject.quantified or fact.object.quantified)
        if movable and (role := self._role(fact)) and self._rng.random() < 0.3:
            return _sentence(f"{role} is {'not ' * fact.denied}{fact.object.phrase()}")
        if movable and fact.relation.converse and self._rng.random() < 0.3:
            fact = fact.inverse()
        subject, plural = self._subject(fact)
        return _sentence(f"{subject} {self._predicate(fact, plural)} {addition}".strip())

    def conjunction(self, first: WorldFact, second: WorldFact) -> str:
        subject, plural = self._subject(first)
        both = [self._predicate(fact, plural) for fact in (first, second)]
        self._rng.shuffle(both)
        return _sentence(f"{subject} {' and '.join(both)}")

    def description(self, fact: WorldFact) -> Referent:
        """The object of a fact without its name: "the plant that wugs eat"."""
        sort = fact.object.sort
        head = f"the {self._rng.choice(sort.nouns)} {'who' if sort.human else 'that'}"
        subject, plural = self._subject(fact)
        ways = [f"{head} {subject} {_conjugate(says, plural)[:-3]}" for says in self._open_ended(fact)]
        if fact.relation.converse:
            ways += [f"{head} {self._predicate(fact.inverse(), False)}" for _ in range(3)]
        if role := self._role(fact):
            ways += [role] * len(ways)
        return Referent(self._rng.choice(ways), sort)

    def rule_subject(self, condition: WorldFact) -> Referent:
        """Whatever meets the condition: "anything that eats daxes"."""
        sort = condition.subject.sort
        frame = self._rng.choice(PHRASES["rule_human" if sort.human else "rule"])
        name = frame.format(one=self._predicate(condition, False), several=self._predicate(condition, True))
        return Referent(name, sort, several="{several}" in frame, quantified=True)

    def quantified(self, term: Referent, quantifier: str) -> Referent:
        frame = self._rng.choice(PHRASES[quantifier])
        name = frame.format(name=term.name, plural=morphology.plural(term.name))
        return Referent(name, term.sort, several="{plural}" in frame, quantified=True)

    def object_question(self, fact: WorldFact, choices: Sequence[Referent]) -> Question:
        subject, plural = self._subject(fact)
        says = self._rng.choice(fact.relation.says)
        asks = [tuple(ask.split(": ")) for ask in fact.relation.asks]
        if fact.object.sort.nouns:
            asks += [(self._which(fact.object), says[:-3]) for says in self._open_ended(fact)]
        stems = []
        for opening, predicate in asks:
            auxiliary, rest = _split_verb(predicate, plural)
            stems.append(f"{opening} {auxiliary} {subject} {rest}".strip() + "?")
        if role := self._role(fact):
            stems += [f"{'who' if fact.object.sort.human else 'what'} is {role}?", f"{role} is"]
        if stems and self._rng.random() < 0.7:
            return self._stem(self._rng.choice(stems)), tuple(choice.phrase() for choice in choices)
        predicate = _conjugate(says, plural)
        if self._rng.random() < 0.2 and " that " not in subject:
            predicates = (_SLOT.sub(_form(says, choice, plural), predicate) for choice in choices)
            stem = self._rng.choice(PHRASES["true_of"]).format(subject)
            return stem, tuple(_sentence(f"{subject} {text}") for text in predicates)
        if says.endswith("}") and self._rng.random() < 0.6:
            stem = f"{subject} {_SLOT.sub('', predicate)}".strip()
        else:
            stem = f"{subject} {_SLOT.sub(self._rng.choice(PHRASES['blank']), predicate)}."
        return self._stem(stem), tuple(_form(says, choice, plural) for choice in choices)

    def subject_question(self, fact: WorldFact, choices: Sequence[Referent]) -> Question:
        if fact.relation.converse and not fact.object.quantified and self._rng.random() < 0.3:
            return self.object_question(fact.inverse(), choices)
        plural = fact.subject.counted and self._rng.random() < 0.5
        if self._rng.random() < 0.2:
            stem = f"{self._rng.choice(PHRASES['blank'])} {self._predicate(fact, plural)}."
        else:
            stem = f"{self._which(fact.subject)} {self._predicate(fact, False)}?"
        return self._stem(stem), tuple(choice.phrase(plural=plural) for choice in choices)

    def _stem(self, text: str) -> str:
        context = f"{self._rng.choice(PHRASES['context'])} " if self._rng.random() < 0.08 else ""
        return context + _sentence(text, "")

    def _which(self, term: Referent) -> str:
        frame = self._rng.choice(PHRASES["which_human" if term.sort.human else "which"])
        return frame.format(noun=self._rng.choice(term.sort.nouns))

    def _subject(self, fact: WorldFact) -> tuple[str, bool]:
        plural = fact.subject.several or (fact.subject.counted and self._rng.random() < 0.65)
        return fact.subject.phrase(plural=plural), plural

    def _predicate(self, fact: WorldFact, plural: bool) -> str:
        says = self._rng.choice(fact.relation.says)
        return _SLOT.sub(_form(says, fact.object, plural), _conjugate(says, plural, fact.denied))

    def _open_ended(self, fact: WorldFact) -> list[str]:
        """The predicates from whose end the object can be taken away."""
        return [says for says in fact.relation.says if says.endswith(" {}") and "{same}" not in says]

    def _role(self, fact: WorldFact) -> str:
        """The object as "the employer of Ann" or "Ann's employer", if the relation has such a noun."""
        roles = [match[1] for says in fact.relation.converse if (match := _ROLE.fullmatch(says))]
        if not roles:
            return ""
        role, owner = self._rng.choice(roles), fact.subject.phrase(plural=False)
        short = len(owner.split()) < 3 and self._rng.random() < 0.5
        return f"{owner}'s {role}" if short else f"the {role} of {owner}"
