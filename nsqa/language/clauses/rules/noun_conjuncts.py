"""Multiply out coordinated nouns and adjectives, where each conjunct holds by itself."""

from dataclasses import dataclass
from itertools import pairwise
from math import prod

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Analysis, Clause, Origin, has_complement_head
from nsqa.language.morphology import noun_lemma
from nsqa.parsing import Tree, Word
from nsqa.parsing.tree import indices

MAX_COMBINATIONS = 32


@dataclass(frozen=True, slots=True)
class ChosenConjunct:
    """One conjunct of a coordination, and the indices of the words that give way to it."""

    conjunct: Word
    dropped: frozenset[int]
    is_subject: bool


def coordinations(analysis: Analysis, clause: Clause, words: list[Word]) -> list[list[ChosenConjunct]]:
    """The choices of each coordination that can be multiplied out. `words` are all the clause's words."""
    tree, subject = analysis.tree, clause.subject.noun
    if clause.origin is Origin.POSSESSIVE or not any(word.is_a("conj") for word in words):
        return []
    if any(_marks_group(tree, word) for word in words):
        return []
    firsts = [subject] if _subject_distributes(tree, clause, words) else []
    if not grammar.is_quantified(tree, subject):
        firsts += [word for word in _examples(tree, subject) if not grammar.is_set_off(tree, word)]
    # A negation deep in the subject ("Plants with no light") does not reach the complements.
    deep = {word.index for word in tree.subtree(subject) if word.index > subject.index}
    if not grammar.is_downward(word for word in words if word.index not in deep):
        firsts += _complements(tree, clause)
    present = indices(words)
    found: list[list[ChosenConjunct]] = []
    for first in dict.fromkeys(firsts):
        choices = _choices(tree, first, present, is_subject=first is subject)
        if choices and prod(map(len, found)) * len(choices) <= MAX_COMBINATIONS:
            found.append(choices)
    return found


def _marks_group(tree: Tree, word: Word) -> bool:
    pair = f"{tree.words[word.index - 1].lower} {word.lower}"
    return word.lower in WORDS.group_words or pair in ("each other", "one another", "in common")


def _examples(tree: Tree, noun: Word) -> list[Word]:
    """The list in "metals such as iron and copper"."""
    phrases = tree.children(noun, "nmod")
    return [word for word in phrases if grammar.preposition(tree, word) in ("such", "including", "like")]


def _subject_distributes(tree: Tree, clause: Clause, words: list[Word]) -> bool:
    subject, head = clause.subject.noun, clause.head
    if not tree.child(subject, "conj") or subject.is_verb or clause.link:
        return False
    floating = [word for word in words if grammar.is_floating_quantifier(tree, word)]
    words = [word for word in words if word not in floating]
    if any(word.is_a("appos") and word.head == subject.index for word in words):
        return False
    both = any(word.lower == "both" for word in words)
    if grammar.is_quantified(tree, subject) or (both and grammar.is_downward(words)):
        return False
    if any(word.lower in ("their", "they", "them", "themselves", "all", "each") for word in words):
        return False
    if any(word.tag == "VBZ" for word in (*clause.having("aux", "cop"), head)):
        return False  # a singular verb shows that the conjuncts are one thing
    if has_complement_head(tree, clause):
        describes = head.tag.startswith("JJ") or grammar.preposition(tree, head)
        return bool(describes) or _is_plain_kind(tree, head)
    counted = any(tree.child(word, "nummod") for word in clause.having("obj"))
    named = any(word.is_noun for word in clause.having("xcomp"))
    verb = grammar.lemma(head)
    passive_group = head.tag == "VBN" and verb in WORDS.group_object_verbs
    purpose = any(
        word.is_a("xcomp", "advcl") and grammar.lemma(word) in WORDS.group_subject_verbs for word in words
    )
    singly = both or any(word.lower != "all" for word in floating)
    return singly or not (counted or named or passive_group or purpose or verb in WORDS.group_subject_verbs)


def _is_plain_kind(tree: Tree, noun: Word) -> bool:
    """True of "are metals", false of "are the two main gases" and "are a pair"."""
    narrowing = tree.children(noun, "det", "nummod", "nmod:poss", "conj", "acl")
    if noun.tag != "NNS" or not all(grammar.is_floating_quantifier(tree, word) for word in narrowing):
        return False
    singular = noun_lemma(noun.lower)
    return singular is not None and singular not in WORDS.group_nouns


def _complements(tree: Tree, clause: Clause) -> list[Word]:
    """The heads of the phrases after the verb whose conjuncts each complete it."""
    head, subject = clause.head, clause.subject.noun
    several = grammar.is_plural(tree, subject)
    found = []
    if has_complement_head(tree, clause):
        # "The two gases are A and B" names a group; "A bat is a mammal and a flier" does not.
        identifies = head.is_noun and not grammar.preposition(tree, head)
        plural = several or any(grammar.is_plural(tree, word) for word in tree.children(head, "conj"))
        if not identifies or (tree.child(head, "det") and not plural):
            found.append(head)
    verb = grammar.lemma(head)
    made_of = verb == "make" and head.tag == "VBN"
    if not (made_of or verb in WORDS.group_object_verbs):
        phrases = [word for word in clause.after_head if word.is_a("obj", "iobj", "obl", "xcomp")]
        found += [word for word in phrases if not grammar.is_predicate(tree, word)]
    for word in (head, *clause.dependents):
        if word is not subject:
            found += _examples(tree, word)
    if several and head.tag == "VBN":  # "The two kinds are called A and B"
        found = [word for word in found if not word.is_a("xcomp") and grammar.preposition(tree, word) != "as"]
    return [word for word in found if grammar.preposition(tree, word) not in WORDS.group_prepositions]


def _choices(tree: Tree, first: Word, present: set[int], is_subject: bool) -> list[ChosenConjunct]:
    outside = indices(grammar.clause_dependents(tree, first) if tree.child(first, "cop") else ())
    others = [word for word in tree.children(first, "conj") if word.index in present - outside]
    if not others or not _is_plain_list(tree, first, others):
        return []
    if any(_may_share_modifier(tree, first, other, is_subject) for other in others):
        return []
    ending = _shared_ending(tree, first, others[-1])
    narrowed = tree.child(others[-1], "nmod", "acl") and not tree.child(first, "nmod", "acl")
    if is_subject and narrowed and not ending:
        return []  # "Cats and dogs with fleas scratch" may not be about all cats
    both = {word.index for word in tree.children(first) if word.lower == "both" and not word.is_a("nsubj")}
    joins = tree.covered(*grammar.conjunctions(tree, others)) | both
    joins |= indices(tree.children(first, "cc")) - outside
    own = [tree.covered(other) - joins for other in others]
    # What hangs from the first conjunct but follows the last belongs to all, and is never dropped.
    whole = {index for index in indices(tree.subtree(first, outside)) | both if index <= max(own[-1])}
    kept = [whole.difference(joins, *own)]
    kept += [words | _shared_opening(tree, first, other) for other, words in zip(others, own, strict=True)]
    if is_subject:
        floating = {index for index in present if grammar.is_floating_quantifier(tree, tree.words[index])}
        whole, kept = whole | floating, [words - floating for words in kept]
    return [
        ChosenConjunct(conjunct, frozenset(whole - words - ending), is_subject)
        for conjunct, words in zip([first, *others], kept, strict=True)
    ]


def _is_plain_list(tree: Tree, first: Word, others: list[Word]) -> bool:
    """Whether like things are joined by "and" alone."""
    joins = {word.lower for word in grammar.conjunctions(tree, others)}
    if not joins or not joins <= {"and", "as", "but"} or ("but" in joins and first.is_noun):
        return False
    for before, other in pairwise([first, *others]):
        if tree.child(other, "conj", "nsubj") or other.lower in ("so", "etc", "etc.", "more"):
            return False
        unlike = other.tag[:2] != first.tag[:2] and (other.is_noun != first.is_noun or other.is_verb)
        if unlike or not _is_next_item(tree, before, other):
            return False
        if other.lower.endswith("ing") != first.lower.endswith("ing") and tree.words[first.head].tag == "VBG":
            return False  # "is playing a guitar and singing"
    if all(word.lower in WORDS.colours for word in (first, *others)) and not first.is_a("nsubj", "obj"):
        return False  # what "is black and white" is not black
    if any(word.tag == "NNS" for word in tree.children(first, "compound")):
        return False  # "Dogs bark and cats meow", read as "dogs bark" and "cats"
    # "plant and animal cells", if the parser missed that both words modify the last.
    last = others[-1]
    bare = not tree.child(first, "compound", "amod", "nmod") and first.tag in ("NN", "NNP")
    return not (bare and last.tag == "NNS" and tree.child(last, "compound") and not tree.child(last, "det"))


def _is_next_item(tree: Tree, before: Word, other: Word) -> bool:
    """Whether `other` follows a comma or a conjunction, and owes no quantifier to the item before it."""
    if not tree.child(other, "cc") and grammar.mark_before(tree, other) not in (",", ";"):
        return False
    owes = before.is_a("conj") and not WORDS.partial_quantifiers.isdisjoint(grammar.determiners(tree, before))
    return not owes or tree.child(other, "det") is not None


def _may_share_modifier(tree: Tree, first: Word, other: Word, is_subject: bool) -> bool:
    """As in "six protons and neutrons", "an ideal size and shape", "Wild cats and dogs hunt"."""
    if first.tag != other.tag or tree.child(other, "det", "nummod", "amod", "compound", "nmod:poss", "case"):
        return False
    described = any(word.lower not in WORDS.partial_quantifiers for word in tree.children(first, "amod"))
    one_article = not grammar.determiners(tree, first).isdisjoint({"a", "an"})
    return tree.child(first, "nummod") is not None or (described and (is_subject or one_article))


def _shared_opening(tree: Tree, first: Word, other: Word) -> set[int]:
    """The preposition, determiner or quantifier that a later conjunct takes from the first."""
    shared = [] if grammar.preposition(tree, other) else tree.children(first, "case")
    if not tree.child(other, "det", "nmod:poss", "nummod") and not grammar.preposition(tree, other):
        plural = grammar.is_plural(tree, other, alone=True)
        for word in tree.children(first, "det", "nmod:poss", "amod"):
            if word.is_a("amod"):
                fits = word.lower in WORDS.partial_quantifiers and plural
            else:
                fits = word.lower not in ("a", "an", "both") and not (other.is_name and not first.is_name)
            shared += [word] * fits
    return tree.covered(*shared)


def _shared_ending(tree: Tree, first: Word, last: Word) -> set[int]:
    """The "of cells" in "the size and shape of cells"."""
    if any(first.index < word.index < last.index for word in tree.children(first, "nmod")):
        return set()
    if tree.child(last, "det") or not tree.child(first, "det", "nmod:poss"):
        return set()
    ending = [word for word in tree.children(last, "nmod") if grammar.preposition(tree, word) == "of"]
    return tree.covered(*ending)
