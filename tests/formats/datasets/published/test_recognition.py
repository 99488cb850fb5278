"""`predict` and `evaluate` on published sets. The fixtures are written for these tests."""

import io
import json

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from nsqa.errors import InputError
from nsqa.evaluation.run_record import run_record
from nsqa.formats import text
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.datasets.tasks import open_records, read_records
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables import json_items
from nsqa.formats.tables.frames import readable
from nsqa.records.passages import PASSAGE_BREAK
from tests.formats.samples import jsonl

PLAIN = ReadOptions()
TEXT, OTHER = "Port Selm lies on the Arn. It was founded in 1812.", "The Ode is short."
PAGE, OTHER_PAGE = f"# Port Selm\n\n{TEXT}\n", f"# Ode\n\n{OTHER}\n"
BOTH = OTHER_PAGE + PASSAGE_BREAK + PAGE
SENTENCES = ["Port Selm lies on the Arn.", " It was founded in 1812."]
WHEN, WHO, IS, CLAIM = "When was it founded?", "Who founded it?", "is selm on the arn", "Selm is old."

QAS = [
    {
        "id": "a",
        "question": WHEN,
        "answers": [{"text": t, "answer_start": 45} for t in ("1812", "in 1812", "1812")],
    },
    {
        "id": "b",
        "question": WHO,
        "answers": [],
        "is_impossible": True,
        "plausible_answers": [{"text": "Arn"}],
    },
]
ARTICLE = {"title": "Port_Selm", "paragraphs": [{"context": TEXT, "qas": QAS}]}
SQUAD = {"version": "v2.0", "data": [ARTICLE]}
HUB_SQUAD = [
    {
        "id": name,
        "title": "Port_Selm",
        "context": TEXT,
        "question": question,
        "answers": {"text": texts, "answer_start": [45] * len(texts)},
    }
    for name, question, texts in (("a", WHEN, ["1812", "in 1812", "1812"]), ("b", WHO, []))
]
SQUAD_ROWS = [("a", WHEN, PAGE, ("1812", "in 1812")), ("b", WHO, PAGE, ())]
HOTPOT = {"question": WHEN, "answer": "1812", "type": "bridge", "level": "hard"}
HOTPOT_PAGES = {"_id": "h", "context": [["Port Selm", SENTENCES], ["Ode", [OTHER]]]}
HUB_HOTPOT = {
    "id": "h",
    "supporting_facts": {"title": ["Port Selm"], "sent_id": [1]},
    "context": {"title": ["Port Selm", "Ode"], "sentences": [SENTENCES, [OTHER]]},
}
CORPUS = [
    {"doc_id": 4, "title": "Port Selm", "abstract": [one.strip() for one in SENTENCES], "structured": False},
    {"doc_id": 5, "title": "Ode", "abstract": [OTHER], "structured": False},
]
SCIFACT = [
    {
        "id": 1,
        "claim": CLAIM,
        "evidence": {"4": [{"sentences": [1], "label": "SUPPORT"}]},
        "cited_doc_ids": [4, 5],
    },
    {"id": 2, "claim": CLAIM, "evidence": {}, "cited_doc_ids": [5]},
]
HUB_SCIFACT = [
    {
        "id": name,
        "claim": CLAIM,
        "evidence_doc_id": doc,
        "evidence_label": label,
        "evidence_sentences": at,
        "cited_doc_ids": cited,
    }
    for name, doc, label, at, cited in (
        (1, "4", "SUPPORT", [0], [4, 5]),
        (1, "4", "SUPPORT", [1], [4, 5]),
        (2, "", "", [], [5]),
    )
]
SCIFACT_ROWS = [("1", CLAIM, BOTH, "entailment"), ("2", CLAIM, OTHER_PAGE, "neutral")]
FEVER = {"id": 7, "claim": CLAIM, "label": "REFUTES"}
SOURCES = [
    {"source_id": "10", "task_type": "Summary", "source": "News", "source_info": TEXT, "prompt": "Sum up."},
    {"source_id": "11", "task_type": "QA", "source_info": {"question": WHEN, "passages": OTHER}},
    {"source_id": "12", "task_type": "Data2txt", "source_info": {"name": "Café"}},
]
SPANS = [{"start": 8, "end": 11, "text": "old", "label_type": "Evident Conflict"}]
RESPONSES = [
    {
        "id": str(n),
        "source_id": f"1{n}",
        "model": "m",
        "labels": SPANS * (n == 1),
        "split": "test",
        "response": CLAIM,
    }
    for n in range(3)
]
RAGTRUTH_ROWS = [
    ("0", CLAIM, TEXT, "entailment"),
    ("1", CLAIM, OTHER, "neutral"),
    ("2", CLAIM, '{\n "name": "Café"\n}', "entailment"),
]

SETS = {
    "SQuAD": ([SQUAD], SQUAD_ROWS),
    "SQuAD's articles": ([ARTICLE], SQUAD_ROWS),
    "SQuAD on the hub": (HUB_SQUAD, SQUAD_ROWS),
    "BoolQ": (
        [{"question": IS, "title": "Port Selm", "answer": True, "passage": TEXT}],
        [("1", IS, PAGE, ("yes",))],
    ),
    "BoolQ with more columns": (
        [{"id": "b", "question": IS, "title": "Port Selm", "answer": True, "passage": TEXT, "idx": 3}],
        [("b", IS, PAGE, ("yes",))],
    ),
    "BoolQ on the hub": ([{"question": IS, "answer": False, "passage": TEXT}], [("1", IS, TEXT, ("no",))]),
    "BoolQ in SuperGLUE": (
        [{"question": IS, "passage": TEXT, "idx": n, "label": n} for n in (0, 1)],
        [("0", IS, TEXT, ("no",)), ("1", IS, TEXT, ("yes",))],
    ),
    "HotpotQA on the hub": ([HOTPOT | HUB_HOTPOT], [("h", WHEN, BOTH, ("1812",))]),
    "SciFact with its abstracts": (
        [
            {
                "claim_id": 1,
                "claim": CLAIM,
                "abstract_id": 5,
                "title": "Ode",
                "abstract": [OTHER],
                "verdict": "NEI",
                "evidence": [],
            }
        ],
        [("1/5", CLAIM, OTHER_PAGE, "neutral")],
    ),
    "VitaminC": (
        [
            {
                "unique_id": "v_1",
                "wiki_revision_id": "9",
                "label": "NOT ENOUGH INFO",
                "claim": CLAIM,
                "evidence": TEXT,
                "page": "Port Selm",
            }
        ],
        [("v_1", CLAIM, PAGE, "neutral")],
    ),
    "FEVER with texts": (
        [FEVER | {"evidence": [TEXT, OTHER]}],
        [("7", CLAIM, TEXT + PASSAGE_BREAK + OTHER, "contradiction")],
    ),
    "FEVER with gold evidence": (
        [
            FEVER
            | {
                "verifiable": "VERIFIABLE",
                "evidence": [["Ode_-LRB-river-RRB-", "0", "It is -LRB- too -RRB- short ."]],
            }
        ],
        [("7", CLAIM, "# Ode (river)\n\nIt is ( too ) short .\n", "contradiction")],
    ),
    "FEVER on the hub": (
        [FEVER | {"evidence_wiki_url": "Ode", "evidence_sentence_id": n} for n in (0, 3)],
        [("7", CLAIM, "", "contradiction")],
    ),
    "RAGTruth on the hub": (
        [
            {
                "id": str(n),
                "query": WHEN,
                "context": context,
                "output": CLAIM,
                "hallucination_labels": json.dumps(SPANS * (n == 1)),
            }
            for n, context in enumerate((TEXT, OTHER, "{'name': 'Café'}"))
        ],
        RAGTRUTH_ROWS,
    ),
}
NO_PARQUET = {  # a column of these has values of several types
    "HotpotQA": (
        [HOTPOT | HOTPOT_PAGES | {"supporting_facts": [["Port Selm", 1]]}],
        [("h", WHEN, BOTH, ("1812",))],
    ),
    "FEVER": (
        [
            FEVER
            | {
                "verifiable": "VERIFIABLE",
                "evidence": [[[1, 2, "Ode", 0], [1, 2, "Arn", 1], [1, 2, "Selm", 0]]],
            }
        ],
        [("7", CLAIM, "", "contradiction")],
    ),
    "RAGTruth, merged": (
        [one | source for one, source in zip(RESPONSES, SOURCES, strict=True)],
        RAGTRUTH_ROWS,
    ),
    "RAGTruth in FaithJudge": (
        [
            {
                "source_id": 3,
                "source": TEXT,
                "responses": [{"response": CLAIM, "labels": one} for one in ([], SPANS)],
            }
        ],
        [("3/1", CLAIM, TEXT, "entailment"), ("3/2", CLAIM, TEXT, "neutral")],
    ),
}


def as_parquet(items):
    parquet.write_table(pa.Table.from_pylist(items), stream := io.BytesIO())
    return stream.getvalue()


def plain(gold):
    return [
        (
            row.id,
            row.text,
            getattr(row.problem, "premise", None) or row.problem.context,
            row.answers if row.is_open else row.key,
        )
        for row in gold.rows
    ]


@pytest.mark.parametrize("name", SETS | NO_PARQUET)
def test_each_layout_gives_its_examples_from_any_container(write, caplog, name):
    items, expected = (SETS | NO_PARQUET)[name]
    files = [write("a.jsonl", jsonl(items)), write("a.json", json.dumps(items, indent=2))]
    files += [write("a.parquet", as_parquet(items))] if name in SETS else []
    for data in (items, *files):
        assert plain(read_gold(data, PLAIN)) == expected
    for file in files:
        assert list(read_records(file)) == [row.problem for row in read_gold(file, PLAIN).rows]
    assert ["'evidence'" in one for one in caplog.messages] == [True] * len(caplog.messages)
    assert bool(caplog.messages) == (name == "FEVER")  # whose evidence has no texts


def test_titles_are_the_passages_ids_and_a_row_keeps_its_own_columns():
    [row] = read_gold([HOTPOT | HUB_HOTPOT], PLAIN).rows
    assert (row.problem.passage_ids, row.fields) == (("Ode", "Port Selm"), HOTPOT | HUB_HOTPOT)


def test_lists_may_be_arrays_or_a_tables_cells(write):
    rows = [one | {"answers": {"text": np.array(one["answers"]["text"], object)}} for one in HUB_SQUAD]
    table = "id,title,context,question,answers\n" + "".join(
        ",".join(f'"{cell}"' for cell in row.values()) + "\n" for row in rows
    )
    assert plain(read_gold(rows, PLAIN)) == plain(read_gold(write("a.csv", table), PLAIN)) == SQUAD_ROWS


@pytest.mark.parametrize(("indent", "encoding"), [(None, "utf-8"), (2, "utf-8-sig"), (None, "utf-16")])
def test_squads_one_object_may_be_longer_than_any_row(write, monkeypatch, indent, encoding):
    for module in (json_items, text):
        monkeypatch.setattr(module, "MAX_ROW_CHARACTERS", 100)
    gold = read_gold(write("a.json", json.dumps(SQUAD, indent=indent).encode(encoding)), PLAIN)
    assert (plain(gold), [row.source.line for row in gold.rows]) == (SQUAD_ROWS, [1, 2])


@pytest.mark.parametrize("whole", [SQUAD, {"data": [ARTICLE]}])
def test_squads_object_may_come_from_python(whole):
    assert plain(read_gold(readable(whole, PLAIN), PLAIN)) == SQUAD_ROWS


def test_a_squad_file_that_is_cut_short_says_so(write):
    with pytest.raises(InputError, match=r"not valid JSON.*download"):
        read_gold(write("a.json", json.dumps(SQUAD)[:-9]), PLAIN)


@pytest.mark.parametrize(
    ("items", "beside", "content", "expected"),
    [
        (SCIFACT, "corpus.jsonl", jsonl(CORPUS), SCIFACT_ROWS),
        (HUB_SCIFACT, "corpus.parquet", as_parquet(CORPUS), SCIFACT_ROWS),
        (RESPONSES, "source_info.jsonl", jsonl(SOURCES), RAGTRUTH_ROWS),
    ],
    ids=["SciFact", "SciFact on the hub", "RAGTruth"],
)
def test_rows_that_point_to_their_sources_find_them_in_their_folder(write, items, beside, content, expected):
    file, stem = write("a.jsonl", jsonl(items)), beside.partition(".")[0]
    with pytest.raises(InputError, match=rf"Put {stem}\.jsonl in the same folder"):
        read_gold(file, ReadOptions(skip_bad=True))
    write(beside, content)
    assert plain(read_gold(file, PLAIN)) == expected
    with pytest.raises(InputError, match="Merge its rows into these"):
        read_gold(items, PLAIN)


@pytest.mark.parametrize(
    ("items", "beside", "rows"),
    [(SCIFACT, "corpus.jsonl", CORPUS), (RESPONSES, "source_info.jsonl", SOURCES)],
)
def test_the_digests_of_a_run_and_of_resume_cover_the_second_file(write, items, beside, rows):
    def digests(content):
        write(beside, content)
        with open_records(file := write("a.jsonl", jsonl(items))) as records:
            return {records.digest, run_record(read_gold(file, PLAIN), PLAIN)["data"]["examples"]}

    assert digests(jsonl(rows)) == digests(jsonl(rows[::-1]))
    assert not digests(jsonl(rows)) & digests(jsonl(rows).replace("1812", "1912"))


@pytest.mark.parametrize("claim", [SCIFACT[0], SCIFACT[0] | {"cited_doc_ids": 4}, HUB_SCIFACT[0]])
def test_a_claim_merged_with_one_abstract_has_that_abstracts_label(claim):
    rows = read_gold([claim | paper for paper in CORPUS], PLAIN).rows
    assert [(row.id, row.key) for row in rows] == [("1/4", "entailment"), ("1/5", "neutral")]


def test_ragtruth_has_two_classes_and_claims_have_three():
    assert len(read_gold(SETS["RAGTruth on the hub"][0], PLAIN).classes) == 2
    assert len(read_gold(SETS["VitaminC"][0], PLAIN).classes) == 3


def test_a_row_whose_source_is_missing_is_a_bad_row(write):
    write("corpus.jsonl", jsonl(CORPUS[1:]))
    file = write("a.jsonl", jsonl(SCIFACT))
    with pytest.raises(
        InputError, match=r"line 1: the row is not in the layout of scifact: doc_id 4 is not in"
    ):
        read_gold(file, PLAIN)
    assert plain(read_gold(file, ReadOptions(skip_bad=True))) == SCIFACT_ROWS[1:]


@pytest.mark.parametrize(
    "item",
    [
        {
            "data": [
                {
                    "title": "Port Selm",
                    "paragraphs": [{"context": TEXT, "qas": [{"id": "a", "question": WHO}]}],
                }
            ]
        },
        {"question": IS, "passage": TEXT, "idx": 0, "label": -1},
        {"question": WHEN, **HOTPOT_PAGES},
        {"claim": CLAIM, "evidence": TEXT, "wiki_revision_id": "9"},
        {"source_id": 1, "response": CLAIM, "source_info": TEXT},
        {"context": TEXT, "output": CLAIM, "hallucination_labels": None},
        {"claim": CLAIM, "abstract_id": 4, "title": "Port Selm", "abstract": [TEXT]},
    ],
)
def test_a_split_without_answers_is_for_predict_only(write, item):
    file = write("a.jsonl", jsonl([item]))
    assert [TEXT in repr(record) for record in read_records(file)] == [True]
    with pytest.raises(InputError, match="use `predict`"):
        read_gold(file, PLAIN)


def test_the_options_for_reading_apply_to_a_published_layout():
    assert [row.context for row in read_gold([SQUAD], ReadOptions("context=")).rows] == ["", ""]
    assert [row.context for row in read_gold(HUB_SQUAD, ReadOptions("context=")).rows] == ["", ""]
    numbered = [SETS["VitaminC"][0][0] | {"label": 1}]
    assert plain(read_gold(numbered, ReadOptions(labels="supports,refutes"))) == [
        ("v_1", CLAIM, PAGE, "contradiction")
    ]


@pytest.mark.parametrize(
    ("item", "context", "gold"),
    [
        ({"claim": CLAIM, "evidence": "see the minutes", "label": "true"}, "", "entailment"),
        (FEVER | {"evidence": TEXT, "context": OTHER}, OTHER, "contradiction"),
        (
            FEVER | {"evidence": TEXT, "premise": OTHER, "hypothesis": CLAIM, "label": "E", "verifiable": ""},
            OTHER,
            "entailment",
        ),
        ({"question": "How many?", "passage": TEXT, "answer": 1}, TEXT, ("1",)),
        ({"question": WHO, "context": TEXT, "answers": ["Al", "Bo"]}, TEXT, ("Al; Bo",)),
    ],
)
def test_a_users_own_rows_are_not_taken_for_a_published_set(item, context, gold):
    assert plain(read_gold([item], PLAIN))[0][2:] == (context, gold)


@pytest.mark.parametrize(
    ("item", "context", "gold"),
    [
        ({"question": WHEN, "context": TEXT, "answers": {"text": "1812"}}, TEXT, ("1812",)),
        ({"question": WHEN, "paragraph": TEXT, "answers": {"text": ["1812"]}}, TEXT, ("1812",)),
        ({"question": IS, "passage": [TEXT, OTHER], "answer": True}, TEXT + PASSAGE_BREAK + OTHER, ("yes",)),
        ({"question": IS, "passage": TEXT, "A": "False", "B": "True", "answer": True}, TEXT, "B"),
        (
            {"claim": CLAIM, "evidence": TEXT, "verifiable": "", "gold_label": "REFUTES"},
            TEXT,
            "contradiction",
        ),
        (CORPUS[0] | {"claim": CLAIM, "abstract_id": 4, "label": "CONTRADICT"}, PAGE, "contradiction"),
        ({"claim": CLAIM, "cited_doc_ids": [4], "context": TEXT, "label": "true"}, TEXT, "entailment"),
    ],
)
def test_a_row_that_departs_from_its_layout_loses_no_context_choice_or_label(item, context, gold):
    assert plain(read_gold([item], PLAIN))[0][2:] == (context, gold)
