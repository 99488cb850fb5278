"""Write the claims that the verifier learns from, each with its quotes. Needs NSQA_DATA.

python -m pipelines.reading.claims runs/reading

Run pipelines.reading.pairs first: some of its questions are replayed here. Quotes are selected as the product
selects them. No page that the scoreboard draws a sample from is used.
"""

import json
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.formats.datasets.published.rows import PublishedRow, TitledText
from nsqa.reasoning.asides import is_aside
from nsqa.reasoning.reading.selection import Selection, select
from nsqa.reasoning.reading.shelves import text_shelf
from nsqa.reasoning.sentences import placed_sentences
from nsqa.records import Label, overlap
from nsqa.training.worlds import invent_world
from pipelines.benchmarks.scoreboard.sets import trainable
from pipelines.reading.edits import edited
from pipelines.reading.pairs import Pair, excerpt_of, write_pairs
from pipelines.reading.plain import plain
from pipelines.reading.written import written_claims

_VITAMINC, _INSUFFICIENT, _SCIFACT, _FACTCG, _EDITED, _INVENTED, _REPLAYED = (
    1300,
    150,
    450,
    120,
    450,
    450,
    1100,
)
_FAITHFUL, _UNFAITHFUL = 1050, 650  # sentences of RAGTruth
_PLAIN, _SHORT_AGAIN, _AGAIN = 400, 1300, 350
_LEAST_COVERAGE = 0.45  # below it, a faithful sentence's grounds may well have been missed
_LONGEST_CLAUSES = 150  # words of a contract


def quotes_for(statement: str, source: str) -> Selection:
    return select(
        statement, text_shelf(source, is_given=True).search([statement], 10)[0], is_ranked=False
    ).wide


def _from_texts(statement: str, texts: Sequence[TitledText]) -> str:
    """The first is the best."""
    excerpts = [excerpt_of(text, number) for number, text in enumerate(texts)]
    return select(statement, excerpts, is_ranked=True).wide.text


def _label(row: PublishedRow) -> Label:
    assert row.label
    return row.label


def some(pairs: Iterable[Pair], count: int, rng: random.Random) -> list[Pair]:
    found = list(dict.fromkeys(pairs))
    return rng.sample(found, min(count, len(found)))


def notes(*, dev: bool, names: Sequence[str] = ("*",)) -> Iterator[Pair]:
    for one in written_claims(dev=dev, names=names):
        yield quotes_for(one.text, one.note).text, one.text, one.label


def vitaminc(data: Path, may_use: Callable[[str], bool]) -> Iterator[Pair]:
    for row in read_published(data / "claims/vitaminc/test.real.jsonl.gz", "fever"):
        if may_use(row.document) and len(row.context[0].text) < 330:
            yield excerpt_of(row.context[0]).text, row.text, _label(row)


def insufficient(data: Path, may_use: Callable[[str], bool]) -> Iterator[Pair]:
    for one in files.objects(data / "claims/sufficient-facts/vitaminc_sufficient_facts.jsonl.gz"):
        (title, text), *_ = one["evidence"]
        if may_use(title) and one["agreement"] == "all_nei":
            yield excerpt_of(TitledText(text, title)).text, one["claim"], Label.NEUTRAL


def fool_me_twice(data: Path, may_use: Callable[[str], bool]) -> Iterator[Pair]:
    for one in files.objects(data / "claims/fool-me-twice/dev.jsonl.gz"):
        if may_use(page := one["wikipedia_page"]):
            found = one["gold_evidence"] + one["retrieved_evidence"]
            texts = list(
                dict.fromkeys(TitledText(each["text"], page, each["section_header"]) for each in found)
            )
            label = Label.ENTAILMENT if one["label"] == "SUPPORTS" else Label.CONTRADICTION
            yield _from_texts(one["text"], texts), one["text"], label


def scifact(data: Path, may_use: Callable[[str], bool]) -> Iterator[Pair]:
    for row in read_published(data / "claims/scifact/claims_train.jsonl.gz", "scifact"):
        if len(row.context) == 1 and may_use(row.document):
            yield _from_texts(row.text, row.context), row.text, _label(row)


def contracts(data: Path, may_use: Callable[[str], bool]) -> Iterator[Pair]:
    """A settled statement comes with the clauses that were marked for it, after the one that opens them."""
    whole = files.whole(data / "claims/contract-nli/dev.json.gz")
    for one in whole["documents"]:
        for key, marked in (
            one["annotation_sets"][0]["annotations"].items() if may_use(one["file_name"]) else ()
        ):
            statement = whole["labels"][key]["hypothesis"]
            if marked["choice"] == "NotMentioned":
                yield quotes_for(statement, one["text"]).text, statement, Label.NEUTRAL
                continue
            words = " ".join(one["text"][slice(*one["spans"][at])] for at in marked["spans"]).split()
            if len(words) <= _LONGEST_CLAUSES:
                yield " ".join(words), statement, Label(marked["choice"].lower())


def responses(data: Path, may_use: Callable[[str], bool]) -> Iterator[tuple[str, str, Label]]:
    """RAGTruth's sentences, each with its whole source. One with a marked span is not supported."""
    for file in sorted(data.glob("claims/ragtruth/ragtruth_*")):
        marks = (response["labels"] for one in files.objects(file) for response in one["responses"])
        for row, labels in zip(read_published(file, "ragtruth"), marks, strict=True):
            for span, _ in placed_sentences(row.text) if may_use(row.document) else ():
                kinds = [one["label_type"] for one in labels if overlap([span], [(one["start"], one["end"])])]
                label = Label.CONTRADICTION if "Evident Conflict" in kinds else Label.NEUTRAL
                if not is_aside(sentence := row.text[slice(*span)], row.context[0].text):
                    yield row.context[0].text, sentence, label if kinds else Label.ENTAILMENT


def ragtruth(data: Path, may_use: Callable[[str], bool], rng: random.Random) -> list[Pair]:
    faithful, unfaithful = list[Pair](), list[Pair]()
    for source, sentence, label in responses(data, may_use):
        if label != Label.ENTAILMENT:
            unfaithful.append((quotes_for(sentence, source).text, sentence, label))
        elif (
            rng.random() < 0.3
            and (quotes := quotes_for(sentence, source)).coverage(sentence) >= _LEAST_COVERAGE
        ):
            faithful.append((quotes.text, sentence, label))
    return some(faithful, _FAITHFUL, rng) + some(unfaithful, _UNFAITHFUL, rng)


def two_class(data: Path, may_use: Callable[[str], bool], rng: random.Random) -> Iterator[Pair]:
    for row in read_published(data / "claims/wice/dev.jsonl.gz", "wice"):
        if may_use(row.document):
            yield quotes_for(row.text, row.context[0].text).text, row.text, _label(row)
    short = [
        one for one in files.objects(data / "claims/factcg/CG2C_doc.json.gz") if len(one["text_a"]) < 800
    ]
    for one in rng.sample(short, min(_FACTCG, len(short))):
        claim, label = one["text_b"][0], Label.ENTAILMENT if one["orig_label"] else Label.NEUTRAL
        yield quotes_for(claim, one["text_a"]).text, claim, label


def invented(rng: random.Random) -> Iterator[Pair]:
    """Chains of one to three sentences on coined names, some with a step left out."""
    for _ in range(6):
        world = invent_world(rng)
        for claim in (one for one in world.claims if one.needs):
            lines = [world.sentences[line] for line in rng.sample(claim.needs, len(claim.needs))]
            is_weakened = len(lines) > 1 and rng.random() < 0.2
            yield " ".join(lines[is_weakened:]), claim.text, Label.NEUTRAL if is_weakened else claim.label


def third_lesson(data: Path, may_use: Callable[[str], bool], folder: Path) -> list[Pair]:
    rng = random.Random(2)
    revised = list(vitaminc(data, may_use))
    questions = (
        (one["premise"], one["hypothesis"], Label(one["label"]))
        for one in files.objects(folder / "second.jsonl")
    )
    parts = {
        "notes": list(notes(dev=False)),
        "vitaminc": some(revised, _VITAMINC, rng),
        "insufficient": some(insufficient(data, may_use), _INSUFFICIENT, rng),
        "fool-me-twice": list(fool_me_twice(data, may_use)),
        "scifact": some(scifact(data, may_use), _SCIFACT, rng),
        "contracts": list(contracts(data, may_use)),
        "ragtruth": ragtruth(data, may_use, rng),
        "wice and factcg": list(two_class(data, may_use, rng)),
        "edits": some(edited(revised, rng), _EDITED, rng),
        "invented": some(invented(rng), _INVENTED, rng),
        "questions": some(questions, _REPLAYED, rng),
    }
    words = {name: sum(len(f"{a} {b}".split()) for a, b, _ in own) for name, own in parts.items()}
    print(
        json.dumps({name: {"pairs": len(own), "words": words[name]} for name, own in parts.items()}, indent=1)
    )
    return [pair for own in parts.values() for pair in own]


def fourth_lesson(third: Sequence[Pair]) -> list[Pair]:
    rng = random.Random(3)
    true = list(dict.fromkeys(one.text for one in written_claims(dev=False) if one.label == Label.ENTAILMENT))
    short = (pair for pair in third if len(pair[0]) < 260)
    replayed = [*some(short, _SHORT_AGAIN, rng), *some(third, _AGAIN, rng)]
    return list(plain(true, replayed, _PLAIN, rng))


def main() -> None:
    data, folder = Path(os.environ["NSQA_DATA"]), Path(sys.argv[1])
    write_pairs(folder / "third.jsonl", third := third_lesson(data, trainable(data), folder))
    write_pairs(folder / "fourth.jsonl", fourth_lesson(third))
    write_pairs(folder / "third-dev.jsonl", notes(dev=True))


if __name__ == "__main__":
    main()
