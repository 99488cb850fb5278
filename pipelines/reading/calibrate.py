"""Fit the confidence of a proposed answer, and write its calibration.toml. Needs NSQA_DATA.

python -m pipelines.reading.calibrate

The reader learnt from SQuAD's train split, where it is surer than anywhere else. So this uses the
scoreboard's working shares, and the model-written notes that are kept for dev.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.linear_model import LogisticRegression

import nsqa
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, as_markdown
from nsqa.language.clauses import Decomposer
from nsqa.language.questions import read_questions
from nsqa.models.neural import CERTAIN
from nsqa.reasoning.answers.from_passages import OpenQuestion, proposed
from nsqa.reasoning.answers.proposals import CALIBRATION, is_tenable
from nsqa.reasoning.reading.library import Library
from pipelines.benchmarks.scoreboard.grades import Grade, Reply, grade
from pipelines.benchmarks.scoreboard.product import write_pool
from pipelines.benchmarks.scoreboard.samples import Sample, draw
from pipelines.benchmarks.scoreboard.sets import SETS, Job
from pipelines.benchmarks.scoreboard.split import Share
from pipelines.reading.written import written_questions

_ROWS = {"squad-open": 400, "nq": 150, "handbook": 75, "squad": 400}
_LEAST_MARGIN, _PROPOSALS = -8.0, 2  # the rest are hardly ever right
_BOLDNESS = {"found": 1.0, "given": 2.0}
"""How many times a right answer counts. Many that count as wrong here only differ from the key in length."""

Labelled = tuple[dict[str, float], bool]


def samples(data: Path) -> Iterator[Sample]:
    for name, count in _ROWS.items():
        sample = draw(SETS[name], SETS[name].read(data), Share.WORKING, count)
        # A context often comes with no title.
        bare = (
            replace(row, context=tuple(one._replace(title="") for one in row.context)) for row in sample.rows
        )
        yield replace(sample, rows=tuple(bare))
    written = [
        PublishedRow("", RowKind.OPEN, one.text, "", (one.context,), (one.answer,) if one.answer else ())
        for one in written_questions(dev=True)
        if not one.is_polar
    ]
    yield Sample(Job.CONTEXT, tuple(written))


def labelled(rows: Sequence[PublishedRow], library: Library) -> Iterator[Labelled]:
    forms = read_questions([row.text for row in rows], Decomposer().parser)
    asked = {
        row: OpenQuestion(form, "\n".join(as_markdown(row.context)))
        for row, form in zip(rows, forms, strict=True)
        if not form.is_claim
    }
    for is_second in (False, True):
        jobs = [(one, library.shelves(one.context)[0]) for one in asked.values()]
        found = proposed(jobs, library, is_second=is_second)
        likely = ([one for one in own if one.margin > _LEAST_MARGIN and not one.fault] for own in found)
        tried = [
            (row, one)
            for row, own in zip(asked, likely, strict=True)
            for one in sorted(own, key=lambda one: -one.confidence(CERTAIN))[:_PROPOSALS]
        ]
        readings = library.models.verify([one.pair for _, one in tried])
        for (row, one), reading in zip(tried, readings, strict=True):
            if is_tenable(reading):  # no other is ever given
                yield one.signals(reading), grade(row, Reply(one.answer)) == Grade.RIGHT
                if one.confidence(reading) > 0.5:
                    asked.pop(row, None)


def fitted(name: str, examples: Sequence[Labelled]) -> str:
    model = LogisticRegression(max_iter=1000, class_weight={True: _BOLDNESS[name], False: 1})
    model.fit([list(signals.values()) for signals, _ in examples], [is_right for _, is_right in examples])
    weights = {"bias": model.intercept_[0], **dict(zip(examples[0][0], model.coef_[0], strict=True))}
    lines = (f"{signal} = {weight:.3f}\n" for signal, weight in weights.items())
    return f"\n[{name}]  # from {len(examples):,} proposals\n{''.join(lines)}"


def main() -> None:
    examples: dict[str, list[Labelled]] = {"found": [], "given": []}
    for sample in samples(Path(os.environ["NSQA_DATA"])):
        with TemporaryDirectory() as name:
            base = None
            if sample.pool:
                base = nsqa.KnowledgeBase.build(write_pool(sample, Path(name, "pages")), Path(name, "kb"))
            library = nsqa.load(kb=base).prover().sources.library
            examples["found" if base else "given"] += labelled(sample.rows, library)
    title = (
        "# For passages found in a base, and for a given context. pipelines/reading/calibrate.py writes it.\n"
    )
    CALIBRATION.write_text(title + "".join(fitted(*one) for one in examples.items()), "utf-8")


if __name__ == "__main__":
    main()
