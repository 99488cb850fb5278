"""Texts in the making. An edit marks the words that it changed, so their offsets survive later edits."""

import re

from nsqa.language.morphology import article
from nsqa.records import Span

_OPEN, _CLOSE = "\ue000", "\ue001"  # private use, so in no real text
_ARTICLE = re.compile(rf"(^A|\ba)n?(?= {_OPEN}([a-zA-Z][a-z]+))")
_FIRST_WORD = re.compile(rf"^({_OPEN}*)([a-z])(?![A-Z])")  # not the "p" of "pH"


def mark(words: str) -> str:
    return f"{_OPEN}{unmarked(words)}{_CLOSE}"


def unmarked(text: str) -> str:
    return _with_articles(text).replace(_OPEN, "").replace(_CLOSE, "")


def join(*parts: str) -> str:
    return " ".join(part.strip() for part in parts if part.strip())


def finish(text: str, ending: str) -> tuple[str, tuple[Span, ...]]:
    """The text as a sentence, and the spans that were marked in it."""
    text = re.sub(r" (?=,)", "", " ".join(_with_articles(text).split())).rstrip(",")
    text = _FIRST_WORD.sub(lambda match: match[1] + match[2].upper(), text)
    written, spans = "", []
    for position, part in enumerate(re.split(f"[{_OPEN}{_CLOSE}]", text)):
        if position % 2:
            spans.append((len(written), len(written) + len(part)))
        written += part
    return written + ("" if written.endswith(tuple(".!?;:")) else ending), tuple(spans)


def _with_articles(text: str) -> str:
    """Fits "a" or "an" to a changed word."""
    return _ARTICLE.sub(lambda match: match[1] + article(match[2])[1:], text)
