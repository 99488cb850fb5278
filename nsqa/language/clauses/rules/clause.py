"""A clause as the rules find it, before its words are chosen."""

from dataclasses import dataclass, field
from enum import StrEnum

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules.grammar import lemma, preposition
from nsqa.parsing import Tree, Word
from nsqa.records import ClauseType


class Origin(StrEnum):
    """The construction that a clause comes from."""

    MAIN = "main"
    CONJUNCT = "conjunct"
    ADVERBIAL = "adverbial"
    RELATIVE = "relative"
    PARTICIPLE = "participle"
    APPOSITION = "apposition"
    POSSESSIVE = "possessive"


@dataclass(frozen=True, slots=True)
class NounMention:
    """A noun phrase used away from its place: the words below `noun` that come before index `end`."""

    noun: Word
    end: int | None = None
    definite: bool = False
    """Whether to say "the valves" for "valves", because only those just spoken of are meant."""


@dataclass(slots=True)
class Clause:
    head: Word
    """The verb; or the complement of a copula, an apposition or a possessive."""
    origin: Origin
    subject: NounMention
    dependents: list[Word]
    """The heads of its phrases but the subject, with those that it shares with another clause."""
    past: bool
    link: str = ""
    """The verb that the sentence leaves unsaid: "be", "have", or "tense" to make a participle finite."""
    implied: bool = False
    """Whether its words also stay in the clause around it."""
    antecedent: NounMention | None = None
    """What a relative clause is about, if that is not its subject."""
    pronoun: Word | None = None
    """The relative pronoun that `antecedent` replaces."""

    def having(self, *relations: str) -> list[Word]:
        """The dependents with one of the relations."""
        return [word for word in self.dependents if word.is_a(*relations)]

    @property
    def after_head(self) -> list[Word]:
        return [word for word in self.dependents if word.index > self.head.index]


@dataclass(slots=True)
class Analysis:
    """The clauses of a sentence, and the branches that became clauses and so left their phrases."""

    tree: Tree
    clauses: list[Clause] = field(default_factory=list)
    detached: set[int] = field(default_factory=set)


def has_complement_head(tree: Tree, clause: Clause) -> bool:
    return clause.origin in (Origin.APPOSITION, Origin.POSSESSIVE) or bool(tree.child(clause.head, "cop"))


def clause_type(tree: Tree, clause: Clause) -> ClauseType:
    if clause.origin is Origin.POSSESSIVE:
        return ClauseType.SVO
    if has_complement_head(tree, clause):
        placed = clause.origin is not Origin.APPOSITION and preposition(tree, clause.head)
        return ClauseType.SVA if placed else ClauseType.SVC
    objects = len(clause.having("obj", "iobj", "ccomp"))
    complement = next(iter(clause.having("xcomp")), None)
    places = any(word.is_a("obl", "advmod") and not word.is_a("obl:agent") for word in clause.after_head)
    verb = lemma(clause.head)
    if objects > 1:
        return ClauseType.SVOO
    if objects and complement:
        return ClauseType.SVOC
    if objects:
        return ClauseType.SVOA if places and verb in WORDS.placing_verbs else ClauseType.SVO
    if complement:
        return ClauseType.SVO if complement.is_verb else ClauseType.SVC
    needed = verb == "be" or verb in WORDS.place_verbs or verb in WORDS.placing_verbs
    return ClauseType.SVA if places and needed else ClauseType.SV
