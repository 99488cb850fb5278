"""The rows of a file of pairs, claims or questions, with their ids and the task that their fields show."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from nsqa.errors import IN_MEMORY, InputError, unknown_name
from nsqa.formats.bad_rows import BadRows
from nsqa.formats.datasets.choices import is_choice_column
from nsqa.formats.datasets.fields import Fields, check_not_lost, error_at, field_value, named_fields, row_id
from nsqa.formats.datasets.in_memory import record_items
from nsqa.formats.datasets.labels import CLAIM_LABELS, PAIR_LABELS
from nsqa.formats.datasets.published.files import is_whole_squad
from nsqa.formats.datasets.published.recognition import Recognised, Recogniser, squad_questions
from nsqa.formats.names import NAMES, field_name, has, listed
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.columns import Columns, parse_columns
from nsqa.formats.tables.headers import Layout
from nsqa.formats.tables.rows import Row, Rows, object_rows, read_rows
from nsqa.formats.text import Text
from nsqa.records import Source

_NAME_COLUMNS = "Name the columns in a header, or with --columns: premise and hypothesis, claim, or question."
_HEADERLESS = (
    ("premise", "hypothesis", "label"),  # SciTail's tsv
    ("premise", "hypothesis", "label", "structure"),  # SciTail's dgem
    ("premise", "hypothesis"),
)
_FIELDS = ("id", "premise", "hypothesis", "label", "claim", "question", "context", "choices", "answer")
# Fields that would make the row another task's, or give it other choices.
_OUTRANKED_BY = {"claim": ["premise"], "question": ["premise", "claim"]}


class Task(StrEnum):
    PAIR = "pair"
    CLAIM = "claim"
    QUESTION = "question"


class Entry(NamedTuple):
    fields: Fields
    id: str
    source: Source
    columns: Fields
    """As the input has them. In a published layout, `fields` are made from these."""


def task_of(names: Collection[str], source: Source | None = None) -> Task:
    """A premise makes a pair even with no hypothesis, so that it is never passed over in silence."""
    if has(names, "premise"):
        return Task.PAIR
    for task in (Task.CLAIM, Task.QUESTION):
        if has(names, task):
            return task
    raise error_at(
        "expected the fields `premise` and `hypothesis`, or `claim`, or `question`, "
        f"but found {listed(names)}.{' Name them with --columns.' if source else ''}",
        source,
    )


def columns_of(reading: ReadOptions) -> Columns:
    return parse_columns(reading.columns, _rivals)


def _rivals(name: str) -> list[str]:
    fields = [field for field, names in NAMES["fields"].items() if name in names]
    if not fields and not is_choice_column(name):
        raise unknown_name("field", name, _FIELDS, also="a choice: A, B, C and so on")
    fields += [other for field in fields for other in _OUTRANKED_BY.get(field, ())] if fields else ["choices"]
    return [rival for field in fields for rival in NAMES["fields"][field]]


def name_of(data: Text | Iterable[object]) -> str:
    return data.name if isinstance(data, Text) else IN_MEMORY


def entries_of(
    data: Text | Iterable[object],
    columns: Columns,
    bad: BadRows,
    *,
    id_prefix: str = "",
    task: Task | None = None,
) -> tuple[Task, Iterator[Entry]]:
    """With `task`, a file of another task is refused. A bad row keeps its number."""
    wanted, name = task, name_of(data)

    def entry(numbered: tuple[int, tuple[Row, Recognised] | InputError]) -> Entry:
        nonlocal wanted
        number, example = numbered
        if isinstance(example, InputError):
            raise example
        row, (fields, own) = example
        source = Source(name, row.line)
        (_check_not_nested if row.named else _check_pair)(fields, source)
        check_not_lost(field_value(fields, "id"), "the id", source)
        found = task_of(fields, source)
        if found != (wanted := wanted or found):
            cure = "" if task else " Give each task a file of its own."
            raise error_at(f"this row is a {found}, in a file of {wanted}s.{cure}", source)
        return Entry(fields, row_id(fields, f"{id_prefix}{number}"), source, own)

    entries = bad.kept(entry, enumerate(_examples(data, columns), 1))
    first = next(entries, None)
    if first is None or wanted is None:
        raise nothing_in(name, task, bad)
    return wanted, chain([first], entries)


def _examples(
    data: Text | Iterable[object], columns: Columns
) -> Iterator[tuple[Row, Recognised] | InputError]:
    recogniser = Recogniser(name_of(data), columns)
    for row in _rows(data, columns):
        if isinstance(row, InputError):
            yield row
        else:
            for one in recogniser.examples(row.fields, row.line):
                yield one if isinstance(one, InputError) else (row, one)


def _rows(data: Text | Iterable[object], columns: Columns) -> Rows:
    if not isinstance(data, Text):
        return object_rows(record_items(data), columns, IN_MEMORY)
    if is_whole_squad(data):
        return object_rows(squad_questions(data), columns, data.name)
    return read_rows(data, columns, _LAYOUT)


def _check_pair(fields: Fields, source: Source) -> None:
    """With no header, only the cells tell a pair from, say, an id and a claim, or a claim and its label."""
    premise, hypothesis, label = (fields.get(name, "").strip() for name in _HEADERLESS[0])
    if field_name(label) in PAIR_LABELS:
        return
    word = field_name(hypothesis)
    doubts = {
        "the third column is not a label": " " in label,
        "the first column is a number, not a premise": premise.isdigit(),
        "the second column is a label, not a hypothesis": len(word) > 1 and word in CLAIM_LABELS,
        "this looks like a question and an answer": premise.endswith("?") and len(hypothesis.split()) == 1,
    }
    if doubt := next((doubt for doubt, holds in doubts.items() if holds), None):
        raise error_at(f"{doubt}. {_NAME_COLUMNS}", source)


def _check_not_nested(fields: Fields, source: Source) -> None:
    """As in {"title": "Quiz", "questions": [{...}, {...}]}."""
    lists = {name: value for name, value in fields.items() if isinstance(value, list) and value}
    if has(fields, "hypothesis") or _is_header(fields.keys() - lists):
        return
    for name, (first, *_) in lists.items():
        if isinstance(first, dict) and _is_header(named_fields(first)):
            raise error_at(f"the rows are nested under {name!r:.60}. Save that array by itself.", source)


def nothing_in(file: str, task: Task | None, bad: BadRows) -> InputError:
    things = f"{task}s" if task else "pairs, claims or questions"
    return InputError(f"holds no {things}{': every row is bad' * bool(bad.count)}.", file)


def _is_header(names: Collection[str]) -> bool:
    """One name is enough for claims and questions, so beware of rows of data that hold such a word."""
    if has(names, "premise") and has(names, "hypothesis"):
        return True
    if len(names) <= len(_HEADERLESS[1]) and (PAIR_LABELS.keys() & names) - {"e", "n", "c"}:
        return False  # a row of SciTail's
    telling = [name for name in names if name != "stem" or has(names, "key") or has(names, "choices")]
    return has(telling, "claim") or has(telling, "question")


def _is_labelled(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and field_name(cells[2]) in PAIR_LABELS


_LAYOUT = Layout(_is_header, _HEADERLESS, _NAME_COLUMNS, _is_labelled, sections=True)
