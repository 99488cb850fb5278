"""Which way is-a runs at each word of a sentence.

"She keeps a parrot" entails "She keeps a bird": that place is upward. "She keeps no bird" entails "She keeps
no parrot": downward. "Most birds fly" says nothing of most parrots, or of most animals: neither.
An operator's scope is taken to be its own phrase and what follows it in its clause.
"""

from enum import IntEnum

from nsqa.language.word_lists import WordLists, read_beside
from nsqa.parsing import Tree, Word
from nsqa.parsing.tree import word_at


class Polarity(IntEnum):
    """Nested places multiply."""

    UP = 1
    NEITHER = 0
    DOWN = -1


WORDS = WordLists(read_beside(__file__, "polarity"))
_QUANTIFIERS = WORDS.deniers | WORDS.universals | WORDS.free_choice | WORDS.shares
_NEITHER = WORDS.shares | WORDS.selectors | WORDS.exclusives
_SUBJECTS = ("nsubj", "csubj")
_ARGUMENTS = (*_SUBJECTS, "obj", "iobj", "obl", "xcomp", "nmod")
_COMPLEMENTS = ("obj", "xcomp", "ccomp", "nmod")
_SPECIFIERS = ("det", "amod", "nummod", "compound", "advmod", "cc:preconj")


def polarities(tree: Tree) -> list[Polarity]:
    """For each word, the direction in which it may be replaced."""
    found = [Polarity.NEITHER] * len(tree.words)
    waiting = [] if tree.words[-1].text == "?" else [(tree.root, 1)]
    for word, context in waiting:
        own, below = _phrase(tree, word, context)
        found[word.index] = Polarity(own)
        waiting += below
    return found


def is_generic(tree: Tree, noun: Word) -> bool:
    """Whether a subject with no quantifier stands for its whole kind: "Birds lay eggs"."""
    while noun.is_a("conj"):
        noun = tree.words[noun.head]
    determiners = {child.lower for child in tree.children(noun, "det", "nummod", "nmod:poss")}
    counted = any(child.lower in ("many", "several", "few") for child in tree.children(noun, "amod"))
    if not noun.is_a("nsubj") or not noun.is_noun or counted or determiners - {"a", "an"}:
        return False
    head = tree.words[noun.head]
    verbs = [*tree.children(head, "aux", "cop"), head]
    places = {word.lower for one in tree.children(noun, "nmod") for word in tree.children(one, "case")}
    rest = tree.subtree(head, {noun.index, *(child.index for child in tree.children(head, "conj", "advcl"))})
    is_scene = (
        head.tag == "VBG"
        or tree.child(head, "expl")
        or tree.child(head, "mark")
        or (tree.child(head, "cop") and tree.child(head, "case"))
        or any(word.lower in WORDS.deictics for word in rest)
        or (head.tag == "VBN" and verbs[0].lower in ("has", "have"))
        or (noun.lower in WORDS.people and verbs[0].lower not in WORDS.necessities)
        or places & WORDS.placings
    )
    if is_scene or verbs[0].tag in ("VBD", "VBN") or verbs[0].lower in ("will", "would", "could"):
        return False
    if not determiners:
        return True
    if any(word.lower == "the" or (word.tag in ("PRP", "PRP$") and word.lower != "its") for word in rest):
        return False
    return verbs[0].lower in WORDS.statives or verbs[0].is_a("cop")


def _phrase(tree: Tree, head: Word, context: int) -> tuple[int, list[tuple[Word, int]]]:
    """The head's own direction, and the context of each of its dependents."""
    for marker in (word.lower for word in tree.children(head, "case", "mark")):
        context *= -1 if marker in WORDS.turning_markers else marker not in WORDS.blocking_markers
    below, running = [], context
    after_subject = context
    dependents = tree.children(head)
    for child in (child for child in dependents if child.index < head.index):
        below.append((child, context if child.is_a("advcl") else running))
        running *= _scope(tree, child)
        after_subject = running if child.is_a(*_SUBJECTS) else after_subject
    own = running
    if not head.is_verb:
        own = _noun(tree, head, running)
        below = [(child, own if child.is_a("amod", "nmod:poss") else given) for child, given in below]
    for child in (child for child in dependents if child.index > head.index):
        if child.is_a("conj"):
            given = _conjunct(tree, head, child, (context, after_subject, running, own))
        elif child.is_a("parataxis") or (child.is_a("advcl") and tree.child(child, *_SUBJECTS)):
            given = context
        else:
            given = own if child.is_a("nmod", "acl", "appos") else running
            if head.lower in WORDS.privatives and _is_complement(tree, child):
                given = -given
            running *= _scope(tree, child)
        below.append((child, given))
    return own, below


def _conjunct(tree: Tree, head: Word, conjunct: Word, contexts: tuple[int, int, int, int]) -> int:
    outer, after_subject, running, own = contexts
    joined_by = {word.lower for one in tree.children(head, "conj") for word in tree.children(one, "cc")}
    if tree.child(conjunct, *_SUBJECTS):
        return outer
    if conjunct.is_verb:
        return running if "or" in joined_by else after_subject
    if "nor" in joined_by:  # which turns the conjunct that it stands before
        return outer if tree.child(conjunct, "cc") else -outer
    if not _specifiers(tree, conjunct) & {"a", "an", "some", *WORDS.deniers, *WORDS.universals}:
        return outer if is_generic(tree, head) else own  # the determiner is shared: "no trees or shrubs"
    return after_subject if "but" in joined_by else running


def _is_complement(tree: Tree, word: Word) -> bool:
    cases = {case.lower for case in tree.children(word, "case")}
    return bool(cases & {"of", "from"}) or (word.is_a(*_COMPLEMENTS) and not cases)


def _scope(tree: Tree, word: Word) -> int:
    """What a dependent does to the words after it in its head's phrase."""
    if word.lower in WORDS.negators and word.is_a("advmod", "cc", "dep"):
        return 1 if _opens(tree, word, "idioms") or _opens(tree, word, "ceilings") else -1
    if word.is_a("advmod"):
        denied = any(child.lower in ("no", "not") for child in tree.children(word))  # "no longer"
        only = word.lower in WORDS.exclusives and tree.words[word.index - 1].lower != "not"
        return 0 if only else -1 if denied and word.lower not in WORDS.exclusives else 1
    if not word.is_a(*_ARGUMENTS) or word.is_verb or tree.child(word, *_SUBJECTS):
        return 1
    if tree.child(word, "case") and tree.children(word, "case")[0].lower == "without":
        return 1
    specifiers = _specifiers(tree, word)
    if specifiers & WORDS.exclusives and "not" not in specifiers:
        return 0
    return -1 if _is_denied(tree, word) or ("not" in specifiers and not _has(tree, word, "idioms")) else 1


def _noun(tree: Tree, noun: Word, context: int) -> int:
    specifiers = _specifiers(tree, noun)
    parent = tree.words[noun.head]
    if noun.is_a("compound"):
        return 0
    if _is_denied(tree, noun):
        return -context
    counted = any(child.is_a("nummod") for child in tree.children(noun))
    best = any(word.tag in ("JJS", "RBS") for word in _opening(tree, noun)) and not _has(tree, noun, "floors")
    excused = {"only"} if _has(tree, noun, "idioms") else set()
    if best or specifiers & _NEITHER - excused:
        return 0
    if specifiers & WORDS.universals:
        # In "Not all birds fly", the parser may hang "not" from "all", where `_phrase` does not meet it.
        is_turned = any(word.lower == "not" and word.head != noun.index for word in _opening(tree, noun))
        return 0 if specifiers & {"almost", "nearly"} else context if is_turned else -context
    if specifiers & WORDS.free_choice:
        return -abs(context)
    is_partitive = (noun.is_a("nmod") and not parent.is_noun) or parent.lower in _QUANTIFIERS
    is_owned = any(owner.tag == "PRP$" or owner.is_name for owner in tree.children(noun, "nmod:poss"))
    if specifiers & WORDS.definites or is_owned:
        return context if is_partitive and noun.is_a("nmod") else 1
    absent = noun.is_a("nsubj") and parent.lower in WORDS.absent and not tree.child(parent, "obj")
    return -context if not counted and (absent or is_generic(tree, noun)) else context


def _opening(tree: Tree, noun: Word) -> list[Word]:
    """The noun, and the words before it that specify it."""
    children = [child for child in tree.children(noun, *_SPECIFIERS) if child.index < noun.index]
    if subject := tree.child(noun, *_SUBJECTS):  # a predicate's "not" belongs to its clause
        children = [child for child in children if child.index > subject.index and not child.is_a("advmod")]
    return [*(word for child in children for word in tree.subtree(child)), noun]


def _specifiers(tree: Tree, noun: Word) -> set[str]:
    words = _opening(tree, noun)
    return {word.lower for word in (words[:-1] if noun.is_noun and noun.lower not in _QUANTIFIERS else words)}


def _is_denied(tree: Tree, noun: Word) -> bool:
    if _has(tree, noun, "ceilings"):
        return True
    words = [word for word in _opening(tree, noun) if not word.is_a("cc:preconj")]
    deniers = [word for word in words if word.lower in WORDS.deniers and not _opens(tree, word, "idioms")]
    return any(
        word.lower != "few" or (not tree.child(noun, "det") and word_at(tree.words, word.index - 1) != "a")
        for word in deniers
    )


def _has(tree: Tree, noun: Word, phrases: str) -> bool:
    return any(_opens(tree, word, phrases) for word in _opening(tree, noun))


def _opens(tree: Tree, word: Word, phrases: str) -> bool:
    text = " ".join(one.lower for one in tree.words[word.index : word.index + 3])
    return any(f"{text} ".startswith(f"{phrase} ") for phrase in WORDS[phrases])
