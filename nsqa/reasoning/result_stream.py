"""What `predict` returns, and the records that it is made from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import tee
from os import PathLike
from typing import Any

from nsqa.errors import IN_MEMORY, InputError, NsqaError
from nsqa.formats.bad_rows import unfailing
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.fields import Fields, named_fields
from nsqa.formats.datasets.in_memory import plain
from nsqa.formats.datasets.published.recognition import Recogniser
from nsqa.formats.datasets.tasks import Problem, records_with_fields, to_record
from nsqa.formats.predictions.prediction import Prediction
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.frames import is_table, kept_table, readable, to_frame
from nsqa.records import Answer, Verdict


class ResultStream(Iterator[Verdict | Answer]):
    """Results in order, each computed when it is asked for. None is kept, so a run may be of any length."""

    def __init__(
        self,
        solve: Callable[[Iterable[Problem]], Iterator[Verdict | Answer]],
        data: Iterable[object] | StrPath,
        reading: ReadOptions,
        id_prefix: str,
    ) -> None:
        whole = is_table(data) or reading != DEFAULT_READ_OPTIONS
        ahead, behind = tee(_rows(readable(data, reading), reading, id_prefix, whole=whole))
        self._solved = zip(solve(problem for problem, _ in ahead), behind, strict=True)
        self._table, self._begun = kept_table(data), False

    def __next__(self) -> Verdict | Answer:
        self._begun = True
        return next(self._solved)[0]

    def to_pandas(self) -> Any:
        """A row for each example: its input columns and its result. It takes the place of iterating."""
        if self._begun:
            raise NsqaError(
                "these results have been taken already. Call to_pandas() first: its `result` column has them."
            )
        return to_frame(self._frame_rows(), self._table)

    def _frame_rows(self) -> Iterator[tuple[Any, Fields, Fields]]:
        self._begun = True
        for result, (problem, fields) in self._solved:
            yield problem.source, fields, Prediction.of(result).columns()


def _rows(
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
