"""What predictions are scored against: a labelled dataset, or a leaderboard's file of ids and keys."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Self

from nsqa.errors import IN_MEMORY, InputError
from nsqa.formats.content import StrPath, display_name
from nsqa.formats.datasets.answer_keys import normal_answer
from nsqa.formats.datasets.dataset import Entry, Task
from nsqa.formats.datasets.fields import Fields, error_at, field_value, row_id, tidy
from nsqa.formats.datasets.keyed_rows import keyed_rows
from nsqa.formats.datasets.labels import known_label, label_names, to_label, with_named_label
from nsqa.formats.datasets.published.rows import AcceptedAnswers
from nsqa.formats.datasets.tasks import Problem, labelled_entries
from nsqa.formats.names import has
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.text import open_text
from nsqa.records import Claim, Label, Pair, Question, Source
from nsqa.records.passages import unbroken

_TASKS = {Pair: Task.PAIR, Claim: Task.CLAIM, Question: Task.QUESTION}


@dataclass(frozen=True, slots=True)
class GoldRow:
    id: str
    key: str
    """A `Label`, a choice's label, or an open question's answer."""
    problem: Problem | None
    source: Source | None
    answers: tuple[str, ...] = ()
    """An open question's accepted answers, of which any one is right. Empty if it has no answer."""
    fields: Fields = field(default_factory=dict, compare=False)
    """The input's columns."""
    twins: tuple[str, ...] = ()
    """The labels of the other choices that have the key's text."""

    @classmethod
    def of(cls, problem: Problem, key: str, entry: Entry | None = None) -> Self:
        row = cls(problem.id, str(key), problem, problem.source, fields=entry.columns if entry else {})
        if entry and isinstance(accepted := entry.fields.get("answers"), AcceptedAnswers):
            return replace(row, answers=tuple(accepted))
        if isinstance(problem, Question) and problem.choices:
            texts = {choice.label: choice.text for choice in problem.choices}
            return replace(
                row, twins=tuple(one for one in texts if one != key and texts[one] == texts.get(key))
            )
        return replace(row, answers=(row.key,)) if row.is_open and normal_answer(key) != "unknown" else row

    def credit(self, picks: Sequence[str]) -> float:
        """Each right choice in a tie of k earns 1/k."""
        return len({self.key, *self.twins}.intersection(picks)) / len(picks)

    @property
    def is_yes_no(self) -> bool:
        return bool(self.answers) and all(normal_answer(one) in ("yes", "no") for one in self.answers)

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
    classes: tuple[Label, ...] = ()
    """Those of its labels. They are set from all the rows, so that a part of the set keeps them."""

    def __post_init__(self) -> None:
        """Pairs have two if no label is contradiction, as in SciTail and RAGTruth. Claims have three."""
        if self.task != Task.QUESTION and not self.classes:
            has_all = self.task == Task.CLAIM or any(row.key == Label.CONTRADICTION for row in self.rows)
            object.__setattr__(
                self, "classes", tuple(Label) if has_all else (Label.ENTAILMENT, Label.NEUTRAL)
            )

    @classmethod
    def of(cls, labelled: Sequence[tuple[Problem, str]]) -> Self:
        return cls(_TASKS[type(labelled[0][0])], [GoldRow.of(one, key) for one, key in labelled])


def read_gold(
    data: StrPath | Iterable[object], reading: ReadOptions, *, id_prefix: str = "", keys_suffice: bool = False
) -> Gold:
    """From a file, or from mappings. Unless `keys_suffice`, a file must hold the examples themselves."""
    if not isinstance(data, str | PathLike):
        return _examples(labelled_entries(data, reading), IN_MEMORY, id_prefix)
    if _has_keys_only(data, reading):
        return _keys(data, reading, keys_suffice)
    with open_text(data, reading) as text:
        return _examples(labelled_entries(text, reading), text.name, id_prefix)


def _examples(labelled: Sequence[tuple[Problem, str, Entry]], file: str, id_prefix: str) -> Gold:
    rows = [GoldRow.of(problem, key, entry) for problem, key, entry in labelled]
    prefix = id_prefix if all(row.id.isdigit() for row in rows) else ""
    return Gold(
        _TASKS[type(labelled[0][0])], [replace(row, id=prefix + row.id) for row in rows], file, prefix
    )


def _keys(path: StrPath, reading: ReadOptions, keys_suffice: bool) -> Gold:
    if not keys_suffice:
        raise InputError(
            "holds ids and keys, but no examples. Give the dataset, or score a file with --predictions.", path
        )
    names = label_names(reading)
    rows = [(source, with_named_label(fields, "key", names)) for source, fields in keyed_rows(path, reading)]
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
