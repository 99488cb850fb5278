"""The phrases of a proposition: at most one optional adverbial, and the words left by inner clauses."""

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Analysis, Clause, NounMention, Origin, clause_type
from nsqa.language.clauses.wording import Piece, Written
from nsqa.parsing import Tree, Word
from nsqa.records import ClauseType


def phrase(analysis: Analysis, head: Word, without: list[Word] | None = None) -> list[Word]:
    left_out = analysis.detached | {word.index for word in without} if without else analysis.detached
    return [word for word in analysis.tree.subtree(head, left_out) if not word.is_punctuation]


def mention(analysis: Analysis, found: NounMention) -> list[Piece]:
    """The noun phrase without what ties it to its own place: a preposition, a conjunction, a copula."""
    tree, noun = analysis.tree, found.noun
    if found.end is None and noun.is_a("nsubj", "csubj", "expl"):
        return list(phrase(analysis, noun))
    ties = tree.children(noun, "case", "cc", "mark")
    if tree.child(noun, "cop"):
        ties += grammar.clause_dependents(tree, noun)
    words = [word for word in phrase(analysis, noun, ties) if found.end is None or word.index < found.end]
    if not found.definite:
        return list(words)
    article = tree.child(noun, "det")
    return [Written("the"), *(word for word in words if word is not article)]


def complement(analysis: Analysis, clause: Clause) -> list[Word]:
    """The phrase around the clause's head, where that head is not the verb."""
    tree, head = analysis.tree, clause.head
    if clause.origin is Origin.APPOSITION:
        return phrase(analysis, head)
    if clause.origin is not Origin.POSSESSIVE:
        return phrase(analysis, head, grammar.clause_dependents(tree, head))
    owner = clause.subject.noun
    others = [
        word
        for word in tree.children(head)
        if not (owner.index < word.index < head.index or grammar.preposition(tree, word) == "of")
    ]
    return phrase(analysis, head, others)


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
