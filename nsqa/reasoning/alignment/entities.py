"""The names and identifiers of a statement must stand in its quotes. A near spelling never counts."""

import operator
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import NamedTuple

from nsqa.language import morphology
from nsqa.language.word_lists import ENGLISH, any_of
from nsqa.language.words import all_words
from nsqa.reasoning.alignment.names import is_coined, is_common, is_mostly_a_name
from nsqa.reasoning.alignment.tokens import WORDS, NameToken, joined_like, name_tokens, runs_of

_MEASURE = re.compile(r"[\d.,]+(?:st|nd|rd|th|s|[ap]m|[kmc]?[gml]|k|bn|x)?")
_LABEL = re.compile(r"^(?:\W*\b(?:[A-Z]\w*|and|of|the|for|to|in)\b)+[*# ]*(?::|$)|(?<=; )[^:;]+:")
_OPENING = re.compile(rf"(?i)^{any_of(ENGLISH.prepositions)} [^,]*,|^{any_of(ENGLISH.auxiliaries)}(?= .*\?)")
_OPPOSED = [{"mr", title} for title in ("mrs", "ms", "miss")]
_GLOSS = re.compile(r"((?:[\w-]+ ){1,6})\((\w*[A-Z]\w*[A-Z]\w*)\)")
_DERIVED = re.compile(r"[a-z]{6,}(?:ic|ical|ly|at(?:ed|ing|ion|ory)|ity|ive|sis|emia|path(?:y|ies))")
_INITIALS = 6
_NEAR = 0.8  # difflib's ratio: Hansen and Hanson have 0.83, Jon and John 0.86

_Tokens = Sequence[NameToken]


class EntityGap(NamedTuple):
    name: str
    rival: str = ""
    """What the quotes have in its place, if that looks like it."""
    is_displaced: bool = True
    """Whether any other name stands beside the words that it stands beside."""

    @property
    def ends_alike(self) -> bool:
        """As "500 GB" and its rival "50 GB" do."""
        return self.name.split()[-1:] == self.rival.split()[-1:]


def entity_gaps(statement: str, main: str, quotes: str) -> tuple[list[EntityGap], list[str]]:
    """The statement's entities that the quotes lack or replace, and all its entities.

    `main` is the part of `quotes` that makes the point: one sentence, with its headings.
    """
    own = name_tokens(_LABEL.sub(_plain, _GLOSS.sub(_unglossed, statement)))
    said = joined_like(own, name_tokens(quotes))
    point, given = (joined_like(name_tokens(one), said) for one in (main, quotes))
    rules = (_other_variants, _swapped_parts, _near_spellings)
    gaps = [gap for rule in rules for gap in rule(said, point, given)]
    replaced, names = " ".join(gap.name for gap in gaps).split(), []
    for run in _names(said, given):
        name = said[run.start : run.stop]
        names.append(_written(name))
        if not _stands(name, given) and not any(token.text in replaced for token in name):
            gaps.append(EntityGap(names[-1], is_displaced=_is_displaced(run, said, given)))
    return gaps, names


def subject_of(statement: str) -> set[str]:
    """The words before its verb. A question's subject follows the auxiliary, and a phrase may open it."""
    words, asks = _OPENING.sub("", statement).split(), statement.rstrip().endswith("?")
    ends = ENGLISH.auxiliaries | (ENGLISH.prepositions | ENGLISH.articles if asks else set()) - {"of"}
    for at, (before, word, after) in enumerate(zip(words, words[1:], [*words[2:], ""], strict=False), 1):
        is_noun = before.lower() in ENGLISH.articles or after in ENGLISH.auxiliaries | {"of"}
        tags = ("VBZ", "VBD", "VBP") if asks or morphology.is_plural(before) else ("VBZ", "VBD")
        if before != "of" and (word in ends or (not is_noun and morphology.finite_tag(word) in tags)):
            return set(all_words(" ".join(words[:at])))
    return set(all_words(statement))


def _plain(label: re.Match[str]) -> str:
    """The capitals of a heading or a list's label make no names."""
    return re.sub(r"\w\w+", lambda word: word[0].lower() if is_common(word[0].lower()) else word[0], label[0])


def _unglossed(gloss: re.Match[str]) -> str:
    """The short form in "chronic kidney disease (CKD)" adds nothing to the words before it."""
    letters = ".*".join(gloss[2].removesuffix("s"))
    return gloss[1] if re.search(rf"(?i)\b{letters}", gloss[1]) else gloss[0]


def _other_variants(said: _Tokens, main: _Tokens, given: _Tokens) -> Iterator[EntityGap]:
    """Where the source has "Heron II" for "Heron", or "iPhone 14 Pro" for "iPhone 14 Pro Max"."""
    for at, token in enumerate(said):
        if token.is_marked and token.key not in WORDS.variants:
            own, source = said[at:], main if token.is_in(main) else given
            theirs = [source[n:] for n, other in enumerate(source) if other.equals(token)]
            agreeing = (sum(takewhile(bool, map(NameToken.equals, own, one))) for one in theirs)
            widths = (max(len(_variant(own)), len(_variant(one))) for one in theirs)
            if theirs and all(map(operator.lt, agreeing, widths)):
                yield EntityGap(_written(_variant(own)), _written(_variant(theirs[0])))


def _variant(tokens: _Tokens) -> _Tokens:
    """The first, with the rest of its name if that only makes a variant of it: not "Delta Air Lines"."""
    rest = list(takewhile(lambda one: one.is_joined and one.is_marked, tokens[1:]))
    return tokens[: 1 + len(rest) * all(one.key in WORDS.variants for one in rest)]


def _names(said: _Tokens, given: _Tokens) -> list[range]:
    """Numbers are left to the amounts. A word that English lacks is a name too, unless it is a slip."""
    common = [token.key for token in given if not token.is_marked and not is_coined(token.key)]
    marks = [
        not _MEASURE.fullmatch(token.key) and token.key not in WORDS.titles
        if token.is_marked
        else is_coined(token.key)
        and _may_be_name(token)
        and not any(_is_slip(token.key, word) for word in common)
        for token in said
    ]
    return runs_of(said, marks)


def _stands(name: _Tokens, given: _Tokens) -> bool:
    """In full; by a part that tells it apart, as "Berg" does; or by its initials."""
    if any(token.key in ("jr", "sr") and not token.is_in(given) for token in name):
        return False
    if all(token.is_in(given) for token in name):
        return True
    capitals = [token for token in given if token.text[0].isupper() and token.key != "the"]
    telling = [token for token in name if _is_name_alone(token)] or name[:1]
    if any(token.is_in(capitals) for token in telling):
        return True
    if len(name) > 1:
        initials = "".join(token.key[0] for token in name)
        return any(token.text.isupper() and token.key == initials for token in capitals)
    return _abbreviates(name[0], given)


def _abbreviates(token: NameToken, words: _Tokens) -> bool:
    """Small words have no letter in it, as in "Bank of England"; but "and" parts two names.

    Three letters or more may also stand for a term in lower case: "GDP", "SNPs".
    """
    short = (
        token.text.replace(".", "").removesuffix("s") if token.key not in ("us", "uk") else token.key.upper()
    )
    letters = (
        " " * (not word.is_joined)
        + (word.key[0] if word.text[0].isupper() or (len(short) > 2 and not word.is_function_word) else " ")
        for word in words
        if word.key not in ("the", "of", "for")
    )
    return short.isupper() and 1 < len(short) <= _INITIALS and short.lower() in "".join(letters)


def _is_displaced(run: range, said: _Tokens, given: _Tokens) -> bool:
    """As "Falcon" is in "manages Falcon", by "manages Kestrel". A coined word or an identifier always is."""
    if any(is_coined(said[at].key) or not said[at].key.isalpha() for at in run):
        return True
    before, after = said[max(run.start - 1, 0) : run.start], said[run.stop : run.stop + 1]
    return any(
        (other.start and given[other.start - 1].is_in(before) and given[other.start - 1].key != "the")
        or any(
            token.is_in(after) and not token.is_function_word for token in given[other.stop : other.stop + 1]
        )
        for other in _names(given, given)
        if not given[other.start].is_in(said)
    )


def _swapped_parts(said: _Tokens, main: _Tokens, given: _Tokens) -> Iterator[EntityGap]:
    """Where the source has "Anna Berg" for "Tom Berg", or "invoice 10452" for "invoice 10453"."""
    for at, (first, second) in enumerate(pairwise(said)):
        if not second.is_joined or _stand_together(first, second, main):
            continue
        # Another quote may have the very name. A model keeps two such apart, unless they are much alike.
        is_elsewhere = _stand_together(first, second, given)
        for left, right in pairwise(main if is_elsewhere else given):
            if second.equals(right) and {first.key, left.key} in _OPPOSED:
                yield EntityGap(_written([first, second]), _written([left, right]))
            for kept, own, theirs, other in ((first, second, left, right), (second, first, right, left)):
                if not (right.is_joined and kept.key == theirs.key and _may_replace(own, other, said)):
                    continue
                is_amount = kept is second or _takes_amount(said, at)
                is_amount &= not is_elsewhere and not own.is_in(given)
                is_alike = not is_amount if own.key[0].isdigit() else _is_near(own.key, other.key)
                is_label = kept is first and own.is_marked and not kept.is_function_word
                is_person = _may_be_name(kept) and _is_name_alone(theirs) and own.key.isalpha()
                is_person &= not is_common(own.key) or (own is first and not is_elsewhere)
                is_lacking = not is_elsewhere and not own.key[0].isdigit() and not _stands([own], given)
                if (theirs.is_marked or is_label) and (is_alike or is_person or is_lacking):
                    yield EntityGap(_written([first, second]), _written([left, right]))


def _takes_amount(said: _Tokens, at: int) -> bool:
    """Whether that word is a verb, as in "Staff get 30 days", and no label, as in "Order 30 ships"."""
    tag, counted = morphology.finite_tag(said[at].text), [one.key for one in said[at + 2 : at + 3]]
    if tag != "VBP":
        return tag is not None
    has_subject = at > 0 and not said[at - 1].is_function_word
    return has_subject and any(
        morphology.is_plural(one) and not morphology.finite_tag(one) for one in counted
    )


def _near_spellings(said: _Tokens, main: _Tokens, given: _Tokens) -> Iterator[EntityGap]:
    for token in said:
        if _may_be_name(token) and not token.is_in(main) and not _MEASURE.fullmatch(token.key):
            is_given = token.is_in(given)
            for other in () if is_given and is_common(token.key) else main if is_given else given:
                if _is_near(token.key, other.key) and _may_replace(token, other, said):
                    yield EntityGap(token.text, other.text)


def _stand_together(first: NameToken, second: NameToken, tokens: _Tokens) -> bool:
    """Side by side, or within one name, as around a middle name."""
    names = (tokens[run.start : run.stop] for run in runs_of(tokens, [token.is_marked for token in tokens]))
    is_pair = any(first.equals(a) and second.equals(b) for a, b in pairwise(tokens))
    return is_pair or any(first.is_in(name) and second.is_in(name) for name in names)


def _is_name_alone(token: NameToken) -> bool:
    is_word = token.key.isalpha() and len(token.key) > 1
    return (is_mostly_a_name(token.key) or is_coined(token.key)) if is_word else token.is_marked


def _may_be_name(token: NameToken) -> bool:
    """Questions are often typed in lower case. A learned word has a word's ending: "ubiquitinated"."""
    is_word = is_common(token.key) or _DERIVED.fullmatch(token.key)
    is_name = token.is_marked or (_is_name_alone(token) and not is_word)
    return is_name and token.key not in WORDS.titles


def _may_replace(own: NameToken, other: NameToken, said: _Tokens) -> bool:
    """Whether the source's `other` is a name or a number like `own`, of which the statement knows nothing."""
    if not other.is_marked or other.key in WORDS.titles or other.is_in(said) or not _may_be_name(own):
        return False
    short, full = sorted((own.key, other.key), key=len)
    is_initial = short.isalpha() and len(full) > len(short) == 1 and full.startswith(short)
    is_acronym = own.text.isupper() and not other.text.isupper() and own.key.endswith(other.key[0])
    return own.key[0].isdigit() == other.key[0].isdigit() and not is_initial and not is_acronym


def _is_slip(typed: str, word: str) -> bool:
    """A letter amiss, or a lost space before the word."""
    return _is_near(typed, word) or (
        len(word) > 4 and typed.endswith(word) and is_common(typed.removesuffix(word))
    )


def _is_near(one: str, other: str) -> bool:
    return abs(len(one) - len(other)) <= 3 and SequenceMatcher(None, one, other).ratio() >= _NEAR


def _written(tokens: _Tokens) -> str:
    return " ".join(token.text for token in tokens)
