"""The scoreboard's sets: their files, their fractions, and how many rows each sample has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.published.files import objects
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.formats.text import read_text
from nsqa.records import Label
from pipelines.benchmarks.scoreboard.split import Fractions, Share, position, share_of
from pipelines.reading.written import claims_in

Rows = Sequence[PublishedRow]

# A small set has fractions of its own, so that 200 rows are set aside.
_USUAL = Fractions(0.4, 0.2)
_HALVES = Fractions(0.5, 0.5)  # for a set whose train split is the share for training


class Job(StrEnum):
    OPEN = "open questions"
    HANDBOOK = "questions on a handbook"
    CONTEXT = "questions with a context"
    CLAIMS = "claims over pooled pages"
    NOTES = "claims on notes"
    SOURCES = "texts against their sources"
    RULES = "rules"
    TABLES = "tables"
    PAIRS = "pairs"
    EXAMS = "exams"


def exams(path: Path) -> Rows:
    return [
        PublishedRow(one.id, RowKind.CHOICE, one.stem, one.id, answers=(key,), choices=one.choices)
        for one, key in read_labelled(path, task=Task.QUESTION)
    ]


def scitail(path: Path) -> Rows:
    """Many premises were found for each hypothesis, so that stands for the document."""
    return [
        PublishedRow(
            one.id, RowKind.CLAIM, one.hypothesis, one.hypothesis, (TitledText(one.premise),), (), label, True
        )
        for one, label in read_labelled(path, task=Task.PAIR)
    ]


def with_answers(rows: Rows) -> Rows:
    """SQuAD 2.0's other questions are known to have no answer only in their own paragraph."""
    return [row for row in rows if row.answers]


def naming_their_page(rows: Rows) -> Rows:
    """In a pool, "The tower is in Italy" means nothing. A title's closing "(film)" need not be there."""
    titles = (re.escape(re.sub(r" \(.*\)$", "", row.document)) for row in rows)
    return [
        row
        for row, title in zip(rows, titles, strict=True)
        if re.search(rf"(?i)(?<!\w){title}(?!\w)", row.text)
    ]


def citing_one_abstract(rows: Rows) -> Rows:
    """A claim on several could belong to two shares."""
    return [row for row in rows if len(row.context) == 1]


def of_one_revision(rows: Rows) -> Rows:
    """A page's revisions contradict each other, so one sentence stands for it, with its own claims."""
    ordered = sorted(rows, key=lambda row: position(row.context[0].text))
    chosen = {row.document: row.context for row in ordered}
    return [row for row in rows if row.context == chosen[row.document]]


@dataclass(frozen=True)
class ScoredSet:
    job: Job
    layout: str | Callable[[Path], Rows]
    """The name of a published layout, or a reader."""
    files: str
    """A pattern under NSQA_DATA."""
    working_rows: int
    aside_rows: int = 200
    fractions: Fractions = _USUAL
    usable: Callable[[Rows], Rows] = list

    def read(self, data: Path) -> Rows:
        if not (paths := sorted(data.glob(self.files))):
            raise InputError(f"nothing matches {self.files}. Check NSQA_DATA.", data)
        read = partial(read_published, layout=self.layout) if isinstance(self.layout, str) else self.layout
        return self.usable([row for path in paths for row in read(path)])

    def share(self, row: PublishedRow) -> Share:
        return share_of(row.document, self.fractions)


class Handbook(ScoredSet):
    """Its questions and claims are model-written, and lie beside this file. Their context is all of it."""

    def read(self, data: Path) -> Rows:
        if not (paths := sorted(data.glob(self.files))):
            raise InputError(f"nothing matches {self.files}. Check NSQA_DATA.", data)
        pages = tuple(TitledText(read_text(path), path.stem) for path in paths)
        return [
            PublishedRow(one["id"], RowKind.CLAIM, one["claim"], share, pages, label=Label(one["label"]))
            if "claim" in one
            else PublishedRow(one["id"], RowKind.OPEN, one["question"], share, pages, tuple(one["answers"]))
            for share in (Share.WORKING, Share.ASIDE)
            for one in objects(Path(__file__).with_name("handbook") / f"{self.layout}{share}.jsonl")
        ]

    def share(self, row: PublishedRow) -> Share:
        return Share(row.document)


class Probes(Handbook):
    """Model-written notes, with claims that are meant to provoke a false proof. They lie beside this file."""

    def read(self, data: Path) -> Rows:
        rows = []
        for share in (Share.WORKING, Share.ASIDE):
            claims = list(claims_in(Path(__file__).with_name("probes") / f"{share}.jsonl"))
            names = {note: f"{at:03}" for at, note in enumerate(dict.fromkeys(one.note for one in claims))}
            rows += [
                PublishedRow(
                    f"{share}/{at}", RowKind.CLAIM, text, share, (TitledText(note, names[note]),), (), label
                )
                for at, (text, note, label) in enumerate(claims)
            ]
        return rows


_SQUAD = ("squad", "reading/squad/dev-v2.0-half.json*")

# The working samples take nsqa about 15 minutes on two cores. An open question costs the most.
SETS = {
    "squad-open": ScoredSet(Job.OPEN, *_SQUAD, 60, fractions=_HALVES, usable=with_answers),
    "nq": ScoredSet(Job.OPEN, "nq-qed", "reading/nq-qed/qed-dev.jsonlines*", 40),
    "clapnq": ScoredSet(Job.OPEN, "clapnq", "reading/clapnq/clapnq_dev_*", 20),
    "handbook": Handbook(Job.HANDBOOK, "", "reading/handbook/**/*.md", 75, 75),
    "squad": ScoredSet(Job.CONTEXT, *_SQUAD, 60, fractions=_HALVES),
    "boolq": ScoredSet(Job.CONTEXT, "boolq", "reading/boolq/dev.jsonl*", 60),
    "multispanqa": ScoredSet(Job.CONTEXT, "multispanqa", "reading/multispanqa/valid.json*", 30),
    "hotpotqa": ScoredSet(
        Job.CONTEXT, "hotpotqa", "reading/hotpotqa/sample-*", 20, fractions=Fractions(0.7, 0.2)
    ),
    "fool-me-twice": ScoredSet(
        Job.CLAIMS, "fool-me-twice", "claims/fool-me-twice/dev.jsonl*", 100, usable=naming_their_page
    ),
    "scifact": ScoredSet(
        Job.CLAIMS,
        "scifact",
        "claims/scifact/claims_dev.jsonl*",
        40,
        fractions=Fractions(0.76, 0.24),
        usable=citing_one_abstract,
    ),
    "vitaminc": ScoredSet(
        Job.CLAIMS, "fever", "claims/vitaminc/test.real.jsonl*", 80, usable=of_one_revision
    ),
    "handbook-claims": Handbook(Job.NOTES, "claims-", "reading/handbook/**/*.md", 30, 30),
    "probes": Probes(Job.NOTES, "", "", 600, 600),
    "ragtruth": ScoredSet(Job.SOURCES, "ragtruth", "claims/ragtruth/ragtruth_*", 30),
    "wice": ScoredSet(Job.SOURCES, "wice", "claims/wice/dev.jsonl*", 40, fractions=Fractions(0.6, 0.2)),
    "contract-nli": ScoredSet(Job.SOURCES, "contract-nli", "claims/contract-nli/dev.json*", 40),
    "proofwriter": ScoredSet(Job.RULES, "proofwriter", "rules/proofwriter/dev.json*", 80),
    "folio": ScoredSet(Job.RULES, "folio", "rules/folio/folio-train.jsonl*", 80),
    "sqa": ScoredSet(Job.TABLES, "sqa", "tables/sqa/random-split-1-dev.tsv*", 30),
    "wikitablequestions": ScoredSet(
        Job.TABLES, "wikitablequestions", "tables/wikitablequestions/random-split-1-dev.tsv*", 30
    ),
    "scitail": ScoredSet(Job.PAIRS, scitail, "scitail/scitail_1.0_dev.tsv", 400, 400, _HALVES),
    "arc-easy": ScoredSet(Job.EXAMS, exams, "arc/ARC-Easy-Dev.jsonl", 80, fractions=_HALVES),
    "arc-challenge": ScoredSet(
        Job.EXAMS, exams, "arc/ARC-Challenge-Dev.jsonl", 60, fractions=Fractions(0.7, 0.3)
    ),
}


def trainable(data: Path) -> Callable[[str], bool]:
    """Whether training may use a document, from any set or split: no sample is drawn from it."""
    held = {
        name
        for one in SETS.values()
        for row in one.read(data)
        if one.share(row) != Share.TRAINING
        for name in (row.document, *(text.title for text in row.context if text.title))
    }
    return lambda document: document not in held
