"""Questions in the layouts of ARC, OpenBookQA, QASC, SciQ and Hugging Face, and in spreadsheets."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nsqa.formats.datasets.choices import (
    after_stem,
    distractors,
    in_cell,
    in_columns,
    literal,
    shuffled,
    to_choices,
)
from nsqa.formats.datasets.dataset import Entry
from nsqa.formats.datasets.fields import (
    Fields,
    error_at,
    field_text,
    field_value,
    filled_name,
    named_fields,
    row_id,
    straight,
    tidy,
)
from nsqa.formats.datasets.premises import row_premise
from nsqa.records import Choice, Question, Source


def has_distractors_only(row: Fields) -> bool:
    return bool(distractors(row)) and field_value(_flat(row), "choices") is None and not in_columns(row, None)


def to_question(fields: Fields, default_id: str, source: Source | None = None) -> Question:
    return _question(_flat(fields), default_id, source)


def question_of(row: Fields, default_id: str, source: Source | None) -> Question:
    """From a file's `unpacked` row, whose choices may also follow the question in its cell."""
    question = _question(row, default_id, source)
    if re.fullmatch(r"[Qq]?\d+[.)]?", question.stem):
        cause = f"the question is just a number, {question.stem:.60}. Name its text's column with --columns."
        raise error_at(cause, source)
    stem, listed = (question.stem, {}) if question.choices else after_stem(question.stem)
    if listed:
        question = replace(question, stem=stem, choices=to_choices(listed, source))
    choices = tuple(Choice(choice.label, straight(choice.text)) for choice in question.choices)
    return replace(question, stem=straight(question.stem), choices=choices)


def _question(row: Fields, default_id: str, source: Source | None) -> Question:
    stem = tidy(field_text(row, "question", source))
    given = field_value(row, "choices")
    if given is None:
        given = in_columns(row, source) or (shuffled(stem, row, source) if distractors(row) else ())
    choices = to_choices(given, source)
    return Question(row_id(row, default_id), stem, choices, source, *row_premise(row, "context", source))


def unpacked(entry: Entry) -> Fields:
    """In a table, all choices may share a cell, and so may all that ARC nests under `question`."""
    row = dict(entry.fields)
    if isinstance(cell := row.get("question"), str) and isinstance(nested := literal(cell), Mapping):
        row["question"] = nested
    row = _flat(row)
    if (name := filled_name(row, "choices")) and isinstance(row[name], str):
        row[name] = in_cell(row[name], entry.source)
    return row


def _flat(row: Fields) -> dict[str, Any]:
    """ARC nests the stem and the choices under `question`."""
    nested = row.get("question")
    return {**row, "question": None, **named_fields(nested)} if isinstance(nested, Mapping) else dict(row)
