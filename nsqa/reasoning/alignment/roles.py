"""What the statement and its quote both name must stand in the same role. A head matches a head."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from nsqa.language.negation import has_negation
from nsqa.language.word_lists import any_of
from nsqa.language.words import all_words, content_words
from nsqa.parsing import Tree, Word
from nsqa.reasoning.alignment.amounts import amount_gaps
from nsqa.reasoning.alignment.scope import Misreading, governing
from nsqa.reasoning.alignment.tokens import WORDS, has_any, lemma, lemmas, name_tokens

_ROLES = {"nsubj": "by", "obl:agent": "by", "obj": "", "nsubj:pass": "", "iobj": "to", "nmod:poss": "of"}
"""A role is named by its preposition, and the object's by none."""
_PARTICIPANTS = ("by", "", "to", "with", "for")  # what is in the north of France is in France
_MODIFIER = re.compile(
    rf"\b(?:(?:of|from|with)(?: \w+)?(?= [A-Z])|of the|{any_of(WORDS.apart)}) "
    r"(?=((?:\w+ ?){1,3}))|(\w+)['’]s?\s"
)


def may_anchor(said: Tree, sentences: Sequence[str]) -> list[str]:
    """Those that have the statement's main predicate; or if none has, those that have all its arguments."""
    own = _lemmas(_roles(said, said.root).values())
    reworded = (one for one in sentences if said.root.is_verb and len(own) > 1 and own <= lemmas(one))
    return [one for one in sentences if lemma(said.root.lower) in lemmas(one)] or list(reworded)


def anchors(said: Tree, tree: Tree) -> list[Word]:
    """The words for the statement's main predicate: itself, or else the verbs that have its arguments."""

    def shares_arguments(verb: Word) -> bool:
        subjects = [one for word in governing(tree, verb) for one in tree.children(word, "nsubj")]
        heads = (_head(tree, one) for one in _roles(tree, verb).values())
        given = _lemmas(word for one in subjects for word in tree.subtree(one)).union(*heads)
        return _lemmas(_roles(said, said.root).values()) <= given

    same = [word for word in tree.words if lemma(word.lower) == lemma(said.root.lower)]
    return same or [word for word in tree.words if word.is_verb and shares_arguments(word)]


def may_change_roles(statement: str, sentence: str) -> bool:
    """Whether shared words change places or voice, or one of them only modifies another in the sentence."""
    own, given = content_words(statement), content_words(sentence)
    places = [given.index(word) for word in dict.fromkeys(own) if word in given]
    is_turned = any(a > b > c for a, b, c in combinations(places, 3))
    is_turned |= all(" from " in one and " to " in one for one in (statement, sentence))
    is_turned |= len(places) > 2 and " by " in statement + sentence
    modifiers = [lemmas(" ".join(map("".join, _MODIFIER.findall(one)))) for one in (sentence, statement)]
    is_lowered = any(word in own for word in modifiers[0] - modifiers[1])
    return has_any(sentence, "parts") or (len(places) > 1 and (is_turned or is_lowered))


def changed_roles(said: Tree, tree: Tree, anchor: Word) -> Iterator[Misreading]:
    own, given = _roles(said, said.root), _roles(tree, anchor)
    shared = [role for role in own if role in given]
    is_reworded = lemma(anchor.lower) != lemma(said.root.lower)
    for one, other in (
        combinations(shared, 2) if not (is_reworded or has_any(anchor.text, "symmetric")) else ()
    ):
        first, second = _head(said, own[one]), _head(said, own[other])
        moves = ((first - second, given[one], given[other]), (second - first, given[other], given[one]))
        if all(it & _head(tree, to) and not it & _lemmas(tree.subtree(was)) for it, was, to in moves):
            yield Misreading(f'the source has "{own[one].text}" and "{own[other].text}" the other way round')
    is_negated = has_negation(
        " ".join(word.text for word in said.words)
    )  # "all but Tom" says that Tom did not
    if is_reworded and (subject := tree.child(anchor, "nsubj")):
        given["by"] = subject  # "is employed" for "works"
    for role in (role for role in _PARTICIPANTS if role in own and role in given):
        wanted, head = own[role], given[role]
        if _head(tree, head).isdisjoint(_lemmas(said.words)) and head.is_noun:
            is_defined = role == "by" and said.root.is_noun and _has(said, [wanted], "the")
            is_other = (
                role == "by"
                and anchor.is_noun
                and head.lower in WORDS.parts
                and wanted.lower not in WORDS.parts
            )
            for part in tree.children(head, "nmod"):
                is_apart = wanted.is_name or is_defined or _role(tree, part) in WORDS.apart
                is_apart = is_apart and not (is_negated and _role(tree, part) in WORDS.exceptions)
                is_other = is_other or (is_apart and lemma(wanted.lower) in _head(tree, part))
            if is_other:
                yield Misreading(f'the source says that of "{head.text}", not of "{wanted.text}"')


def may_have_several(statement: str, quotes: str) -> bool:
    """Whether both have a predicate that takes many values: speaking French does not rule out German."""
    shared = " ".join(word for word in all_words(statement) if lemma(word) in lemmas(quotes))
    return has_any(shared, "many_valued") and not has_any(f"{statement} {quotes}", "exclusive")


def may_lose_limits(statement: str, sentence: str) -> bool:
    """Whether it opens with a name that the sentence lacks, or is on one of several that act together."""
    is_joint = " and " in sentence and has_any(statement, "joint", "summed")
    opening = name_tokens(statement)[:1]
    return is_joint or any(one.is_marked and lemma(one.key) not in lemmas(sentence) for one in opening)


def lost_limits(said: Tree, tree: Tree, anchor: Word, others: str) -> Iterator[Misreading]:
    """What holds of two things together does not hold of one; what holds of some of a kind, only of those."""
    wanted = said.child(said.root, "nsubj")
    given = tree.child(anchor, "nsubj") or tree.child(
        anchor, "obl:unmarked"
    )  # as the parser takes "Tom and Ann"
    if not (wanted and given):
        return
    results, words = tree.children(anchor, "obj"), {one.lower for one in tree.subtree(anchor)}
    is_sum = has_any(anchor.text, "summed") and any(
        one.tag == "CD" for own in results for one in tree.subtree(own)
    )
    is_joint = is_sum or (has_any(anchor.text, "joint") and _has(tree, results, "a", "an"))
    partners = [given, *tree.children(given, "conj")] if is_joint and not words & WORDS.distributive else []
    if 0 < len(_lemmas(partners) & _lemmas(said.words)) < len(partners):
        yield Misreading(f"the source says that of {' and '.join(one.text for one in partners)} together")
    is_rule = given.tag == "NNS" and (tree.child(anchor, "aux", "cop") or anchor).tag in ("VBP", "MD")
    if wanted.is_name and is_rule and lemma(wanted.lower) not in _lemmas(tree.words):
        for limit in tree.children(given, "amod", "compound", "nmod", "acl"):
            text = " ".join(word.text for word in tree.subtree(limit)).replace(" - ", "-")
            is_unsaid = set(content_words(text)).isdisjoint(content_words(others))
            if amount_gaps(text, others) if re.search(r"\d", text) else is_unsaid:
                yield Misreading(f'the source says that only of those that are "{text}"')


def _has(tree: Tree, nouns: Iterable[Word], *articles: str) -> bool:
    return any(one.lower in articles for noun in nouns for one in tree.children(noun))


def _role(tree: Tree, word: Word) -> str:
    case = tree.child(word, "case")
    return _ROLES.get(word.relation, case.lower if case else word.relation)


def _roles(tree: Tree, predicate: Word) -> dict[str, Word]:
    """The parser may hang "from" and "to" on the object, or on each other."""
    found = tree.children(predicate, "nsubj", "obj", "iobj", "obl", "nmod")
    for word in found:
        found += [one for one in tree.children(word, "nmod") if _role(tree, one) in ("from", "to")]
    return {_role(tree, word): word for word in reversed(found)}


def _head(tree: Tree, word: Word) -> set[str]:
    """The words that name the thing itself."""
    through = ["nmod"] if has_any(word.text, "transparent") or word.text == "%" or word.tag == "CD" else []
    parts = tree.children(word, "compound", "flat", "nummod", "appos", "conj", *through)
    return {lemma(word.lower)}.union(*(_head(tree, part) for part in parts))


def _lemmas(words: Iterable[Word]) -> set[str]:
    return {lemma(word.lower) for word in words}
