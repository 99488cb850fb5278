"""What a model that reads one row at a time cannot settle, however sure it is."""

import re
from collections.abc import Sequence

from nsqa.language.morphology import adjective_lemma, is_plural
from nsqa.language.word_lists import any_of
from nsqa.language.words import content_words
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.tables.lexicon import WORDS, words_of
from nsqa.records import Evidence
from nsqa.records.passages import CELL_SEPARATOR

_BOUNDS = re.compile(r"\bat (?:least|most)\b")
_ASKED = re.compile(r"\b(?:who|what|which) (.*?)(?: (?:is|was|are|were|do|does|did|has|have|had|of|in)\b|$)")


def is_from_rows(evidence: Sequence[Evidence], shelves: Sequence[Shelf]) -> bool:
    return bool(evidence) and all(CELL_SEPARATOR in one.quote or _cells(one, shelves) for one in evidence)


def overreaches(
    text: str, evidence: Sequence[Evidence], shelves: Sequence[Shelf], *, is_claim: bool = False
) -> bool:
    """Whether it is of several rows, or of none in particular, and was read from single rows alone."""
    if not is_from_rows(evidence, shelves):
        return False
    said, quoted = " ".join(words_of(text)), " ".join(words_of(" ".join(one.text for one in evidence)))
    if is_claim:
        return _is_of_several(_BOUNDS.sub("", said), quoted, WORDS.across_rows)
    asked = _ASKED.search(said)
    head = asked[1].split()[:3] if asked else []
    is_list = head[:1] in (["are"], ["were"]) or (
        head[:1] not in (["is"], ["was"], ["does"], ["did"]) and any(map(is_plural, head))
    )
    rows = [cells[: 1 if is_list else None] for one in evidence if (cells := _cells(one, shelves))]
    is_counted = "how many" in said and len(rows) > 1
    is_named = all(any(_names(text, cell) for cell in cells) for cells in rows)
    return is_counted or not is_named or _is_of_several(said, quoted, WORDS.across_rows | WORDS.selecting)


def _cells(cited: Evidence, shelves: Sequence[Shelf]) -> list[str]:
    """Those of a row of one of the whole tables. Other evidence has none."""
    for header in (one.header for shelf in shelves for one in shelf.grids):
        if sum(f"{name}: " in cited.text for name in header if name) > 1:
            opening, *cells = re.split(
                rf"(?:^|;? )(?:{'|'.join(map(re.escape, filter(None, header)))}): ", cited.text
            )
            return cells if header[0] else [opening, *cells]
    return []


def _names(question: str, cell: str) -> bool:
    """By half its words, or by two."""
    words = set(content_words(cell))
    shared = len(words.intersection(content_words(question)))
    return shared > 1 or 0 < len(words) <= 2 * shared


def _is_of_several(said: str, quoted: str, cues: frozenset[str]) -> bool:
    """A word that the row has itself, as in "Total" or "First name", speaks of no other row."""
    for found in re.finditer(rf"\b{any_of(cues)}\b|\b[a-z]{{3,}}est\b", said):
        if found[0] in ("how many", "number of"):
            counted = " ".join(said[found.end() :].split()[:1])
            is_stated = set(content_words(quoted)).issuperset(content_words(counted))
        else:
            is_other_word = found[0] not in cues and adjective_lemma(found[0]) == found[0]
            is_stated = is_other_word or f" {found[0]} " in f" {quoted} "
        if not is_stated:
            return True
    return False
