"""What `predict` returns, and the records that it is made from."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any

from nsqa.errors import NsqaError
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.fields import Fields
from nsqa.formats.datasets.tasks import Problem, problems_of
from nsqa.formats.predictions.prediction import Prediction
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.frames import kept_table, to_frame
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
        ahead, behind = tee(problems_of(data, reading, id_prefix))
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
