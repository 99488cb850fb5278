"""What can be told of a word or an answer without a parse. Words outside the dictionary count as regular."""

import re
from functools import partial

from nsqa.language import morphology
from nsqa.language.morphology import finite_tag, is_plain_verb, noun_lemma, verb_form
from nsqa.language.questions.lexicon import CLAUSE_OPENERS, FUNCTION_WORDS, WORDS
from nsqa.language.word_lists import ENGLISH

is_plural = partial(morphology.is_plural, look_up=True)


def bare_words(text: str) -> list[str]:
    return [word.strip(".,;:!?\"'()“”").lower() for word in text.split()]


def is_known(word: str) -> bool:
    return word in FUNCTION_WORDS or bool(noun_lemma(word) or verb_form(word, "VB"))


def is_participle(word: str) -> bool:
    if verb_form(word, "VB") is None:
        return word.endswith("ed") and len(word) > 4 and not is_known(word)
    return word in (verb_form(word, "VBN"), "born") or (word.endswith("ed") and not is_plain_verb(word))


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and verb_form(word, "VBG") == word


def is_number(word: str) -> bool:
    return bool(re.match(r"[-+−~$€£]?\.?\d", word)) or word.partition("-")[0] in WORDS.numbers


def is_plural_phrase(text: str) -> bool:
    words = bare_words(text)
    end = next(
        (at for at, word in enumerate(words) if at and word in WORDS.prepositions | WORDS.relatives), None
    )
    head = words[:end]
    if not head or head[0] in ("a", "an") or is_gerund(head[0]):
        return False
    is_name = text.split()[len(head) - 1][0].isupper() and not is_known(head[-1])
    return "and" in head or (is_plural(head[-1]) and not is_name and head[-1] not in WORDS.names)


def is_sentence(answer: str) -> bool:
    """Whether an answer has a subject and a finite verb of its own."""
    words = bare_words(answer)
    if len(words) < 2:
        return False
    if words[0] in ENGLISH.subject_pronouns or words[0] == "there":
        return True
    written_as_one = answer[0].isupper() and answer.rstrip("\"'”").endswith((".", "!"))
    written_as_one = written_as_one and not (is_gerund(words[0]) and words[1] in WORDS.determiners)
    if not written_as_one and words[0] in WORDS.prepositions | CLAUSE_OPENERS | WORDS.wh_words:
        return False
    for at, word in enumerate(words[1:], 1):
        if word in CLAUSE_OPENERS | WORDS.wh_words | {"so"} and not written_as_one:
            return False
        if words[at - 1] in WORDS.articles | WORDS.prepositions | WORDS.conjunctions:
            continue
        if word in WORDS.auxiliaries or (
            written_as_one and _agrees(words[at - 1], word, at == len(words) - 1)
        ):
            return True
    return written_as_one and len(words) > 5


def _agrees(noun: str, verb: str, last: bool) -> bool:
    tag = finite_tag(verb)
    if last and noun_lemma(verb) and verb_form(verb, "VB") not in WORDS.likely_verbs:
        return False
    return tag == "VBD" or tag == ("VBP" if is_plural(noun) else "VBZ")


def uncapitalised(text: str) -> str:
    """The text as it stands inside a sentence: a name keeps its capital."""
    first, second = [*text.split(maxsplit=2), "", ""][:2]
    word = first.lower().strip(",")
    if first in ("I", "") or first[1:] != first[1:].lower() or word in WORDS.names:
        return text
    common = (word in FUNCTION_WORDS and (second or len(word) > 1)) or word in WORDS.numbers | WORDS.colours
    if common or (len(word) > 2 and is_known(word) and not second[:1].isupper()):
        return text[0].lower() + text[1:]
    return text
