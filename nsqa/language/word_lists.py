"""The package's TOML files of words.

White space separates the entries of a list, and "_" stands for a space inside one. "@name" stands for all
of a class: one of word_lists.toml, or one of negation.py in lower case.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nsqa.language import negation


def read_beside(module: str, name: str) -> dict[str, Any]:
    """The file `name`.toml, from the folder of the module whose `__file__` is given."""
    return tomllib.loads((Path(module).parent / f"{name}.toml").read_text("utf-8"))


_CLASSES = read_beside(__file__, "word_lists")


def entries(listing: str) -> list[str]:
    return [entry for item in listing.split() for entry in _expanded(item)]


def _expanded(item: str) -> list[str]:
    if not item.startswith("@"):
        return [item.replace("_", " ")]
    return entries(_CLASSES[item[1:]]) if item[1:] in _CLASSES else sorted(vars(negation)[item[1:].upper()])


class WordLists(dict[str, frozenset[str]]):
    """A table's lists by name. Each is also an attribute."""

    def __init__(self, table: Mapping[str, str]) -> None:
        super().__init__({name: frozenset(entries(listing)) for name, listing in table.items()})
        vars(self).update(self)

    def __getattr__(self, name: str) -> frozenset[str]:
        raise AttributeError(f"there is no word list {name!r}")


ENGLISH = WordLists(_CLASSES)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of `phrases`, however its words are spaced."""
    ordered = sorted(phrases, key=len, reverse=True)
    return "(?:" + "|".join(r"[\s-]+".join(map(re.escape, phrase.split())) for phrase in ordered) + ")"
