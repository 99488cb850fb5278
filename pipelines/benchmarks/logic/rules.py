"""Public sets of problems on rules, through `predict`.

python -m pipelines.benchmarks.logic.rules proofwriter folio --sample aside --limit 200
"""

import argparse
import json
import os
import re
import tarfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nsqa
from nsqa.formats.datasets.published.files import objects
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.records import Answer, Label, Verdict
from pipelines.benchmarks.scoreboard.sets import SETS
from pipelines.benchmarks.scoreboard.split import Fractions, Share, position, share_of

_HALVES = Fractions(0.5, 0.5)
_REPLIES = {"yes": Label.ENTAILMENT, "no": Label.CONTRADICTION}


class Item(NamedTuple):
    row: dict[str, str]
    right: frozenset[Label]
    is_aside: bool


def _is_aside(document: str) -> bool:
    return share_of(document, _HALVES) == Share.ASIDE


def _two_way(*, is_true: bool) -> frozenset[Label]:
    """Where a set has two labels, anything but entailment counts as false."""
    return frozenset([Label.ENTAILMENT] if is_true else [Label.NEUTRAL, Label.CONTRADICTION])


def _labelled(label: Label | None) -> frozenset[Label]:
    if label is None:
        raise ValueError("a row of the set has no label")
    return frozenset([label])


def proofwriter(data: Path) -> Iterator[Item]:
    """Its dev split is set aside."""
    for split in ("train", "dev"):
        for one in read_published(next(data.glob(f"rules/proofwriter/{split}.json*")), layout="proofwriter"):
            yield Item(
                {"premise": one.context[0].text, "hypothesis": one.text},
                _labelled(one.label),
                split == "dev",
            )


def folio(data: Path) -> Iterator[Item]:
    """The stories that the scoreboard sets aside are set aside."""
    for one in SETS["folio"].read(data):
        row = {"premise": one.context[0].text, "hypothesis": one.text}
        yield Item(row, _labelled(one.label), SETS["folio"].share(one) == Share.ASIDE)


def pararules(data: Path) -> Iterator[Item]:
    for one in objects(next(data.glob("rules/pararules/*.json*"))):
        denied, name, quality = re.findall(r"(not )?is\((\w+), (\w+)\)", one["goal"])[0]
        row = {"premise": one["body_text"], "hypothesis": f"{name.title()} is {quality}."}
        yield Item(
            row, _two_way(is_true=one["label"] != bool(denied)), _is_aside(f"pararules/{one['body_text']}")
        )


def sharc(data: Path) -> Iterator[Item]:
    """The dialogue so far is in the context. A follow-up question, or "Irrelevant", counts as unknown."""
    for one in objects(next(data.glob("rules/sharc/sharc_dev.json*"))):
        said = (f"{own['follow_up_question']} {own['follow_up_answer']}." for own in one["history"])
        row = {"question": one["question"], "context": "\n\n".join([one["snippet"], one["scenario"], *said])}
        right = _REPLIES.get(one["answer"].lower(), Label.NEUTRAL)
        yield Item(row, frozenset([right]), _is_aside(f"sharc/{one['source_url']}"))


def logicbench(data: Path) -> Iterator[Item]:
    """The yes/no questions of its evaluation part. "No" means that it does not follow."""
    with tarfile.open(data / "rules/logicbench/logicbench.tar.gz") as archive:
        files = (archive.extractfile(one) for one in archive if "(Eval)/BQA" in one.name and one.isfile())
        for file in filter(None, files):
            for sample in json.load(file)["samples"]:
                for one in sample["qa_pairs"]:
                    row = {"question": one["question"], "context": sample["context"]}
                    is_aside = _is_aside(f"logicbench/{sample['context']}")
                    yield Item(row, _two_way(is_true=one["answer"] == "yes"), is_aside)


READERS = {one.__name__: one for one in (proofwriter, pararules, folio, sharc, logicbench)}


def sample(name: str, *, is_aside: bool, limit: int | None) -> list[Item]:
    items = [one for one in READERS[name](Path(os.environ["NSQA_DATA"])) if one.is_aside == is_aside]
    return sorted(items, key=lambda one: position(repr(one.row)))[:limit]


def _label(result: Answer | Verdict) -> Label:
    return _REPLIES.get(result.answer or "", Label.NEUTRAL) if isinstance(result, Answer) else result.label


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=READERS)
    parser.add_argument("--sample", choices=["working", "aside"], default="working")
    parser.add_argument("--limit", type=int, help="a seeded choice of so many rows")
    options, reasoner = parser.parse_args(), nsqa.load()
    print("| set | rows | % right | % wrongly settled | % falsely supported | % by rules | CPU seconds |")
    for name in options.sets:
        items, counts = sample(name, is_aside=options.sample == "aside", limit=options.limit), Counter[str]()
        start = time.process_time()
        for item, result in zip(items, reasoner.predict([one.row for one in items]), strict=True):
            label = _label(result)
            counts.update(
                right=label in item.right,
                wrong=label not in item.right and label != Label.NEUTRAL,
                supported=label not in item.right and label == Label.ENTAILMENT,
                ruled=any(row.steps for row in result.sub_facts),
            )
        shares = (f"{100 * counts[one] / len(items):.1f}" for one in ("right", "wrong", "supported", "ruled"))
        print(
            f"| {name} | {len(items)} | {' | '.join(shares)} | {time.process_time() - start:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
