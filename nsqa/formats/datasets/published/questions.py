"""Sets of questions on paragraphs and on tables."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_hexdigest

from nsqa.formats.datasets.choices import literal
from nsqa.formats.datasets.fields import Fields, field_value, row_id
from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText

_BOOLQ_ANSWERS = {"True": ("yes",), "False": ("no",), "None": ()}


def squad_items(one: Fields) -> Iterator[Fields]:
    """The whole set, or one article of it, in the rows that Hugging Face makes of it."""
    if "question" in one:
        yield one
        return
    for article in one.get("data") or [one]:
        for paragraph in article["paragraphs"]:
            for asked in paragraph["qas"]:
                texts = [answer["text"] for answer in asked["answers"]] if "answers" in asked else None
                yield {
                    "id": asked.get("id"),
                    "title": article.get("title"),
                    "context": paragraph["context"],
                    "question": asked["question"],
                    "answers": {"text": texts},
                }


def is_squad(one: Fields) -> bool:
    match one:
        case {"question": _, "answers": {"text": _}}:
            return True
        case {"data": [{"paragraphs": _}, *_]} | {"paragraphs": [{"qas": _}, *_]}:
            return True
    return False


def squad(one: Fields, _: files.Beside) -> PublishedRow:
    title, texts = (one.get("title") or "").replace("_", " "), one["answers"]["text"]
    answers = tuple(dict.fromkeys([texts] if isinstance(texts, str) else texts or ()))
    name, context = row_id(one, ""), _page(one.get("context"), title)
    return PublishedRow(
        name, RowKind.OPEN, one["question"], title, context, answers, labelled=texts is not None
    )


def _page(text: object, title: str) -> tuple[TitledText, ...]:
    return (TitledText(text, title),) if text and isinstance(text, str) else ()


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


def is_boolq(one: Fields) -> bool:
    is_plain = one.keys() <= {"question", "passage", "title", "answer", "idx", "label"}
    is_marked = is_plain or (isinstance(one.get("answer"), bool) and "context" not in one)
    return is_marked and {"question", "passage"} <= one.keys() and _boolq_key(one) in _BOOLQ_ANSWERS


def _boolq_key(one: Fields) -> str:
    """SuperGLUE has an `idx` and a `label`, which Hugging Face makes a number. Elsewhere 1 may be a count."""
    key = str(field_value(one, "key"))
    return {"1": "True", "0": "False", "-1": "None"}.get(key, key) if "idx" in one else key


def boolq(one: Fields, _: files.Beside) -> PublishedRow:
    title, answers = one.get("title") or "", _BOOLQ_ANSWERS[_boolq_key(one)]
    name = row_id(one, "" if "answer" in one else str(one.get("idx", "")))
    context = _page(one["passage"], title)
    return PublishedRow(
        name, RowKind.YES_NO, one["question"], title, context, answers, labelled=bool(answers)
    )


def multispanqa(path: Path) -> Iterator[PublishedRow]:
    """Texts are lists of words, and the answers' words are tagged B and I. There are no titles."""
    for one in files.whole(path)["data"]:
        question, text = " ".join(one["question"]), " ".join(one["context"])
        tagged = zip(one["label"], one["context"], strict=True)
        answer = "".join({"B": ", ", "I": " "}[tag] + word for tag, word in tagged if tag != "O").lstrip(", ")
        document = xxh3_64_hexdigest(text.encode())
        yield PublishedRow(one["id"], RowKind.OPEN, question, document, (TitledText(text),), (answer,))


def is_hotpotqa(one: Fields) -> bool:
    match one.get("context"):
        case [[str(), list()], *_] | {"title": list(), "sentences": list()} | []:
            return "question" in one and ("_id" in one or "supporting_facts" in one)
    return False


def hotpotqa(one: Fields, _: files.Beside) -> PublishedRow:
    """A question belongs to the first of its supporting pages."""
    pages, facts = _pairs(one["context"], "sentences"), _pairs(one.get("supporting_facts") or [], "sent_id")
    context = tuple(TitledText("".join(sentences), title) for title, sentences in pages)
    name, page = one.get("_id") or row_id(one, ""), facts[0][0] if facts else ""
    answers = (str(one["answer"]),) if one.get("answer") else ()
    return PublishedRow(name, RowKind.OPEN, one["question"], page, context, answers, labelled=bool(answers))


def _pairs(given: Any, second: str) -> list[Any]:
    """Hugging Face makes two lists of a list of pairs."""
    return list(zip(given["title"], given[second], strict=True) if isinstance(given, dict) else given)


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
