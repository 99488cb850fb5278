"""A sample of a set: the rows that are asked, and the pool of documents that they are asked over."""

from dataclasses import dataclass, replace

from nsqa.formats.datasets.published.rows import PublishedRow, TitledText
from pipelines.benchmarks.scoreboard.sets import Job, Rows, ScoredSet
from pipelines.benchmarks.scoreboard.split import Share, position

LEFT_OUT = 5  # every fifth paragraph of a pool for open questions


@dataclass(frozen=True)
class Sample:
    job: Job
    rows: tuple[PublishedRow, ...]
    pool: tuple[TitledText, ...] = ()
    """Where there is one, the rows have no context of their own."""


def draw(scored: ScoredSet, rows: Rows, share: Share, limit: int | None = None) -> Sample:
    """A pool has all the documents of the share, however few rows are asked."""
    rows = [row for row in rows if scored.share(row) == share]
    size = limit or (scored.aside_rows if share == Share.ASIDE else scored.working_rows)
    asked = sorted(rows, key=lambda row: position(f"row/{row.id}"))[:size]
    if scored.job not in (Job.OPEN, Job.HANDBOOK, Job.CLAIMS, Job.NOTES):
        return Sample(scored.job, tuple(asked))
    by_document = sorted(rows, key=lambda row: position(row.document))
    pool = list(dict.fromkeys(text for row in by_document for text in row.context))
    if scored.job == Job.OPEN:
        del pool[LEFT_OUT - 1 :: LEFT_OUT]
    kept = set(pool)
    bare = (
        replace(row, context=(), answers=row.answers if kept >= set(row.context) else ()) for row in asked
    )
    return Sample(scored.job, tuple(bare), tuple(pool))
