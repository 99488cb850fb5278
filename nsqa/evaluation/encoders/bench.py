"""Run the bench's tasks, by name or by group."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nsqa.encoders import Encoder
from nsqa.errors import InputError, unknown_name
from nsqa.evaluation.encoders import senteval
from nsqa.evaluation.encoders.regression import regression_score, similarity_score
from nsqa.evaluation.encoders.resources import measure_costs
from nsqa.evaluation.encoders.senteval import PROBING_FILES, TRANSFER_TASKS
from nsqa.evaluation.encoders.tasks import BenchTask, FrozenVectors
from nsqa.evaluation.encoders.treebank_tasks import build_task, read_trees
from nsqa.parsing import Tree

log = logging.getLogger(__name__)

GROUPS = {"transfer": TRANSFER_TASKS, "probing": tuple(PROBING_FILES)}
TASKS = (*TRANSFER_TASKS, *PROBING_FILES, "heads", "curve", "resources")
HEAD_TASKS = ("MR", "CR", "SUBJ", "MPQA", "TREC", "SST-2")
CURVE_SIZES = (1000, 2000, 4000, 8000, 16_000, 32_000)


@dataclass(frozen=True, slots=True)
class Result:
    task: str
    method: str
    metric: str
    """accuracy, pearson, milliseconds or megabytes."""
    value: float
    count: int | None = None
    """How many examples were scored."""
    size: int | None = None
    """For the curve, the examples trained on; for resources, the words of a sentence."""


def task_names(wanted: Sequence[str]) -> list[str]:
    """Groups spelt out; case does not matter."""
    known = {name.lower(): GROUPS.get(name, (name,)) for name in (*GROUPS, *TASKS)}
    for name in wanted:
        if name.lower() not in known:
            raise unknown_name("task", name, (*GROUPS, *TASKS))
    return list(dict.fromkeys(task for name in wanted for task in known[name.lower()]))


class Bench:
    """Holds the tasks, so that several encoders can share one reading of them."""

    def __init__(self, data: Path | None, max_train: int | None = None) -> None:
        self._given, self._max_train = data, max_train
        self._tasks: dict[str, BenchTask] = {}

    def run(self, encoder: Encoder, names: Sequence[str], *, baselines: bool = True) -> Iterator[Result]:
        """`baselines` are the heads that read words alone, and are the same for every encoder."""
        for name in names:  # a missing file is told before any long work
            for needed in {"heads": HEAD_TASKS, "curve": ("SST-2",), "resources": ()}.get(name, (name,)):
                self.task(needed)
        vectors = FrozenVectors(encoder)
        for name in names:
            log.info("Task %s", name)
            if name == "resources":
                for length, cost in measure_costs(encoder.name).items():
                    for metric, value in cost._asdict().items():
                        yield Result(name, "encoding", metric, value, size=length)
            elif name in ("heads", "curve"):
                yield from self._heads(name, vectors, baselines)
            else:
                yield from self._regression(self.task(name).limited(self._max_train), vectors)

    def task(self, name: str) -> BenchTask:
        if name not in self._tasks:
            if name in TRANSFER_TASKS:
                self._tasks[name] = senteval.read_transfer_task(self._data, name)
            elif file := senteval.find(self._data, PROBING_FILES[name]):
                self._tasks[name] = senteval.read_probing_task(file, name)
            else:
                self._tasks[name] = build_task(name, self._trees)
        return self._tasks[name]

    def _regression(self, task: BenchTask, vectors: FrozenVectors) -> Iterator[Result]:
        graded = isinstance(task.train[0].label, float)
        rebuilt = task.name in PROBING_FILES and not senteval.find(self._data, PROBING_FILES[task.name])
        method = "logistic regression" + ", on a treebank's sentences" * rebuilt
        yield Result(task.name, method, "pearson" if graded else "accuracy", *regression_score(task, vectors))
        if graded:
            yield Result(task.name, "angular similarity", "pearson", *similarity_score(task.test, vectors))

    def _heads(self, name: str, vectors: FrozenVectors, baselines: bool) -> Iterator[Result]:
        from nsqa.evaluation.encoders.heads import SENTENCE_DESIGNS, WORD_DESIGNS, head_score

        if name == "heads":
            tasks = [self.task(one).limited(self._max_train) for one in HEAD_TASKS]
        else:
            whole = self.task("SST-2").limited(self._max_train)
            tasks = [*(whole.limited(size) for size in CURVE_SIZES if size < len(whole.train)), whole]
        for task in tasks:
            for design in (*(WORD_DESIGNS if baselines else ()), *SENTENCE_DESIGNS):
                score = head_score(task, design, vectors)
                yield Result(
                    task.name, design.name, "accuracy", *score, len(task.train) if name == "curve" else None
                )

    @cached_property
    def _data(self) -> Path:
        return data_folder(self._given)

    @cached_property
    def _trees(self) -> list[Tree]:
        for folder in (self._data / "ud-ewt", self._data.resolve().parent / "ud-ewt", self._data):
            if trees := read_trees(folder):
                log.warning(
                    "SentEval's probing files are not here, so the tasks are built from the treebank in %s. "
                    "These scores do not compare with published ones.",
                    folder,
                )
                return trees
        raise InputError(
            "holds neither SentEval's probing files nor .conllu files, here or in ud-ewt.", self._data
        )


def data_folder(given: Path | None) -> Path:
    if given is None:
        raise InputError("name the folder of SentEval's data with --data, or set NSQA_DATA.")
    if not given.is_dir():
        raise InputError("no such folder. Give the folder of SentEval's data.", given)
    return given
