"""Signs that a tree is wrong in a way that would make its sub-facts wrong."""

from collections.abc import Iterable
from itertools import pairwise

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.parsing import Tree, Word

# A sub-fact may do without these: conjunctions, relative and personal pronouns, articles, "'s", "although".
_DISPENSABLE_TAGS = ("CC", "W", "PRP", "DT", "POS")


def has_loose_ends(tree: Tree) -> bool:
    return any(_is_loose(tree, word, following) for word, following in pairwise(tree.words[1:]))


def _is_loose(tree: Tree, word: Word, following: Word) -> bool:
    head = tree.words[word.head]
    if word.lower in ("and", "or") and word.is_a("cc"):  # it joins nothing
        return head.index < word.index or not head.is_a("conj", "parataxis")
    if word.lower == "of" and word.is_a("nmod", "obl"):  # it has lost its noun
        return following.tag.startswith(("NN", "DT", "JJ"))
    if word.is_a("appos", "conj") and head.is_a("nsubj") and head.index < head.head < word.index:
        return True  # the verb stands in the middle of its subject
    verb = grammar.finite_verb(tree, word) if word.is_a("conj", "advcl", "xcomp", "dep", "obj") else None
    if verb is None or verb.tag == "VBD" or grammar.subject_of(tree, word):
        return False
    if word.is_a("conj"):  # it follows the noun that should have been its subject
        return not tree.child(word, "cc") and not grammar.mark_before(tree, word)
    return grammar.marker(tree, word) is None and verb.tag != "VBP"


def loses_content(tree: Tree, used: Iterable[Word]) -> bool:
    """Whether a word that carries meaning is in no sub-fact."""
    kept = {word.index for word in used}
    return any(word.index not in kept and not _is_dispensable(tree, word) for word in tree.words)


def _is_dispensable(tree: Tree, word: Word) -> bool:
    if word.lower in WORDS.negative_words or word.lower in WORDS.negations or word.lower == "or":
        return False
    if word.is_punctuation or word.tag.startswith(_DISPENSABLE_TAGS) or word.is_a("cc", "mark", "fixed"):
        return True
    if grammar.is_floating_quantifier(tree, word):
        return True
    head = tree.words[word.head]
    return word.lower == "even" or head.is_a("cc") or is_connective(tree, word) or is_connective(tree, head)


def is_connective(tree: Tree, word: Word) -> bool:
    """Words like "however" link a clause to the one before, and say nothing once it stands alone."""
    if not word.is_a("advmod", "obl", "cc", "discourse") or len(tree.children(word)) > 3:
        return False
    phrase = " ".join(found.lower for found in tree.subtree(word) if not found.is_punctuation)
    return phrase in WORDS.connectives or (word.index == 0 and phrase in WORDS.conjunctions)
