"""Gold answers: which choice a key names, and when two texts are the same answer."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from nsqa.formats.bad_rows import BadRows
from nsqa.formats.datasets.choices import LABELLED, LETTERS, literal
from nsqa.formats.datasets.dataset import Entry
from nsqa.formats.datasets.fields import check_not_lost, error_at, field_value, is_blank, straight, tidy
from nsqa.formats.datasets.questions import has_distractors_only
from nsqa.formats.names import NAMES, field_name, listed, shown
from nsqa.records import Choice, Question

_SYNONYMS = {name: answer for answer, names in NAMES["answers"].items() for name in names}
_SPELT_OUT = "spelt out"
_ARTICLE = r"(?:an?|the) "
_AFTER_ITEM = r"""["'.]*(?:[,;]? (?:and|&) |, |; ?|$)"""

_Readings = dict[str, list[str]]
"""For each way to read a key that fits, the labels that it gives."""


class _Keyed(NamedTuple):
    question: Question
    entry: Entry
    key: str
    ways: _Readings


def normal_answer(text: str | None) -> str:
    """An answer without case, quotes, closing punctuation or a leading article. None is "unknown"."""
    bare = _bare(text or "unknown")
    return _SYNONYMS.get(bare, bare)


def same_answer(key: str, answer: str | None, items: Sequence[str] = ()) -> bool:
    """The order does not matter in a list: an answer of several `items`, or a key with semicolons."""
    if normal_answer(key) == normal_answer(answer):
        return True
    return _lists(key, items) if len(items) > 1 else _lists(answer or "", key.split(";"))


def _lists(text: str, items: Sequence[str]) -> bool:
    """Whether the text names each of several items, and nothing else. An item may hold a comma or "and"."""
    rest, left = _plain(text), sorted(filter(None, map(_bare, items)), key=len, reverse=True)
    if len(left) < 2:
        return False
    while left:
        for item in left:
            if match := re.match(rf"""["']*(?:{_ARTICLE})?{re.escape(item)}{_AFTER_ITEM}""", rest):
                rest = rest[match.end() :]
                left.remove(item)
                break
        else:
            return False
    return not rest


def _bare(text: str) -> str:
    return re.sub(f"^{_ARTICLE}", "", _plain(text))


def _plain(text: str) -> str:
    """H₂O is H2O, but a raised or lowered number must not join the one before it: 10⁸ is 10^8, not 108."""
    text = re.sub(r"(?<=\d)(?=[₀-₎])", "_", re.sub(r"(?<=\d)(?=[¹²³⁰-ⁿ])", "^", text))
    words = straight(unicodedata.normalize("NFKC", text)).casefold().split()
    return " ".join(words).lstrip("\"'").rstrip("\"'.! ")


def gold_keys(rows: Sequence[tuple[Question, Entry]], bad: BadRows) -> list[tuple[Question, str, Entry]]:
    """Each question with its right label, or with its answer's text if it has no choices.

    Among the choices 2, 4 and 6, the key "2" may be a text or a place. Such a key is read in the way that
    fits every row of the file, and refused if that does not settle it.
    """
    has_zero = any(field_value(entry.fields, "key") == "0" for _, entry in rows)
    keyed = list(bad.kept(lambda row: _keyed(*row, has_zero), rows))
    _check_open([(one.key, one.entry) for one in keyed if not one.ways])
    telling = [set(one.ways) for one in keyed if one.ways and _SPELT_OUT not in one.ways]
    usual = set.intersection(*telling) if telling else set()
    return list(
        bad.kept(lambda one: (one.question, _label(one, usual) if one.ways else one.key, one.entry), keyed)
    )


def _keyed(question: Question, entry: Entry, has_zero: bool) -> _Keyed:
    """A table that a program saved, with a list in a cell, has lost the type of its indices."""
    key, choices = _key(entry, is_open=not question.choices), field_value(entry.fields, "choices")
    if has_distractors_only(entry.fields):  # the key is a text, whatever it looks like; SciQ may repeat it
        label = next(choice.label for choice in question.choices if choice.text == key)
        return _Keyed(question, entry, key, {_SPELT_OUT: [label]})
    is_saved_list = isinstance(choices, str) and choices.startswith("[")
    is_index = isinstance(field_value(entry.fields, "key"), int) or (has_zero and is_saved_list)
    return _Keyed(question, entry, key, _readings(question, entry, key, is_index) if question.choices else {})


def _label(keyed: _Keyed, usual: set[str]) -> str:
    question, entry, key, ways = keyed
    fitting = {way: labels for way, labels in ways.items() if way in usual} or ways
    if not usual and _is_stray_number(question, ways):
        raise error_at(
            f"the key {key!r} is none of the choices' numbers, and not every key is a place. "
            "Give the choice's text or its label.",
            entry.source,
        )
    labels = sorted({label for labels in fitting.values() for label in labels})
    if len(labels) > 1:
        meanings = "; ".join(f"{' or '.join(labels)} as {way}" for way, labels in fitting.items())
        raise error_at(
            f"the key {key!r:.60} is ambiguous: it means {shown(meanings)}. "
            f"Name the right label after the word 'choice', as in 'choice {shown(labels[0])}'.",
            entry.source,
        )
    return labels[0]


def _is_stray_number(question: Question, ways: _Readings) -> bool:
    """Among the choices 4, 6 and 8, the key 2 may be a place, or a slip."""
    only_places = all(way.startswith("a place") for way in ways)
    return only_places and any(choice.text.isdigit() for choice in question.choices)


def _key(entry: Entry, *, is_open: bool) -> str:
    """An open question's may be a list of all its items, which semicolons then join."""
    value = field_value(entry.fields, "key")
    items = literal(value) if is_open and isinstance(value, str) else value
    if is_open and isinstance(items, list) and all(isinstance(item, str | int | float) for item in items):
        value = "; ".join(tidy(str(item)) for item in items) or "unknown"
    if value is None:
        raise error_at(
            "the row has no answer key. Add an `answer` field, name it with --columns, or use `predict`.",
            entry.source,
        )
    if not isinstance(value, str | int | float):
        raise error_at(f"the key must be one label or text, not {value!r:.60}.", entry.source)
    check_not_lost(value, "the key", entry.source)
    return straight(tidy(str(value)))


def _check_open(keyed: Sequence[tuple[str, Entry]]) -> None:
    """Nothing but letters as answers means that choices were lost, as under columns of unknown names."""
    if keyed and all(re.fullmatch("[A-Ha-h]", key) for key, _ in keyed):
        key, entry = keyed[0]
        raise error_at(
            f"the key {key!r} looks like a label, but the question has no choices. "
            "Give them in a `choices` field, or in columns named A, B, C and so on.",
            entry.source,
        )


def _readings(question: Question, entry: Entry, key: str, is_index: bool) -> _Readings:
    choices = question.choices
    ways = {"a label": [choice.label for choice in choices if choice.label.casefold() == key.casefold()]}
    if not _is_published(entry):
        ways = {
            "a label": ways["a label"] or _decorated(choices, key),
            "a text": _with_text(choices, key),
        } | _places(choices, key, is_index)
        if ways["a label"] and key.lower().startswith("choice "):
            return {_SPELT_OUT: ways["a label"]}
    if not any(ways.values()):
        labels = listed(choice.label for choice in choices)
        raise error_at(f"the key {key!r:.60} is no choice. Use one of: {labels}.", entry.source)
    return {way: labels for way, labels in ways.items() if labels}


def _is_published(entry: Entry) -> bool:
    """In ARC's and Hugging Face's layouts, `answerKey` is a label and nothing else."""
    nested = any(isinstance(entry.fields.get(name), dict) for name in ("question", "choices"))
    return nested and not is_blank(entry.fields.get("answerkey"))


def _decorated(choices: Sequence[Choice], key: str) -> list[str]:
    """The label in "(B)", "Option B" or "B) its text"."""
    match = LABELLED.fullmatch(field_name(key))
    return [
        choice.label
        for choice in choices
        if (match and match[2] == choice.label.casefold())
        or re.fullmatch(
            rf"\(?{re.escape(choice.label.casefold())}(?:\)| ?[).:-] ?{re.escape(_plain(choice.text))})",
            _plain(key),
        )
    ]


def _with_text(choices: Sequence[Choice], key: str) -> list[str]:
    """Case decides only where it must, as between Tt and TT."""
    exact = [choice.label for choice in choices if choice.text == key]
    return exact or [choice.label for choice in choices if _plain(choice.text) == _plain(key)]


def _places(choices: Sequence[Choice], key: str, is_index: bool) -> _Readings:
    """A number among lettered choices, or a letter among numbered ones. People count from 1; JSON may not."""
    labels = [choice.label for choice in choices]
    match = LABELLED.fullmatch(field_name(key).removesuffix(".0"))
    if not match:
        return {}
    if not match[2].isdigit():
        place = LETTERS.index(match[2].upper())
        return {"a letter": labels[place : place + 1]} if all(map(str.isdigit, labels)) else {}
    if any(map(str.isdigit, labels)):
        return {"a number": [label for label in labels if label == match[2]]}
    place = int(match[2])
    return {
        "a place from 1": labels[place - 1 : place] if place else [],
        "a place from 0": labels[place : place + 1] if is_index else [],
    }
