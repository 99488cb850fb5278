"""Questions and claims over a folder of pages, beside the tuned peer. Needs NSQA_DATA.

python -m pipelines.benchmarks.speed.documents DIR

The pages are SQuAD's articles as Markdown files of about 400 words. Both folders begin with the pool of the
scoreboard's working sample, and the questions are that sample's, so a fifth of them have no answer there.
"""

import argparse
import os
import shutil
import statistics
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path

import nsqa
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.formats.datasets.published.rows import PublishedRow, TitledText, as_markdown
from nsqa.language.clauses import Decomposer
from nsqa.language.questions import read_questions
from pipelines.benchmarks.measuring import (
    NSQA,
    PEER,
    Command,
    hardware,
    measure,
    print_table,
    side_by_side,
    write_rows,
)
from pipelines.benchmarks.peer.export import exported
from pipelines.benchmarks.peer.reading import Index
from pipelines.benchmarks.peer.runtimes import ONNX
from pipelines.benchmarks.scoreboard.peer import PeerSettings, paragraphs
from pipelines.benchmarks.scoreboard.samples import draw
from pipelines.benchmarks.scoreboard.sets import SETS
from pipelines.benchmarks.scoreboard.split import Share

_PAGE_WORDS = 400
_SKIPPED = 400  # the sample's first rows, on which the thresholds were chosen
_ROWS, _LONE = 150, 3  # in a file; and each in a command of its own
_KINDS = {"question": ("ask", PeerSettings().reader), "claim": ("check", PeerSettings().entailment_model)}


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


def _peer_index(folder: Path, index: Path) -> Path:
    parts = (
        part.partition("\n") for file in folder.iterdir() for part in file.read_text("utf-8").split("# ")
    )
    Index.of(paragraphs(TitledText(text, title) for title, _, text in parts)).save(index)
    return index


def _compare(work: Path, size: int, asked: Mapping[str, Sequence[str]], rounds: int) -> None:
    """Both systems have their index on disk."""
    folder, file, results = work / str(size), work / "rows.jsonl", work / "results.jsonl"
    opening: Command = [*NSQA, "kb", "search", "rivers", "--kb", folder]
    table = [[name, f"{measure(opening).seconds:.2f}", "", ""] for name in ("building", "opening again")]
    index = _peer_index(folder, work / f"index-{size}")
    for kind, (verb, model) in _KINDS.items():
        peer: Command = [*PEER, ONNX, exported(model.fetch(), work)]
        lone = []
        for one in asked[kind][:_LONE]:
            write_rows(file, [{kind: one}])
            lone += [
                side_by_side({"nsqa": [*NSQA, verb, one, "--kb", folder], "peer": [*peer, file, index]}, 1)
            ]
        write_rows(file, ({kind: one} for one in asked[kind]))
        commands: dict[str, Command] = {
            "nsqa": [*NSQA, "predict", file, "--kb", folder],
            "peer": [*peer, file, index],
        }
        many = side_by_side(commands, rounds)
        for name, runs in ((f"one {kind}", lone), (f"{len(asked[kind])} {kind}s", [many])):
            ours, theirs = (statistics.fmean(one[system].seconds for one in runs) for system in commands)
            table.append([name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.2f}"])
        results.write_text(many["nsqa"].output, "utf-8")
        checking = measure([*NSQA, "verify", results, "--kb", folder, "--input", file])
        table.append(["verifying those", f"{checking.seconds:.2f}", "", ""])
    print_table([f"seconds, over {size:,} pages", "nsqa", f"the peer, in {ONNX}", "times as fast"], *table)


def main(data: Path, work: Path, sizes: Sequence[int], rounds: int) -> None:
    scored = SETS["squad-open"]
    sample = draw(scored, scored.read(data), Share.WORKING, _SKIPPED + _ROWS)
    others = (row.context[0] for row in read_published(data / "reading/squad/train-v1.1.json.gz", "squad"))
    texts, rows = [*sample.pool, *dict.fromkeys(others)], sample.rows[_SKIPPED:]
    asked = {"question": [row.text for row in rows], "claim": claims_from(rows)}
    nsqa.load().ask("Who runs the mill?", context="Ada Quill runs the mill.")  # any download or export
    print(f"{hardware()}. Medians of {rounds}.\n")
    for size in sizes:
        (folder := work / str(size)).mkdir(parents=True, exist_ok=True)
        for number, page in enumerate(islice(pages(texts), size)):
            (folder / f"{number:04}.md").write_text(page, "utf-8")
        _compare(work, size, asked, rounds)
        shutil.rmtree(nsqa.KnowledgeBase.open(folder).folder)  # its index, in the cache


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--pages", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    main(Path(os.environ["NSQA_DATA"]), arguments.work.resolve(), arguments.pages, arguments.rounds)
