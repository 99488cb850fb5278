"""Questions on real tables, through `ask`: SQA's first questions and WikiTableQuestions. Needs NSQA_DATA.

python -m pipelines.benchmarks.logic.tables [--split dev] [--limit N]

Each table is its question's context, in Markdown. An answer is right if its items are the set of the gold
items, apart from case, accents, marks and the way a number is written.
"""

import argparse
import ast
import csv
import gzip
import io
import os
import random
import re
import tarfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import nsqa
from nsqa.logic.tables.lexicon import words_of
from nsqa.logic.tables.values import Number, read_value
from pipelines.benchmarks.measuring import print_row, print_table

SETS = {"sqa": "SQA, first questions", "wikitablequestions": "WikiTableQuestions"}


class TableQuestion(NamedTuple):
    question: str
    table: str
    gold: Sequence[str]


def questions(folder: Path, split: str, limit: int | None = None) -> list[TableQuestion]:
    """A seeded sample, with the questions on each table together."""
    with gzip.open(folder / f"random-split-1-{split}.tsv.gz", "rt", encoding="utf-8") as stream:
        quoting: Any = csv.QUOTE_MINIMAL if folder.name == "sqa" else csv.QUOTE_NONE
        rows = [
            row
            for row in csv.DictReader(stream, delimiter="\t", quoting=quoting)
            if row.get("position", "0") == "0"
        ]
    rows = random.Random(0).sample(rows, min(limit or len(rows), len(rows)))
    found = [
        (row["table_file"], row["question"], ast.literal_eval(row["answer_text"]))
        if folder.name == "sqa"
        else (row["context"], row["utterance"], row["targetValue"].replace("\\n", " ").split("|"))
        for row in rows
    ]
    wanted, tables = {name for name, _, _ in found}, {}
    with tarfile.open(folder / "tables.tar.gz") as archive:
        for member in archive:
            if (name := member.name.removeprefix("./")) in wanted and (file := archive.extractfile(member)):
                text = io.StringIO(file.read().decode(), newline="")
                tables[name] = _markdown(csv.reader(text, escapechar=None if folder.name == "sqa" else "\\"))
    return [TableQuestion(question, tables[name], gold) for name, question, gold in sorted(found)]


def _markdown(rows: Iterable[Sequence[str]]) -> str:
    header, *body = [
        f"| {' | '.join(' '.join(cell.replace('|', '/').split()) for cell in row)} |" for row in rows
    ]
    return "\n".join([header, re.sub(r"[^|]+", "---", header), *body])


def is_right(items: Iterable[str], gold: Iterable[str]) -> bool:
    def key(item: str) -> object:
        value = read_value(item)
        return (
            value.size
            if isinstance(value, Number)
            else words_of(re.sub(r"(?<=\S) ?\[.*?\]| \(.*\)$", "", item))
        )

    return set(map(key, items)) == set(map(key, gold))


def main(data: Path, split: str, limit: int | None, names: Sequence[str]) -> None:
    reasoner = nsqa.load(kb=None)
    print_table(["set", "questions", "answered", "right", "right of those answered", "right by a query"])
    for name in names:
        asked = questions(data / "tables" / name, split, limit)
        results = reasoner.predict([{"question": one.question, "context": one.table} for one in asked])
        given = [
            (is_right(result.answers, one.gold), any(row.steps for row in result.sub_facts))
            for one, result in zip(asked, results, strict=True)
            if isinstance(result, nsqa.Answer) and result.answer is not None
        ]
        right, exact = sum(one for one, _ in given), [one for one, by_query in given if by_query]
        shares = f"{right / len(asked):.1%}", f"{right / max(len(given), 1):.1%}"
        print_row(SETS[name], len(asked), len(given), *shares, f"{sum(exact)} of {len(exact)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--limit", type=int, help="questions of each set")
    parser.add_argument("--sets", nargs="+", choices=list(SETS), default=list(SETS))
    options = parser.parse_args()
    main(Path(os.environ["NSQA_DATA"]), options.split, options.limit, options.sets)
