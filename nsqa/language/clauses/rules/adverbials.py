"""A proposition is its clause's required parts plus at most one optional adverbial."""

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Clause, clause_type
from nsqa.parsing import Tree, Word
from nsqa.records import ClauseType


def optional_adverbials(tree: Tree, clause: Clause, words: list[Word]) -> list[Word]:
    """The phrases of place, time and means that the clause holds without. `words` are all its words.

    In a general statement, an opening phrase or a measure is a condition, and not optional: "At sea level,
    water boils at 100 C" does not say that water boils at 100 C.
    """
    phrases = clause.having("obl")
    found = [word for word in phrases if grammar.preposition(tree, word) in WORDS.optional_prepositions]
    if len(found) < 2 or grammar.is_downward(words):
        return []
    after = [word for word in found if word.index > clause.head.index]
    if not clause.past:
        measures = any(word.tag in ("CD", "JJS", "RBS", "JJR", "RBR") for word in words)
        if measures or clause_type(tree, clause) is ClauseType.SV:
            return []
        found = after
    if after and _needs(tree, clause, after[0]):
        found.remove(after[0])
    return found if len(found) > 1 else []


def _needs(tree: Tree, clause: Clause, adverbial: Word) -> bool:
    """Whether the first phrase after the verb completes it: "lives in Peru", "ran across a word"."""
    kind = clause_type(tree, clause)
    if kind is not ClauseType.SV:
        return kind in (ClauseType.SVA, ClauseType.SVOA, ClauseType.SVC)
    plain = grammar.preposition(tree, adverbial) in ("in", "at", "during", "near")
    return not plain or grammar.lemma(clause.head) in WORDS.prepositional_verbs
