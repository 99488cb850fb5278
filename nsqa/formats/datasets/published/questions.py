"""Sets of questions on paragraphs and on tables."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.formats.datasets.choices import literal
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.formats.datasets.tasks import read_labelled


def squad(path: Path) -> Iterator[PublishedRow]:
    for article in files.whole(path)["data"]:
        title = article["title"].replace("_", " ")
        for paragraph in article["paragraphs"]:
            context = (TitledText(paragraph["context"], title),)
            for one in paragraph["qas"]:
                answers = tuple(dict.fromkeys(answer["text"] for answer in one["answers"]))
                yield PublishedRow(one["id"], RowKind.OPEN, one["question"], title, context, answers)


def natural_questions(path: Path) -> Iterator[PublishedRow]:
    """In QED's layout. Each annotator's answer is a list of spans."""
    for one in files.objects(path):
        title, marked = one["title_text"], one["original_nq_answers"]
        answers = tuple(", ".join(span["string"] for span in spans) for spans in marked)
        context = (TitledText(one["paragraph_text"], title),)
        yield PublishedRow(
            str(one["example_id"]), RowKind.OPEN, one["question_text"], title, context, answers
        )


def clapnq(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        context = tuple(TitledText(passage["text"], passage["title"]) for passage in one["passages"])
        answers = tuple(output["answer"] for output in one["output"] if output["answer"])
        yield PublishedRow(str(one["id"]), RowKind.OPEN, one["input"], context[0].title, context, answers)


def boolq(path: Path) -> Iterator[PublishedRow]:
    for one in files.objects(path):
        title, answer = one["title"], {True: "yes", False: "no"}[one["answer"]]
        name = xxh3_64_hexdigest((one["question"] + one["passage"]).encode())
        context = (TitledText(one["passage"], title),)
        yield PublishedRow(name, RowKind.YES_NO, one["question"], title, context, (answer,))


def multispanqa(path: Path) -> Iterator[PublishedRow]:
    """Texts are lists of words, and the answers' words are tagged B and I. There are no titles."""
    for one in files.whole(path)["data"]:
        question, text = " ".join(one["question"]), " ".join(one["context"])
        tagged = zip(one["label"], one["context"], strict=True)
        answer = "".join({"B": ", ", "I": " "}[tag] + word for tag, word in tagged if tag != "O").lstrip(", ")
        document = xxh3_64_hexdigest(text.encode())
        yield PublishedRow(one["id"], RowKind.OPEN, question, document, (TitledText(text),), (answer,))


def hotpotqa(path: Path) -> Iterator[PublishedRow]:
    """A question belongs to the first of its supporting pages."""
    for one in files.objects(path):
        context = tuple(TitledText("".join(sentences), title) for title, sentences in one["context"])
        page = one["supporting_facts"][0][0]
        yield PublishedRow(one["_id"], RowKind.OPEN, one["question"], page, context, (one["answer"],))


def sqa(path: Path) -> Iterator[PublishedRow]:
    """Only the first question of each sequence, for the others do not stand alone."""
    table = files.tables_beside(path, files.quoted)
    for one in files.records(path, partial(files.quoted, delimiter="\t")):
        if one["position"] == "0":
            name, file = f"{one['id']}/{one['annotator']}", one["table_file"]
            answer = ", ".join(literal(one["answer_text"]))
            # The tables are WikiTableQuestions', and get the names that they have there.
            document = "csv/{}-csv/{}".format(*Path(file).name.split("_"))
            yield PublishedRow(
                name, RowKind.OPEN, one["question"], document, (), (answer,), table=table(file)
            )


def wikitablequestions(path: Path) -> Iterator[PublishedRow]:
    """Each table is read from the TSV file that is published beside its CSV."""
    table = files.tables_beside(
        path, lambda text: tuple(tuple(map(files.unescaped, row)) for row in files.unquoted(text))
    )
    for one in files.records(path, files.unquoted):
        question, file = files.unescaped(one["utterance"]), one["context"]
        answer = files.unescaped(one["targetValue"].replace("|", ", "))
        cells = table(file.removesuffix(".csv") + ".tsv")
        yield PublishedRow(one["id"], RowKind.OPEN, question, file, (), (answer,), table=cells)


def arc(path: Path) -> Iterator[PublishedRow]:
    for one, key in read_labelled(path, task=Task.QUESTION):
        yield PublishedRow(one.id, RowKind.CHOICE, one.stem, one.id, answers=(key,), choices=one.choices)
