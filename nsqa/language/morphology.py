"""English word forms: number, tense, agreement, "a" or "an", and the opening capital.

LemmInflect is the dictionary. It is loaded late, and the functions that go by the spelling alone never
load it. They also serve for invented words.
"""

import re
import sys
import threading
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from nsqa.language.word_lists import ENGLISH
from nsqa.language.words import IRREGULAR
from nsqa.runtime.libraries import overridden

PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
SINGULAR_VERBS = {several: one for one, several in PLURAL_VERBS.items()}
DO_FORMS = {"VBZ": "does", "VBP": "do", "VBD": "did"}

_AUXILIARIES = {"be": ("is", "are", "was", "were"), "have": ("has", "have", "had", "had")}
_TWIN_VERBS = {forms[0]: forms[1:] for forms in (entry.split("/") for entry in ENGLISH.twin_verbs)}
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mn]|de)|u[bkrst][aeiou]|eu|ewe|one\b)[aeiou]|hour|hono|honest|heir", re.I
)
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]+[aeiou][bdgmnpt]")
_SINGULAR_ENDINGS = ("ss", "us", "is", "'s", "’s", *ENGLISH.fields)
_LIKELY_ENDING = re.compile(r"(?:(?<=..)ies|(?<=ch|sh|ss|zz|.x)es|(?<=[^aeioufm]us|ato|ito|ano|ado)es|s)$")
_POSSIBLE_ENDINGS = {
    re.compile("(?<=..[^s])s$"): [""],
    re.compile("(?:(?<=..[sxzo])|(?<=[cs]h))es$"): [""],
    re.compile("(?<=..)ies$"): ["y"],
    re.compile("(?<=..)ves$"): ["f", "fe"],
    re.compile("zzes$"): ["z"],
    re.compile("(?<=...)men$"): ["man"],
    re.compile("(?<=..[lm])ice$"): ["ouse"],
    re.compile("(?<=...)ae$"): ["a"],
    re.compile("(?<=...)i$"): ["us"],
}
_LOCK = threading.Lock()  # the library loads its tables on first use, unguarded


def article(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) else "a"


def indefinite(phrase: str) -> str:
    return f"{article(phrase)} {phrase}"


def capitalised(text: str) -> str:
    """As it opens a sentence. "pH" and "mRNA" stay."""
    return text[0].upper() + text[1:] if "".join(text.split(maxsplit=1)[:1]).islower() else text


def is_plural(word: str, *, look_up: bool = False) -> bool:
    """Whether a noun is plural by its spelling; with `look_up`, the dictionary decides for those it has."""
    lower = word.lower()
    if look_up and (lemma := noun_lemma(lower)):
        return lemma != lower
    if lower.endswith(_SINGULAR_ENDINGS) or lower in ENGLISH.singulars_in_s:
        return False
    is_long = len(word) > 3 or (word[:2].isupper() and word[2:] == "s")  # not "has", but "CDs"
    return lower in ENGLISH.irregular_plurals or (is_long and lower.endswith("s"))


def singular(noun: str) -> str:
    """The singular of a noun that is known to be plural."""
    return IRREGULAR.get(noun) or _LIKELY_ENDING.sub(lambda ending: "y" if ending[0] == "ies" else "", noun)


def singulars(word: str) -> list[str]:
    """What the word may be the plural of, likeliest first."""
    return list(_singulars(word))


@lru_cache(maxsize=50_000)
def _singulars(word: str) -> tuple[str, ...]:
    forms = [singular(word)] if is_plural(word) and word not in ENGLISH.unchanging_plurals else []
    endings = ((old, new) for old, news in _POSSIBLE_ENDINGS.items() if old.search(word) for new in news)
    return (*forms, *(old.sub(new, word) for old, new in endings))


def plural(word: str) -> str:
    """The regular plural, which is also the regular -s form of a verb."""
    if _CONSONANT_Y.search(word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def finite_auxiliary(lemma: str, *, plural: bool, past: bool) -> str:
    """That form of "be" or "have"."""
    return _AUXILIARIES[lemma][2 * past + plural]


@cache
def _lemminflect(name: str) -> Any:
    """One of its two classes, from a copy of the package whose `__init__` is not run.

    That imports spaCy, and so torch, only to hook into it.
    """
    spec = find_spec("lemminflect")
    assert spec is not None
    package = sys.modules.setdefault("_lemminflect", ModuleType("_lemminflect"))
    package.__path__ = list(spec.submodule_search_locations or ())
    with overridden(sys.modules, lemminflect=package):  # one of its modules imports it by name
        return getattr(import_module(f"_lemminflect.core.{name}"), name)()


@lru_cache(maxsize=50_000)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    with _LOCK:
        return dict(_lemminflect("Lemmatizer").getAllLemmas(word))


@lru_cache(maxsize=50_000)
def _forms(lemma: str, part_of_speech: str) -> dict[str, tuple[str, ...]]:
    with _LOCK:
        return dict(_lemminflect("Inflections").getAllInflections(lemma, part_of_speech))


def verb_lemma(word: str) -> str:
    """The dictionary form of a lower-case verb; an unknown word is returned as it is."""
    return _lemmas(word).get("VERB", (word,))[0]


def noun_lemma(word: str) -> str | None:
    """The singular of a lower-case noun, if the dictionary has it."""
    return next(iter(_lemmas(word).get("NOUN", ())), None)


def is_known(word: str) -> bool:
    """Whether the dictionary has the lower-case word, as any part of speech."""
    return bool(_lemmas(word))


def is_adjective(word: str) -> bool:
    """Whether the dictionary has the lower-case word as one."""
    return "ADJ" in _lemmas(word)


def verb_form(word: str, tag: str) -> str | None:
    """A lower-case verb in the form that the Penn tag names, if the dictionary has it."""
    return next(iter(_forms(verb_lemma(word), "VERB").get(tag, ())), None)


def finite_tag(word: str) -> str | None:
    """VBZ, VBP or VBD, if the lower-case word can be such a form of a verb."""
    if "VERB" not in _lemmas(word):
        return None
    forms = _forms(verb_lemma(word), "VERB")
    return next((tag for tag in ("VBZ", "VBP", "VBD") if word in forms.get(tag, ())), None)


def adjective_lemma(word: str) -> str:
    """The "large" of "larger"; an unknown word is returned as it is."""
    return _lemmas(word).get("ADJ", (word,))[0]


def is_plain_verb(word: str) -> bool:
    return word in _TWIN_VERBS or word == "be" or verb_form(word, "VB") == word


@lru_cache(maxsize=10_000)
def inflect(phrase: str, tag: str) -> str | None:
    """A lemma in the form that the Penn tag names, guessed if need be: "gives off", "living rooms"."""
    if tag not in ("NNS", "VBZ", "VBD", "VBG", "VBN", "JJR", "JJS"):
        return phrase
    words, head = phrase.split(), 0 if tag.startswith("VB") else -1
    with _LOCK:
        # A guessed comparative would be "dangerouser".
        forms = _lemminflect("Inflections").getInflection(words[head], tag, not tag.startswith("JJ"))
    if not forms:
        return None
    words[head] = "people" if (words[head], tag) == ("person", "NNS") else forms[0]
    return " ".join(words)


def with_tense(verb: str, auxiliary: str) -> str:
    """The plain verb with the tense and person of "do", "does" or "did"."""
    if auxiliary == "do":
        return verb
    past = auxiliary == "did"
    if verb in _TWIN_VERBS:
        return _TWIN_VERBS[verb][past]
    if is_plain_verb(verb) and (form := verb_form(verb, "VBD" if past else "VBZ")):
        return form
    if not past:
        return plural(verb)
    if _CONSONANT_Y.search(verb):
        return f"{verb[:-1]}ied"
    return verb.removesuffix("e") + (verb[-1] if _SHORT_SYLLABLE.fullmatch(verb) else "") + "ed"


def with_do(verb: str) -> tuple[str, str]:
    """A finite verb as a form of "do" and the plain verb."""
    tag = finite_tag(verb)
    if tag is None:
        return ("does", verb[:-1]) if verb.endswith("s") else ("do", verb)
    return DO_FORMS[tag], verb if tag == "VBP" else verb_lemma(verb)


def agreeing(verb: str, *, plural: bool) -> str:
    """A finite verb for a plural or a singular subject."""
    if verb in PLURAL_VERBS or verb in SINGULAR_VERBS:
        return (PLURAL_VERBS if plural else SINGULAR_VERBS).get(verb, verb)
    if verb not in ENGLISH.modals and finite_tag(verb) == ("VBZ" if plural else "VBP"):
        return verb_form(verb, "VB" if plural else "VBZ") or verb
    return verb
