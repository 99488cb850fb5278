"""A question's choices: from a list or a mapping, from columns, or from one cell."""

import ast
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from numbers import Real
from string import ascii_uppercase
from typing import Any

from nsqa.formats.datasets.fields import (
    Fields,
    checked_text,
    error_at,
    field_value,
    is_blank,
    named_fields,
    tidy,
)
from nsqa.formats.names import NAMES, shown
from nsqa.records import Choice, Source

MAX_CHOICES = 100
MAX_CHOICE_CHARACTERS = 2_000
MAX_LABEL_CHARACTERS = 50
_MAX_CELL_CHARACTERS = 250_000  # all the choices, with their labels and marks

LETTERS = [first + second for first in ("", *"ABC") for second in ascii_uppercase]
LABELLED = re.compile(rf"(?:({'|'.join(NAMES['columns']['choice'])})(?!s$)_?)?[#(]?([a-z]|\d{{1,3}})[).:]*")
"""A column's name or a key, after `field_name`: `a`, `(a)`, `option_a`, `choice1`, but not `answers`."""

_DISTRACTOR = re.compile(rf"(?:{'|'.join(NAMES['columns']['distractor'])})_?#?(?:[a-z]|\d+)?")
# In falling order of certainty. "A." and "1." come last, because a choice may hold "vitamin B." or "2.".
_MARKERS = (r"\({}\)\s*", r"{}\)\s*", r"{}[.:]\s+")
_STEM_MARKERS = (_MARKERS[0], r"(?<=\n){}[).:]\s+")
_SEPARATORS = (r"\n", r"\|", ";", r",(?!\d{3}\b)")
# A quoted text, with any gap before the next one; or what NumPy prints around a list.
_ARRAY_PART = re.compile(r"""((['"])(?:\\.|(?!\2)[^\\])*+\2)(\s+(?=['"]))?|array\(|,\s*dtype=[^)]*\)""")


def to_choices(given: object, source: Source | None) -> tuple[Choice, ...]:
    """From texts, a mapping of label to text, ARC's list of objects, or Hugging Face's two lists."""
    items = _items(given, source)
    if len(items) == 1:
        raise error_at("there is only one choice. Give two or more, or none.", source)
    if len(items) > MAX_CHOICES:
        raise error_at(f"there are {len(items):,} choices; the limit is {MAX_CHOICES}.", source)
    choices: dict[str, Choice] = {}
    for letter, (own, text) in zip(LETTERS, items, strict=False):
        label = _text(letter if own is None else own, "a choice's label", MAX_LABEL_CHARACTERS, source)
        if ";" in label:
            raise error_at(f"the label {label!r} has a semicolon, which marks a tie. Remove it.", source)
        if label.casefold() in choices:
            raise error_at(f"two choices are labelled {label!r}. Give each its own label.", source)
        choices[label.casefold()] = Choice(
            label, _text(text, f"choice {shown(label)}", MAX_CHOICE_CHARACTERS, source)
        )
    return tuple(choices.values())


def _text(value: object, what: str, limit: int, source: Source | None) -> str:
    text = str(value) if isinstance(value, Real) and not is_blank(value) else value
    return tidy(checked_text(text, what, limit, source))


def _items(given: object, source: Source | None) -> list[tuple[object, object]]:
    if isinstance(given, Mapping):
        lists = named_fields(given)
        if not _is_list(lists.get("text")):
            return list(given.items())
        labels = lists.get("label", [None] * len(lists["text"]))
        if not _is_list(labels) or len(labels) != len(lists["text"]):
            raise error_at("the choices need as many labels as texts.", source)
        return list(zip(labels, lists["text"], strict=True))
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Set):
        raise error_at(
            f"the choices must be a list of texts or a mapping of label to text, not {given!r:.60}.", source
        )
    return [_item(item) for item in given]


def _is_list(value: object) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str)  # pandas gives arrays


def _item(item: object) -> tuple[object, object]:
    if isinstance(item, Choice):
        return item.label, item.text
    if isinstance(item, Mapping) and "text" in (fields := named_fields(item)):
        return fields.get("label"), fields["text"]
    return None, item


def is_choice_column(name: str) -> bool:
    return bool(LABELLED.fullmatch(name) or _DISTRACTOR.fullmatch(name))


def in_columns(row: Fields, source: Source | None) -> dict[str, Any]:
    """The cells of columns such as A, B, C or `choice 1`, by label, without the empty ones at the end."""
    series: dict[tuple[str, bool], dict[str, Any]] = defaultdict(dict)
    for name, cell in row.items():
        if match := LABELLED.fullmatch(name):
            label, cells = match[2].upper(), series[match[1] or "", match[2].isdigit()]
            if label in cells:
                raise error_at(f"two columns hold choice {label}. Rename one.", source)
            cells[label] = cell
    # A short name such as "n" or "2" is a choice only within a series that starts at A or 1.
    found = [
        [
            (label, cells[label])
            for label in sorted(cells, key=_rank)
            if word or _rank(label) <= len(cells) + 1
        ]
        for (word, _), cells in series.items()
        if word or (len(cells) > 1 and min(map(_rank, cells)) <= 1)
    ]
    if len(found) > 1:
        raise error_at("the choice columns are named in two ways. Name them A, B, C and so on.", source)
    filled = found[0] if found else []
    while filled and is_blank(filled[-1][1]):
        filled.pop()
    return dict(filled)


def _rank(label: str) -> int:
    return int(label) if label.isdigit() else LETTERS.index(label) + 1


def distractors(row: Fields) -> list[Any]:
    return [cell for name, cell in row.items() if _DISTRACTOR.fullmatch(name) and not is_blank(cell)]


def shuffled(stem: str, row: Fields, source: Source | None) -> list[str]:
    """SciQ's right answer among its distractors, in an order that rests on the texts alone."""
    texts = [
        _text(field_value(row, "key"), "the correct answer", MAX_CHOICE_CHARACTERS, source),
        *(_text(cell, "a distractor", MAX_CHOICE_CHARACTERS, source) for cell in distractors(row)),
    ]
    return sorted(texts, key=lambda text: hashlib.sha256(f"{stem}\n{text}".encode()).digest())


def in_cell(cell: str, source: Source | None) -> object:
    """The choices that a spreadsheet holds in one cell, in a form for `to_choices`."""
    cell = checked_text(cell, "the cell of choices", _MAX_CELL_CHARACTERS, source).strip()
    if (listed := literal(cell)) is not None:
        return listed
    if re.match(r"""[\[{][\[{\s]*['"]""", cell):
        raise error_at("the list of choices cannot be read. Separate the choices by |.", source)
    before, labelled = _after_labels(cell, _MARKERS)
    if labelled and not before:
        return labelled
    separator = next((pattern for pattern in _SEPARATORS if re.search(pattern, cell)), _SEPARATORS[0])
    texts = re.split(separator, cell.rstrip("|;, "))
    return [text for text in texts if text.strip()] if separator == _SEPARATORS[0] else texts


def literal(cell: str) -> Any:
    """The list or mapping in a cell, as JSON or as pandas and Hugging Face write it to CSV; else None."""
    if cell.startswith(("[", "{")) and len(cell) <= _MAX_CELL_CHARACTERS:
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(_ARRAY_PART.sub(lambda part: (part[1] or "") + "," * bool(part[3]), cell))
    return None


def after_stem(text: str) -> tuple[str, dict[str, str]]:
    """Split "Which? (A) this (B) that", or choices on lines of their own, into the stem and the choices."""
    stem, choices = _after_labels(text, _STEM_MARKERS)
    # In "Is (a) ice colder than (b) steam?" the question itself goes on to the end.
    asks_last = [label for label, choice in choices.items() if "?" in choice] == list(choices)[-1:]
    return (text, {}) if not stem or (asks_last and "?" not in stem) else (stem, choices)


def _after_labels(text: str, markers: Sequence[str]) -> tuple[str, dict[str, str]]:
    """What precedes the first label, and the choices by label."""
    for marker in markers:
        for labels in (ascii_uppercase, ascii_uppercase.lower(), "123456789"):
            found: list[re.Match[str]] = []
            for label in labels:
                pattern = re.compile(r"(?<![^\s|;,])" + marker.format(f"({label})"))
                if not (match := pattern.search(text, found[-1].end() if found else 0)):
                    break
                found.append(match)
            if len(found) > 1:
                ends = [*(match.start() for match in found[1:]), len(text)]
                return text[: found[0].start()].strip(), {
                    match[1].upper(): text[match.end() : end].strip().rstrip("|;, ")
                    for match, end in zip(found, ends, strict=True)
                }
    return text, {}
