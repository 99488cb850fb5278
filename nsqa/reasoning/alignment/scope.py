"""What governs a quoted clause must govern the statement too: "if", "may", "plans to", "formerly"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nsqa.language.negation import has_negation
from nsqa.language.word_lists import any_of
from nsqa.language.words import all_words, content_words
from nsqa.parsing import Tree, Word
from nsqa.parsing.tree import indices
from nsqa.reasoning.alignment.tokens import WORDS, has_any, lemma, lemmas

_CONDITION = re.compile(rf"(?i)(?:(?:but|and|only) )*({any_of(WORDS.conditions)}) (?!any\b|not\b|so\b)(.+)")
_THRESHOLD = re.compile(r"(?:only )?(?:for|on) ([a-z ]+ (?:over|under|above|below|of at least) \W?\d.*)")
_ASKERS_CASE = re.compile(r"\b(?:I|[Mm]y)\b|\b(?:we|our|your?)\b.*\?")
_STATUS = re.compile(rf"(?i)\b(?:status|decision|outcome): ({any_of(WORDS.statuses)})\b")
_FIELD = re.compile(r"(?:^|; )([^:;]+):")
_CUE = re.compile(rf"(?i)\b(?:{any_of(WORDS.conditions)}|will|until|used to)\b|\?|{_THRESHOLD.pattern}")
_CAME_ABOUT = re.compile(r"\b(?:[Ii]t|[Tt]hey|[Ss]?[Hh]e|[Ww]e|I) did[.,!]")
_UNLESS = "it is not so that "
_DOUBTS = ("governors", "modals", "hedges", "unreal")


class Misreading(NamedTuple):
    reason: str
    """A plain note for the user."""
    condition: str | None = None
    """What would have to hold too, in the source's words: "the board approves"."""


def may_lose_scope(statement: str, sentence: str) -> bool:
    has_cue = has_any(sentence, *_DOUBTS, "supposing", "ended", "stopping", "exceptions")
    return has_cue or "will" in statement or bool(_CUE.search(sentence))


def dropped_status(statement: str, sentence: str) -> Misreading | None:
    """A rejected record still says what its fields hold, but not that its matter came about."""
    if not (found := _STATUS.search(sentence)) or has_any(statement, "statuses", "like_doubts", *_DOUBTS):
        return None
    names_a_field = any(lemmas(field) & lemmas(statement) for field in _FIELD.findall(sentence))
    return None if names_a_field else Misreading(f'the source marks it as "{found[1]}"')


def lost_scope(
    statement: str, said: Tree, sentence: str, tree: Tree, anchor: Word, others: Sequence[str]
) -> Iterator[Misreading]:
    """`anchor` is the sentence's word for the statement's predicate; `others` are the other sentences."""
    tense, given = _tense(said, said.root), _tense(tree, anchor)
    is_outright = not has_any(statement, "like_conditions") and not _ASKERS_CASE.search(statement)
    is_plain = is_outright and not has_any(statement, "like_doubts", *_DOUBTS)
    is_applied = (tense, given) == ("past", "present")  # a standing rule, to one event
    is_applied |= has_negation(statement) and not has_negation(sentence)
    text = " ".join([sentence, *others])
    if _CAME_ABOUT.search(text) or _rests_elsewhere(said, tree, anchor, text):
        return
    for word in governing(tree, anchor):
        for condition in conditions_on(sentence, tree, word) if is_outright and not is_applied else ():
            if not _is_met(condition, statement, others):
                yield Misreading(f"the source makes it depend on a condition: {condition}", condition)
        for doubt in _doubts(tree, word) if is_plain else ():
            if (doubt, tense) != ("would", "future"):
                yield Misreading(f'the source says "{doubt}", which the statement leaves out')
        if is_plain and word is tree.root and tree.words[-1].text == "?":
            yield Misreading("the source only asks that")
        if (
            tense == "present"
            and _has_ended(tree, word, anchor)
            and not has_any(statement, "ended", "like_doubts")
        ):
            yield Misreading("the source says that it has ended")
        is_sweeping = has_any(statement, "universals") and not has_any(statement, "like_exceptions")
        if is_sweeping and any(one.lower in WORDS.exceptions for one in tree.subtree(word)):
            yield Misreading("the source makes an exception, which the statement leaves out")
    if is_plain and {tense, given} == {"past", "future"}:
        yield Misreading(f"the source puts it in the {given}")


def _rests_elsewhere(said: Tree, tree: Tree, anchor: Word, text: str) -> bool:
    """Whether a name or number of the statement stands only outside the anchor's clause, which has others."""
    *_, top = governing(tree, anchor)
    clause = tree.subtree(top, indices(tree.children(top, "advcl", "parataxis")))
    own, given = (
        {lemma(one.lower) for one in words if one.is_name or one.tag == "CD"}
        for words in (said.words, clause)
    )
    return bool((own - given) & lemmas(text) and given - own)


def governing(tree: Tree, word: Word) -> Iterator[Word]:
    """The word, and the predicates above it that it shares a subject with."""
    yield word
    is_shared = word.is_a("xcomp") or (word.is_a("conj") and word.tag == "VB")
    if is_shared and not tree.child(word, "nsubj"):
        yield from governing(tree, tree.words[word.head])


def _tense(tree: Tree, word: Word) -> str | None:
    """None for the perfect, and where there is no finite verb."""
    verb = tree.child(word, "aux", "cop") or word
    if verb.lower in ("will", "'ll", "wo"):
        return "future"
    if verb is not word and verb.lower in ("has", "have"):
        return None
    is_past = verb.tag == "VBD" or (verb.tag == "VBN" and verb is tree.root)
    return "past" if is_past else "present" if verb.tag in ("VBZ", "VBP") else None


def conditions_on(sentence: str, tree: Tree, word: Word) -> Iterator[str]:
    """The parser may hang one on the predicate's object."""
    parts = tree.children(word, "obj", "obl", "xcomp")
    for child in (child for one in (word, *parts) for child in tree.children(one)):
        words = [one for one in tree.subtree(child) if not one.is_punctuation]
        found = _CONDITION.match(sentence[words[0].start : words[-1].end]) if words else None
        limit = _THRESHOLD.match(sentence[words[0].start : words[-1].end]) if words else None
        if limit and _tense(tree, word) == "present":
            yield f"it is for {limit[1]}"
        is_time = found and found[1].lower() in ("once", "pending") and _tense(tree, word) != "future"
        if found and not is_time and child.is_a("advcl", "obl", "advmod", "amod", "xcomp", "dep"):
            yield f"{_UNLESS}{found[2]}" if found[1].lower() == "unless" else found[2]


def _is_met(condition: str, statement: str, others: Sequence[str]) -> bool:
    """Whether the statement has half of its words, or another sentence plainly states most of them."""
    wanted = set(content_words(condition.removeprefix(_UNLESS)))
    plain = (one for one in others if not has_any(one, "supposing", *_DOUBTS) and not _CUE.search(one))
    alike = (one for one in plain if has_negation(one) == has_negation(condition))
    is_stated = any(2 * len(wanted.intersection(content_words(one))) > len(wanted) for one in alike)
    return is_stated or 2 * len(wanted.intersection(content_words(statement))) >= len(wanted)


def _doubts(tree: Tree, word: Word) -> Iterator[str]:
    """The words on or above it that keep it from being asserted."""
    if {"had", "not"} <= set(all_words(" ".join(one.lower for one in tree.children(word)))):
        return  # "If it had not rained" says that it did
    below = [one.lower for one in tree.children(word, "aux", "advmod", "amod", "mark")]
    yield from (one for one in below if one in WORDS.modals | WORDS.hedges | WORDS.supposing)
    for place in tree.children(word, "obl"):
        if place.text in WORDS.unreal and any(one.lower == "in" for one in tree.children(place, "case")):
            yield place.text
    opening = [one.lower for one in tree.words[: word.index]]
    is_fronted = word.index < tree.root.index and "," not in opening
    if is_fronted and opening[:1] in (["if"], ["unless"]):
        yield opening[0]
    is_complement = word.is_a("xcomp", "ccomp", "csubj") or (word.is_a("acl") and tree.child(word, "mark"))
    head = tree.root if is_fronted and opening[:1] == ["that"] else is_complement and tree.words[word.head]
    if isinstance(head, Word) and has_any(head.text, "governors"):
        is_turned = has_negation(" ".join(one.text for one in tree.children(head, "advmod", "det")))
        if not (is_turned and has_any(head.text, "denials")):
            yield head.lower


def _has_ended(tree: Tree, word: Word, anchor: Word) -> bool:
    near = {one.lower for one in tree.children(word)}
    if near & WORDS.ended or (word.lower == "used" and word.tag == "VBD" and word is not anchor):
        return True
    ends = {one.lower for child in tree.children(word) for one in tree.children(child, "case", "mark")}
    return _tense(tree, word) == "past" and ("until" in ends or bool(near & WORDS.stopping))
