"""What predictions are scored against: a labelled dataset, or a leaderboard's file of ids and keys."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from nsqa.errors import InputError
from nsqa.formats.content import StrPath, display_name
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.fields import Fields, error_at, field_value, row_id, tidy
from nsqa.formats.datasets.keyed_rows import keyed_rows
from nsqa.formats.datasets.labels import known_label, to_label
from nsqa.formats.datasets.tasks import Problem, read_labelled
from nsqa.formats.names import has
from nsqa.formats.read_options import ReadOptions
from nsqa.records import Claim, Pair, Question, Source
from nsqa.records.passages import unbroken


@dataclass(frozen=True, slots=True)
class GoldRow:
    id: str
    key: str
    """A `Label`, a choice's label, or an open question's answer."""
    problem: Problem | None
    source: Source | None

    @property
    def labels(self) -> list[str]:
        """Those of its choices, where they are known."""
        return [choice.label for choice in self.problem.choices] if isinstance(self.problem, Question) else []

    @property
    def is_open(self) -> bool:
        return isinstance(self.problem, Question) and not self.problem.choices

    @property
    def text(self) -> str | None:
        match self.problem:
            case Pair(hypothesis=text) | Claim(text=text) | Question(stem=text):
                return text
        return None

    @property
    def context(self) -> str:
        return unbroken(self.problem.context) if isinstance(self.problem, Claim | Question) else ""


@dataclass(frozen=True, slots=True)
class Gold:
    task: Task
    rows: Sequence[GoldRow]
    file: str = ""
    id_prefix: str = ""
    """What was put before each row's number."""

    @classmethod
    def of(cls, labelled: Sequence[tuple[Problem, str]], file: str = "") -> Self:
        task = {Pair: Task.PAIR, Claim: Task.CLAIM, Question: Task.QUESTION}[type(labelled[0][0])]
        return cls(task, [GoldRow(one.id, str(key), one, one.source) for one, key in labelled], file)


def read_gold(
    path: StrPath, reading: ReadOptions, *, id_prefix: str = "", keys_suffice: bool = False
) -> Gold:
    """Unless `keys_suffice`, the file must hold the examples themselves."""
    if not _has_keys_only(path, reading):
        gold = Gold.of(read_labelled(path, reading), display_name(path))
        if not all(row.id.isdigit() for row in gold.rows):
            return gold
        numbered = [replace(row, id=id_prefix + row.id) for row in gold.rows]
        return replace(gold, rows=numbered, id_prefix=id_prefix)
    if not keys_suffice:
        raise InputError(
            "holds ids and keys, but no examples. Give the dataset, or score a file with --predictions.", path
        )
    rows = list(keyed_rows(path, reading))
    task = Task.QUESTION
    if has(rows[0][1], "label"):
        task = Task.PAIR if all(known_label(_key(*row)) for row in rows) else Task.CLAIM
    return Gold(task, [_row(task, source, fields) for source, fields in rows], display_name(path))


def _has_keys_only(path: StrPath, reading: ReadOptions) -> bool:
    if reading.columns or not Path(path).is_file():  # a pipe can be read only once
        return False
    try:
        _, fields = next(keyed_rows(path, reading, quiet=True))
    except (InputError, StopIteration):  # the reader of datasets names the cause
        return False
    return len(fields) == 2 and has(fields, "id") and has(fields, "key")


def _key(source: Source, fields: Fields) -> str:
    key = field_value(fields, "key")
    if not isinstance(key, str | int) or not row_id(fields, ""):
        raise error_at("the row needs an id and one key.", source)
    return tidy(str(key))


def _row(task: Task, source: Source, fields: Fields) -> GoldRow:
    key = _key(source, fields)
    key = key if task == Task.QUESTION else to_label(key, source).value
    return GoldRow(row_id(fields, ""), key, None, source)
