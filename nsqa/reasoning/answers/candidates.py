"""Possible answers to a question without choices, cut from retrieved facts. No model is loaded."""

import re
from collections.abc import Sequence

from nsqa.language.negation import NEGATORS
from nsqa.language.questions import QuestionForm, spelling
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.lexicon import FUNCTION_WORDS, WORDS
from nsqa.language.words import all_words, is_stop_word, stem
from nsqa.reasoning.answers.candidate_phrases import FactSlot, Phrase, phrases
from nsqa.records import Fact

_LIGHT_VERBS = {**dict.fromkeys(WORDS.be, "be"), **dict.fromkeys(WORDS.have, "have")}
_LIGHT = frozenset(_LIGHT_VERBS.values())
_KIND_OF = re.compile(r"^(?:an? )?(?:kind|type|sort|form)s? of ")
_DATE = re.compile(r"\d{3,4}s?|\d\d?:\d\d|\d+(?:st|nd|rd|th|[ap]m)|[ap]\.?m|o'clock")
_WHERE = WORDS.place_prepositions - {"during"} | {"from", "to", "into", "through", "over", "where"}
_WHEN = frozenset({"during", "before", "after", "since", "until", "when", "whenever", "while", "if", "once"})
_WHY = frozenset({"because", "since", "to", "for", "so"})
_HOW = frozenset({"by", "with", "through", "via", "from", "like"})

_SECOND_HOP = 0.8
"""What a word of the question is worth when only a neighbouring fact has it."""
_COST_PER_RANK = 0.005


def candidate_answers(form: QuestionForm, facts: Sequence[Fact], limit: int) -> list[str]:
    """Short phrases of `facts` (which are best first) that may answer the question, the likeliest first."""
    frame = form.frame
    if frame.options or frame.slot is Slot.NOTHING:
        return list(frame.options[:limit])
    asked = _Asked(form, facts)
    scored = [
        (score - _COST_PER_RANK * rank, _worded(phrase, frame))
        for rank, fact in enumerate(facts)
        if asked.denies or not fact.negated
        for phrase in phrases(fact, frame, asked.has)
        if (score := asked.score(phrase, fact)) is not None
    ]
    distinct: dict[frozenset[str], str] = {}
    for _, answer in sorted(scored, key=lambda pair: -pair[0]):
        distinct.setdefault(_terms(answer), answer)
    return list(distinct.values())[:limit]


def _terms(text: str) -> frozenset[str]:
    """Stems, with "be" and "have": they are all the relation that many facts have."""
    words = all_words(text)
    light = {_LIGHT_VERBS[word] for word in words if word in _LIGHT_VERBS}
    return frozenset(stem(word) for word in words if not is_stop_word(word)) | light


def _weight(terms: frozenset[str]) -> float:
    return len(terms) - 0.6 * len(terms & _LIGHT)


class _Asked:
    """Scores a phrase by how much of the question the rest of its fact says, and by its fit to the slot."""

    def __init__(self, form: QuestionForm, facts: Sequence[Fact]) -> None:
        self._frame = frame = form.frame
        terms = _terms(f"{frame.before} {frame.after}")
        self.denies = bool(terms & NEGATORS)
        self._noun = _terms(frame.noun) - _terms(" ".join(WORDS.kind_nouns))
        self._terms = terms - NEGATORS | (self._noun if frame.slot is Slot.AMOUNT else frozenset())
        self._setting = _terms(f"{form.context} {frame.lead}") - _LIGHT - self._terms
        self._facts = {fact: _terms(fact.text) for fact in facts}
        kinds = [(_terms(fact.subject), _terms(fact.object)) for fact in facts if _is_kind(fact)]
        self._instances = {lower for lower, upper in kinds if upper & self._noun}

    def has(self, word: str) -> bool:
        return bool(_terms(word) & self._terms - _LIGHT)

    def score(self, phrase: Phrase, fact: Fact) -> float | None:
        own = _terms(phrase.text) - _LIGHT
        if not own - self._terms - self._noun or phrase.text.lower() in FUNCTION_WORDS:
            return None
        fit = _fit(phrase, fact, self._frame)
        rest = self._facts[fact] - own
        said = rest & self._terms
        reached = self._reached(fact, rest - self._terms - _LIGHT - _terms(fact.predicate), said)
        if fit is None or not (said | reached | (rest & self._setting)) - _LIGHT:
            return None
        points = (_weight(said) + _SECOND_HOP * _weight(reached)) / max(_weight(self._terms), 1)
        points += 0.1 * bool(rest & self._setting) + 0.2 * bool(_terms(fact.predicate) & said - _LIGHT)
        points += (
            0.3 * (own in self._instances)
            + 0.15 * bool(own & self._noun)
            - 0.15 * (phrase.part is FactSlot.RUN)
        )
        points -= 0.2 * bool(own & self._terms - self._noun) + 0.02 * len(own)
        points -= 0.03 * len(rest - self._terms - self._noun - _LIGHT)
        return points + fit - 0.5 * (self.denies and not fact.negated)

    def _reached(self, fact: Fact, links: frozenset[str], said: frozenset[str]) -> frozenset[str]:
        """The most words of the question that one more fact adds, if it shares a term with this one."""
        added = (
            terms & self._terms - said
            for other, terms in self._facts.items()
            if other is not fact and terms & links
        )
        return max(added, key=_weight, default=frozenset())


def _is_kind(fact: Fact) -> bool:
    copula, _, rest = fact.predicate.partition(" ")
    return copula in WORDS.be and not fact.negated and not _KIND_OF.sub("", f"{rest} ").strip()


def _fit(phrase: Phrase, fact: Fact, frame: Frame) -> float | None:
    """How well the phrase suits the wh-word and its place in the sentence.

    None rules it out. That is needed where the statement would be true and yet no answer: "When was it
    built?", "by Tam".
    """
    words = spelling.bare_words(phrase.text)
    noun = frame.noun.lower()
    if frame.slot is Slot.AMOUNT or noun in WORDS.measure_nouns:
        return _fit_as_amount(words, noun, fact)
    if frame.slot is Slot.TIME or noun in WORDS.time_nouns:
        return 0.5 if _is_time(words) else 0.2 if phrase.preposition in _WHEN else None
    if frame.slot is Slot.PLACE:
        if phrase.preposition in _WHERE:
            return None if _is_time(words) else 0.3
        return None if phrase.preposition or phrase.part is FactSlot.CLAUSE else -0.2
    if frame.slot is Slot.REASON:
        return 0.6 if phrase.preposition in _WHY else -0.2
    if frame.slot is Slot.MANNER:
        return 0.3 if phrase.preposition in _HOW or words[-1].endswith(("ly", "ing")) else None
    if frame.slot is Slot.ACTION:
        return 0.0 if phrase.part is FactSlot.PREDICATE and words[0] not in WORDS.be else None
    if noun.startswith("colo"):
        return 0.5 if set(words) & WORDS.colours else 0.0 if "colo" in fact.text else None
    is_name = frame.slot in (Slot.PERSON, Slot.OWNER) and phrase.text[:1].isupper()
    return 0.15 * is_name + _fit_in_place(phrase, words, frame)


def _fit_as_amount(words: Sequence[str], noun: str, fact: Fact) -> float | None:
    counts = any(spelling.is_number(word) or word in ("once", "twice") for word in words)
    if spelling.is_plural_phrase(noun) and noun != "times":
        return 0.5 if counts and _terms(noun) & _terms(fact.text) else None
    return 0.5 if counts else None if noun in WORDS.dimensions else -0.2


def _fit_in_place(phrase: Phrase, words: Sequence[str], frame: Frame) -> float:
    if not frame.before:
        return 0.2 * (phrase.part is FactSlot.SUBJECT or phrase.preposition == "by")
    ending = frame.before.rpartition(" ")[2].lower()
    if phrase.part is FactSlot.PREDICATE:
        return 0.2 if ending in WORDS.modals else -0.3
    if phrase.part is FactSlot.SUBJECT:
        equates = ending in WORDS.be and frame.before.lower().startswith("the ")
        return 0.25 * (ending == "by" or equates) + 0.1 * (ending in WORDS.naming_verbs)
    names_kind = ending in WORDS.be and (words[0] in WORDS.articles or spelling.is_plural(words[-1]))
    return 0.1 * names_kind + 0.2 * (phrase.preposition == (ending if ending in WORDS.prepositions else ""))


def _is_time(words: Sequence[str]) -> bool:
    return any(_DATE.fullmatch(word) or {word, word.removesuffix("s")} & WORDS.times for word in words[-2:])


def _worded(phrase: Phrase, frame: Frame) -> str:
    """A preposition stays if it says more than the one that the statement supplies: "under rocks"."""
    if frame.slot is Slot.AMOUNT and spelling.is_plural_phrase(frame.noun):
        counted, _, last = phrase.text.rpartition(" ")
        return counted if counted and _terms(last) == _terms(frame.noun) else phrase.text
    if frame.slot is Slot.OWNER:
        return re.split(r"['’]s? ", phrase.text)[0]
    if frame.slot is Slot.REASON:
        keeps = phrase.preposition in _WHY
    else:
        keeps = bool(frame.link) and phrase.preposition not in ("", "of", "in")
    return f"{phrase.preposition} {phrase.text}" if keeps else phrase.text
