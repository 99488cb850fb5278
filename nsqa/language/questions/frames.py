"""A declarative sentence with a place for the answer."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from nsqa.language import morphology
from nsqa.language.questions import spelling
from nsqa.language.questions.lexicon import WORDS
from nsqa.language.word_lists import ENGLISH, any_of

BLANK = "\x00"
"""Stands in `Frame.after` for each further blank. No question holds it: control characters are removed."""

_BETWEEN_ANSWERS = re.compile(r"\s*(?:[,;/]|\.{3}|…|\s-\s)\s*(?:and\s+)?|\s+and\s+")
_OPEN_ARTICLE = re.compile(r"\b(?:a ?\(n\)|a/an|an?)$", re.IGNORECASE)
_PRONOUN_SUBJECT = re.compile(r"^(?:it|they)\b(?!['’])", re.IGNORECASE)
_PLURAL_KIND = re.compile(r"((?:not )?)([a-z]+)((?: (?:of|to|that) .+)?)")
_MONTH, _DAY_NUMBER = any_of(ENGLISH.months), r"\d\d?(?:st|nd|rd|th)?\b"
_DAY = re.compile(
    rf"(?i){any_of(ENGLISH.weekdays)}s?\b|(?:the )?{_DAY_NUMBER} (?:of )?{_MONTH}\b|{_MONTH} {_DAY_NUMBER}|"
    r"\d{4}-\d\d-\d\d"
)
_HOUR = re.compile(rf"(?i)\d\d?(?::\d\d|(?:\.\d\d)? ?(?:[ap]\.?m|o'clock)\b)|{any_of(WORDS.moments)}\b")
_MAX_REPEATED = 4  # words that an answer may repeat from its frame


class Slot(Enum):
    """What a question asks for."""

    THING = auto()
    PERSON = auto()
    OWNER = auto()
    PLACE = auto()
    TIME = auto()
    REASON = auto()
    MANNER = auto()
    AMOUNT = auto()
    ACTION = auto()
    ENDING = auto()
    """Whatever fills a blank or ends the stem."""
    NOTHING = auto()
    """A yes/no question is a whole claim."""
    UNPLACED = auto()
    """The question was not understood, and the answer only follows it."""


@dataclass(frozen=True, slots=True)
class Frame:
    before: str
    after: str = ""
    slot: Slot = Slot.THING
    lead: str = ""
    """An opening phrase or clause, such as "If it rains,"."""
    noun: str = ""
    """What the wh-word asks among or counts: the "legs" of "how many legs", the "tall" of "how tall"."""
    link: str = ""
    """The preposition that an answer gets if it brings none."""
    topic: str = ""
    """What "it" or "they" in an answer stands for."""
    options: tuple[str, ...] = ()
    """The alternatives that an "A or B?" question offers."""
    as_sentence: tuple[str, str] | None = ("", "")
    """The words around an answer that is a sentence; None puts it in the slot like any other."""

    def filled(self, answer: str) -> str:
        answer = " ".join(answer.split())
        if self.slot is Slot.NOTHING:
            return _sentence(self.lead, self.before)
        if self.slot is Slot.UNPLACED:
            return f"{self.before} {answer}".strip()
        bare = answer.rstrip(".!?;, ")
        if self.slot not in (Slot.PERSON, Slot.OWNER):
            bare = spelling.uncapitalised(bare)
        if self.as_sentence is not None and spelling.is_sentence(answer):
            before, after = self.as_sentence
            return _sentence(self.lead, before, self._resolved(bare), after)
        bare, after = self._spread(bare)
        before, bare = _joined(self.before, self._worded(bare), replaces=self.slot is not Slot.ENDING)
        if not before and self.slot is not Slot.ENDING:
            after = _in_agreement(after, bare)
        return _sentence(self.lead, before, bare, after)

    def _resolved(self, sentence: str) -> str:
        pronoun = _PRONOUN_SUBJECT.match(sentence)
        if pronoun and self.topic and (pronoun[0].lower() == "they") == spelling.is_plural_phrase(self.topic):
            return self.topic + sentence[pronoun.end() :]
        return sentence

    def _spread(self, answer: str) -> tuple[str, str]:
        """An answer in parts, one for each blank."""
        blanks = self.after.count(BLANK)
        parts = _BETWEEN_ANSWERS.split(answer, maxsplit=blanks) if blanks else [answer]
        after = self.after
        for part in parts[1:]:
            after = after.replace(BLANK, part, 1)
        return parts[0], after.replace(BLANK, "")

    def _worded(self, answer: str) -> str:
        words = spelling.bare_words(answer)
        if not words:
            return answer
        if self.slot is Slot.OWNER:
            return _owning(answer, self.noun)
        if self.slot is Slot.ACTION:
            return _acting(answer, self.link)
        if self.slot is Slot.REASON:
            return _giving_reason(answer, words)
        if self.slot is Slot.AMOUNT:
            answer = _counting(answer, words, self.noun)
        linked = words[0] in WORDS.prepositions | WORDS.adverbials or words[-1] == "ago"
        if self.slot is Slot.MANNER:
            linked = linked or not (spelling.is_gerund(words[0]) or words[0] in WORDS.articles)
        if linked or not self.link:
            return answer
        return f"{_time_link(answer) if self.slot is Slot.TIME else self.link} {answer}"


def _time_link(time: str) -> str:
    return "on" if _DAY.match(time) else "at" if _HOUR.match(time) else "in"


def _owning(answer: str, noun: str) -> str:
    if noun and answer.lower().endswith(noun.lower()):
        return answer
    marked = answer.endswith(("'s", "’s", "'", "’")) or answer.lower() in WORDS.determiners
    mark = "" if marked else "'" if spelling.is_plural_phrase(answer) else "'s"
    return f"{answer}{mark} {noun}"


def _acting(answer: str, auxiliary: str) -> str:
    verb, _, rest = answer.removeprefix("to ").partition(" ")
    if auxiliary and morphology.is_plain_verb(verb):
        verb = morphology.with_tense(verb, auxiliary)
    return f"{verb} {rest}"


def _giving_reason(answer: str, words: list[str]) -> str:
    if words[0] in ("because", "since", "so", "to", "due", "for", "as") or words[:2] == ["in", "order"]:
        return answer
    has_verb = spelling.is_sentence(f"{morphology.capitalised(answer)}.")
    return f"because {answer}" if has_verb else f"because of {answer}"


def _counting(answer: str, words: list[str], noun: str) -> str:
    if not noun or noun.split()[0].lower() in words:
        return answer
    if spelling.is_number(words[-1]):
        return f"{answer} {noun}"
    if noun in WORDS.dimensions:
        return f"{answer} {noun}" if any(map(spelling.is_number, words)) else answer
    return answer if len(words) == 1 or spelling.is_plural_phrase(noun) else f"{answer} of {noun}"


def _joined(before: str, answer: str, *, replaces: bool) -> tuple[str, str]:
    """The two without what the answer repeats. With `replaces`, its own preposition wins over the frame's."""
    left, right = before.split(), answer.split()
    if not left or not right:
        return before, answer
    for size in range(min(_MAX_REPEATED, len(left), len(right) - 1), 0, -1):
        if spelling.bare_words(" ".join(left[-size:])) == spelling.bare_words(" ".join(right[:size])):
            return " ".join(left[:-size]), answer
    last, first = left[-1].lower(), right[0].lower()
    if found := _OPEN_ARTICLE.search(before):
        if first in WORDS.articles:
            return before[: found.start()], answer
        if found[0] != "A":  # "vitamin A"
            return before[: found.start()] + morphology.article(answer), answer
    doubled = replaces and {last, first} <= WORDS.place_prepositions
    return (" ".join(left[:-1]) if doubled or (last == "the" and first in WORDS.articles) else before), answer


def _in_agreement(predicate: str, subject: str) -> str:
    verb, _, rest = predicate.partition(" ")
    if verb in WORDS.be and rest.removeprefix("not ").startswith(("a ", "an ")):
        return predicate
    fitted = morphology.agreeing(verb, plural=spelling.is_plural_phrase(subject))
    kinds = _PLURAL_KIND.fullmatch(rest)
    if (verb, fitted) == ("are", "is") and kinds and spelling.is_plural(kinds[2]):
        kind = morphology.noun_lemma(kinds[2]) or morphology.singular(kinds[2])
        rest = kinds[1] + morphology.indefinite(kind) + kinds[3]
    return f"{fitted} {rest}"


def _sentence(*parts: str) -> str:
    text = re.sub(r" (?=[,;:]|['’]s\b)", "", " ".join(" ".join(parts).split())).strip(",;: ")
    return morphology.capitalised(re.sub(r"\bcan not\b", "cannot", text)) + "." if text else ""
