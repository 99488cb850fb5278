from dataclasses import replace

import numpy as np
import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.read_options import ReadOptions
from tests.formats.samples import jsonl

PLAIN = ReadOptions()
QUESTIONS = [
    {"question": "Who leads Kestrel?", "context": "Dana leads Kestrel.", "answer": "Dana", "topic": "work"},
    {"question": "Who leads Heron?", "answer": "unanswerable"},
    {"question": "Is ice cold?", "answer": True},
    {"question": "Which is cold?", "choices": ["steam", "ice"], "answer": "ice"},
]


def test_records_give_the_gold_that_their_file_gives(write):
    ours, files = (
        read_gold(data, PLAIN).rows for data in (iter(QUESTIONS), write("a.jsonl", jsonl(QUESTIONS)))
    )
    for rows in (ours, files):
        assert [(row.key, row.answers, row.is_yes_no) for row in rows] == [
            ("Dana", ("Dana",), False),
            ("unanswerable", (), False),
            ("True", ("True",), True),
            ("B", (), False),
        ]
        assert (rows[0].context, rows[0].fields) == ("Dana leads Kestrel.", QUESTIONS[0])


def test_numpys_values_and_named_columns_are_read():
    record = {
        "Text": "Which is cold?",
        "choices": np.array(["ice", "steam"]),
        "answer": np.int64(0),
        "id": np.nan,
    }
    [row] = read_gold([record], ReadOptions("question=Text"), id_prefix="dev_").rows
    assert (row.id, row.text, row.key) == ("dev_1", "Which is cold?", "A")


def test_a_bad_record_is_named_by_its_number_or_skipped():
    records = [QUESTIONS[0], "Who?", QUESTIONS[2]]
    with pytest.raises(InputError, match=r"^record 2: expected a mapping"):
        read_gold(records, PLAIN)
    assert [row.id for row in read_gold(records, ReadOptions(skip_bad=True)).rows] == ["1", "3"]


def test_a_part_of_a_set_keeps_its_classes():
    pairs = [{"premise": "It is hot.", "hypothesis": "It is.", "label": label} for label in "ENC"]
    gold = read_gold(pairs, PLAIN)
    assert len(replace(gold, rows=gold.rows[:2]).classes) == 3
    assert read_gold(pairs[:2], PLAIN).classes == ("entailment", "neutral")


@pytest.mark.parametrize(
    "labels",
    [
        "contradiction, neutral, entailment",
        "2=E,0=C,1=N",
        ["contradiction", "neutral", "entailment"],
        {2: "entails", 1: "neutral", 0: "contradicts"},
    ],
)
def test_an_option_names_numbered_labels(write, labels):
    pairs = [
        {"premise": "It is hot.", "hypothesis": "It is.", "label": label} for label in (2, "0", 1.0, "E")
    ]
    with pytest.raises(InputError, match=r"unknown label 2\..*with --labels"):
        read_gold(pairs, PLAIN)
    keys_only = write("a.jsonl", jsonl({"id": n, "label": one["label"]} for n, one in enumerate(pairs)))
    for data in (pairs, keys_only):
        rows = read_gold(data, ReadOptions(labels=labels), keys_suffice=True).rows
        assert [row.key for row in rows] == ["entailment", "contradiction", "neutral", "entailment"]


def test_it_names_those_of_claims_and_of_yes_no_questions_too():
    for task, labels, key in (("claim", "refuted,supported", "entailment"), ("question", "no,yes", "yes")):
        assert read_gold([{task: "Ice is cold", "label": 1}], ReadOptions(labels=labels)).rows[0].key == key


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("refuted", "unknown label 1"),
        ("refuted,maybe", "unknown label 'maybe'"),
        ("refuted,", "--labels cannot be"),
        ("1=refuted,1=supported", "--labels cannot be"),
    ],
)
def test_labels_that_do_not_name_a_number_are_refused(labels, message):
    with pytest.raises(InputError, match=message):
        read_gold([{"claim": "Ice is cold.", "label": 1}], ReadOptions(labels=labels))
