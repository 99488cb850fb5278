"""Gold answers: which choice a key names, and the normal form of an answer's text."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from nsqa.formats.bad_rows import BadRows
from nsqa.formats.datasets.choices import LABELLED, LETTERS, literal
from nsqa.formats.datasets.dataset import Entry
from nsqa.formats.datasets.fields import (
    check_not_lost,
    error_at,
    field_value,
    id_text,
    is_blank,
    straight,
    tidy,
)
from nsqa.formats.datasets.published.rows import AcceptedAnswers
from nsqa.formats.datasets.questions import has_distractors_only
from nsqa.formats.names import NAMES, field_name, listed, shown
from nsqa.records import Choice, Question

_SYNONYMS = {name: answer for answer, names in NAMES["answers"].items() for name in names}
_SPELT_OUT = "spelt out"
_PLACE = "a place from {}"
_SAY_START = "Pass --keys-from 0 or --keys-from 1."
_NUMBER = re.compile(r"([0-9]{1,3})(?:\.0)?")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?")
ARTICLE = r"(?:an?|the) "

_Readings = dict[str, list[str]]
"""For each way to read a key that fits, the labels that it gives."""


class _Keyed(NamedTuple):
    question: Question
    entry: Entry
    key: str
    ways: _Readings


def normal_answer(text: str | None) -> str:
    """An answer without case, quotes, closing punctuation or a leading article. None is "unknown"."""
    bare = bare_answer(text or "unknown")
    return _SYNONYMS.get(bare, bare)


def bare_answer(text: str) -> str:
    return re.sub(f"^{ARTICLE}", "", plain_answer(text))


def plain_answer(text: str) -> str:
    """H₂O is H2O, but a raised or lowered number must not join the one before it: 10⁸ is 10^8, not 108."""
    text = re.sub(r"(?<=\d)(?=[₀-₎])", "_", re.sub(r"(?<=\d)(?=[¹²³⁰-ⁿ])", "^", text))
    words = straight(unicodedata.normalize("NFKC", text)).casefold().split()
    return " ".join(words).lstrip("\"'").rstrip("\"'.! ")


def gold_keys(
    rows: Sequence[tuple[Question, Entry]], bad: BadRows, keys_from: int | None
) -> list[tuple[Question, str, Entry]]:
    """Each question with its right label, or with its answer's text if it has no choices.

    Among the choices 2, 4 and 6, the key "2" may be a text or a place. Such a key is read in the way that
    fits every row of the file, and refused if that does not settle it.
    """
    start = _start_shown(rows) if keys_from is None else keys_from
    keyed = list(bad.kept(lambda row: _keyed(*row, start, is_told=keys_from is not None), rows))
    _check_open([(one.key, one.entry) for one in keyed if not one.ways])
    telling = [set(one.ways) for one in keyed if one.ways and _SPELT_OUT not in one.ways]
    usual = set.intersection(*telling) if telling else set()
    for one in keyed:  # a doubt about the whole file, which skipping rows does not mend
        if one.ways.keys() == {_PLACE.format(0), _PLACE.format(1)}:
            first, second = (shown(labels[0]) for labels in one.ways.values())
            cause = f"the keys could count from 0 or from 1, so that {one.key!r} is {first} or {second}."
            raise error_at(f"{cause} {_SAY_START}", one.entry.source)
    return list(
        bad.kept(lambda one: (one.question, _label(one, usual) if one.ways else one.key, one.entry), keyed)
    )


def _start_shown(rows: Sequence[tuple[Question, Entry]]) -> int | None:
    """A key of 0, or of the number of choices, shows where places start, unless it is a label or a text."""
    showing: dict[int, Entry] = {}
    for question, entry in rows:
        key, choices = id_text(field_value(entry.fields, "key"), "").removesuffix(".0"), question.choices
        is_named = _with_text(choices, key) or any(choice.label == key for choice in choices)
        if choices and key in ("0", str(len(choices))) and not is_named:
            showing.setdefault(int(key != "0"), entry)
    if len(showing) > 1:
        cause = f"this key counts from 1, but the key 0 on line {showing[0].source.line} counts from 0."
        raise error_at(f"{cause} {_SAY_START}", showing[1].source)
    return next(iter(showing), None)


def _keyed(question: Question, entry: Entry, start: int | None, *, is_told: bool) -> _Keyed:
    key, choices = _key(entry, is_open=not question.choices), question.choices
    if has_distractors_only(entry.fields):  # the key is a text, whatever it looks like; SciQ may repeat it
        return _Keyed(question, entry, key, {_SPELT_OUT: _with_text(choices, key)})
    ways = _readings(choices, entry, key, start, is_told) if choices else {}
    return _Keyed(question, entry, key, ways)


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
    if isinstance(value, AcceptedAnswers):
        return value[0] if value else "unknown"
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


def _readings(
    choices: Sequence[Choice], entry: Entry, key: str, start: int | None, is_told: bool
) -> _Readings:
    labels, number = [choice.label for choice in choices], _NUMBER.fullmatch(key)
    places = _places(labels, key, (0, 1) if start is None else (start,))
    ways = {"a label": [label for label in labels if label.casefold() == key.casefold()]}
    if number and start is not None and (is_told or start == 0):  # it is a place even among numbered choices
        if (place := _at(labels, int(number[1]) - start)) and is_told:
            return {_SPELT_OUT: place}
        ways = {_PLACE.format(start): place, "a text": _with_text(choices, key)}
    elif not _is_published(entry):
        ways = {
            "a label": ways["a label"] or _decorated(choices, key),
            "a text": _with_text(choices, key),
        } | places
        if ways["a label"] and key.lower().startswith("choice "):
            return {_SPELT_OUT: ways["a label"]}
    if not any(ways.values()):
        raise error_at(f"the key {key!r:.60} is no choice. Use one of: {listed(labels)}.", entry.source)
    return {way: labels for way, labels in ways.items() if labels}


def _is_published(entry: Entry) -> bool:
    """In ARC's and Hugging Face's layouts, `answerKey` is a label and nothing else."""
    nested = any(isinstance(entry.fields.get(name), dict) for name in ("question", "choices"))
    return nested and not is_blank(entry.fields.get("answerkey"))


def _decorated(choices: Sequence[Choice], key: str) -> list[str]:
    """The label in "(B)", "Option B" or "B) its text"."""
    match = LABELLED.fullmatch(field_name(key))

    def is_named(choice: Choice) -> bool:
        label, text = re.escape(choice.label.casefold()), re.escape(plain_answer(choice.text))
        with_text = re.fullmatch(rf"\(?{label}(?:\)| ?[).:-] ?{text})", plain_answer(key))
        return bool(with_text or (match and match[2] == choice.label.casefold()))

    return [choice.label for choice in filter(is_named, choices)]


def _with_text(choices: Sequence[Choice], key: str) -> list[str]:
    """Case decides only where it must, as between Tt and TT. Of equal choices, the first stands for all."""
    firsts = {choice.text: choice.label for choice in reversed(choices)}
    alike = (label for text, label in firsts.items() if _value(text) == _value(key))
    return [firsts[key]] if key in firsts else sorted(alike)


def _value(text: str) -> Decimal | str:
    """A spreadsheet may hold 1,200 as a choice, and 1200.0 as the key."""
    return Decimal(text.replace(",", "")) if _DECIMAL.fullmatch(text) else plain_answer(text)


def _at(labels: list[str], place: int) -> list[str]:
    return labels[place : place + 1] if place >= 0 else []


def _places(labels: list[str], key: str, starts: Sequence[int]) -> _Readings:
    """A number among lettered choices, or a letter among numbered ones. "Option 2" counts from 1."""
    match = LABELLED.fullmatch(field_name(key).removesuffix(".0"))
    if not match:
        return {}
    if not match[2].isdigit():
        return (
            {"a letter": _at(labels, LETTERS.index(match[2].upper()))}
            if all(map(str.isdigit, labels))
            else {}
        )
    if any(map(str.isdigit, labels)):
        return {"a number": [label for label in labels if label == match[2]]}
    starts = starts if _NUMBER.fullmatch(key) else [1]
    return {_PLACE.format(start): _at(labels, int(match[2]) - start) for start in starts}
