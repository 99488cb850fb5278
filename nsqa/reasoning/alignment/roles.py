"""What the statement and its quote both name must stand in the same role. A head matches a head."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from nsqa.language.negation import has_negation
from nsqa.language.word_lists import any_of
from nsqa.language.words import all_words, content_words
from nsqa.parsing import Tree, Word
from nsqa.reasoning.alignment.amounts import amount_gaps
from nsqa.reasoning.alignment.scope import Misreading
from nsqa.reasoning.alignment.tokens import WORDS, has_any, lemma, lemmas, name_tokens

_ROLES = {"nsubj": "by", "obl:agent": "by", "obj": "", "nsubj:pass": "", "iobj": "to", "nmod:poss": "of"}
"""A role is named by its preposition, and the object's by none."""
_PARTICIPANTS = ("by", "", "to", "with", "for")  # what is in the north of France is in France
_MODIFIER = re.compile(
    rf"\b(?:(?:of|from|with)(?: \w+)?(?= [A-Z])|{any_of(WORDS.apart)}) (?=((?:\w+ ?){{1,3}}))|(\w+)['’]s?\s"
)


def may_change_roles(statement: str, sentence: str) -> bool:
    """Whether shared words change places or voice, or one of them only modifies another in the sentence."""
    own, given = content_words(statement), content_words(sentence)
    places = [given.index(word) for word in dict.fromkeys(own) if word in given]
    is_turned = any(a > b > c for a, b, c in combinations(places, 3))
    is_turned |= all(" from " in one and " to " in one for one in (statement, sentence))
    is_turned |= len(places) > 2 and " by " in statement + sentence
    modifiers = [lemmas(" ".join(map("".join, _MODIFIER.findall(one)))) for one in (sentence, statement)]
    is_lowered = any(word in own for word in modifiers[0] - modifiers[1])
    return len(places) > 1 and (is_turned or is_lowered)


def changed_roles(said: Tree, tree: Tree, anchor: Word) -> Iterator[Misreading]:
    own, given = _roles(said, said.root), _roles(tree, anchor)
    shared = [role for role in own if role in given]
    for one, other in combinations(shared, 2) if not has_any(anchor.text, "symmetric") else ():
        first, second = _head(said, own[one]), _head(said, own[other])
        moves = ((first - second, given[one], given[other]), (second - first, given[other], given[one]))
        if all(it & _head(tree, to) and not it & _lemmas(tree.subtree(was)) for it, was, to in moves):
            yield Misreading(f'the source has "{own[one].text}" and "{own[other].text}" the other way round')
    is_negated = has_negation(
        " ".join(word.text for word in said.words)
    )  # "all but Tom" says that Tom did not
    for role in (role for role in shared if role in _PARTICIPANTS):
        wanted, head = own[role], given[role]
        if _head(tree, head).isdisjoint(_lemmas(said.words)) and head.is_noun:
            for part in tree.children(head, "nmod"):
                is_apart = wanted.is_name or _role(tree, part) in WORDS.apart
                is_apart &= not (is_negated and _role(tree, part) in WORDS.exceptions)
                if is_apart and lemma(wanted.lower) in _head(tree, part):
                    yield Misreading(f'the source says that of "{head.text}", not of "{wanted.text}"')


def may_have_several(statement: str, quotes: str) -> bool:
    """Whether both have a predicate that takes many values: speaking French does not rule out German."""
    shared = " ".join(word for word in all_words(statement) if lemma(word) in lemmas(quotes))
    return has_any(shared, "many_valued") and not has_any(f"{statement} {quotes}", "exclusive")


def may_lose_limits(statement: str, sentence: str) -> bool:
    """Whether it opens with a name that the sentence lacks, or is on one of several that act together."""
    is_joint = " and " in sentence and has_any(statement, "joint")
    opening = name_tokens(statement)[:1]
    return is_joint or any(one.is_marked and lemma(one.key) not in lemmas(sentence) for one in opening)


def lost_limits(said: Tree, tree: Tree, anchor: Word, others: str) -> Iterator[Misreading]:
    """What holds of two things together does not hold of one; what holds of some of a kind, only of those."""
    wanted, given = said.child(said.root, "nsubj"), tree.child(anchor, "nsubj")
    if not (wanted and given):
        return
    is_one_result = any(
        one.lower in ("a", "an") for own in tree.children(anchor, "obj") for one in tree.children(own)
    )
    partners = (
        [given, *tree.children(given, "conj")] if is_one_result and has_any(anchor.text, "joint") else []
    )
    if 0 < len(_lemmas(partners) & _lemmas(said.words)) < len(partners):
        yield Misreading(f"the source says that of {' and '.join(one.text for one in partners)} together")
    is_rule = given.tag == "NNS" and (tree.child(anchor, "aux", "cop") or anchor).tag in ("VBP", "MD")
    if wanted.is_name and is_rule and lemma(wanted.lower) not in _lemmas(tree.words):
        for limit in tree.children(given, "amod", "compound", "nmod", "acl"):
            text = " ".join(word.text for word in tree.subtree(limit)).replace(" - ", "-")
            words = set(content_words(text))
            is_met = (
                not amount_gaps(text, others)
                if re.search(r"\d", text)
                else words & set(content_words(others))
            )
            if not is_met:
                yield Misreading(f'the source says that only of those that are "{text}"')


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
