"""Short generic sentences often parse as one noun phrase: "A drop of acid stains paper".

The cure is to find the word that can be the verb, and parse again with a plain verb in its place.
"""

from collections.abc import Sequence

from nsqa.parsing.morphology import finite_tag
from nsqa.parsing.tree import Word

# Verbs that no tagger takes for a noun, by tag and by whether an object follows.
_STAND_INS = {
    ("VBZ", True): "contains",
    ("VBP", True): "contain",
    ("VBD", True): "took",
    ("VBZ", False): "occurs",
    ("VBP", False): "occur",
    ("VBD", False): "arose",
}
_OPENS_OBJECT = ("NN", "JJ", "DT", "PRP", "CD")


def hidden_verb(words: Sequence[Word]) -> tuple[int, str] | None:
    """For a sentence parsed without a main verb: the index of its likeliest verb, and a stand-in for it."""
    root = next(word for word in words if word.relation == "ROOT")
    has_subject = any(word.head == root.index and "subj" in word.relation for word in words)
    if root.is_verb and (root.is_finite or has_subject or any(word.is_finite for word in words)):
        return None
    candidates = [(word, tag) for word in words[1:] if (tag := _verb_tag(words, word))]
    if not candidates:
        return None
    # max keeps the first of equals, and a subject is rarely longer than its object.
    word, tag = max(candidates, key=lambda pair: _likelihood(words, *pair))
    following = words[word.index + 1].tag if word.index + 1 < len(words) else ""
    return word.index, _STAND_INS[tag, following.startswith(_OPENS_OBJECT)]


def _verb_tag(words: Sequence[Word], word: Word) -> str | None:
    """The form that `word` would have as the main verb, if it can be that."""
    before = words[word.index - 1]
    after = words[word.index + 1].lower if word.index + 1 < len(words) else ""
    if not (before.is_noun or before.tag in ("RB", "PRP")) or after in ("of", "-") or not word.text.islower():
        return None
    if word.is_finite and word.relation in ("relcl", "advcl"):
        return None
    tag = finite_tag(word.lower)
    if tag == "VBD":
        return tag if word.tag == "VBD" else None
    plural = _subject_is_plural(words[: word.index])
    return tag if plural is not None and tag == ("VBP" if plural else "VBZ") else None


def _subject_is_plural(words: Sequence[Word]) -> bool | None:
    """The number of the first noun phrase after any opening adverbial; None if there is no noun."""
    if words[0].tag in ("IN", "WRB"):
        words = words[next((word.index for word in words if word.text == ","), len(words)) :]
    head = None
    for word in words:
        if word.is_noun or word.tag == "PRP":
            head = word
        elif head and word.lower == "and":
            return True
        elif head and word.tag not in ("POS", "HYPH", "JJ"):
            break
    return head and (head.tag in ("NNS", "NNPS") or head.lower in ("they", "we", "you", "i"))


def _likelihood(words: Sequence[Word], word: Word, tag: str) -> int:
    after = words[word.index + 1].tag if word.index + 1 < len(words) else ""
    # A plural noun seldom modifies the next noun, so a phrase ends after it, or it is the verb.
    ends_phrase = words[word.index - 1].tag == "NNS" or (tag == "VBZ" and after.startswith(_OPENS_OBJECT))
    return 2 * word.is_verb + 2 * after.startswith(("DT", "PRP")) + ends_phrase
