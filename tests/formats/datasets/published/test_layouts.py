"""The fixtures are written for these tests, in the published layouts."""

import gzip
import io
import json
import tarfile

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.formats.datasets.published.rows import RowKind, TitledText

TEXT = "Port Selm lies on the Arn. It was founded in 1812."


@pytest.fixture
def read(tmp_path):
    def read(layout, content, name="set.jsonl"):
        if not isinstance(content, str):
            lines = content if isinstance(content, list) else [content]
            content = "".join(json.dumps(line) + "\n" for line in lines)
        with (gzip.open if name.endswith(".gz") else open)(tmp_path / name, "wt", encoding="utf-8") as file:
            file.write(content)
        return read_published(tmp_path / name, layout)

    return read


def test_squad_keeps_each_answer_once_and_the_questions_that_have_none(read):
    answers = [{"text": "1812"}, {"text": "in 1812"}, {"text": "1812"}]
    qas = [
        {"id": "a", "question": "When was it founded?", "answers": answers},
        {"id": "b", "question": "Who founded it?", "answers": [], "plausible_answers": [{"text": "Arn"}]},
    ]
    data = {"data": [{"title": "Port_Selm", "paragraphs": [{"context": TEXT, "qas": qas}]}]}
    first, second = read("squad", data, "dev.json.gz")
    assert (first.id, first.text, first.document) == ("a", "When was it founded?", "Port Selm")
    assert first.context == (TitledText(TEXT, "Port Selm"),)
    assert (first.answers, second.answers) == (("1812", "in 1812"), ())


def test_an_annotators_several_spans_are_one_answer(read):
    marked = [[{"string": "Ana"}, {"string": "Bo"}], [{"string": "Ana and Bo"}]]
    item = {"example_id": -7, "title_text": "Selm", "question_text": "who", "paragraph_text": TEXT}
    [row] = read("nq-qed", item | {"original_nq_answers": marked})
    assert (row.id, row.document, row.answers) == ("-7", "Selm", ("Ana, Bo", "Ana and Bo"))


def test_clapnqs_empty_answer_is_no_answer(read):
    item = {"id": "1", "input": "where is selm", "passages": [{"title": "Selm", "text": TEXT}]}
    rows = read("clapnq", [item | {"output": [{"answer": answer}]} for answer in ("On the Arn.", "")])
    assert [row.answers for row in rows] == [("On the Arn.",), ()]


def test_boolqs_ids_do_not_depend_on_the_order(read):
    items = [
        {"question": f"is selm on the {river}", "title": "Selm", "answer": river == "arn", "passage": TEXT}
        for river in ("arn", "ode")
    ]
    rows = read("boolq", items)
    assert [(row.kind, row.answers) for row in rows] == [
        (RowKind.YES_NO, ("yes",)),
        (RowKind.YES_NO, ("no",)),
    ]
    assert read("boolq", json.dumps(items[::-1])) == rows[::-1]


def test_multispanqas_tags_become_a_list(read):
    words, tags = ["By", "Ana", "Ruiz", "Bo", "and", "Cy"], list("OBIBOB")
    [row] = read(
        "multispanqa", {"data": [{"id": "x", "question": ["who", "sang"], "context": words, "label": tags}]}
    )
    assert (row.text, row.answers) == ("who sang", ("Ana Ruiz, Bo, Cy",))
    assert row.context == (TitledText("By Ana Ruiz Bo and Cy"),)


def test_hotpotqa_keeps_the_distractors(read):
    context = [["Ode", ["The Ode is short."]], ["Selm", ["Selm is a port.", " It is old."]]]
    item = {"_id": "h", "question": "Is Selm old?", "answer": "yes", "supporting_facts": [["Selm", 1]]}
    [row] = read("hotpotqa", item | {"context": context})
    assert row.document == "Selm"
    assert row.context == (
        TitledText("The Ode is short.", "Ode"),
        TitledText("Selm is a port. It is old.", "Selm"),
    )


def test_sqa_gives_first_questions_with_their_tables(read, tmp_path):
    (tmp_path / "table_csv").mkdir()
    (tmp_path / "table_csv/203_7.csv").write_text('Boat,Port\nAda\'s Luck,"Selm, East"\nTern,Ode\n')
    [row] = read(
        "sqa",
        "id\tannotator\tposition\tquestion\ttable_file\tanswer_coordinates\tanswer_text\n"
        'nt-1\t0\t0\twhat are the boats?\ttable_csv/203_7.csv\t[]\t"[""Ada\'s Luck"", \'Tern\']"\n'
        "nt-1\t0\t1\t\"which is\tin ode?\"\ttable_csv/203_7.csv\t[]\t['Tern']\n",
        "dev.tsv",
    )
    assert (row.answers, row.document) == (("Ada's Luck, Tern",), "csv/203-csv/7.csv")
    assert row.table == (("Boat", "Port"), ("Ada's Luck", "Selm, East"), ("Tern", "Ode"))


def test_wikitablequestions_escapes_are_undone_and_quotes_are_text(read, tmp_path):
    table = b'Song\tNote\n"Tern"\tA\\pB\\nC\n'
    with tarfile.open(tmp_path / "tables.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("csv/203-csv/7.tsv")
        member.size = len(table)
        archive.addfile(member, io.BytesIO(table))
    text = 'id\tutterance\tcontext\ttargetValue\nnt-1\t"tern" has what?\tcsv/203-csv/7.csv\tA\\pB|C\n'
    [row] = read("wikitablequestions", text, "dev.tsv")
    assert (row.text, row.answers, row.document) == ('"tern" has what?', ("A|B, C",), "csv/203-csv/7.csv")
    assert row.table == (("Song", "Note"), ('"Tern"', "A|B\nC"))


def test_fool_me_twice_does_not_put_the_gold_sentence_first(read):
    gold, other = ({"section_header": "History", "text": text} for text in ("Selm is old.", "Ana came."))
    item = {"id": "f", "text": "Selm is new.", "label": "REFUTES", "wikipedia_page": "Selm"}
    [row] = read("fool-me-twice", item | {"gold_evidence": [gold], "retrieved_evidence": [gold, other]})
    assert row.label == "contradiction"
    assert row.context == (("Ana came.", "Selm", "History"), ("Selm is old.", "Selm", "History"))


@pytest.mark.parametrize(
    ("name", "corpus"),
    [
        ("corpus.jsonl", json.dumps({"doc_id": 4, "title": "Mice", "abstract": ["Mice ran.", "It's odd."]})),
        ("corpus.csv", 'doc_id,title,abstract\n4,Mice,"[\'Mice ran.\'\n ""It\'s odd.""]"\n'),
    ],
)
def test_scifacts_claims_get_their_abstracts(read, tmp_path, name, corpus):
    claim = {"id": 1, "claim": "Mice sat.", "cited_doc_ids": [4]}
    items = [claim | {"evidence": {"4": [{"label": "CONTRADICT"}]}}, claim | {"evidence": {}}]
    with pytest.raises(InputError, match=r"Put corpus\.jsonl in the same folder"):
        read("scifact", items)
    (tmp_path / name).write_text(corpus)
    rows = read("scifact", items)
    assert [row.label for row in rows] == ["contradiction", "neutral"]
    assert (rows[0].document, rows[0].context) == ("4", (TitledText("Mice ran. It's odd.", "Mice"),))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (TEXT, TEXT),
        ({"question": "where", "passages": TEXT}, TEXT),
        ({"name": "Café"}, '{\n "name": "Café"\n}'),
    ],
)
def test_a_ragtruth_response_with_a_marked_span_is_not_supported(read, source, text):
    responses = [
        {"response": "It is old.", "labels": []},
        {"response": "It is new.", "labels": [{"start": 6}]},
    ]
    rows = read("ragtruth", {"source_id": 3, "source": source, "responses": responses})
    assert [(row.id, row.label, row.two_class) for row in rows] == [
        ("3/1", "entailment", True),
        ("3/2", "neutral", True),
    ]
    assert rows[0].context == (TitledText(text),)
    assert rows[0].document == rows[1].document


CLAIM = "Selm is old."
OPTIONS = ["A) True", "B) False", "C) Unknown"]
WICE = {"claim": CLAIM, "evidence": [TEXT], "meta": {"id": "w", "claim_title": "Selm"}}


def contract(choice):
    marked = [{"annotations": {"nda-1": {"choice": choice}}}]
    document = {"id": 1, "file_name": "a.pdf", "text": TEXT, "annotation_sets": marked}
    return {"documents": [document], "labels": {"nda-1": {"hypothesis": CLAIM}}}


@pytest.mark.parametrize(
    ("layout", "item", "label", "two_class"),
    [
        (
            "fever",
            {"unique_id": "v", "claim": CLAIM, "evidence": TEXT, "page": "Selm", "label": "NOT ENOUGH INFO"},
            "neutral",
            False,
        ),
        ("wice", WICE | {"label": "supported"}, "entailment", True),
        ("wice", WICE | {"label": "partially_supported"}, "neutral", True),
        ("contract-nli", contract("NotMentioned"), "neutral", False),
        ("contract-nli", contract("Contradiction"), "contradiction", False),
        (
            "proofwriter",
            {
                "id": "p",
                "context": TEXT,
                "question": f"Is it true? {CLAIM}",
                "options": OPTIONS,
                "answer": "B",
            },
            "contradiction",
            False,
        ),
        (
            "folio",
            {"story_id": 1, "example_id": 2, "premises": [TEXT], "conclusion": CLAIM, "label": "True"},
            "entailment",
            False,
        ),
    ],
)
def test_each_sets_labels_become_the_three(read, layout, item, label, two_class):
    [row] = read(layout, item)
    assert (row.kind, row.text, row.label, row.two_class) == (RowKind.CLAIM, CLAIM, label, two_class)
    assert [one.text for one in row.context] == [TEXT]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (WICE, "row 2 is not in the layout of wice: it has no 'label'"),
        (WICE | {"label": "maybe"}, "row 2 is not in the layout of wice: unknown label 'maybe'"),
        (WICE | {"label": "supported", "claim": None}, "row 2 is not in the layout of wice: a text is null"),
    ],
)
def test_a_row_in_another_layout_is_named(read, second, message):
    with pytest.raises(InputError, match=message):
        read("wice", [WICE | {"label": "supported"}, second])


def test_an_empty_file_is_refused(read):
    with pytest.raises(InputError, match="has no rows"):
        read("wice", "")
