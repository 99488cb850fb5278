"""Patterns over a cut's mentions. What a pattern matches is taken, and a query must take all."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NoReturn

from nsqa.logic.tables.mentions import Mention

_CLASSES = {
    "COLUMN": "TEXTS AMOUNTS DATES TRUTHS",
    "SCALE": "AMOUNTS DATES",
    "NOUN": "TEXTS ROWS",
    "LITERAL": "NUMBER YEAR DATE",
    "ASKING": "WHO WHICH WHEN WHERE MANY MUCH HOW",
}
_TAKEN = Mention("TAKEN")

Found = dict[str, list[Mention]]


class UnaccountedError(Exception):
    """This cut makes no query that accounts for all its words."""


def refuse() -> NoReturn:
    raise UnaccountedError


def need(holds: object) -> None:
    if not holds:
        refuse()


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """A word in capitals is a tag, and `name=(...)` a group."""
    tagged = re.sub(
        r"[A-Z]{2,}",
        lambda tag: f"(?:<(?:{_CLASSES.get(tag[0], tag[0]).replace(' ', '|')})>)",
        pattern.replace(" ", "\0"),
    )
    return re.compile(re.sub(r"([a-z]+)=\(", r"(?P<\1>", tagged.replace("\0", "")))


class Mentions:
    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.all = list(mentions)
        self.left = list(mentions)
        """With a mark in the place of each that was taken."""

    def find(self, pattern: str) -> Iterator[Found]:
        """Each match among those that are left at the time. "all" is the whole match."""
        start = 0
        while True:
            text = "".join(f"<{one.tag}>" for one in self.left)
            offset = sum(len(one.tag) + 2 for one in self.left[:start])
            if not (match := _compiled(pattern).search(text, offset)) or not match[0]:
                return
            spans = {name: match.span(name) for name in match.groupdict()} | {"all": match.span()}
            places = {name: [text.count("<", 0, max(at, 0)) for at in span] for name, span in spans.items()}
            start = places["all"][0] + 1
            yield {name: self.left[first:last] for name, (first, last) in places.items()}

    def first(self, pattern: str) -> Found | None:
        return next(self.find(pattern), None)

    def take(self, *taken: Mention) -> None:
        self.left = [_TAKEN if any(one is own for own in taken) else one for one in self.left]

    def taken(self, pattern: str) -> list[Mention]:
        """Takes the first match, if there is one."""
        found = self.first(pattern)
        self.take(*found["all"] if found else ())
        return found["all"] if found else []

    def place(self, mention: Mention) -> int:
        return next(at for at, one in enumerate(self.all) if one is mention)

    def beside(self, mention: Mention, step: int) -> Mention:
        """Taken or not."""
        at = self.place(mention) + step
        return self.all[at] if 0 <= at < len(self.all) else _TAKEN

    def tagged(self, *tags: str) -> list[Mention]:
        return [one for one in self.left if one.tag in tags]
