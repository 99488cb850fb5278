"""What the report says: its figures, and its examples in their order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nsqa.errors import IN_MEMORY
from nsqa.evaluation.breakdowns import (
    accuracy_by_support,
    calibration_bins,
    confusion,
    expected_calibration_error,
    place_in_confusion,
    support_of,
)
from nsqa.evaluation.marking import Mark, confidences_of
from nsqa.evaluation.metrics import TITLES, coverage_curve
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold
from nsqa.records import Answer, Claim, Label, Pair, Question
from nsqa.render.pages.example import ExampleView
from nsqa.render.pages.report import Listing, report_html
from nsqa.runtime.files import staged
from nsqa.runtime.progress import progress


def write_report(path: Path, gold: Gold, marks: Sequence[Mark], evaluation: Mapping[str, Any]) -> None:
    confidences, credits = confidences_of(marks)
    [(commonest, count)] = Counter(row.key for row in gold.rows).most_common(1)
    run = evaluation["run"]
    named = {"model": run["model"], "knowledge base": run["kb"], "predictions": run["predictions"]}
    settings = {name: one["name"] for name, one in named.items() if one}
    settings |= {name: one for name in ("aggregator", "matcher") if (one := run["options"].get(name))}
    page = report_html(
        _examples(gold.task, marks),
        title="records" if gold.file == IN_MEMORY else Path(gold.file).name,
        settings={f"{gold.task}s": f"{len(marks):,}", **settings, "nsqa": run["versions"]["nsqa"]},
        evaluation=evaluation,
        titles=TITLES,
        curve=coverage_curve(marks),
        baseline=(commonest, count / len(marks)),
        confusion=confusion(gold, marks),
        two_classes=gold.task == Task.PAIR and Label.CONTRADICTION not in gold.classes,
        bins=calibration_bins(confidences, credits),
        calibration_error=expected_calibration_error(confidences, credits),
        supports=accuracy_by_support(marks),
    )
    with staged(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")  # a file's name need not be Unicode


def _examples(task: Task, marks: Sequence[Mark]) -> Iterator[tuple[Listing, ExampleView]]:
    """Mistakes first, and the most confident of those first; the correct ones keep the file's order."""
    ordered = sorted(marks, key=lambda one: (one.credit, -(one.confidence or 0) * (one.credit < 1)))
    for one in progress("Writing the report", ordered, unit=task):
        row, columns = place_in_confusion(one)
        listing = Listing(
            one.row.id, one.row.key, one.predicted, one.credit, one.confidence, support_of(one), row, columns
        )
        yield listing, _example(task, one)


def _example(task: Task, mark: Mark) -> ExampleView:
    prediction, result = mark.prediction, mark.prediction.result
    example = ExampleView(
        key=mark.row.key,
        picks=prediction.picks,
        probabilities=None if task == Task.QUESTION else prediction.probabilities,
        passage_ids=mark.row.problem.passage_ids if mark.row.problem else (),
    )
    match mark.row.problem:
        case Pair() as pair:
            example = replace(example, premise=pair.premise, statement=pair.hypothesis)
        case Claim() as claim:
            example = replace(example, statement=claim.text, context=claim.context)
        case Question() as question:
            choices = [
                choice.to_dict() | {"probability": prediction.probabilities.get(choice.label)}
                for choice in question.choices
            ]
            example = replace(example, question=question.stem, choices=choices, context=question.context)
    if isinstance(result, Answer):
        example = replace(example, choices=[choice.to_dict() for choice in result.choices])
    return example.explained(asdict(result)) if result else example
