"""Printing results."""

import json
import re

from rich.console import Console

# The last two ranges are line separators and overrides of direction, which would reorder what follows.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def console() -> Console:
    """A console on standard output that takes strings as plain text, never as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """A user's text on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def print_json(content: object) -> None:
    print(json.dumps(content))
