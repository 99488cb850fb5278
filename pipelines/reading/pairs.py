"""Write the pairs that the verifier learns from. Needs NSQA_DATA.

python -m pipelines.reading.pairs runs/reading

Each premise is an excerpt, chosen as the product chooses it. A hypothesis is a question and an answer made
into a statement, a yes/no question as it was typed, or an ordinary statement. No page that the scoreboard
draws a sample from is used.
"""

import json
import os
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nsqa.evaluation.text_scores import token_f1
from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.formats.datasets.published.rows import TitledText
from nsqa.language.clauses import Decomposer
from nsqa.language.morphology import capitalised
from nsqa.language.questions import read_questions
from nsqa.language.words import content_words
from nsqa.models.folder import ModelFolder
from nsqa.models.reading import PassageModels
from nsqa.parsing import split_sentences
from nsqa.reasoning.reading.excerpts import Excerpt
from nsqa.reasoning.reading.selection import select
from nsqa.records import Label, Passage, PassageSentence, Source
from pipelines.benchmarks.scoreboard.sets import trainable
from pipelines.reading.written import written_questions

_SQUAD, _NQ, _MINED, _MISTAKEN, _RENAMED, _UNSAID, _REPLAYED = 750, 450, 3000, 200, 150, 300, 900
_KEPT_OF_MINED = 0.25  # those of which the reader is surest
_LURE_WORDS = 8
_FIRST_NOTES, _SECOND_NOTES = ("guides", "notes", "policies"), ("employers", "records", "services", "teams")
_KEPT_OF_TRUE = 0.65  # of the notes' true statements, which outnumber the rest
_POLAR = {"yes": Label.ENTAILMENT, "no": Label.CONTRADICTION, None: Label.NEUTRAL}
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*")

Pair = tuple[str, str, Label]


class Answered(NamedTuple):
    question: str
    context: TitledText
    answer: str
    label: Label = Label.ENTAILMENT


def excerpt_of(context: TitledText, number: int = 0) -> Excerpt:
    sentences = tuple(PassageSentence(span, 1) for span in split_sentences(context.text))
    headings = tuple(filter(None, (context.title, context.section)))
    return Excerpt.of(Passage(context.text, Source("", 1, headings), sentences, id=number))


def open_pairs(rows: Sequence[Answered]) -> Iterator[Pair]:
    forms = read_questions([row.question for row in rows], Decomposer().parser)
    for row, form in zip(rows, forms, strict=True):
        excerpt, statement = excerpt_of(row.context), form.posed(row.answer)
        places = {
            at for one in re.finditer(re.escape(row.answer), excerpt.text) for at in excerpt.at(one.span())
        }
        wanted = set(content_words(row.question))
        ranked = sorted(
            places, key=lambda at: -len(wanted.intersection(content_words(excerpt.quotes[at].text)))
        )
        yield f"{form.context} {excerpt.narrow(statement, ranked[:1]).text}".strip(), statement, row.label


def polar_pairs(rows: Sequence[tuple[str, TitledText, Label]]) -> Iterator[Pair]:
    forms = read_questions([row[0] for row in rows], Decomposer().parser)
    for (question, context, label), form in zip(rows, forms, strict=True):
        premise = (
            f"{form.context} {select(question, [excerpt_of(context)], is_ranked=True).wide.text}".strip()
        )
        yield premise, form.posed(), label


def written(names: Sequence[str], *, dev: bool) -> Iterator[Pair]:
    questions = list(written_questions(dev=dev, names=names))
    yield from polar_pairs([(one.text, one.context, _POLAR[one.answer]) for one in questions if one.is_polar])
    rows = [
        Answered(one.text, one.context, answer, label)
        for number, one in enumerate(questions)
        if not one.is_polar
        for answer, label in ((one.answer, Label.ENTAILMENT), (one.lure, Label.NEUTRAL))
        if answer and (label == Label.ENTAILMENT or not one.answer or number % 2)
    ]
    yield from open_pairs(rows)


def boolq(data: Path, may_use: Callable[[str], bool], unsettled: int, rng: random.Random) -> Iterator[Pair]:
    """Without the sentences that share most with the question, a passage is taken not to settle it."""
    rows, unsaid = [], []
    for one in files.objects(data / "reading/boolq/train-part.json.gz"):
        if not may_use(one["title"]):
            continue
        question = capitalised(one["question"]) if rng.random() < 0.5 else one["question"]
        context = TitledText(one["passage"], one["title"] * (rng.random() < 0.5))
        rows.append((question, context, _POLAR["yes" if one["answer"] else "no"]))
        asked = set(content_words(question)) - set(content_words(one["title"]))
        sentences = [one["passage"][slice(*span)] for span in split_sentences(one["passage"])]
        rest = [text for text in sentences if asked.isdisjoint(content_words(text))]
        if len(asked) > 1 and 0 < len(rest) < len(sentences):
            unsaid.append((question, context._replace(text=" ".join(rest[:3])), Label.NEUTRAL))
    return polar_pairs(rows + rng.sample(unsaid, unsettled))


def squad(data: Path, may_use: Callable[[str], bool], rng: random.Random) -> list[Answered]:
    rows = read_published(data / "reading/squad/train-v1.1.json.gz", "squad")
    return [
        Answered(row.text, row.context[0], row.answers[0])
        for row in rng.sample(rows, len(rows))
        if may_use(row.document)
    ]


def natural_questions(data: Path, may_use: Callable[[str], bool], rng: random.Random) -> list[Answered]:
    def joined(text: str) -> str:
        return re.sub(r" (?=[,.;:)%]|'s\b|n't\b)|(?<=\() ", "", text).replace(" - ", "-")

    rows = [
        Answered(
            one["question_text"],
            TitledText(joined(one["paragraph_text"]), one["title_text"]),
            joined(one["answer_text"][0]),
        )
        for file in sorted(data.glob("reading/nq-qed/nq-train-*"))
        for one in files.objects(file)
        if may_use(one["title_text"])
        and len(one["answer_text"]) == 1
        and one["answer_type"] == "single_sentence"
    ]
    return rng.sample(rows, len(rows))


def misreadings(
    rows: Sequence[Answered], everything: Sequence[Answered], reader: PassageModels
) -> list[Answered]:
    """What the reader makes of the likeliest sentence from another paragraph of the same page."""
    pages: dict[str, dict[str, list[tuple[str, set[str]]]]] = {}
    for context in dict.fromkeys(row.context for row in everything):
        sentences = (context.text[slice(*span)] for span in split_sentences(context.text))
        pages.setdefault(context.title, {})[context.text] = [
            (one, set(content_words(one))) for one in sentences
        ]
    posed = []
    for row in rows:
        wanted = set(content_words(row.question)) - set(content_words(row.context.title))
        others = (
            one for text, own in pages[row.context.title].items() if text != row.context.text for one in own
        )
        fitting = (one for one in others if row.answer not in one[0] and len(one[0]) < 350)
        if best := max(fitting, key=lambda one: len(wanted & one[1]), default=None):
            posed.append(row._replace(context=row.context._replace(text=best[0])))
    found = _wrong_spans(posed, reader)
    return found[: round(_KEPT_OF_MINED * len(found))]


def _wrong_spans(rows: Sequence[Answered], reader: PassageModels) -> list[Answered]:
    """Each row with the reader's best span that shares no word with its answer; the surest first."""
    found = []
    for row, spans in zip(
        rows, reader.spans([(row.question, row.context.text) for row in rows]), strict=True
    ):
        texts = ((row.context.text[slice(*one.span)].strip(), one.margin) for one in spans)
        wrong = (one for one in texts if re.search(r"\w{3}", one[0]) and not token_f1(one[0], row.answer))
        unsaid = set(content_words(row.question)) - set(content_words(" ".join(row.context)))
        # Where the text has all the question's words, another answer is often right too.
        if (
            (best := next(wrong, None))
            and len(best[0].split()) <= _LURE_WORDS
            and (unsaid or row.answer in row.context.text)
        ):
            found.append((best[1], row._replace(answer=best[0], label=Label.NEUTRAL)))
    return [row for _, row in sorted(found, key=lambda one: -one[0])]


def mistaken(rows: Iterable[Answered], reader: PassageModels) -> list[Answered]:
    """The right sentence, and other words of it."""
    posed = [
        row._replace(context=row.context._replace(text=holding[0]))
        for row in rows
        if len(holding := [one.text for one in excerpt_of(row.context).quotes if row.answer in one.text]) == 1
    ]
    return _wrong_spans(posed, reader)[:_MISTAKEN]


def renamed(rows: Sequence[Answered], rng: random.Random) -> list[Answered]:
    """The question is about someone or something else."""
    named = [
        (row, name[0]) for row in rows if (name := _NAME.search(row.question)) and name[0] in row.context.text
    ]
    return [
        row._replace(question=row.question.replace(name, rng.choice(named)[1]), label=Label.NEUTRAL)
        for row, name in named[:_RENAMED]
    ]


def replayed(data: Path, count: int, rng: random.Random) -> Iterator[Pair]:
    """Ordinary pairs, so that statements are still judged strictly."""
    rows = [
        row
        for name in ("base", "edit_premise")
        for row in files.records(data / f"claims/nli/{name}.train.tsv.gz", files.unquoted)
    ]
    for row in rng.sample(rows, count):
        yield row["sentence1"].strip(), row["sentence2"].strip(), Label(row["gold_label"])


def write_pairs(file: Path, pairs: Iterable[Pair]) -> None:
    rows = (dict(zip(("premise", "hypothesis", "label"), pair, strict=True)) for pair in pairs)
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


def untitled(rows: Iterable[Answered], rng: random.Random) -> list[Answered]:
    """A context often comes with no title."""
    return [row._replace(context=TitledText(row.context.text)) if rng.random() < 0.4 else row for row in rows]


def first_lesson(data: Path, may_use: Callable[[str], bool]) -> list[Pair]:
    rng, reader = random.Random(0), ModelFolder.open("default").passage_models()
    asked = squad(data, may_use, rng)
    rows = [
        *asked[:_SQUAD],
        *misreadings(asked[:_MINED], asked, reader),
        *mistaken(asked[:_SQUAD], reader),
        *renamed(asked[:_SQUAD], rng),
    ]
    rows = untitled(rows, rng) + natural_questions(data, may_use, rng)[:_NQ]
    public = [*open_pairs(rows), *boolq(data, may_use, _UNSAID, rng), *replayed(data, _REPLAYED, rng)]
    return [*public, *written(_FIRST_NOTES, dev=False)]


def second_lesson(data: Path, may_use: Callable[[str], bool]) -> list[Pair]:
    """Without the misreadings, of which many are true statements."""
    rng = random.Random(1)
    asked = squad(data, may_use, rng)[: 2 * _SQUAD // 3]
    rows = untitled([*asked, *renamed(asked, rng)], rng) + natural_questions(data, may_use, rng)[: _NQ // 3]
    notes = [*written(_SECOND_NOTES, dev=False), *written(["notes"], dev=False)]
    notes = [one for one in notes if one[2] != Label.ENTAILMENT or rng.random() < _KEPT_OF_TRUE]
    return [*open_pairs(rows), *boolq(data, may_use, 0, rng), *replayed(data, _REPLAYED // 3, rng), *notes]


def main() -> None:
    data, folder = Path(os.environ["NSQA_DATA"]), Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    may_use = trainable(data)
    write_pairs(folder / "first.jsonl", first_lesson(data, may_use))
    write_pairs(folder / "first-dev.jsonl", written(_FIRST_NOTES, dev=True))
    write_pairs(folder / "second.jsonl", second_lesson(data, may_use))
    write_pairs(folder / "second-dev.jsonl", written(_SECOND_NOTES, dev=True))


if __name__ == "__main__":
    main()
