"""Raw text into sentences that a parser can read. Every change keeps the character offsets."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from sentencex import get_sentence_boundaries

from nsqa.language.morphology import capitalised
from nsqa.language.word_lists import ENGLISH, any_of, entries
from nsqa.parsing.tree import ROOT, Tree, Word
from nsqa.records import Span
from nsqa.runtime.text_cache import for_short_texts

# Beyond these sizes a "sentence" is a table or a list: slow to parse, and parsed wrongly.
MAX_WORDS = 200
MAX_CHARACTERS = 2000
_TEXTS_PER_BATCH = 256

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
# The library reads the unit in "boils at 100 C. Ice melts" as a person's initial.
_AFTER_UNIT = re.compile(r"(?:(?<!\d)\d{1,3} ?|°)(?:[ACFJKLMNVWgms]|[ckm]m|kg|min)\.\s+(?=[A-Z][a-z]*\s)")
# Short forms that the library does not know. A number or a small letter after one shows that it ends nothing.
_SHORT_FORM = re.compile(r"\b(?:approx|avg|ca|eq|esp|est|incl|max|min|pp|spp?|temp|vol|wt)\.\s+(?=[\da-z~])")
# Nor is the letter in "vitamin C. Carrots contain" an initial; and "etc." before a capital ends its sentence.
_LETTERED = """annex appendix block building category class exhibit factor figure gate grade group hepatitis
    influenza letter level option part phase plan point room schedule section series size stage table terminal
    tier type unit vitamin war wing zone"""
_AFTER_LETTER = re.compile(
    rf"\b(?:(?i:{any_of(entries(_LETTERED))}s?) (?:[A-Z]\d*,? (?:and |or )?){{0,6}}[A-Z]|etc)"
    r"\.\s+(?=[A-Z][a-z]+\b|A [a-z])"
)
# A day or a time zone belongs to the time before it, unless it is a subject, as in "Monday is busy".
_ZONE = "[A-Z]{1,3}T|UTC|Eastern|Central|Mountain|Pacific"
_DAY = rf"(?i:{any_of(ENGLISH.weekdays | ENGLISH.months)})s?|{_ZONE}"
_AFTER_TIME = re.compile(
    rf"(?:(?<![^.!?\s])(?:At|By|After|Before|Around|From|Until) [\d:.]+ ?[apAP]\.[mM]\. (?=\S)"
    rf"|(?<=[\d ])[apAP]\.[mM]\. (?=(?:{_DAY})\b(?!(?:['’]s)?(?: \w+)? {any_of(ENGLISH.auxiliaries)}\b)))"
)
_AFTER_TITLE = re.compile(r"\b[A-Z]\w*[?!] (?=[a-z(])")  # "Jeopardy! is a quiz show"
# The library ends a sentence at "Ms.", and at any title before a name that is also a word: "Mr. Will Smith".
_BEFORE_NAME = re.compile(r"\b(?:Mrs?|Ms|Prof|(?<!\d )Ft|[a-z]+ Dr)\. +(?=[A-Z])")
_ENDS, _GOING_ON = (_AFTER_UNIT, _AFTER_LETTER), (_SHORT_FORM, _AFTER_TIME, _AFTER_TITLE, _BEFORE_NAME)
# It takes all of these for abbreviations, in any case. The first are words or names.
_WORDS = "arc ark bart btw cal con fed ida ill ken may me mo ok ore pa ph"
# These go on only with a number or a label, as "Jan. 5", "Fig. S1" and "Art. IV" do.
_NUMBERED = """jan feb mar apr jun jul aug sep sept oct nov dec hr min mm sec ct
    al art det exec exp ext fig fy id med no nos op pd ref reg res ver ave blvd hwy rd ala ariz ca calif colo
    conn dc del fla ga ia kan ky la md mich minn nev okla ont penn sc tenn tex ut va vt"""
_UNTITLED = "col gen hon miss rep reps rev"  # with a capital, each is a title
_LABEL = r"(?:[IVX]{2,}|[A-Z]+-?\d+|[A-Z])\b(?<!\b[AI](?= [a-z]|['’]))"
_NO_ABBREVIATION = re.compile(
    r"\b(?=\w{2,5}\.)"  # it rules most words out quickly
    rf"(?:(?:(?i:{any_of(entries(_WORDS))})|{any_of(entries(_UNTITLED))})(?=\.\s+(?![a-z]+\b)\S)"
    rf"|(?i:{any_of(entries(_NUMBERED))})(?=\.\s+[\"“‘']?(?!{_LABEL})[A-Z]))"
)
_QUOTE = re.compile('["“”]')
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Sentence:
    """What a parser should read, and where it starts in its text."""

    text: str
    start: int


def printable(text: str) -> str:
    """Control characters as spaces and lone surrogates as U+FFFD, so that the text can be encoded."""
    return _SURROGATE.sub("\ufffd", _INVISIBLE.sub(" ", text))


def split_sentences(text: str) -> list[Span]:
    """The sentences of `text`, without the space around them. A single line break does not end one."""
    return list(_spans(text))


@for_short_texts
def _spans(text: str) -> tuple[Span, ...]:
    text = printable(text)
    masked = _NO_ABBREVIATION.sub(lambda word: word[0][0].ljust(len(word[0]), "z"), _without_inches(text))
    boundaries = {found["start_index"] for found in get_sentence_boundaries("en", masked)}
    boundaries -= {found.end() for pattern in _GOING_ON for found in pattern.finditer(text)}
    starts = sorted({0, *boundaries, *(found.end() for pattern in _ENDS for found in pattern.finditer(text))})
    spans = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        piece = text[start:end]
        if size := len(piece.strip()):
            start += len(piece) - len(piece.lstrip())
            spans.append((start, start + size))
    return tuple(spans)


def _without_inches(text: str) -> str:
    """The library ends no sentence between quotes, and would take two inch marks for a pair."""
    is_open = False

    def unmarked(quote: re.Match[str]) -> str:
        nonlocal is_open
        before = text[max(quote.start() - 1, 0) : quote.start()]
        if before.isnumeric() and not is_open:
            return "x"
        is_open = not before.strip("([—–:= \t\n")
        return quote[0]

    return _QUOTE.sub(unmarked, text)


def is_shouted(text: str) -> bool:
    """Whether `text` is in capitals. One word alone may be an acronym."""
    return text.isupper() and len(text.split(maxsplit=1)) > 1


def sentence_case(sentence: str) -> str:
    """The casing that parsers were trained on, for a sentence in capitals, title case or lower case."""
    words = sentence.split()
    titled = len(words) > 3 and not any(word[0].islower() for word in words)
    recased = capitalised(sentence.lower() if titled or is_shouted(sentence) else sentence)
    return recased if len(recased) == len(sentence) else sentence  # "ß" and "İ" change length


def parse_by_sentence(
    texts: Iterable[str], parse: Callable[[Sequence[Sentence]], Sequence[Sequence[Tree]]]
) -> Iterator[list[Tree]]:
    """The trees of each text, from a function that gives the trees of each sentence in a batch."""
    stream = iter(texts)
    while batch := [_sentences(text) for text in islice(stream, _TEXTS_PER_BATCH)]:
        readable = [sentence for sentences in batch for sentence in sentences if _is_readable(sentence)]
        parsed = iter(parse(readable) if readable else ())
        for sentences in batch:
            yield [
                tree
                for sentence in sentences
                for tree in (next(parsed) if _is_readable(sentence) else None) or [_unparsed(sentence)]
            ]


def _sentences(text: str) -> list[Sentence]:
    text = printable(text)
    return [Sentence(sentence_case(text[start:end]), start) for start, end in split_sentences(text)]


def _is_readable(sentence: Sentence) -> bool:
    return len(sentence.text) <= MAX_CHARACTERS and len(sentence.text.split()) <= MAX_WORDS


def _unparsed(sentence: Sentence) -> Tree:
    end = sentence.start + len(sentence.text)
    return Tree([Word(0, sentence.text, sentence.start, end, "XX", ROOT, "root")])
