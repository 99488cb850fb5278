"""One way in for pairs, claims and questions. A record never holds its gold label or key."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

from xxhash import xxh3_128, xxh3_128_intdigest

from nsqa.errors import IN_MEMORY, InputError
from nsqa.formats.bad_rows import BadRows, unfailing
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.answer_keys import gold_keys
from nsqa.formats.datasets.dataset import Entry, Task, columns_of, entries_of, name_of, nothing_in, task_of
from nsqa.formats.datasets.fields import (
    Fields,
    error_at,
    field_text,
    named_fields,
    row_id,
    straight,
    tidy,
)
from nsqa.formats.datasets.in_memory import plain
from nsqa.formats.datasets.labels import gold_label, label_names, with_named_label
from nsqa.formats.datasets.premises import row_premise
from nsqa.formats.datasets.published.recognition import Recogniser
from nsqa.formats.datasets.questions import question_of, to_question, unpacked
from nsqa.formats.datasets.unread_columns import UnreadColumns
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.frames import is_table, readable
from nsqa.formats.text import Text, open_text
from nsqa.records import Claim, Pair, Question, Source

Problem = Pair | Claim | Question

_GOLD_FIELDS = {Task.PAIR: "label", Task.CLAIM: "verdict", Task.QUESTION: "key"}


class RecordFile:
    """A file whose every row has been checked. Iterating reads it again, a row at a time.

    `count` is the number of records that it gives. `digest` names the way it is read, and the records, with
    any text that they take from a second file.
    """

    def __init__(self, text: Text, reading: ReadOptions, id_prefix: str, leaderboard: bool) -> None:
        self._text, self._columns, self._id_prefix = text, columns_of(reading), id_prefix
        self._skip_bad = reading.skip_bad
        bad, unread = BadRows(skip=reading.skip_bad), UnreadColumns()
        self.task, entries = entries_of(text, self._columns, bad, id_prefix=id_prefix)
        rows = _records(self.task, entries, bad, unread)
        self.count, digest = 0, xxh3_128(ascii(reading).encode())
        for record, _ in _for_leaderboard(rows, bool(id_prefix)) if leaderboard else rows:
            self.count += 1
            digest.update(ascii(replace(record, source=None)).encode())
        self.digest = digest.hexdigest()
        _report(text.name, self.task, self.count, bad, unread)

    def __iter__(self) -> Iterator[Problem]:
        return (record for record, _ in self.with_fields())

    def with_fields(self) -> Iterator[tuple[Problem, Fields]]:
        bad, count = BadRows(skip=self._skip_bad, quiet=True), 0
        task, entries = entries_of(self._text, self._columns, bad, id_prefix=self._id_prefix)
        for count, (record, entry) in enumerate(_records(task, entries, bad), 1):
            if count > self.count:
                break
            yield record, entry.columns
        if count != self.count:
            raise InputError("changed while it was being read. Run the command again.", self._text.name)


@contextmanager
def open_records(
    path: StrPath,
    reading: ReadOptions = DEFAULT_READ_OPTIONS,
    *,
    id_prefix: str = "",
    leaderboard: bool = False,
) -> Iterator[RecordFile]:
    """The pairs, claims or questions of a file, whichever its fields show."""
    with open_text(path, reading) as text:
        yield RecordFile(text, reading, id_prefix, leaderboard)


def read_records(
    path: StrPath, reading: ReadOptions = DEFAULT_READ_OPTIONS, *, id_prefix: str = ""
) -> Iterator[Problem]:
    return (record for record, _ in records_with_fields(path, reading, id_prefix))


def records_with_fields(
    data: StrPath | Iterable[object], reading: ReadOptions, id_prefix: str
) -> Iterator[tuple[Problem, Fields]]:
    """From a file or from mappings, each with its row. This call checks them all.

    A file stays open until its last record is taken.
    """
    if not isinstance(data, str | PathLike):
        bad, unread = BadRows(skip=reading.skip_bad), UnreadColumns()
        task, entries = entries_of(data, columns_of(reading), bad, id_prefix=id_prefix)
        rows = [(record, entry.columns) for record, entry in _records(task, entries, bad, unread)]
        _report(name_of(data), task, len(rows), bad, unread)
        return iter(rows)
    files = ExitStack()
    records = files.enter_context(open_records(data, reading, id_prefix=id_prefix))

    def until_done() -> Iterator[tuple[Problem, Fields]]:
        with files:
            yield from records.with_fields()

    return until_done()


def task_records(row: Fields, task: Task, default_id: str) -> list[Problem]:
    """What a file of that task would make of this row. In a published layout, a row may hold several."""
    _, entries = entries_of([row], Columns(), BadRows(), task=task)
    named = (one._replace(id=row_id(one.fields, default_id)) for one in entries)
    return [record for record, _ in _records(task, named, BadRows())]


def read_labelled(
    path: StrPath, reading: ReadOptions = DEFAULT_READ_OPTIONS, *, task: Task | None = None
) -> list[tuple[Any, Any]]:
    """A file's records, each with its `Label` or its key. With `task`, a file of another task is refused."""
    with open_text(path, reading) as text:
        return [(record, key) for record, key, _ in labelled_entries(text, reading, task)]


def labelled_entries(
    data: Text | Iterable[object], reading: ReadOptions, task: Task | None = None
) -> list[tuple[Any, Any, Entry]]:
    """Like `read_labelled`, from a file or from mappings, with the row that each was made from."""
    bad, unread = BadRows(skip=reading.skip_bad), UnreadColumns(keyed=True)
    labelled: list[tuple[Any, Any, Entry]]
    task, entries = entries_of(data, columns_of(reading), bad, task=task)
    field, names = _GOLD_FIELDS[task], label_names(reading)
    entries = (one._replace(fields=with_named_label(one.fields, field, names)) for one in entries)
    rows: Iterator[tuple[Any, Entry]] = _records(task, entries, bad, unread)
    if task == Task.QUESTION:
        labelled = gold_keys(list(rows), bad, reading.keys_from)
    else:
        label = partial(gold_label, of_claim=task == Task.CLAIM)
        labelled = list(bad.kept(lambda row: (row[0], label(row[1].fields, row[1].source), row[1]), rows))
    _report(name_of(data), task, len(labelled), bad, unread)
    return labelled


def _records(
    task: Task, entries: Iterable[Entry], bad: BadRows, unread: UnreadColumns | None = None
) -> Iterator[tuple[Problem, Entry]]:
    def convert(entry: Entry) -> tuple[Problem, Entry]:
        row = unpacked(entry) if task == Task.QUESTION else entry.fields
        record = _in_file(task, entry._replace(fields=row))
        if unread:
            unread.note(row, record)
        return record, entry

    return bad.kept(convert, entries)


def _in_file(task: Task, entry: Entry) -> Problem:
    """A file's texts may have been through a word processor. Spans point into a premise, so that stays."""
    row = entry.fields, entry.id, entry.source
    if task == Task.QUESTION:
        return question_of(*row)
    if task == Task.CLAIM:
        claim = to_claim(*row)
        return replace(claim, id=entry.id, text=straight(claim.text))
    pair = to_pair(*row)
    return replace(pair, hypothesis=straight(tidy(pair.hypothesis)))


def _report(file: str, task: Task, count: int, bad: BadRows, unread: UnreadColumns) -> None:
    if not count:
        raise nothing_in(file, task, bad)
    unread.warn(file)
    bad.summarise(file, count)


def _for_leaderboard(
    rows: Iterable[tuple[Problem, Entry]], numbered: bool
) -> Iterator[tuple[Problem, Entry]]:
    """A leaderboard demands distinct ids, and choices to every question. Skipping rows mends neither."""
    seen: set[int] = set()
    for record, entry in rows:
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
        if (hashed := xxh3_128_intdigest(record.id.encode(errors="surrogatepass"))) in seen:
            raise error_at(
                f"the id {record.id!r:.60} is repeated. The leaderboard takes each id once.", entry.source
            )
        seen.add(hashed)
        yield record, entry


def to_pair(row: Fields, default_id: str, source: Source | None = None) -> Pair:
    premise, passage_ids = row_premise(row, "premise", source)
    return Pair(row_id(row, default_id), premise, field_text(row, "hypothesis", source), source, passage_ids)


def to_claim(row: Fields, default_id: str, source: Source | None = None) -> Claim:
    text = tidy(field_text(row, "claim", source))
    return Claim(row_id(row, default_id), text, source, *row_premise(row, "context", source))


_FROM_ROW: dict[Task, Callable[[Fields, str, Source | None], Problem]] = {
    Task.PAIR: to_pair,
    Task.CLAIM: to_claim,
    Task.QUESTION: to_question,
}


def to_record(record: object, default_id: str) -> Problem:
    """From a record, a mapping, or a tuple: (premise, hypothesis) or (question, choices[, context])."""
    row: Fields
    match record:
        case Mapping():
            row = named_fields(record)
        case (stem, list() | tuple() | Mapping() as choices):
            row = {"question": stem, "choices": choices}
        case (stem, list() | tuple() | Mapping() | None as choices, context):
            row = {"question": stem, "choices": choices, "context": context}
        case (premise, hypothesis):
            row = {"premise": premise, "hypothesis": hypothesis}
        case Pair(name, premise, hypothesis):
            row = {"id": name, "premise": premise, "hypothesis": hypothesis}
        case Claim(name, text, context=context):
            row = {"id": name, "claim": text, "context": context}
        case Question(name, stem, listed, context=context):
            row = {"id": name, "question": stem, "choices": listed, "context": context}
        case _:
            raise InputError(
                "expected a mapping with `premise` and `hypothesis`, `claim` or `question`, "
                "or a (premise, hypothesis), (question, choices) or (question, choices, context) tuple, "
                f"not {record!r:.60}."
            )
    if isinstance(record, Problem):
        return replace(
            _FROM_ROW[task_of(row)](row, default_id, record.source), passage_ids=record.passage_ids
        )
    return _FROM_ROW[task_of(row)](row, default_id, None)


def problems_of(
    data: Iterable[object] | StrPath, reading: ReadOptions, id_prefix: str
) -> Iterator[tuple[Problem, Fields]]:
    """From all that `predict` takes, each with its row."""
    whole = is_table(data) or reading != DEFAULT_READ_OPTIONS
    return _problems(readable(data, reading), reading, id_prefix, whole=whole)


def _problems(
    data: Iterable[object] | StrPath, reading: ReadOptions, id_prefix: str, *, whole: bool
) -> Iterator[tuple[Problem, Fields]]:
    """A file or a table is checked `whole`. Other records are taken as they come, and may be of any task."""
    if whole or isinstance(data, str | PathLike):
        yield from records_with_fields(data, reading, id_prefix)
    else:
        for number, (line, given, columns) in enumerate(_examples(data), 1):
            try:
                problem = to_record(given, f"{id_prefix}{number}")
            except InputError as error:
                raise InputError(f"record {line}: {error}") from None
            yield problem, _texts(problem) if columns is None else columns


def _examples(records: Iterable[object]) -> Iterator[tuple[int, object, Fields | None]]:
    """Each with its record's number and any columns. A record in a published layout may hold several."""
    recogniser = Recogniser(IN_MEMORY, Columns())
    for line, record in enumerate(records, 1):
        if isinstance(record, Mapping):
            named = named_fields(plain(record))
            for fields, columns in unfailing(recogniser.examples(named, line)):
                yield line, fields, record if columns is named else columns
        else:
            yield line, record, None


def _texts(problem: Problem) -> Fields:
    """Of a tuple, which names no columns."""
    names = {"premise": "premise", "hypothesis": "hypothesis", "text": "claim", "stem": "question"}
    texts = {column: getattr(problem, name) for name, column in names.items() if hasattr(problem, name)}
    if choices := getattr(problem, "choices", ()):
        texts["choices"] = {choice.label: choice.text for choice in choices}
    return texts | ({"context": context} if (context := getattr(problem, "context", "")) else {})
