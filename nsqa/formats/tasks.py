"""One way in for pairs, claims and questions. A record never holds its gold label or key."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from nsqa.errors import InputError
from nsqa.formats.claims import labelled_claims, to_claim
from nsqa.formats.dataset import Dataset, Entry, Task, read_dataset, task_of
from nsqa.formats.fields import error_at, named_fields, row_id
from nsqa.formats.pairs import labelled_pairs, to_pair
from nsqa.formats.questions import labelled_questions, questions_of, to_question
from nsqa.formats.reading import Reading
from nsqa.formats.text import StrPath
from nsqa.records import Claim, Pair, Question, Source

Problem = Pair | Claim | Question

_FROM_RECORD: dict[Task, Callable[[object, str, Source | None], Problem]] = {
    Task.PAIR: to_pair,
    Task.CLAIM: to_claim,
    Task.QUESTION: to_question,
}
_LABELLED: dict[Task, Callable[[Sequence[Entry]], Iterator[tuple[Problem, str]]]] = {
    Task.PAIR: labelled_pairs,
    Task.CLAIM: labelled_claims,
    Task.QUESTION: labelled_questions,
}
_TASKS = {Pair: Task.PAIR, Claim: Task.CLAIM, Question: Task.QUESTION}


def read_records(path: StrPath, *, id_prefix: str = "") -> Iterator[Problem]:
    """The pairs, claims or questions of a file, whichever its fields show."""
    return records_of(read_dataset(path, id_prefix=id_prefix))


@dataclass(frozen=True)
class RecordFile:
    """A file that has been checked. `digest` names its content and the way in which it is read."""

    task: Task
    count: int
    digest: str
    _records: Callable[[], Iterator[Problem]]

    def __iter__(self) -> Iterator[Problem]:
        return self._records()


@contextmanager
def open_records(
    path: StrPath, reading: Reading = Reading(), *, id_prefix: str = "", leaderboard: bool = False
) -> Iterator[RecordFile]:
    dataset = read_dataset(path, id_prefix=id_prefix)
    records = list(
        leaderboard_records(dataset, numbered=bool(id_prefix)) if leaderboard else records_of(dataset)
    )
    digest = hashlib.sha256(repr((records, reading)).encode()).hexdigest()
    yield RecordFile(dataset.task, len(records), digest, records.__iter__)


def read_labelled(path: StrPath, reading: Reading = Reading()) -> tuple[Task, list[tuple[Any, Any]]]:
    """A file's task, and its records, each with its gold: a `Label`, or a question's key."""
    task, entries = read_dataset(path)
    return task, list(_LABELLED[task](entries))


def records_of(dataset: Dataset) -> Iterator[Problem]:
    if dataset.task == Task.QUESTION:
        return iter(questions_of(dataset.entries))
    return (_FROM_RECORD[dataset.task](*entry) for entry in dataset.entries)


def to_record(record: object, default_id: str) -> Problem:
    """From a record, a mapping, a (premise, hypothesis) tuple or a (question, choices) tuple."""
    if isinstance(record, Mapping):
        task = task_of(named_fields(record))
    elif isinstance(record, tuple | list) and len(record) == 2:
        task = Task.QUESTION if isinstance(record[1], list | tuple | Mapping) else Task.PAIR
    elif type(record) in _TASKS:
        task = _TASKS[type(record)]
    else:
        raise InputError(
            "expected a mapping with `premise` and `hypothesis`, `claim` or `question`, "
            f"or a (premise, hypothesis) or (question, choices) tuple, not {record!r:.60}."
        )
    return _FROM_RECORD[task](record, default_id, None)


def leaderboard_records(dataset: Dataset, *, numbered: bool) -> Iterator[Problem]:
    """Like `records_of`, with what a leaderboard demands: distinct ids, and choices to every question."""
    seen: set[str] = set()
    for record, entry in zip(records_of(dataset), dataset.entries, strict=True):
        if isinstance(record, Claim) or (isinstance(record, Question) and not record.choices):
            raise error_at(
                "a leaderboard takes pairs, or questions with choices. Use --format csv or jsonl.",
                entry.source,
            )
        if not numbered and not row_id(entry.fields, ""):
            raise error_at(
                "the row has no id, and the leaderboard needs one. "
                "Pass --id-prefix test_ (or dev_) to number the rows as SciTail does.",
                entry.source,
            )
        if record.id in seen:
            raise error_at(
                f"the id {record.id!r} is repeated. The leaderboard takes each id once.", entry.source
            )
        seen.add(record.id)
        yield record
