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
