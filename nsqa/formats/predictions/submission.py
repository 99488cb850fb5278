"""A leaderboard's file, taken as the evaluators of SciTail, ARC and OpenBookQA take it, with no leniency."""

import csv
import io
from dataclasses import replace

from nsqa.errors import InputError
from nsqa.formats.content import StrPath, display_name, open_bytes
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.fields import error_at
from nsqa.formats.datasets.gold import Gold
from nsqa.formats.limits import MAX_HELD_BYTES, check_held
from nsqa.formats.predictions.matching import check_choices, matched
from nsqa.formats.predictions.prediction import Prediction
from nsqa.records import Label, Source

_LABELS = {"E": Label.ENTAILMENT, "N": Label.NEUTRAL}
_CURE = "The official evaluator refuses that. Submit the file as `predict --format leaderboard` writes it."


def submitted(path: StrPath, gold: Gold) -> tuple[Gold, list[Prediction]]:
    """The gold as those evaluators see it, with one right label to a row, and a prediction for each row."""
    if Label.CONTRADICTION in gold.classes or any(row.is_open for row in gold.rows):
        cause = "has no official evaluator. --strict is for pairs of two classes, and questions with choices."
        raise InputError(cause, gold.file)
    rows = _rows(path)
    predictions = [_prediction(cells, gold.task, source) for cells, source in rows]
    places = matched([(cells[0], source) for cells, source in rows], gold, display_name(path))
    predictions = [predictions[place] for place in places]
    if gold.task == Task.QUESTION:
        check_choices(predictions, gold, [rows[place][1] for place in places])
    return replace(gold, rows=[replace(row, twins=()) for row in gold.rows]), predictions


def _rows(path: StrPath) -> list[tuple[list[str], Source]]:
    """Python's plain CSV in UTF-8, so a byte-order mark is part of the first id."""
    file = display_name(path)
    with open_bytes(path, unpack=False) as stream:
        check_held(len(content := stream.read(MAX_HELD_BYTES + 1)), file)
    reader = csv.reader(io.StringIO(content.decode(errors="replace"), newline=None))
    try:
        return [(cells, Source(file, reader.line_num)) for cells in reader]
    except csv.Error as error:
        raise InputError(f"not CSV ({error}). {_CURE}", file, reader.line_num) from None


def _prediction(cells: list[str], task: Task, source: Source) -> Prediction:
    if len(cells) < 2:
        raise error_at(f"the line has no comma between an id and a prediction. {_CURE}", source)
    if task == Task.PAIR:
        if cells[1] not in _LABELS:
            raise error_at(f"the prediction {cells[1]!r:.60} is not E or N. {_CURE}", source)
        return Prediction((_LABELS[cells[1]],))
    if "" in (picks := tuple(cells[1].split(";"))):
        raise error_at(f"the prediction {cells[1]!r:.60} has an empty label. {_CURE}", source)
    return Prediction(picks)
