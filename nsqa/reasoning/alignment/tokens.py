"""A text's words, each with whether it is written as a name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nsqa.language import morphology
from nsqa.language.questions.lexicon import FUNCTION_WORDS
from nsqa.language.word_lists import ENGLISH, WordLists, any_of, read_beside
from nsqa.language.words import all_words, is_stop_word, stem
from nsqa.reasoning.alignment.names import is_coined, is_common, is_mostly_a_name

WORDS = WordLists(read_beside(__file__, "words"))

_LISTINGS = {name: " ".join(words) for name, words in WORDS.items()}
_PLACES = {adjective: place for place, adjective in (pair.split("/") for pair in WORDS.adjectives)}
_LONG_FORMS = dict(pair.split("/") for pair in WORDS.short_forms)
_ALIASES = dict(pair.split("/") for pair in WORDS.aliases)
_ALIAS = re.compile(rf"\b{any_of(_ALIASES)}\b")
_TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}(?:[A-Z]\b)?|[A-Z]\.[A-Z]\b|\d+(?:[.,]\d+)+|[^\W_]+[+#]*")
_BREAK = re.compile(r"(?<=\w)['’]s\b|\\n")  # or a line break as JSON writes it
_BEFORE_OPENING = re.compile(r"[.!?:\"“]")
_NAME_GOES_ON = re.compile(r" (?!I\b)[A-Z]")


class NameToken(NamedTuple):
    text: str
    key: str
    """Without case, accents and full stops. That of "Egyptian" is "egypt"."""
    is_marked: bool
    """Written as a name or a number is: with a digit, or a capital that its place does not explain."""
    is_joined: bool
    """Whether only a space or a hyphen parts it from the token before."""
    forms: tuple[str, ...]
    """Its long form, or its singulars. A surname has none: John Williams is not John William."""

    @property
    def is_function_word(self) -> bool:
        return _is_function_word(self.key)

    def equals(self, other: "NameToken") -> bool:
        """But for a plural's ending or a short form."""
        return self.key == other.key or other.key in self.forms or self.key in other.forms

    def is_in(self, tokens: Sequence["NameToken"]) -> bool:
        return any(map(self.equals, tokens))


@lru_cache(maxsize=256)
def name_tokens(text: str) -> tuple[NameToken, ...]:
    text = _ALIAS.sub(lambda name: _ALIASES[re.sub(r"[\s-]+", " ", name[0])], text)
    text, found, end = _BREAK.sub(" ; ", unicodedata.normalize("NFC", text)), list[NameToken](), 0
    for match in _TOKEN.finditer(text):
        key, between, end = _key(match[0]), text[end : match.start()], match.end()
        follows_short_form = bool(found) and (len(found[-1].key) == 1 or found[-1].key in WORDS.titles)
        opens = not found or (bool(_BEFORE_OPENING.search(between)) and not follows_short_form)
        is_joined = between in (" ", "-", " #", "\xa0") or (between == ". " and follows_short_form)
        is_joined |= between == ", " and key in WORDS.suffixes
        is_marked = _is_marked(match, key, opens=opens)
        is_surname = is_marked and is_joined and bool(found) and found[-1].is_marked and not is_common(key)
        singulars = [] if is_surname else morphology.singulars(key)
        forms = (_LONG_FORMS.get(match[0], key), *(_PLACES.get(one, one) for one in singulars))
        is_plural = match[0][-1] == "s" and not match[0][-2:-1].islower()  # "TVs", "F-16s"
        found.append(
            NameToken(match[0], key, is_marked, is_joined, (*forms, key[:-1]) if is_plural else forms)
        )
    return tuple(found)


def joined_like(tokens: Sequence[NameToken], others: Sequence[NameToken]) -> list[NameToken]:
    """With two as one where the others have them so: "Wi-Fi" for "WiFi", and "CTLA-4" for "CTLA4"."""
    whole, found = {one.key: one for one in others if not one.key[0].isdigit()}, list[NameToken]()
    for token in tokens:
        if (
            found
            and token.is_joined
            and (one := whole.get(found[-1].key + token.key))
            and found[-1].is_marked
        ):
            token = one._replace(is_joined=found.pop().is_joined, is_marked=True)
        found.append(token)
    return found


def _key(word: str) -> str:
    key = "".join(
        one for one in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(one)
    )
    key = (key.replace(",", "") if word[0].isdigit() else key.replace(".", "")) or word
    return _PLACES.get(key, key)


def _is_function_word(key: str) -> bool:
    return is_stop_word(key) or key in FUNCTION_WORDS


def _is_marked(match: re.Match[str], key: str, *, opens: bool) -> bool:
    word = match[0]
    if key in WORDS.defined_terms:
        return False
    if any(map(str.isdigit, word)) or (word.isupper() and len(word) > 1):
        return key not in WORDS.openers
    if len(word) == 1:  # "vitamin A"
        return word.isupper() and not opens and word != "I"
    if word == word.lower() or _is_function_word(key):
        return False
    if opens and word.istitle():
        # "Mark" and "Sue" may be names; "Jaws", "Atomic" and "Ideally" are only words.
        is_bare = (
            not morphology.is_known(key) or morphology.noun_lemma(key) == key or morphology.is_plain_verb(key)
        )
        is_name = (is_mostly_a_name(word) and is_bare) or is_coined(word)
        return bool(is_name or _NAME_GOES_ON.match(match.string, match.end())) and key not in WORDS.openers
    return True


def lemma(word: str) -> str:
    """The same for all forms of a lower-case word."""
    return word if word in ENGLISH.modals else stem(morphology.verb_lemma(word))


@lru_cache(maxsize=1024)
def lemmas(text: str) -> frozenset[str]:
    return frozenset(map(lemma, all_words(text.replace(" May", ""))))  # the month is no modal


def has_any(text: str, *lists: str) -> bool:
    """Whether it has a form of a word from one of those lists of words.toml."""
    return any(not lemmas(text).isdisjoint(lemmas(_LISTINGS[name])) for name in lists)


def runs_of(tokens: Sequence[NameToken], marks: Sequence[bool]) -> list[range]:
    """The stretches of joined tokens that are marked."""
    runs: list[range] = []
    for at, token in enumerate(tokens):
        if marks[at]:
            goes_on = runs and runs[-1].stop == at and token.is_joined
            runs.append(range(runs.pop().start if goes_on else at, at + 1))
    return runs
