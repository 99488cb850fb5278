"""Accuracy on ARC and OpenBookQA, a Markdown row for each system. Needs NSQA_DATA.

python -m pipelines.benchmarks.questions.exams SCIENCE_KB [--baseline DIR] [--split dev] [--system NAME]...
"""

import argparse
import os
import random
import resource
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

import nsqa
from nsqa.evaluation.accuracy import QuestionEvaluation, evaluate_labelled
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.kb.index.finder import FactFinder
from nsqa.language.questions import read_questions
from nsqa.models.folder import ModelFolder
from nsqa.parsing import make_parser
from nsqa.reasoning.answers.choices import chances_of, rank
from nsqa.reasoning.strategies.search.features import own_terms
from nsqa.reasoning.strategies.search.steps import terms_of
from nsqa.records import Question
from nsqa.runtime.batching import chunks
from nsqa.runtime.progress import progress
from pipelines.benchmarks.measuring import print_row

FILES = {
    "ARC-Easy": "arc/ARC-Easy-{Split}.jsonl",
    "ARC-Challenge": "arc/ARC-Challenge-{Split}.jsonl",
    "OpenBookQA": "openbookqa/{split}.jsonl",
}
SYSTEMS = ("science", "reduced", "none", "baseline", "bm25")
WRITTEN_FOR_THE_TESTS = ("worldtree", "openbookqa")

Labelled = Sequence[tuple[Question, str]]
Solver = Callable[[Sequence[Question]], Iterable[Sequence[float]]]


def bm25(finder: FactFinder, questions: Sequence[Question]) -> Iterable[Sequence[float]]:
    """A choice scores as its best fact that shares a word with both it and the question."""
    for question in questions:
        asked = finder.matching(terms_of(question.stem))
        offered = own_terms(question.stem, [choice.text for choice in question.choices])
        yield [float(finder.matching(own).joined(asked).scores.max(initial=0)) for own in offered]


def ranker(model: str, finder: FactFinder | None) -> Solver:
    """`ask` without its proofs, which change no choice but "yes" and "no"."""
    scorer, parser = ModelFolder.open(model).scorer(batch_size=32, device="cpu"), make_parser("spacy")

    def solve(questions: Sequence[Question]) -> Iterable[Sequence[float]]:
        for batch in chunks(questions, 128):
            forms = read_questions([question.stem for question in batch], parser)
            posed = [
                (form.affirmed, [c.text for c in one.choices]) for form, one in zip(forms, batch, strict=True)
            ]
            yield from map(partial(chances_of, scorer), forms, rank(posed, finder, scorer))

    return solve


def accuracy(solve: Solver, labelled: Labelled) -> str:
    scores = progress("Ranking", solve([question for question, _ in labelled]), total=len(labelled))
    earned = 0.0
    for (question, key), row in zip(labelled, scores, strict=True):
        best = [
            choice.label for choice, score in zip(question.choices, row, strict=True) if score == max(row)
        ]
        earned += (key in best) / len(best)
    return f"{earned / len(labelled):.1%}"


def whole_system(model: str, kb: Path, sets: Iterable[Labelled]) -> None:
    start = time.perf_counter()
    reasoner = nsqa.load(model, kb)
    results = [cast(QuestionEvaluation, evaluate_labelled(reasoner, labelled)) for labelled in sets]
    rate = sum(result.count for result in results) / (time.perf_counter() - start)
    print_row("science", *(f"{one.accuracy:.1%}" for one in results))
    print_row("95% interval", *("{:.1%} to {:.1%}".format(*one.interval) for one in results))
    print_row("answers with a proof", *(f"{one.supported_share:.1%}" for one in results))
    print_row("accuracy of those", *(f"{one.supported_accuracy or 0:.1%}" for one in results))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{rate:.1f} questions a second, loading included; peak memory {peak:.2f} GB", flush=True)


def reduced(kb: Path, folder: Path) -> FactFinder:
    """Facts that another source also states stay."""
    base = nsqa.KnowledgeBase.open(shutil.copytree(kb, folder))
    base.remove([one.file for one in base.info().sources if one.file.startswith(WRITTEN_FOR_THE_TESTS)])
    return base.finder()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path, help="the base that `make science-kb` built")
    parser.add_argument("--model", default="default")
    parser.add_argument("--baseline", help="the model trained from scorer-without-facts.toml")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--system", choices=SYSTEMS, action="append", help="only this; may be repeated")
    parser.add_argument(
        "--sample", type=int, metavar="N", help="only N questions of each set, drawn with a seed"
    )
    arguments = parser.parse_args()
    systems = arguments.system or [name for name in SYSTEMS if name != "baseline" or arguments.baseline]
    if "baseline" in systems and not arguments.baseline:
        parser.error("name the baseline's folder with --baseline")
    names = (name.format(split=arguments.split, Split=arguments.split.title()) for name in FILES.values())
    sets = [read_labelled(Path(os.environ["NSQA_DATA"], name), task=Task.QUESTION) for name in names]
    if arguments.sample:
        sets = [random.Random(0).sample(one, len(one))[: arguments.sample] for one in sets]
    print_row("system", *FILES)
    if "science" in systems:  # first, so that the peak of memory is its own
        whole_system(arguments.model, arguments.kb, sets)
    with tempfile.TemporaryDirectory() as folder:
        solvers: dict[str, Callable[[], Solver]] = {
            "reduced": lambda: ranker(arguments.model, reduced(arguments.kb, Path(folder, "kb"))),
            "none": lambda: ranker(arguments.model, None),
            "baseline": lambda: ranker(arguments.baseline, None),
            "bm25": lambda: partial(bm25, nsqa.KnowledgeBase.open(arguments.kb).finder()),
        }
        for name in solvers:
            if name in systems:
                solve = solvers[name]()
                print_row(name, *(accuracy(solve, labelled) for labelled in sets))


if __name__ == "__main__":
    main()
