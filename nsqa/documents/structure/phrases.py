"""What a line is, by its words: a clause, a question, a field, or an item that its lead-in completes."""

import re

from nsqa.language.morphology import SINGULAR_VERBS, is_known, is_plural
from nsqa.language.word_classes import WORDS, base_form, is_finite_verb, is_verb
from nsqa.language.word_lists import any_of
from nsqa.language.words import IRREGULAR

_FIELD = re.compile(r"((?:[^\W_]|#)[^:?!]{0,79}): (\S.*)")
_QUESTION = re.compile(r"\?[?!]*$|^[\"'“‘(].*\?[\"'’”)]+$")
_CONDITION = re.compile(r"(?:if|when|unless) .*:", re.IGNORECASE)
_QUANTIFIERS = "none|neither|all|each|both|any"
_POINTS_AT_ITEMS = re.compile(
    rf"[Tt]he following\b| these\b|\b(?:(?:{_QUANTIFIERS}|one|two|three|some|more|most) of|either):$"
)
_ENDS_IN_VERB = re.compile(rf"\b(?:{any_of(WORDS.auxiliaries)}|includes?):$")
_THE_ITEMS = r"(?: (?:the following|these)(?: [a-z-]+){0,2}?)"
_ITEMS_AS_OBJECT = re.compile(rf"(\S+ .+?)(?: ({_QUANTIFIERS}) of{_THE_ITEMS}?|{_THE_ITEMS})[:.]")
_ITEMS_AS_SUBJECT = re.compile(
    rf"(?:All of t|T)he following(?: [a-z-]+){{0,2}}? ((?:{any_of(WORDS.auxiliaries)}|\w+ed)\b.*)[:.]"
)
_DENIED = re.compile(r"\b(?:not|never|cannot)\b|n['’]t\b")
_CHOICE = re.compile(r"\b(?:either|(?:one|two|three|some|more|any|most|several) of)\b")
_FUNCTION_WORDS = WORDS["determiners"] | WORDS["prepositions"]
_LABEL_WORDS = 8
_TOPIC_WORDS = 4


def is_question(sentence: str) -> bool:
    """Not one that only ends by quoting a question."""
    return bool(_QUESTION.search(sentence))


def has_clause(text: str) -> bool:
    """Whether a verb plainly follows a subject. Many a clause is missed."""
    words = text.lower().split()
    for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False):
        is_listed = is_finite_verb(word) or (word in WORDS["verbs"] and is_plural(before))
        takes_object = word.endswith("ed") and after in WORDS["determiners"]
        if after and before not in _FUNCTION_WORDS | {"and", "or"} and (is_listed or takes_object):
            return after != "of"
    return False


def is_name(text: str) -> bool:
    """Whether it has a capitalised word that the dictionary lacks."""
    words = [word.lower() for word in re.findall(r"\b[^\W\d_]{2,}\b", text) if word.istitle()]
    return not all(
        word in WORDS["field_names"] or word in _FUNCTION_WORDS or is_known(word) for word in words
    )


def field(text: str) -> tuple[str, str] | None:
    """The label and the value of a line such as "Owner: Anna Berg"."""
    found = _FIELD.fullmatch(text)
    if not found or len(found[1].split()) > _LABEL_WORDS or has_clause(f"{found[1]} it"):
        return None
    return found[1], found[2]


def breaks_off(lead_in: str) -> bool:
    """Whether the text needs its list to say anything, as "Mammals have:" and "If it rains:" do."""
    *before, last = lead_in.removesuffix(":").split() or [""]
    takes_object = is_verb(last) or last in WORDS["prepositions"] or bool(_DENIED.search(last))
    return lead_in.endswith(":") and bool((before and takes_object) or _CONDITION.fullmatch(lead_in))


def completed(lead_in: str, item: str) -> str:
    """The sentence that a list's item makes with its lead-in. Empty if it makes none, or needs none."""
    stem, words = lead_in.removesuffix(":"), item.split()
    first = words[0].lower()
    if is_question(item) or is_question(lead_in):
        return ""
    item = re.sub(r"[,;](?: and)?$", "", item)
    lowered = f"{first}{item[len(first) :]}"
    continued = lowered if first in WORDS["determiners"] else item
    if _CONDITION.fullmatch(lead_in):
        return f"{stem}, {continued}"
    if lead_in.lower() in ("do not:", "don't:", "don’t:", "never:"):
        return f"{stem} {lowered}"
    if _POINTS_AT_ITEMS.search(lead_in) and not _ENDS_IN_VERB.search(lead_in):
        return "" if has_clause(item) or field(item) else _in_place(lead_in, item, continued)
    if breaks_off(lead_in) and not WORDS["auxiliaries"] & set(words[1:4]):
        return f"{stem} {continued}"
    is_topic = 0 < len(stem.split()) <= _TOPIC_WORDS and not lead_in.endswith((".", "!"))
    return f"{stem} {lowered}" if is_topic and _is_predicate(words, stem) else ""


def _is_predicate(words: list[str], subject: str) -> bool:
    if len(words) < 2 or (first := words[0].lower()) in WORDS["auxiliaries"]:
        return len(words) > 1
    if is_verb(words[1]) or words[1] == "of":  # "leaves absorb light"
        return first in ("consist", "consists")
    is_singular = not is_plural(subject.split()[-1].lower())
    agrees = is_singular and bool(base_form(first, WORDS["verbs"] | WORDS["item_verbs"]))
    is_past = first.endswith("ed") or IRREGULAR.get(first) in WORDS["verbs"] | WORDS["item_verbs"]
    takes_object = words[1] in WORDS["determiners"]
    if not words[0].islower():
        return agrees and (words[1] in _FUNCTION_WORDS or words[1][0].isdigit())
    return is_verb(first) or agrees or ((is_past or first.endswith("s")) and takes_object)


def _in_place(lead_in: str, item: str, continued: str) -> str:
    """The item in the place of "the following"."""
    if found := _ITEMS_AS_SUBJECT.fullmatch(lead_in):
        verb, space, rest = found[1].partition(" ")
        head = re.split(f" {any_of(WORDS.prepositions)} ", item)[0].split()[-1]
        verb = verb if head.islower() and is_plural(head) else SINGULAR_VERBS.get(verb, verb)
        return f"{item.removesuffix('.')} {verb}{space}{rest}"
    if not (found := _ITEMS_AS_OBJECT.fullmatch(lead_in)) or _CHOICE.search(found[1]):
        return ""
    if found[2] in ("none", "neither"):
        return f"{found[1]} no {re.sub('^(?:an?|the|any) ', '', continued)}"
    is_denied = bool(_DENIED.search(found[1]))
    holds_for_each = is_denied if found[2] == "any" else not (is_denied and found[2])  # "not all of"
    return f"{found[1]} {continued}" if holds_for_each else ""
