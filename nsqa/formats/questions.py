"""Questions in the layouts of ARC, OpenBookQA, QASC, SciQ and Hugging Face, and in spreadsheets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nsqa.formats.choices import after_labels, distractors, in_cell, in_columns, shuffled, to_choices
from nsqa.formats.dataset import Entry, Task, read_dataset
from nsqa.formats.fields import Fields, error_at, field_text, field_value, named_fields, row_id, tidy
from nsqa.formats.keys import gold_keys
from nsqa.formats.text import StrPath
from nsqa.records import Question, Source


def read_labelled_questions(path: StrPath) -> Iterator[tuple[Question, str]]:
    """Each question with its key: a choice's label or, where there are no choices, the answer's text."""
    return labelled_questions(read_dataset(path, task=Task.QUESTION).entries)


def labelled_questions(entries: Sequence[Entry]) -> Iterator[tuple[Question, str]]:
    questions = [question_in_file(*entry) for entry in entries]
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


def question_in_file(fields: Fields, default_id: str, source: Source) -> Question:
    """Like `to_question`, but all choices may share a cell, or follow the question as in ARC's CSV."""
    row = _flat(fields)
    if isinstance(cell := field_value(row, "choices"), str):
        row["choices"] = in_cell(cell, source)
    question = to_question(row, default_id, source)
    if not question.choices:
        stem, choices = after_labels(question.stem)
        if stem and choices:
            return to_question((stem, choices), question.id, source)
    return question


def _flat(row: Fields) -> dict[str, Any]:
    """ARC nests the stem and the choices under `question`."""
    nested = row.get("question")
    return {**row, "question": None, **named_fields(nested)} if isinstance(nested, Mapping) else dict(row)
