"""The sentence of a stem that asks, and its plain wording."""

import re
from dataclasses import dataclass

from nsqa.language.questions import spelling
from nsqa.language.questions.frames import BLANK, Frame, Slot
from nsqa.language.questions.lexicon import WORDS, rewritten
from nsqa.parsing import split_sentences
from nsqa.parsing.sentences import is_shouted, printable

_BLANK = re.compile(
    r"_{2,}(?: _+)*|(?<![\w}])_(?: _)*(?![\w{])|\.{3,}|(?:\. ){2,}\.|…+"
    r"|(?<!\w)(?:-{3,}|—{2,}|\?{2,}(?= \w)|\*{3,})(?!\w)"
    r"|[\[(<{]\s*(?i:blank|mask|_*|\?|\.{3})\s*[\])>}]|\bBLANK\b"
)
_STRESSED = re.compile(
    r"\b(?:NOT|NEVER|CANNOT|BEST|MOST|LEAST|LIKELY|TRUE|CORRECT|ALWAYS|ONLY|MAIN|FIRST|GREATEST)\b"
)
_TRUE_OR_FALSE = re.compile(r"(?:true or false|yes or no)\W*", re.IGNORECASE)
_ASKS_TRUTH = re.compile(
    r"(?:^|(?<=[.!] ))(?:(?:based on|given|from) [\w ]+, )?"
    r"(?:is (?:the following|this)(?: statement| claim)? )?"
    r"true(?: or false|, false,? or (?:unknown|uncertain))[?:] (?=\w[^.?!]*[.?]?$)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Stem:
    before: str
    asking: str
    after: str

    @property
    def context(self) -> str:
        return f"{self.before.strip()} {self.after.strip()}".strip()


def split_stem(text: str) -> Stem:
    """The asking sentence is the one with a blank, or else the last that reads as a question, or the last."""
    text = _ASKS_TRUTH.sub("True or false: ", " ".join(printable(text).split()))
    # The dots of a blank end no sentence.
    spans = split_sentences(_BLANK.sub(lambda blank: "x" * len(blank[0]), text)) or [(0, 0)]
    if len(spans) > 1 and _TRUE_OR_FALSE.fullmatch(text[slice(*spans[-1])]):
        spans[-2:] = [(spans[-2][0], spans[-1][1])]
    elif len(spans) == 2 and _TRUE_OR_FALSE.fullmatch(text[slice(*spans[0])]):
        spans = [(0, len(text))]
    start, end = max(reversed(spans), key=lambda span: _asks(text[slice(*span)]))
    return Stem(text[:start], text[start:end], text[end:])


def _asks(sentence: str) -> int:
    if _BLANK.search(sentence):
        return 3
    if not sentence.rstrip("\"'”)").endswith((".", "!", "?")):
        return 1 if sentence.endswith(")") else 2
    return 2 * rewritten(sentence, "requests").rstrip("\"'”").endswith("?")


def plain(sentence: str) -> str:
    """Without stress, contractions and exam filler, and with a request worded as a question."""
    sentence = (
        sentence.lower() if is_shouted(sentence) else _STRESSED.sub(lambda word: word[0].lower(), sentence)
    )
    for rules in ("contractions", "requests", "filler"):
        sentence = rewritten(sentence, rules)
    return sentence


def blank_frame(sentence: str) -> Frame | None:
    before, *rest = _BLANK.split(sentence)
    opens_with_wh = "".join(spelling.bare_words(before)[:1]) in WORDS.wh_nouns
    if not rest or (len(rest) == 1 and not rest[0].strip("?. ") and opens_with_wh):
        return None
    after = BLANK.join(rest).rstrip("?.!: ")
    return Frame(before.strip(), after, Slot.ENDING, as_sentence=None)
