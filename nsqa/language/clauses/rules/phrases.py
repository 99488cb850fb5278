"""The words of a phrase, once the clauses inside it have left."""

from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Analysis, Clause, NounMention, Origin
from nsqa.language.clauses.wording import Piece, Written
from nsqa.parsing import Word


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
