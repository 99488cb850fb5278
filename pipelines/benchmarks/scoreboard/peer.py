"""The plain peer on the scoreboard's rows. Its models run in transformers, and nothing is tuned."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nsqa.assets.hub import HubModel
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.records import Label
from pipelines.benchmarks.peer import reading
from pipelines.benchmarks.peer.reading import Index, Judge, Reader
from pipelines.benchmarks.peer.runtimes import PLAIN
from pipelines.benchmarks.scoreboard.grades import Reply
from pipelines.benchmarks.scoreboard.samples import Sample
from pipelines.benchmarks.scoreboard.sets import Job
from pipelines.benchmarks.scoreboard.timing import Stopwatch

_YES_NO = re.compile(r"(?i)(is|are|was|were|do|does|did|has|have|had|can)\b(?!.* or )")


class PeerSettings(NamedTuple):
    version: int = 1
    """Raise it when a change to the peer can change an answer: the kept answers are then made again."""
    reader: HubModel = HubModel("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
    entailment_model: HubModel = HubModel(
        "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
    )


PEER = PeerSettings()


def ask_peer(sample: Sample, science_kb: Path, watch: Stopwatch) -> list[Reply]:
    with watch.timing("load"):
        _models()
    with watch.timing("build"):
        shared = _facts(science_kb) if sample.job == Job.EXAMS else paragraphs(sample.pool)
        pooled = Index.of(shared) if shared else None
    with watch.timing("answer"):
        return [
            _reply(row, pooled or Index.of(paragraphs(row.context) + table_rows(row))) for row in sample.rows
        ]


def paragraphs(texts: Iterable[TitledText]) -> list[str]:
    return reading.paragraphs(
        ("".join(f"{name}: " for name in (one.title, one.section) if name), one.text) for one in texts
    )


def table_rows(row: PublishedRow) -> list[str]:
    return ["; ".join(map(": ".join, zip(row.table[0], cells, strict=False))) for cells in row.table[1:]]


def _facts(kb: Path) -> list[str]:
    """The science base has no paragraphs, so its facts stand for them."""
    [file] = kb.absolute().glob("revision-*/facts.sqlite")
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as facts:
        return [text for (text,) in facts.execute("SELECT text FROM facts ORDER BY id")]


def _reply(row: PublishedRow, index: Index) -> Reply:
    read, judge = _models()
    if row.kind == RowKind.CHOICE:
        judged = judge([f"{row.text} {one.text}" for one in row.choices], index)
        best = max(zip(row.choices, judged, strict=True), key=lambda one: one[1][Label.ENTAILMENT])[0].label
        return Reply(best, guess=best)
    if row.kind == RowKind.OPEN and not _YES_NO.match(row.text):
        return Reply(*read([row.text], index))
    [chances] = judge([row.text], index)
    if row.kind == RowKind.CLAIM:
        return Reply(max(chances, key=chances.__getitem__))
    return Reply("yes" if chances[Label.ENTAILMENT] > chances[Label.CONTRADICTION] else "no")


@cache
def _models() -> tuple[Reader, Judge]:
    return Reader(PLAIN, PEER.reader.fetch()), Judge(PLAIN, PEER.entailment_model.fetch())
