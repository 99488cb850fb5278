"""English word forms, looked up in LemmInflect's dictionary. It is imported late: it imports spaCy."""

import threading
from functools import lru_cache

_LOCK = threading.Lock()  # the library loads its tables on first use, unguarded


@lru_cache(maxsize=50_000)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    with _LOCK:
        from lemminflect import getAllLemmas

        return dict(getAllLemmas(word))


@lru_cache(maxsize=50_000)
def _forms(lemma: str, part_of_speech: str) -> dict[str, tuple[str, ...]]:
    with _LOCK:
        from lemminflect import getAllInflections

        return dict(getAllInflections(lemma, part_of_speech))


def verb_lemma(word: str) -> str:
    """The dictionary form of a lower-case verb; an unknown word is returned as it is."""
    return _lemmas(word).get("VERB", (word,))[0]


def noun_lemma(word: str) -> str | None:
    """The singular of a lower-case noun, if the dictionary has it."""
    return next(iter(_lemmas(word).get("NOUN", ())), None)


def noun_plural(word: str) -> str | None:
    """The plural of a lower-case singular noun, if the dictionary has it."""
    return next(iter(_forms(word, "NOUN").get("NNS", ())), None)


def is_known(word: str) -> bool:
    """Whether the dictionary has the lower-case word, as any part of speech."""
    return bool(_lemmas(word))


def verb_form(word: str, tag: str) -> str | None:
    """A lower-case verb in the form that the Penn tag names, if the dictionary has it."""
    return next(iter(_forms(verb_lemma(word), "VERB").get(tag, ())), None)


def finite_tag(word: str) -> str | None:
    """VBZ, VBP or VBD, if the lower-case word can be such a form of a verb."""
    if "VERB" not in _lemmas(word):
        return None
    forms = _forms(verb_lemma(word), "VERB")
    return next((tag for tag in ("VBZ", "VBP", "VBD") if word in forms.get(tag, ())), None)
