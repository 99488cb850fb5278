"""How each job is put to nsqa: as its docs tell a user to, through the public interface alone."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import nsqa
from nsqa.errors import InputError
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, as_markdown
from pipelines.benchmarks.scoreboard.grades import Reply
from pipelines.benchmarks.scoreboard.samples import Sample
from pipelines.benchmarks.scoreboard.sets import Job, Rows
from pipelines.benchmarks.scoreboard.timing import Stopwatch


def ask_nsqa(sample: Sample, science_kb: Path, watch: Stopwatch) -> list[Reply]:
    with TemporaryDirectory(prefix="scoreboard-") as name:
        folder = Path(name)
        kb: nsqa.KnowledgeBase | Path | str = "starter"
        if sample.job == Job.TABLES:
            return _each_over_its_table(sample.rows, folder, watch)
        if sample.job == Job.EXAMS:
            kb = science_kb
        elif sample.pool:
            with watch.timing("build"):
                kb = nsqa.KnowledgeBase.build([write_pool(sample, folder / "pages")], folder / "kb")
        with watch.timing("load"):
            reasoner = nsqa.load(kb=kb)
        with watch.timing("answer"):
            return replies(reasoner, sample.rows)


def write_pool(sample: Sample, folder: Path) -> Path:
    """A file for each page. Notes and the handbook's pages are whole files, and keep their names."""
    folder.mkdir()
    pages = {f"{number:04}": page for number, page in enumerate(as_markdown(sample.pool), 1)}
    for name, page in (
        {one.title: one.text for one in sample.pool} if sample.job in (Job.HANDBOOK, Job.NOTES) else pages
    ).items():
        (folder / f"{name}.md").write_text(page, "utf-8")
    return folder


def _each_over_its_table(rows: Rows, folder: Path, watch: Stopwatch) -> list[Reply]:
    """A base holds one table at a time: adding a file again replaces its content."""
    groups, found = defaultdict(list), dict[PublishedRow, Reply]()
    for row in rows:
        groups[row.table].append(row)
    kb, reasoner, file = None, None, folder / "table.csv"
    for group in groups.values():
        with file.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(group[0].table)
        try:
            with watch.timing("build"):
                if kb is not None:
                    kb.add([file], source_format="table")
                else:
                    kb = nsqa.KnowledgeBase.build([file], folder / "kb", source_format="table")
        except InputError as error:
            found |= dict.fromkeys(group, Reply(refusal=str(error)))
            continue
        with watch.timing("load"):
            reasoner = reasoner or nsqa.load(kb=kb)
        with watch.timing("answer"):
            found |= zip(group, replies(reasoner, group), strict=True)
    return [found[row] for row in rows]


def replies(reasoner: nsqa.Reasoner, rows: Sequence[PublishedRow]) -> list[Reply]:
    """A batch that is refused is asked again in halves. A failed download or a full disk is no refusal."""
    try:
        return [_reply(result) for result in reasoner.predict([_record(row) for row in rows])]
    except InputError as error:
        if len(rows) == 1:
            return [Reply(refusal=str(error))]
    return replies(reasoner, rows[: len(rows) // 2]) + replies(reasoner, rows[len(rows) // 2 :])


def _record(row: PublishedRow) -> dict[str, object]:
    if row.kind != RowKind.CLAIM:
        choices, context = {one.label: one.text for one in row.choices}, "\n".join(as_markdown(row.context))
        return {"question": row.text, "choices": choices or None, "context": context or None}
    if row.context:
        return {"premise": "\n\n".join(one.text for one in row.context), "hypothesis": row.text}
    return {"claim": row.text}


def _reply(result: nsqa.Verdict | nsqa.Answer) -> Reply:
    if isinstance(result, nsqa.Verdict):
        return Reply(str(result.label))
    if result.choices:
        return Reply(result.answer if result.supported else None, guess=result.answer)
    return Reply(result.answer)
