"""Questions that the rules ask of a tree."""

from collections.abc import Iterable

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.morphology import noun_lemma, verb_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.parsing import Tree, Word

_CLAUSE_LEVEL = ("nsubj", "csubj", "expl", "cop", "aux", "mark", "advcl", "obl", "parataxis", "discourse")
_DOWNWARD = WORDS.negations | WORDS.negative_words | WORDS.limiters


def subject_of(tree: Tree, head: Word) -> Word | None:
    """The subject. After a dummy "it" ("It is hard to see"), that word stands for it."""
    dummy = tree.child(head, "expl")
    if dummy and dummy.lower == "it" and dummy.index < head.index:
        return dummy
    return tree.child(head, "nsubj", "csubj")


def auxiliaries(tree: Tree, head: Word) -> list[Word]:
    return tree.children(head, "aux", "cop")


def is_predicate(tree: Tree, word: Word) -> bool:
    return word.is_verb or tree.child(word, "cop") is not None


def is_elliptical(tree: Tree, head: Word) -> bool:
    """The "light can" of "Sound cannot cross space, but light can", which means nothing alone."""
    if head.tag != "MD" and lemma(head) not in ("be", "do", "have"):
        return False
    if head.index and tree.words[head.index - 1].lower in ("so", "neither", "nor"):  # "and so do dogs"
        return True
    if tree.child(head, "expl", "aux:pass", "obj", "xcomp", "ccomp"):
        return False
    return lemma(head) != "be" or all(
        word.lower in WORDS.negations | WORDS.hedges | {"too", "so", "also", "either", "neither"}
        for word in tree.children(head, "obl", "advmod")
    )


def finite_verb(tree: Tree, head: Word) -> Word | None:
    return next((word for word in (*auxiliaries(tree, head), head) if word.is_finite), None)


def is_past(tree: Tree, head: Word) -> bool:
    verb = finite_verb(tree, head)
    return verb is not None and verb.tag == "VBD"


def lemma(word: Word) -> str:
    return verb_lemma(word.lower)


def clause_dependents(tree: Tree, head: Word) -> list[Word]:
    """The clause's own phrases. In "is a red planet", UD hangs both these and "a red" from "planet"."""
    copula = tree.child(head, "cop")
    return [
        child
        for child in tree.children(head)
        if copula is None
        or child.index < copula.index
        or child.is_a(*_CLAUSE_LEVEL)
        or child.lower in WORDS.negations
        or (child.is_a("advmod") and (head.is_noun or child.lower in WORDS.hedges))
        or (child.is_a("conj") and is_clause_conjunct(tree, child))
    ]


def is_clause_conjunct(tree: Tree, word: Word) -> bool:
    """Whether a conjunct of a predicate is a clause, and not a second complement: "is red and has moons"."""
    return tree.child(word, "cop", "nsubj", "aux") is not None or (word.is_verb and word.tag != "VBG")


def conjunctions(tree: Tree, conjuncts: Iterable[Word]) -> list[Word]:
    return [word for conjunct in conjuncts for word in tree.children(conjunct, "cc")]


def conditions(tree: Tree, words: Iterable[Word]) -> list[Word]:
    return [word for word in words if is_condition(tree, word)]


def marker(tree: Tree, head: Word) -> Word | None:
    """The word that introduces a subordinate clause: "if", "when", "because"."""
    for child in tree.children(head, "mark", "advmod"):
        if child.index < head.index and (child.is_a("mark") or child.tag == "WRB" or child.lower == "once"):
            return child
    return None


def is_condition(tree: Tree, word: Word) -> bool:
    if not word.is_a("advcl"):
        return False
    opening = [found.lower for found in tree.subtree(word)[:3]]
    return not WORDS.conditions.isdisjoint(opening) or "long" in opening


def preposition(tree: Tree, noun: Word) -> str:
    """The first word of the noun's preposition, or "" if it has none."""
    return next((case.lower for case in tree.children(noun, "case") if case.tag != "POS"), "")


def determiners(tree: Tree, noun: Word) -> set[str]:
    """The noun's own word and those that open its phrase: "not" and "all" in "not all birds"."""
    modifiers = tree.children(noun, "det", "amod", "advmod", "nummod", "cc:preconj")
    before = [word for word in modifiers if word.index < noun.index]
    inner = [word for head in before for word in tree.children(head, "advmod", "det")]
    return {word.lower for word in (noun, *before, *inner)}


def is_quantified(tree: Tree, noun: Word) -> bool:
    # By position, because parsers scatter the words of "at most three".
    before = " ".join(word.lower for word in tree.words[max(noun.index - 5, 0) : noun.index])
    bounded = " at most " in f" {before} " and tree.child(noun, "nummod") is not None
    return bounded or not (WORDS.quantifiers | _DOWNWARD).isdisjoint(determiners(tree, noun))


def is_floating_quantifier(tree: Tree, word: Word) -> bool:
    """The "both" of "Frogs and toads are both amphibians", which only says that each conjunct counts."""
    if word.lower not in ("all", "both", "each") or word.index == 0 or tree.children(word):
        return False
    head = tree.words[word.head]
    verb = tree.words[head.head] if head.is_a("nsubj") else head
    subject = subject_of(tree, verb)
    conjuncts = tree.children(subject, "conj") if subject else []
    if not conjuncts or word.index < conjuncts[-1].index:
        return False
    if word.index > verb.index or any(other.lower in WORDS.negations for other in tree.children(verb)):
        return False  # "eat both", "are not all red"
    if verb.is_verb:
        return True
    # After "are", it may belong to the complement: "are both hard and brittle", "are all the pets I have".
    paired = word.lower == "both" and any(
        not is_clause_conjunct(tree, other) for other in tree.children(verb, "conj")
    )
    return not paired and all(other is word for other in tree.children(verb, "det"))


def is_plural(tree: Tree, noun: Word, *, alone: bool = False) -> bool:
    """`alone` asks about the noun without its conjuncts."""
    if not alone and any(word.lower == "and" for word in conjunctions(tree, tree.children(noun, "conj"))):
        return True
    if noun.tag == "CD":
        return noun.lower not in ("one", "1") and not noun.text.isdigit()
    if noun.lower.endswith(tuple(ENGLISH.fields)):
        return False
    if noun.tag in ("NN", "NNP") and (noun.index == 0 or noun.text.islower()):
        return noun_lemma(noun.lower) not in (None, noun.lower)  # taggers miss "paramecia"
    return noun.is_plural or noun.lower in WORDS.plural_pronouns


def is_downward(words: Iterable[Word]) -> bool:
    """Whether one of the words is a negation, or works like one."""
    return any(word.lower in _DOWNWARD for word in words)


def first_word(tree: Tree, head: Word) -> Word:
    return next((word for word in tree.subtree(head) if not word.is_punctuation), head)


def mark_before(tree: Tree, head: Word) -> str:
    """The punctuation mark just before the phrase, or ""."""
    index = first_word(tree, head).index - 1
    while index >= 0 and tree.words[index].text in ('"', "``", "“", "''", "”"):
        index -= 1
    return tree.words[index].text if index >= 0 and tree.words[index].is_punctuation else ""


def is_set_off(tree: Tree, head: Word) -> bool:
    """Whether a comma or a dash parts the phrase from what comes before."""
    return mark_before(tree, head) in (",", "--", "—", "–")
