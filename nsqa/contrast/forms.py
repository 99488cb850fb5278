"""Dictionary forms and inflections. LemmInflect is imported late: it imports spaCy."""

from functools import lru_cache

from nsqa.language.morphology import noun_lemma, verb_lemma
from nsqa.parsing import Word

_INFLECTED = ("NNS", "VBZ", "VBD", "VBG", "VBN", "JJR", "JJS")


def lemma(word: Word) -> str:
    if word.is_verb:
        return verb_lemma(word.lower)
    if word.tag == "NNS":
        return noun_lemma(word.lower) or word.lower
    if word.tag in ("JJR", "JJS"):
        from lemminflect import getLemma

        return str(next(iter(getLemma(word.lower, "ADJ", lemmatize_oov=False)), word.lower))
    return word.lower


@lru_cache(maxsize=10_000)
def inflect(entry: str, tag: str) -> str | None:
    """A word or phrase in the form that the Penn tag names: "gives off", "living rooms"."""
    if tag not in _INFLECTED:
        return entry
    from lemminflect import getInflection

    words = entry.split()
    head = 0 if tag.startswith("VB") else -1
    if (words[head], tag) == ("person", "NNS"):
        return " ".join([*words[:-1], "people"])
    # A guessed comparative would be "dangerouser".
    forms = getInflection(words[head], tag, inflect_oov=not tag.startswith("JJ"))
    if not forms:
        return None
    words[head] = forms[0]
    return " ".join(words)


def form_of_be(*, plural: bool, past: bool = False) -> str:
    return ("is", "are", "was", "were")[2 * past + plural]
