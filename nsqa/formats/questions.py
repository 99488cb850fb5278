"""Questions in the layouts of ARC, OpenBookQA, QASC, SciQ and Hugging Face, and in spreadsheets."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nsqa.formats.choices import (
    LABELLED,
    after_stem,
    distractors,
    in_cell,
    in_columns,
    literal,
    shuffled,
    to_choices,
)
from nsqa.formats.dataset import Entry, Task, read_dataset
from nsqa.formats.fields import (
    Fields,
    error_at,
    field_text,
    field_value,
    filled_name,
    is_blank,
    named_fields,
    row_id,
    tidy,
)
from nsqa.formats.keys import gold_keys
from nsqa.formats.text import StrPath
from nsqa.records import Question, Source

log = logging.getLogger(__name__)


def read_labelled_questions(path: StrPath) -> Iterator[tuple[Question, str]]:
    """Each question with its key: a choice's label or, where there are no choices, the answer's text."""
    return labelled_questions(read_dataset(path, task=Task.QUESTION).entries)


def labelled_questions(entries: Sequence[Entry]) -> Iterator[tuple[Question, str]]:
    questions = questions_of(entries)
    keyed = [_keyed(question, entry) for question, entry in zip(questions, entries, strict=True)]
    return zip(questions, gold_keys(questions, keyed), strict=True)


def _keyed(question: Question, entry: Entry) -> Entry:
    """Beside distractors, the key is a text, whatever it looks like; SciQ may repeat it among them."""
    if not _has_distractors_only(entry.fields):
        return entry
    text = tidy(str(field_value(entry.fields, "key")))
    label = next(choice.label for choice in question.choices if choice.text == text)
    return entry._replace(fields={"answer": f"choice {label}"})


def _has_distractors_only(row: Fields) -> bool:
    return bool(distractors(row)) and field_value(_flat(row), "choices") is None and not in_columns(row, None)


def to_question(record: object, default_id: str, source: Source | None = None) -> Question:
    """A question from a mapping with a dataset's field names, or from a (question, choices) tuple."""
    if isinstance(record, Question):
        source, record = record.source, {"id": record.id, "question": record.stem, "choices": record.choices}
    elif isinstance(record, tuple | list) and len(record) == 2:
        record = {"question": record[0], "choices": record[1]}
    if not isinstance(record, Mapping):
        raise error_at(f"expected a mapping or a (question, choices) tuple, not {record!r:.60}.", source)
    row = _flat(named_fields(record))
    stem = tidy(field_text(row, "question", source))
    given = field_value(row, "choices")
    if given is None:
        given = in_columns(row, source) or (shuffled(stem, row, source) if distractors(row) else ())
    return Question(row_id(row, default_id), stem, to_choices(given, source), source)


def questions_of(entries: Sequence[Entry]) -> list[Question]:
    """The questions of a file, with a warning if columns that were passed over could hold choices."""
    questions, ignored = [], list[str]()
    for entry in entries:
        row = _unpacked(entry)
        question = to_question(row, entry.id, entry.source)
        if not question.choices and (split := after_stem(question.stem))[1]:
            question = to_question(split, question.id, entry.source)
        elif not question.choices or (field_value(row, "choices") is None and in_columns(row, None)):
            ignored += _unread(row, question)
        questions.append(question)
    if ignored:
        log.warning(
            "%s: these columns are ignored: %s. If they hold choices, name them A, B, C and so on.",
            entries[0].source.file,
            ", ".join(map(repr, dict.fromkeys(ignored))),
        )
    return questions


def _unpacked(entry: Entry) -> Fields:
    """In a table, all choices may share a cell, and so may all that ARC nests under `question`."""
    row = dict(entry.fields)
    if isinstance(cell := row.get("question"), str) and isinstance(nested := literal(cell), Mapping):
        row["question"] = nested
    row = _flat(row)
    if (name := filled_name(row, "choices")) and isinstance(row[name], str):
        row[name] = in_cell(row[name], entry.source)
    return row


def _unread(row: Fields, question: Question) -> list[str]:
    read = {filled_name(row, field) for field in ("id", "question", "choices")}
    if not isinstance(field_value(row, "key"), list | dict):
        read.add(filled_name(row, "key"))
    labels = {choice.label.lower() for choice in question.choices}
    read.update(name for name in row if (match := LABELLED.fullmatch(name)) and match[2] in labels)
    return [name for name, cell in row.items() if name not in read and not is_blank(cell)]


def _flat(row: Fields) -> dict[str, Any]:
    """ARC nests the stem and the choices under `question`."""
    nested = row.get("question")
    return {**row, "question": None, **named_fields(nested)} if isinstance(nested, Mapping) else dict(row)
