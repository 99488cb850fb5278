"""Joins lines. The hyphen of "well-known" stays, and the typesetter's in "informa-tion" goes."""

import re
from collections.abc import Iterable

from nsqa.language.morphology import is_known
from nsqa.language.word_lists import ENGLISH

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)?")
_BROKEN = re.compile(r"[^\W\d]+[-‐\xad]\n[^\W\d]+")
_END = re.compile(r"([^\W\d]+)[-‐]$")
_START = re.compile(r"[^\W\d]+")
# These are words too, but more often the start or the end of one.
_PREFIX = re.compile(
    "be|con|de|dis|en|ex|for|in|inter|micro|mis|over|per|photo|pre|pro|re|sub|trans|un|under"
)
_SUFFIX = re.compile("able|age|ally|ate|ions?|less|ness|ship|hood|ants?|ties|[rlt]ed|[rtsdpk]ing")


class Spelling:
    """The document's own spelling decides first, and then the dictionary."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = set(_WORD.findall(_BROKEN.sub(" ", "\n".join(lines)).lower()))
        self._words |= {half for word in self._words for half in word.split("-")}
        self._function_words = frozenset().union(*ENGLISH.values())

    def joined(self, line: str, following: str) -> str:
        if line.endswith("\xad"):
            return line[:-1] + following
        end, start = _END.search(line[-40:]), _START.match(following)
        if end and start:
            return line[:-1] + self._link(end[1], start[0], line[-1]) + following
        return line + ("" if re.search(r"\S[-‐–—/]$", line[-2:]) else " ") + following

    def _link(self, head: str, tail: str, hyphen: str) -> str:
        is_name = tail[0].isupper() and not head.isupper()
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words:
            return hyphen
        if self._is_word(head + tail):
            return ""
        if tail in ("and", "or"):  # "pre- and post-war"
            return f"{hyphen} "
        are_words = (
            self._is_word(head)
            and self._is_word(tail)
            and not _PREFIX.fullmatch(head)
            and not _SUFFIX.fullmatch(tail)
        )
        return hyphen if is_name or are_words or len(head) == 1 or head in ("non", "self", "anti") else ""

    def _is_word(self, word: str) -> bool:
        return word in self._words or word in self._function_words or is_known(word)
