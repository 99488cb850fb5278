"""A request's body into pairs, claims or questions, by the reader of `predict`'s files."""

import math
import re
from typing import Any, NamedTuple

from nsqa.errors import IN_MEMORY, InputError
from nsqa.formats.datasets.dataset import Task, task_of
from nsqa.formats.datasets.fields import named_fields
from nsqa.formats.datasets.tasks import Problem, task_records
from nsqa.formats.limits import MAX_NESTING
from nsqa.formats.names import has, listed
from nsqa.formats.tables.json_items import DECODER, TOO_DEEP

MAX_BYTES = 8_000_000
MAX_ROWS = 1_000
VERBS = {Task.PAIR: "entail", Task.CLAIM: "check", Task.QUESTION: "ask"}

_NEEDED = {Task.PAIR: ("premise", "hypothesis"), Task.CLAIM: ("claim",), Task.QUESTION: ("question",)}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_OPTION_HINT = re.compile(r" [A-Z][^.]* --columns\.$")  # a client has no command line


class BodyError(InputError):
    """A body that is no JSON."""


class Posted(NamedTuple):
    problems: list[Problem]
    is_list: bool


def read_body(body: bytes, task: Task) -> Posted:
    given = _decoded(body)
    rows = given if isinstance(given, list) else [given]
    if len(rows) > MAX_ROWS:
        raise InputError(f"the list has {len(rows):,} rows; the limit is {MAX_ROWS:,}. Split it.")
    problems = []
    for number, row in enumerate(rows, 1):
        try:
            problems.append(_problem(row, task, number))
        except InputError as error:
            raise InputError(error.cause, IN_MEMORY, number if rows is given else None) from None
    return Posted(problems, rows is given)


def _decoded(body: bytes) -> object:
    try:
        return DECODER.decode(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BodyError(f"the body is not UTF-8, at byte {error.start}.") from None
    except RecursionError:
        raise BodyError(f"in the body, {TOO_DEEP}.") from None
    except ValueError as error:
        raise BodyError(f"the body is not valid JSON ({error}).") from None


def _problem(row: object, task: Task, number: int) -> Problem:
    needed = " and ".join(f"`{field}`" for field in _NEEDED[task])
    if not isinstance(row, dict):
        raise InputError(f"expected an object with {needed}, not {row!r:.60}.")
    for name, value in row.items():
        if fault := _fault(name, 0) or _fault(value, 1):
            raise InputError(f"in the field {name!a:.60}, {fault}.")
    try:
        problems = task_records(row, task, str(number))
    except InputError as error:
        names = named_fields(row)
        if not all(has(names, field) for field in _NEEDED[task]):
            raise InputError(f"expected {needed}, but found {listed(names)}.") from None
        if (found := task_of(names)) != task:
            cure = f"Remove it, or post the row to /v1/{VERBS[found]}."
            raise InputError(f"the field `{_NEEDED[found][0]}` makes this row a {found}. {cure}") from None
        raise InputError(_OPTION_HINT.sub("", error.cause)) from None
    if len(problems) > 1:
        raise InputError(f"the row holds {len(problems):,} {task}s. Give each a row of its own.")
    return problems[0]


def _fault(value: Any, depth: int) -> str | None:
    """What Python's parser lets through, though no other would."""
    if isinstance(value, list | dict):
        if depth >= MAX_NESTING:
            return TOO_DEEP
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return next(filter(None, (_fault(one, depth + 1) for one in items)), None)
    if isinstance(value, float) and not math.isfinite(value):
        return "a number is NaN or infinite, which JSON does not allow"
    if isinstance(value, str) and (found := _SURROGATE.search(value)):
        return f"a text has a broken character, {found[0]!a}, at position {found.start()}"
    return None
