"""Questions and claims over a folder of pages, beside the plain peer. Needs NSQA_DATA.

python -m pipelines.benchmarks.speed.documents

The pages are SQuAD's articles as Markdown files of about 400 words. Both folders begin with the pool of the
scoreboard's working sample, and the questions are that sample's, so a fifth of them have no answer there.
"""

import argparse
import json
import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import nsqa
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.formats.datasets.published.rows import PublishedRow, TitledText, as_markdown
from nsqa.language.clauses import Decomposer
from nsqa.language.questions import read_questions
from pipelines.benchmarks.measuring import NSQA, Command, hardware, measure, print_table, side_by_side
from pipelines.benchmarks.scoreboard.samples import draw
from pipelines.benchmarks.scoreboard.sets import SETS
from pipelines.benchmarks.scoreboard.split import Share

_SIZES = (100, 1000)
_PAGE_WORDS = 400
_SKIPPED = 400  # the sample's first rows, on which the thresholds were chosen
_QUESTIONS, _COMMANDS = 60, 5
_ITSELF = (sys.executable, "-m", "pipelines.benchmarks.speed.documents")


def pages(texts: Sequence[TitledText]) -> Iterator[str]:
    words = 0

    def number(text: TitledText) -> int:
        nonlocal words
        words += len(text.text.split())
        return words // _PAGE_WORDS

    return ("\n".join(as_markdown(page)) for _, page in groupby(texts, number))


def claims_from(rows: Sequence[PublishedRow]) -> list[str]:
    """Each question as a statement: two in three with its answer, and the rest with the one before."""
    answered = [row for row in rows if row.answers]
    forms = read_questions([row.text for row in answered], Decomposer().parser)
    return [form.statement(answered[at - (at % 3 == 0)].answers[0]) for at, form in enumerate(forms)]


def _peer(folder: Path, command: str) -> tuple[Callable[[str], object], float]:
    """It has no index on disk, so the time that making one takes is given too, and is not counted."""
    import torch

    from pipelines.benchmarks.scoreboard import peer

    start = time.perf_counter()
    parts = (
        part.partition("\n") for file in folder.iterdir() for part in file.read_text("utf-8").split("# ")
    )
    search = peer.index(peer.paragraphs(TitledText(text, title) for title, _, text in parts))
    return torch.inference_mode()(
        partial(peer.answer if command == "ask" else peer.judge, search=search)
    ), time.perf_counter() - start


def _ask(system: str, command: str, folder: Path, questions: Sequence[str]) -> None:
    """In a process of its own. It prints the mean time of a question after the first few."""
    ask, indexing = (
        _peer(folder, command) if system == "peer" else (getattr(nsqa.load(kb=folder), command), 0.0)
    )
    times = []
    for question in questions:
        start = time.perf_counter()
        ask(question)
        times.append(time.perf_counter() - start)
    print(json.dumps({"indexing": indexing, "question": statistics.fmean(times[_COMMANDS:] or times)}))


def _figures(folder: Path, questions: Sequence[str], claims: Sequence[str]) -> dict[str, float]:
    opening: Command = [*NSQA, "kb", "search", "rivers", "--kb", folder]
    figures = {
        "first opening, which builds": measure(opening).seconds,
        "opening again": measure(opening).seconds,
    }
    for system in ("nsqa", "peer"):
        timed = measure([*_ITSELF, "--ask", system, "ask", str(folder), *questions])
        figures[f"a warm question in Python: {system}"] = json.loads(timed.output)["question"]
        timed = measure([*_ITSELF, "--ask", system, "check", str(folder), *claims])
        figures[f"a warm claim in Python: {system}"] = json.loads(timed.output)["question"]
    turns = [
        side_by_side(
            {
                "nsqa": [*NSQA, "ask", one, "--kb", folder],
                "peer": [*_ITSELF, "--ask", "peer", "ask", folder, one],
            },
            1,
        )
        for one in questions[:_COMMANDS]
    ]
    peers = (one["peer"].seconds - json.loads(one["peer"].output)["indexing"] for one in turns)
    figures["a whole command: nsqa"] = statistics.fmean(one["nsqa"].seconds for one in turns)
    figures["a whole command: peer"] = statistics.fmean(peers)
    shutil.rmtree(nsqa.KnowledgeBase.open(folder).folder)  # its index, in the cache
    return figures


def main(data: Path, work: Path) -> None:
    scored = SETS["squad-open"]
    sample = draw(scored, scored.read(data), Share.WORKING, _SKIPPED + _COMMANDS + _QUESTIONS)
    others = (row.context[0] for row in read_published(data / "reading/squad/train-v1.1.json.gz", "squad"))
    texts, questions = [*sample.pool, *dict.fromkeys(others)], [row.text for row in sample.rows[_SKIPPED:]]
    claims = claims_from(sample.rows[_SKIPPED:])
    nsqa.load().ask("Who runs the mill?", context="Ada Quill runs the mill.")  # any download or export
    columns = {}
    for size in _SIZES:
        (folder := work / str(size)).mkdir()
        for number, page in enumerate(islice(pages(texts), size)):
            (folder / f"{number:04}.md").write_text(page, "utf-8")
        columns[f"{size:,} pages"] = _figures(folder, questions, claims)
    small, large = columns.values()
    print(f"{hardware()}.\n")
    rows = (
        [name, f"{small[name]:.2f}", f"{large[name]:.2f}", f"{large[name] / small[name]:.2f}"]
        for name in small
    )
    print_table(["seconds", *columns, "ratio"], *rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ask", nargs="+", help=argparse.SUPPRESS)
    if asked := parser.parse_args().ask:
        _ask(asked[0], asked[1], Path(asked[2]), asked[3:])
    else:
        with TemporaryDirectory() as name:
            main(Path(os.environ["NSQA_DATA"]), Path(name))
