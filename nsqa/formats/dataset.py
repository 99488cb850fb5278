"""A file of pairs, claims or questions, read once, with the task that its fields show."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice
from typing import NamedTuple

from nsqa.errors import InputError
from nsqa.formats.fields import NAMES, Fields, error_at, has, row_id
from nsqa.formats.rows import Row, field_name, read_rows
from nsqa.formats.text import StrPath, display_name
from nsqa.records import Source

_NAME_COLUMNS = (
    "Start the file with a header that names the columns: premise and hypothesis, claim, or question."
)
_HEADERLESS = (
    ("premise", "hypothesis", "label"),  # SciTail's tsv
    ("premise", "hypothesis", "label", "structure"),  # SciTail's dgem
    ("premise", "hypothesis"),
)
_PAIR_LABELS = frozenset(chain.from_iterable(NAMES["labels"].values()))


class Task(StrEnum):
    PAIR = "pair"
    CLAIM = "claim"
    QUESTION = "question"


class Entry(NamedTuple):
    fields: Fields
    id: str
    source: Source


class Dataset(NamedTuple):
    task: Task
    entries: Sequence[Entry]


def task_of(names: Collection[str], source: Source | None = None) -> Task:
    """A premise makes a pair even with no hypothesis, so that it is never passed over in silence."""
    if has(names, "premise"):
        return Task.PAIR
    for task in (Task.CLAIM, Task.QUESTION):
        if has(names, task):
            return task
    raise error_at(
        "expected the fields `premise` and `hypothesis`, or `claim`, or `question`, "
        f"but found {', '.join(names) or 'none'}.",
        source,
    )


def read_dataset(path: StrPath, *, id_prefix: str = "", task: Task | None = None) -> Dataset:
    """With `task`, a file of another task is refused."""
    file = display_name(path)
    entries = [
        Entry(row.fields, row_id(row.fields, f"{id_prefix}{number}"), Source(file, row.line))
        for number, row in enumerate(_rows(path), 1)
    ]
    if not entries:
        raise InputError(f"holds no {f'{task}s' if task else 'pairs, claims or questions'}.", file)
    wanted = task or task_of(entries[0].fields, entries[0].source)
    for entry in entries:
        if (found := task_of(entry.fields, entry.source)) != wanted:
            cure = "" if task else " Give each task a file of its own."
            raise error_at(f"this row is a {found}, in a file of {wanted}s.{cure}", entry.source)
    return Dataset(wanted, entries)


def _is_header(names: Collection[str]) -> bool:
    """One name is enough for claims and questions, so beware of rows of data that hold such a word."""
    if has(names, "premise") and has(names, "hypothesis"):
        return True
    if len(names) <= len(_HEADERLESS[1]) and _PAIR_LABELS.intersection(names) - {"e", "n", "c"}:
        return False  # a row of SciTail's
    telling = [name for name in names if name != "stem" or has(names, "key") or has(names, "choices")]
    return has(telling, "claim") or has(telling, "question")


def _rows(path: StrPath) -> Iterator[Row]:
    """A table with no header is SciTail's; these checks keep other tables from passing as that."""
    file, rows = display_name(path), read_rows(path, _is_header, _HEADERLESS, _NAME_COLUMNS)
    opening = list(islice(rows, 2))
    # Single words above a row of sentences are a header of unknown names.
    single_words = [all(len(str(cell).split()) <= 1 for cell in row.fields.values()) for row in opening]
    if single_words == [True, False] and _unnamed_and_unlabelled(opening[0]):
        raise InputError(f"this looks like a header of unknown names. {_NAME_COLUMNS}", file, opening[0].line)
    for row in chain(opening, rows):
        # Only the label tells premise, hypothesis, label from, say, id, premise, hypothesis.
        if _unnamed_and_unlabelled(row) and len(row.fields.get("label", "").split()) > 1:
            raise InputError(f"the third column is not a label. {_NAME_COLUMNS}", file, row.line)
        yield row


def _unnamed_and_unlabelled(row: Row) -> bool:
    return not row.named and field_name(row.fields.get("label")) not in _PAIR_LABELS
