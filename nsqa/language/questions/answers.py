"""What an answer's own words show: whether it is of the kind that was asked for, and whether it is a list."""

import re

from nsqa.language.morphology import verb_lemma
from nsqa.language.questions import spelling
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.lexicon import FUNCTION_WORDS, WORDS
from nsqa.language.word_classes import is_verb

_DATE = re.compile(r"\d{3,4}s?|\d\d?:\d\d|\d+(?:st|nd|rd|th|[ap]m)|[ap]\.?m|o'clock")
_WHEN = frozenset(
    {"during", "before", "after", "since", "until", "when", "whenever", "while", "if", "once", "as"}
)
_LAST_JOINT = re.compile(r",? and |, & ")
_JOINT = re.compile(r"[,;] (?!Jr|Sr|Inc|Ltd|\d{4}\b)")
_ITEM_WORDS = 6


def fits(frame: Frame, answer: str) -> bool:
    """False where its statement could be true, and yet no answer: "When was it built?", "by Tam"."""
    words, noun = spelling.bare_words(answer), frame.noun.lower()
    times = [bool(_DATE.fullmatch(one) or {one, one.removesuffix("s")} & WORDS.times) for one in words]
    if frame.as_sentence is not None and spelling.is_sentence(answer):
        return False  # its statement would be that sentence, whatever was asked
    if frame.slot is Slot.ACTION:
        return is_verb(verb_lemma(words[0]))
    if frame.slot is Slot.AMOUNT and (spelling.is_plural_phrase(noun) or noun in WORDS.dimensions):
        return any(spelling.is_number(one) or one in ("once", "twice", "no") for one in words)
    if frame.slot is Slot.TIME or noun in WORDS.time_nouns:
        return any(times) or words[0] in _WHEN
    first = next((at for at, one in enumerate(words) if one not in FUNCTION_WORDS), 0)
    return frame.slot is not Slot.PLACE or not (times[first] or words[0] == "by")


def items_of(frame: Frame, answer: str) -> list[str]:
    """The items of "Miami, Lima and Oslo". One thing may have an "and" in its name: "Trinidad and Tobago"."""
    head, *tail = _LAST_JOINT.split(answer)
    if not tail and frame.slot is not Slot.PLACE and len(_JOINT.findall(answer)) > 1:
        head, *tail = answer.rsplit(", ", 1)
    if (
        len(tail) != 1
        or frame.slot not in (Slot.THING, Slot.PERSON, Slot.PLACE)
        or "between" in f"{frame.before} {head}"
    ):
        return [answer]
    items = [*_JOINT.split(head), *tail]
    wants_one = bool(frame.noun) and not spelling.is_plural_phrase(frame.noun)
    wants_one |= frame.before.endswith((" is", " was")) and len(items) == 2
    wants_one |= len(set(items)) < len(items)
    is_list = (
        not _JOINT.search(tail[0])
        and all(len(one.split()) <= _ITEM_WORDS for one in items)
        and not spelling.is_sentence(answer)
    )
    return items if is_list and (len(items) > 2 or not wants_one) else [answer]
