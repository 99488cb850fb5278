"""Questions that want the choice which does not fit: "Which is NOT ...", "all of these except"."""

import re
from dataclasses import dataclass

from nsqa.language.morphology import is_plain_verb, with_tense
from nsqa.language.negation import NEGATORS
from nsqa.language.questions import spelling
from nsqa.language.questions.lexicon import WORDS
from nsqa.language.word_lists import any_of

_EXCEPT = re.compile(
    r",?\s+(?:except(?: for)?|with (?:the )?exception of|(?<=\bthese )but|(?<=\bfollowing )but)"
    r"(?: (?:which(?: one)?|what|one))?[\s_.…:]*(?=\??$)",
    re.IGNORECASE,
)
_ALL = re.compile(
    r"\b(?:(?:all|each|any|every one) (?:of )?(?:the following|these|those)|the following|everything)\b"
    r"|^(?:all|these)(?= (?:are|were|can|have)\b)|\ball$",
    re.IGNORECASE,
)
_WH = re.compile(r"(?:^|[,:;] )(?:\w+ )?(?:which|what|whom?)\b|\bwhich of\b", re.IGNORECASE)
_FALSE = re.compile(
    r"\b(?:(?:is|are) (?:an? )?|(?:which|what) )(?P<word>false|incorrect|untrue|inaccurate|wrong(?! with))\b"
    r"(?= (?:statement|about|of|for|regarding|concerning)|\W*$)",
    re.IGNORECASE,
)
_LEAST = re.compile(r"\bleast(?= likely\b)", re.IGNORECASE)
_NOT = re.compile(
    r"\b(?:(?P<do>do|does|did)(?: not|n['’]t) (?P<verb>\w+)|(?P<can>can)(?:not|['’]t)|(?P<will>won['’]t))\b"
    rf"|n['’]t\b| {any_of(NEGATORS)}\b(?! only)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class OddOneOut:
    affirmed: str
    """The sentence as the user wrote it, less the exception."""
    positive: str
    """The question whose answers are the other choices."""
    negative: str | None
    """The question whose answer is the odd one; None if the main verb of `positive` is to be negated."""


def odd_one_out(sentence: str) -> OddOneOut | None:
    if match := _EXCEPT.search(sentence):
        listed = sentence[: match.start()]
        return OddOneOut(listed + sentence[match.end() :], _ALL.sub("which of these", listed, count=1), None)
    wh = _WH.search(sentence)
    if wh and (match := _FALSE.search(sentence, wh.start())):
        before, after = re.sub(r"\ban $", "a ", sentence[: match.start("word")]), sentence[match.end() :]
        affirmed = f"{before}true{after}"
        about = "" if after.lstrip().startswith("statement") else after
        return OddOneOut(affirmed, f"Which is true{about}", f"Which is not true{about}")
    if wh and _LEAST.search(sentence, wh.end()):
        affirmed = _LEAST.sub("most", sentence)
        return OddOneOut(
            affirmed, affirmed, re.sub(r"(?:the )?least(?= likely)", "not most", sentence, flags=re.I)
        )
    for match in _NOT.finditer(sentence, wh.end() if wh else 0):
        if _is_exception(sentence[wh.end() if wh else 0 : match.start()], match[0], asks=wh is not None):
            affirmed = sentence[: match.start()] + _without_not(match) + sentence[match.end() :]
            return OddOneOut(affirmed, affirmed, sentence)
    return None


def _is_exception(before: str, negation: str, *, asks: bool) -> bool:
    """A "not" of the main clause is one; so is a "NOT" in a relative clause or in an unfinished sentence."""
    words = set(spelling.bare_words(before if asks else before.rpartition(",")[2]))
    if words & (WORDS.subordinators | WORDS.conjunctions - {"and", "or"}) or before.endswith(
        (" and", " or", ",")
    ):
        return False
    if re.search(r"NOT|NEVER|N['’]T", negation):
        return asks or not before.lower().startswith(tuple(f"{word} " for word in WORDS.auxiliaries))
    return asks and not words & WORDS.relatives


def _without_not(match: re.Match[str]) -> str:
    if not match["do"]:
        return match["can"] or ("will" if match["will"] else "")
    if is_plain_verb(match["verb"]):
        return with_tense(match["verb"], match["do"].lower())
    return f"{match['do']} {match['verb']}"
