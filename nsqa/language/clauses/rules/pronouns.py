"""Simple pronouns within a sentence. One that two nouns could fill is left as it is."""

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Clause, NounMention
from nsqa.parsing import Tree, Word
from nsqa.parsing.tree import word_at

_IS_PLURAL = {"it": False, "he": False, "she": False, "they": True, "them": True}
_POSSESSIVE_IS_PLURAL = {"its": False, "their": True}


def resolve_pronouns(tree: Tree, clause: Clause) -> dict[int, NounMention]:
    """What the clause's subject, its subject's owner and its object stand for, by the pronoun's index."""
    subject = clause.subject.noun
    found = {subject: _earlier_subject(tree, subject, subject, _IS_PLURAL)}
    if owner := tree.child(subject, "nmod:poss"):
        found[owner] = _earlier_subject(tree, owner, subject, _POSSESSIVE_IS_PLURAL)
    if target := tree.child(clause.head, "obj"):
        found[target] = _earlier_object(tree, target, clause.head)
    return {
        pronoun.index: NounMention(
            noun,
            pronoun.index if noun.index < pronoun.index else None,
            definite=noun.index < pronoun.index and bool(grammar.determiners(tree, noun) & {"a", "an"}),
        )
        for pronoun, noun in found.items()
        if noun
    }


def _earlier_subject(tree: Tree, pronoun: Word, subject: Word, numbers: dict[str, bool]) -> Word | None:
    if pronoun.lower not in numbers or not subject.is_a("nsubj") or _is_dummy(tree, pronoun):
        return None
    verb = tree.words[subject.head]
    neighbours = tree.children(verb, "advcl", "parataxis", "ccomp")
    if verb.is_a("conj", "advcl", "parataxis"):
        neighbours += [tree.words[verb.head], *tree.children(tree.words[verb.head], "conj")]
    nouns = [
        noun
        for other in neighbours
        for noun in tree.children(other, "nsubj", "obj")
        if noun.index < pronoun.index and _agrees(tree, noun, numbers[pronoun.lower])
        if noun.is_a("nsubj") or "no" not in grammar.determiners(tree, noun)  # "no water" names nothing
    ]
    if not nouns and _looks_ahead(tree, pronoun, verb):
        later = tree.children(tree.words[verb.head], "nsubj")
        nouns = [noun for noun in later if _agrees(tree, noun, numbers[pronoun.lower])]
    if pronoun.lower in ("he", "she"):
        nouns = [noun for noun in nouns if noun.is_name]
    return nouns[0] if len(nouns) == 1 and nouns[0].is_a("nsubj") and _is_nameable(tree, nouns[0]) else None


def _looks_ahead(tree: Tree, pronoun: Word, verb: Word) -> bool:
    """True in "Although it is small, the shrew eats a lot"; not in "Although it was late, Ann stayed"."""
    if not verb.is_a("advcl") or any(word.is_noun for word in tree.words[: pronoun.index]):
        return False
    return pronoun.lower != "it" or not (grammar.is_past(tree, verb) or verb.lower in WORDS.ambient_words)


def _earlier_object(tree: Tree, pronoun: Word, verb: Word) -> Word | None:
    """As in "Leaves capture light and store it"."""
    shares_subject = verb.is_a("conj") and not tree.child(verb, "nsubj")
    if pronoun.lower not in ("it", "them") or not shares_subject or tree.child(verb, "xcomp", "ccomp"):
        return None
    first = tree.words[verb.head]
    nouns = [
        noun
        for other in (first, *tree.children(first, "conj"))
        for noun in tree.children(other, "obj")
        if noun.index < verb.index and _agrees(tree, noun, _IS_PLURAL[pronoun.lower])
    ]
    return nouns[0] if len(nouns) == 1 and _is_nameable(tree, nouns[0]) else None


def _is_dummy(tree: Tree, pronoun: Word) -> bool:
    """The "it" of "it rains" and "it is clear that", and one joined to its verb, which cannot be replaced."""
    verb = tree.words[pronoun.head]
    if word_at(tree.words, pronoun.index + 1).startswith("'"):
        return True
    postponed = tree.child(verb, "ccomp", "xcomp", "csubj") and tree.child(verb, "cop", "aux:pass")
    return pronoun.lower == "it" and (bool(postponed) or grammar.lemma(verb) in WORDS.weather_verbs)


def _agrees(tree: Tree, noun: Word, plural: bool) -> bool:
    return noun.is_noun and grammar.is_plural(tree, noun) == plural


def _is_nameable(tree: Tree, noun: Word) -> bool:
    """In "Some birds swim and they dive", a second "some birds" could mean other birds."""
    partial = not WORDS.partial_quantifiers.isdisjoint(grammar.determiners(tree, noun))
    before = tree.words[grammar.first_word(tree, noun).index - 1]
    cut_short = before.is_a("cc") and not tree.words[noun.head].is_a("conj")
    return not partial and not cut_short and not grammar.is_quantified(tree, noun)
