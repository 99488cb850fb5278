"""Sets of claims, each with the text that it is judged by."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.labels import to_label
from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.records import Label

_NEUTRAL = ("NotMentioned", "Uncertain", "partially_supported", "not_supported")


def _claim(
    name: object,
    text: str,
    label: str,
    document: object,
    context: Iterable[TitledText],
    *,
    two_class: bool = False,
) -> PublishedRow:
    gold = Label.NEUTRAL if label in _NEUTRAL else to_label(label, None)
    return PublishedRow(str(name), RowKind.CLAIM, text, str(document), tuple(context), (), gold, two_class)


def fool_me_twice(path: Path) -> Iterator[PublishedRow]:
    """The gold and the retrieved sentences are sorted together, so that their order gives nothing away."""
    for one in files.objects(path):
        page, found = one["wikipedia_page"], one["gold_evidence"] + one["retrieved_evidence"]
        context = sorted({TitledText(each["text"], page, each["section_header"]) for each in found})
        yield _claim(one["id"], one["text"], one["label"], page, context)


def scifact(path: Path) -> Iterator[PublishedRow]:
    """A claim belongs to the first abstract that it cites."""
    abstracts = files.abstracts_beside(path)
    for one in files.objects(path):
        cited = list(dict.fromkeys(map(str, one["cited_doc_ids"])))
        label = next((each["label"] for found in one["evidence"].values() for each in found), Label.NEUTRAL)
        yield _claim(one["id"], one["claim"], label, cited[0], [abstracts[name] for name in cited])


def vitaminc(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        context = [TitledText(one["evidence"], one["page"])]
        yield _claim(one["unique_id"], one["claim"], one["label"], one["page"], context)


def ragtruth(path: Path) -> Iterator[PublishedRow]:
    """In FaithJudge's layout: an article, passages or a JSON record, with the responses made from it."""
    for one in files.objects(path):
        name, source = one["source_id"], one["source"]
        if isinstance(source, dict):
            source = source.get("passages") or json.dumps(source, ensure_ascii=False, indent=1)
        for number, response in enumerate(one["responses"], 1):
            label = Label.NEUTRAL if response["labels"] else Label.ENTAILMENT
            context = [TitledText(source)]
            yield _claim(
                f"{name}/{number}", response["response"], label, f"ragtruth/{name}", context, two_class=True
            )


def wice(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        meta, context = one["meta"], [TitledText("\n".join(one["evidence"]))]
        yield _claim(meta["id"], one["claim"], one["label"], meta["claim_title"], context, two_class=True)


def contract_nli(path: Path) -> Iterator[PublishedRow]:
    data = files.whole(path)
    for one in data["documents"]:
        for key, marked in one["annotation_sets"][0]["annotations"].items():
            text, context = data["labels"][key]["hypothesis"], [TitledText(one["text"])]
            yield _claim(f"{one['id']}/{key}", text, marked["choice"], one["file_name"], context)


def proofwriter(path: Path) -> Iterator[PublishedRow]:
    """In Logic-LM's layout, where a fixed question comes before the statement."""
    for one in files.objects(path):
        label = dict(option.split(") ") for option in one["options"])[one["answer"]]
        theory = xxh3_64_hexdigest(one["context"].encode())
        yield _claim(
            one["id"], one["question"].split("? ", 1)[1], label, theory, [TitledText(one["context"])]
        )


def folio(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        context = [TitledText("\n".join(map(str.strip, one["premises"])))]
        yield _claim(one["example_id"], one["conclusion"], one["label"], f"folio/{one['story_id']}", context)


def scitail(path: Path) -> Iterator[PublishedRow]:
    """Many premises were found for each hypothesis, so that stands for the document."""
    for pair, label in read_labelled(path, task=Task.PAIR):
        yield _claim(
            pair.id, pair.hypothesis, label, pair.hypothesis, [TitledText(pair.premise)], two_class=True
        )
