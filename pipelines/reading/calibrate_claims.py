"""Fit the probabilities of a reading, and write its confidence.toml. Needs NSQA_DATA.

python -m pipelines.reading.calibrate_claims

It uses the scoreboard's working shares, and the model-written notes that are kept for dev.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import nsqa
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.models.neural import CERTAIN, Floats
from nsqa.reasoning.by_sentence import by_sentence
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.prove import Prover, as_a_whole
from nsqa.reasoning.reading.confidence import CALIBRATION
from nsqa.reasoning.reading.weighing import Weighing, side_by_side
from nsqa.reasoning.statements import Statement
from nsqa.records import Label
from pipelines.benchmarks.scoreboard.product import write_pool
from pipelines.benchmarks.scoreboard.samples import Sample, draw
from pipelines.benchmarks.scoreboard.sets import SETS, Job
from pipelines.benchmarks.scoreboard.split import Share
from pipelines.reading.written import written_claims

_ROWS = {
    "probes": 600,
    "handbook-claims": 30,
    "fool-me-twice": 150,
    "scifact": 80,
    "vitaminc": 150,
    "wice": 60,
    "contract-nli": 70,
    "ragtruth": 150,
}
_NOTES_EVERY = 2
_RIDGE = 2.0
_CAUTION = {"claim": 1.5, "response": 1.0, "contradiction": 2.0}
"""How many times a statement counts that does not have the label: a wrong verdict is worse than none."""


class Example(NamedTuple):
    row: PublishedRow
    sentences: Sequence[Derivation]


def samples(data: Path) -> Iterator[tuple[str, Sample]]:
    for name, count in _ROWS.items():
        yield name, draw(SETS[name], SETS[name].read(data), Share.WORKING, count)
    notes = (
        PublishedRow("", RowKind.CLAIM, one.text, "", (TitledText(one.note),), label=one.label)
        for one in list(written_claims(dev=True))[::_NOTES_EVERY]
    )
    yield "notes", Sample(Job.SOURCES, tuple(notes))


def first_readings(rows: Sequence[PublishedRow], prover: Prover) -> list[Example]:
    """What the verifier makes of each whole sentence against its quotes, before they are pruned."""
    library = prover.sources.library

    def settle(sentences: list[Statement]) -> list[Derivation]:
        wholes = list(map(as_a_whole, sentences, prover.decomposer.decompose(one.text for one in sentences)))
        selected = library.selected([(one, library.shelves_for(one)[0]) for one in wholes])
        steps = {n: Weighing(wholes[n], None, one, library.parser) for n, one in enumerate(selected) if one}
        found = side_by_side(
            {n: step.reading(step.selected.wide) for n, step in steps.items()},
            library.judge,
        )
        return [found.get(n, Derivation(one.text)) for n, one in enumerate(wholes)]

    statements = [
        Statement(row.text, "\n\n".join(one.text for one in row.context), bool(row.context)) for row in rows
    ]
    found = by_sentence(statements, settle, lambda pairs: np.stack([CERTAIN] * len(pairs)))
    return [Example(row, one.parts) for row, one in zip(rows, found, strict=True)]


def fitted(name: str, examples: Sequence[Example], label: Label) -> str:
    """A statement has the score of its weakest sentence. One that no model reads is not fitted."""
    usable = [
        (one.row.label == label, read)
        for one in examples
        if (read := [own.signals for own in one.sentences if own.signals])
        and all(own.signals or own.label == Label.ENTAILMENT for own in one.sentences)
    ]
    names = list(usable[0][1][0])
    table = np.array([list(signals.values()) for _, read in usable for signals in read])
    starts = np.cumsum([0, *(len(read) for _, read in usable[:-1])])
    holds = np.array([is_so for is_so, _ in usable])
    start = np.array([float(signal == label) for signal in names])

    def loss(weights: Floats) -> float:
        logits = np.minimum.reduceat(table @ weights, starts)
        losses = np.where(holds, np.logaddexp(0, -logits), _CAUTION[name] * np.logaddexp(0, logits))
        return float(losses.sum() + _RIDGE * ((weights - start)[1:] ** 2).sum())

    best = minimize(loss, start, method="L-BFGS-B").x
    lines = (f"{signal} = {weight:.3f}\n" for signal, weight in zip(names, best, strict=True))
    return f"\n[{name}]  # from {len(usable):,} statements\n{''.join(lines)}"


def write(examples: Sequence[Example]) -> None:
    claims, responses = (
        [one for one in examples if (len(one.sentences) > 1) == many] for many in (False, True)
    )
    tables = (
        fitted("claim", claims, Label.ENTAILMENT),
        fitted("response", responses, Label.ENTAILMENT),
        fitted("contradiction", [one for one in claims if not one.row.two_class], Label.CONTRADICTION),
    )
    CALIBRATION.write_text(
        "".join(["# pipelines/reading/calibrate_claims.py writes it.\n", *tables]), "utf-8"
    )


def main() -> None:
    examples = []
    for _, sample in samples(Path(os.environ["NSQA_DATA"])):
        with TemporaryDirectory() as name:
            base = None
            if sample.pool:
                base = nsqa.KnowledgeBase.build(write_pool(sample, Path(name, "pages")), Path(name, "kb"))
            examples += first_readings(sample.rows, nsqa.load(kb=base).prover())
    write(examples)


if __name__ == "__main__":
    main()
