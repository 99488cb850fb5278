"""TupleInf (Khot et al. 2017): blocks of a web sentence and its Open IE tuples, `0.93 (a; rel; b; L:c)`."""

import html
import re
from collections.abc import Iterator, Sequence

from nsqa.formats.text import stream_lines
from nsqa.kb.sources.english import make_fact, steady, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.noise import NOISE, lacks_referent
from nsqa.records import Source

_TUPLE = re.compile(r"(?P<confidence>[01]\.\d+) (?P<context>Context\(.*?\):)?\((?P<slots>.*;.*)\)\s*")
_ROLE = re.compile(r"^[LT]:")  # place and time
_INFERRED = re.compile(r"\[(\w+)\]")  # "[is] capital [of]"
_NOT_FINITE = re.compile(r"(?:not |\w+ly )?(?:to\b|be\b|(?!(?:br|s|r|st|spr|cl|sw)ing\b)\w+ing\b)", re.I)
_TIME_CONDITIONS = ("when ", "whenever ", "until ", "once ")
_MIN_CONFIDENCE = 0.5
_MAX_WORDS = 40


def has_signature(head: Sequence[str]) -> bool:
    return sum(bool(_TUPLE.fullmatch(line)) for line in head) * 3 >= len(head)


def read(file: SourceFile) -> Iterator[Row]:
    sentence, flaw = "", None
    for number, line in stream_lines(file.path):
        if not line.strip():
            sentence = ""
        elif not sentence:
            sentence = tidy(html.unescape(line))
            flaw = _sentence_flaw(sentence)
        elif not (match := _TUPLE.fullmatch(line)):
            yield Skip("malformed row")
        elif match["context"]:
            yield Skip("conditional or attributed")
        elif flaw:
            yield Skip(flaw)
        else:
            yield _tuple(match["slots"], float(match["confidence"]), sentence, file.at(number))


def _sentence_flaw(sentence: str) -> str | None:
    if NOISE["quiz"].search(sentence):
        return "question"
    if NOISE["condition"].search(sentence):  # Open IE marks only some conditions as contexts
        return "conditional or attributed"
    return "crude language" if NOISE["crude"].search(sentence) else None


def _tuple(slots: str, confidence: float, sentence: str, source: Source) -> Row:
    # Entities first: the semicolon of "&#176; C" separates nothing.
    subject, predicate, *arguments = [*map(tidy, html.unescape(slots).split("; ")), ""]
    predicate = _INFERRED.sub(r"\1", predicate)
    object_ = " ".join(_ROLE.sub("", argument) for argument in arguments if argument)
    object_ += ")" * (object_.count("(") - object_.count(")"))  # Open IE trims a closing bracket
    text = f"{subject} {predicate} {object_}"
    if _is_unasserted(subject, predicate, sentence):
        return Skip("conditional or attributed")
    if lacks_referent(subject) or not any(map(str.isalpha, subject)):
        return Skip("subject with no referent")
    if not object_:
        return Skip("no object")
    if not predicate or _NOT_FINITE.match(predicate):  # a purpose or a modifier: "to keep", "making"
        return Skip("no finite verb")
    if confidence < _MIN_CONFIDENCE:
        return Skip("low confidence")
    if text.count(" ") >= _MAX_WORDS or text.count("(") != text.count(")"):
        return Skip("run-on or broken text")
    return [make_fact(subject, *steady(predicate, object_), source, text=text, sentence=sentence)]


def _is_unasserted(subject: str, predicate: str, sentence: str) -> bool:
    """Whether the tuple is a "when" clause or reported speech, though it has no context."""
    before = sentence[: sentence.rfind(subject)].lower() if subject in sentence else ""
    if before.endswith(_TIME_CONDITIONS) or predicate in ("said", "says"):
        return True
    return "that" in before and bool(NOISE["attribution"].search(before))
