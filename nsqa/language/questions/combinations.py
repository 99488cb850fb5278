"""Choices that speak of other choices: "all of the above", "none of these", "both A and B"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nsqa.records import Question

_CHOICES = r"(?:answer choices?|answers?|choices?|options?|statements?|alternatives?)"
_LISTED = r"(?:above(?:[ -]mentioned)?|below|mentioned|listed|given|following|preceding|previous|others?)"
_THE_REST = rf"(?: of)?(?: them| (?:the|these|those))?(?: {_LISTED})?(?: {_CHOICES})?(?: {_LISTED})?"
_ARE_RIGHT = r"(?: (?:is|are) (?:correct|true|right)| only)?"
_OF_ALL = re.compile(rf"(all|any|either|both|none|neither)({_THE_REST}{_ARE_RIGHT})")
_LABEL = r"\(?(\b(?:[a-z]|[0-9]{1,2})\b)\)?"
_OF_SOME = re.compile(
    rf"(?:(?:both|either|only|all of|(?P<denied>neither|none of)) )?(?:{_CHOICES} )?"
    rf"(?P<labels>{_LABEL}(?:(?:,? (?:and|&|or|nor) |, ?){_LABEL})+){_ARE_RIGHT}"
)


class Combination(NamedTuple):
    """What a choice says of the plain choices, by their labels."""

    affirmed: tuple[str, ...]
    denied: tuple[str, ...] = ()


def combinations(question: Question) -> dict[str, Combination]:
    """By label, for the choices that are no answers in themselves."""
    texts = {one.label: " ".join(one.text.lower().split()).rstrip(".") for one in question.choices}
    plain = [
        label for label, text in texts.items() if not (_OF_ALL.fullmatch(text) or _OF_SOME.fullmatch(text))
    ]
    words = [question.stem, *(one.text for one in question.choices if one.label in plain)]
    some = {label: _of_some(text, plain, words) for label, text in texts.items()}
    rest = [label for label in texts if not some[label] and not _OF_ALL.fullmatch(texts[label])]
    found = {label: some[label] or _of_all(text, rest) for label, text in texts.items()}
    return {label: one for label, one in found.items() if one and rest}


def _of_all(text: str, plain: Sequence[str]) -> Combination | None:
    """A bare "all" or "none" may be an answer, as to "How many ...?". A bare "both" takes two choices."""
    match = _OF_ALL.fullmatch(text)
    if not match or not (match[2] or (match[1] in ("both", "neither") and len(plain) == 2)):
        return None
    return Combination((), tuple(plain)) if match[1] in ("none", "neither") else Combination(tuple(plain))


def _of_some(text: str, plain: Sequence[str], words: Sequence[str]) -> Combination | None:
    """In "Which blood groups ...? (A) O (B) B (C) A and B", the letters are the question's own names."""
    if not (match := _OF_SOME.fullmatch(text)):
        return None
    labels = {label.lower(): label for label in plain}
    named = dict.fromkeys(re.findall(_LABEL, match["labels"]))
    if not named.keys() <= labels.keys() or any(_is_name(one, said) for one in named for said in words):
        return None
    members = tuple(labels[one] for one in named)
    return Combination((), members) if match["denied"] else Combination(members)


def _is_name(label: str, text: str) -> bool:
    """An "A" that opens a sentence is the article."""
    without_articles = re.sub(r"(?:^|(?<=[.?!:] ))A (?!only|and|or)", "", text)
    return bool(re.search(rf"(?<![\w°]){label.upper()}(?!\w)", without_articles))
