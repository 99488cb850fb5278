"""Printing results."""

import json
import re

from rich import box
from rich.console import Console
from rich.table import Column, Table

# The last two ranges are line separators and overrides of direction, which would reorder what follows.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def console() -> Console:
    """A console on standard output that takes strings as plain text, never as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def plain_table(*columns: str | Column) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def printable(text: str) -> str:
    """A user's text on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def print_json(content: object) -> None:
    print(json.dumps(content))
