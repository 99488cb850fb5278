"""Verbs that the parser took for nouns: "A drop of acid stains paper" parses as one noun phrase.

The cure is to find a word that can be the verb, and parse again with an unmistakable verb in its place.
The words here carry spaCy's own labels.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nsqa.language.morphology import finite_tag, noun_lemma, verb_lemma
from nsqa.parsing.lexicon import WORDS
from nsqa.parsing.spacy_labels import SUBJECTS
from nsqa.parsing.tree import ROOT, Word, dependents, root_of, word_at

# By tag, and by whether an object follows.
_STAND_INS = {
    ("VBZ", True): ("contains", "has"),
    ("VBP", True): ("contain", "have"),
    ("VBD", True): ("took",),
    ("VBZ", False): ("occurs",),
    ("VBP", False): ("occur",),
    ("VBD", False): ("arose",),
}
OPENS_OBJECT = ("NN", "JJ", "DT", "PRP", "CD")
_MAX_CANDIDATES = 2
_SHORT_SENTENCE = 14  # words; a longer one gets a single try, which keeps large imports fast


def hints(words: Sequence[Word]) -> Iterator[tuple[int, list[Word]]]:
    """For a doubtful parse: the index of a likely verb, and the sentence with a stand-in for it."""
    if has_main_clause(words):
        candidates = _after_stray_conjunction(words) + _before_closing_noun(words)
    elif words[-1].text == "?" or words[0].tag == "VB":
        return
    else:
        if words[0].tag == "VBZ" and words[0].relation != "aux":  # "Leaves export sugar"
            words = [replace(words[0], text="Plants", tag="NNS"), *words[1:]]
        candidates = [
            (word, tag) for word in _up_to_main_verb(words) if (tag := _tag_as_main_verb(words, word))
        ]
        candidates.sort(key=lambda pair: -_likelihood(words, *pair))
    for word, tag in candidates[: _MAX_CANDIDATES if len(words) <= _SHORT_SENTENCE else 1]:
        stand_ins = _STAND_INS[tag, next_tag(words, word).startswith((*OPENS_OBJECT, "VB"))]
        for text in stand_ins if len(words) <= _SHORT_SENTENCE else stand_ins[:1]:
            yield word.index, [*words[: word.index], replace(word, text=text), *words[word.index + 1 :]]


def has_main_clause(words: Sequence[Word]) -> bool:
    root = root_of(words)
    return root.is_verb and bool(dependents(words, root, *SUBJECTS, "expl"))


def next_tag(words: Sequence[Word], word: Word) -> str:
    return words[word.index + 1].tag if word.index + 1 < len(words) else ""


def _after_stray_conjunction(words: Sequence[Word]) -> list[tuple[Word, str]]:
    """The "store" of "absorb and store water", where "and" follows a verb and joins nothing to it."""
    joined = {word.head for word in words if word.relation == "conj"}
    return [
        (word, tag)
        for verb, conjunction, word in zip(words, words[1:], words[2:], strict=False)
        if conjunction.relation == "cc" and verb.is_verb and verb.index not in joined
        if word.relation == "compound" and (tag := finite_tag(word.lower))
    ]


def _before_closing_noun(words: Sequence[Word]) -> list[tuple[Word, str]]:
    """The "conduct" of "Iron and tin conduct heat", where the parser made the last word the verb."""
    *_, word, last = [words[0], words[0], *(word for word in words if not word.is_punctuation)]
    if last.head != ROOT or not word.index or not word.is_noun or noun_lemma(last.lower) is None:
        return []
    tag = _tag_as_main_verb(words, word) if verb_lemma(word.lower) in WORDS.noun_like else None
    return [(word, tag)] if tag else []


def _up_to_main_verb(words: Sequence[Word]) -> Iterator[Word]:
    """The words after the first, as far as a finite verb that no "which" or "when" accounts for."""
    open_clauses = 0
    for word in words:
        if word.index:
            yield word
        open_clauses += (
            word.tag.startswith("W") or word.relation == "mark" or word.lower in ("that", "and", "as")
        )
        if word.tag in ("VBZ", "VBP", "MD") and word.relation not in ("compound", "amod", "relcl"):
            open_clauses -= 1
            if open_clauses < 0:
                return


def _tag_as_main_verb(words: Sequence[Word], word: Word) -> str | None:
    """The form that `word` would have as the main verb, if it can be that."""
    before, after = words[word.index - 1], word_at(words, word.index + 1)
    # Before a likely verb, even a word tagged as an adjective may be the subject: "Fat stores energy".
    surely = verb_lemma(word.lower) in WORDS.noun_like and next_tag(words, word).startswith(OPENS_OBJECT)
    if surely and before.tag == "JJ" and (word.index == 1 or words[word.index - 2].lower == "of"):
        return finite_tag(word.lower)
    if not (before.is_noun or before.tag in ("RB", "PRP", ",")) or after in ("of", "-", ","):
        return None
    if not word.text.islower() or (word.is_finite and word.relation in ("relcl", "advcl", "aux", "auxpass")):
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
    if head is None:
        return None
    return head.is_plural or head.lower in ("they", "we", "you", "i")


def _likelihood(words: Sequence[Word], word: Word, tag: str) -> int:
    after = next_tag(words, word)
    # A plural noun seldom modifies the next noun, so a phrase ends after it, or it is the verb.
    ends_phrase = words[word.index - 1].tag == "NNS" or (tag == "VBZ" and after.startswith(OPENS_OBJECT))
    return (
        2 * (word.is_verb or verb_lemma(word.lower) in WORDS.noun_like)
        + 2 * after.startswith(("DT", "PRP"))
        + ends_phrase
    )
