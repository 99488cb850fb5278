"""Prediction files: JSON lines, a spreadsheet, and the SciTail leaderboard's CSV."""

import csv
import json
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from nsqa.records import Label, Pair, Support, Verdict

Predictions = Iterable[tuple[Pair, Verdict]]


def write_jsonl(predictions: Predictions, stream: TextIO, label_order: Sequence[Label] = ()) -> None:
    """With `label_order`, each line also has `label_probs`, as AllenNLP's predictor wrote it."""
    for _, verdict in predictions:
        listed = (
            {"label_probs": [verdict.probabilities[label] for label in label_order]} if label_order else {}
        )
        stream.write(json.dumps(verdict.to_dict() | listed) + "\n")


def write_csv(predictions: Predictions, stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(["id", "label", *Label, "premise", "hypothesis", "not_in_premise", "facts"])
    for pair, verdict in predictions:
        missing = [
            row.text for row in verdict.sub_facts if row.support not in (Support.PREMISE, Support.BOTH)
        ]
        facts = [
            f"{evidence.text} ({evidence.source.file}:{evidence.source.line})"
            for row in verdict.sub_facts
            for evidence in row.evidence
            if evidence.source
        ]
        texts = (pair.premise, pair.hypothesis, " | ".join(missing), " | ".join(facts))
        writer.writerow([verdict.id, verdict.label, *verdict.probabilities.values(), *map(_inert, texts)])


def write_leaderboard(predictions: Predictions, stream: TextIO) -> None:
    """No header; E or N, since SciTail counts a contradiction as neutral."""
    rows = ((verdict.id, "E" if verdict.label == Label.ENTAILMENT else "N") for _, verdict in predictions)
    csv.writer(stream, lineterminator="\n").writerows(rows)


WRITERS: dict[str, Callable[[Predictions, TextIO], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "leaderboard": write_leaderboard,
}


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that opens with one of these as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
