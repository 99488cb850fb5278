"""Tells the line breaks of a hard-wrapped paragraph from those that end a sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from nsqa.formats.text import Line
from nsqa.language.word_classes import WORDS, is_finite_verb
from nsqa.parsing import split_sentences

STOP = re.compile(r"[.!?…][\"'’”)\]]*$")
_INNER_STOP = re.compile(r"[a-z]{2}[.!?] [A-Z]")
_BROKEN_WORD = re.compile(r"[^\W\d]-$")
_TIME_STAMP = re.compile(r"\[[\d/., -]*\d:\d\d")  # of a line in a chat or a log
_NEVER_LAST = WORDS["connectives"] | {"a", "an", "the", "its", "their"}
_SELDOM_LAST = WORDS["prepositions"] | WORDS["auxiliaries"] | {"not"}
_NEVER_FIRST = WORDS["connectives"] | WORDS["auxiliaries"] | {"of", "than", "into", "not"}
_OPENERS = WORDS["determiners"] | WORDS["pronouns"] | WORDS["prepositions"] | WORDS["sentence_openers"]
# Nobody wraps narrower than this. A line is full when the next word would have taken it near the margin.
_MIN_WIDTH = 30
_LOWER_CASE_WIDTH = 50  # with no capitals to go by
_USUAL_WIDTH = 60
_FULL = 0.8


def paragraph_sentences(lines: Sequence[Line]) -> Iterator[Line]:
    """Each sentence of a paragraph with no empty line, with the number of the line on which it starts."""
    return (sentence for run in unbroken_runs(lines) for sentence in run_sentences(run))


def run_sentences(run: Sequence[Line]) -> Iterator[Line]:
    """The same for one of the `unbroken_runs`."""
    return sentences_at([(line, text if _BROKEN_WORD.search(text) else f"{text} ") for line, text in run])


def sentences_at(pieces: Sequence[Line]) -> Iterator[Line]:
    """The sentences of the text that the pieces make, each with the line of the piece in which it starts."""
    joined, starts = "".join(text for _, text in pieces), [0, *accumulate(len(text) for _, text in pieces)]
    for start, end in split_sentences(joined):
        yield pieces[bisect_right(starts, start) - 1][0], joined[start:end]


def unbroken_runs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Stretches of lines that no sentence leaves."""
    texts = [text for _, text in lines]
    width = max(map(len, texts), default=0)
    has_stop = [bool(STOP.search(text) or _INNER_STOP.search(text)) for text in texts]
    # In a list of sentences with no full stops, most lines are far from the next one.
    stop_ahead = [any(has_stop[at + 1 : at + 9]) for at in range(len(texts))]
    start = 0
    for at in range(len(texts) - 1):
        line, following = texts[at], texts[at + 1]
        full = width >= _MIN_WIDTH and len(line) + 1 + len(following.split()[0]) > _FULL * width
        if _TIME_STAMP.match(following) or not _runs_on(
            texts[start], line, following, full=full, closed=stop_ahead[at]
        ):
            yield lines[start : at + 1]
            start = at + 1
    yield lines[start:]


def _runs_on(opening: str, line: str, following: str, *, full: bool, closed: bool) -> bool:
    """Whether the sentence goes on after `line`. It is `closed` when a full stop follows soon."""
    last, first = line.split()[-1], following.split()[0].rstrip(",")
    lower_follows = not first[:1].isupper() and (first.islower() or not first[:1].isalpha())
    capitalised = not opening[0].islower() or bool(_INNER_STOP.search(line))
    if STOP.search(line):
        initial = re.fullmatch(r"(?:[A-Z]\.)+", last) and capitalised and first.islower()  # "E." and "coli"
        return bool(initial) or last.lower().strip("(.") in WORDS["abbreviations"]
    if last in _NEVER_LAST or line.endswith((",", ";", "(", "-", "–", "—")) or first in _NEVER_FIRST:
        return True
    if lower_follows:
        wrapped = closed and (" " in line if capitalised else full and len(line) >= _LOWER_CASE_WIDTH)
        return wrapped or (last in _SELDOM_LAST and capitalised) or (full and _is_prose(opening, line))
    # A capital follows: a name in the middle of a sentence, or a new sentence.
    if first.lower() in _OPENERS or line.endswith(":") or not closed:
        return False
    if last in _SELDOM_LAST:
        return True
    unfinished = _INNER_STOP.split(line)[-1].split()
    if any(map(is_finite_verb, unfinished)) and any(map(is_finite_verb, following.split()[1:3])):
        return False  # each side has a verb of its own
    return full and (_is_prose(opening, line) or opening != line)


def _is_prose(opening: str, line: str) -> bool:
    return bool(_INNER_STOP.search(line)) or (len(line) >= _USUAL_WIDTH and opening[0].isupper())
