"""A premise or a context may be a list of passages or a JSON record."""

import json
import pickle
from datetime import date
from decimal import Decimal

import numpy as np
import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import open_records, to_record
from nsqa.records.passages import PASSAGE_BREAK
from tests.formats.datasets.test_context import SAVERS

ROWS = [("premise", "hypothesis"), ("context", "claim"), ("context", "question")]
PASSAGES = [{"id": "faq", "text": " “Ice”\xa0melts.\n"}, {"id": None, "text": "Iron rusts."}]


@pytest.mark.parametrize("file", ["a.jsonl", "a.parquet"])
@pytest.mark.parametrize(("field", "other"), ROWS)
def test_passages_keep_their_ids_and_characters_from_file_to_worker(read, file, field, other):
    [record] = read(file, SAVERS[file]({field: PASSAGES, other: "Ice melts."}))
    assert getattr(record, field).split(PASSAGE_BREAK) == [one["text"] for one in PASSAGES]
    assert record.passage_ids == ("faq", "2")
    assert to_record(pickle.loads(pickle.dumps(record)), "9") == record


@pytest.mark.parametrize("kind", [list, tuple, np.array])
def test_a_blank_passage_is_left_out_and_keeps_its_number(kind):
    pair = to_record((kind(["It is\nhot.", " ", "Ice is out."]), "Ice melts."), "1")
    assert (pair.premise, pair.passage_ids) == (f"It is\nhot.{PASSAGE_BREAK}Ice is out.", ("1", "3"))


@pytest.mark.parametrize("file", ["a.jsonl", "a.parquet"])
@pytest.mark.parametrize(
    "record",
    [
        {"Items": [{"name": "Café", "spent": 48.1}]},
        [{"question": "Is it open?", "answer": "Yes"}],
        [{"id": "a", "text": "Good.", "stars": 5}],
        [3, 4],
    ],
)
def test_a_record_is_read_whole_as_json(read, file, record):
    [pair] = read(file, SAVERS[file]({"premise": record, "hypothesis": "It is."}))
    assert (pair.premise, pair.passage_ids) == (json.dumps(record, ensure_ascii=False, indent=1), ())


def test_a_record_may_hold_the_values_of_parquet_and_pandas():
    record = {"day": date(2020, 1, 2), "cost": Decimal("1.50"), "sizes": np.array([1, 2]), "n": np.int64(3)}
    read = json.loads(to_record((record, "It is."), "1").premise)
    assert read == {"day": "2020-01-02", "cost": "1.50", "sizes": [1, 2], "n": 3}


@pytest.mark.parametrize("file", SAVERS)
def test_a_premise_of_text_is_not_altered(read, file):
    premise = ' {"says": "a “red”\xa0one"}\n'
    assert read(file, SAVERS[file]({"premise": premise, "hypothesis": "It is."}))[0].premise == premise


@pytest.mark.parametrize(
    ("premise", "cause"),
    [
        (7, "the premise must be text, a list of passages or a JSON record, not 7"),
        ([], "the premise is empty"),
        ({}, "the premise is empty"),
        ([" ", {"text": ""}], "the premise is empty"),
        (["A.", {"id": 1, "text": "B."}], "passage 2 of the premise repeats the id '1'"),
        ([{"id": "a", "text": 5}], "passage 1 of the premise must be text, not 5"),
        ([{"id": ["a"], "text": "A."}], "the id of passage 1 of the premise must be a text or a number"),
        (["A.\n\x1e", "B."], r"passage 1 of the premise has a line of just the control character U\+001E"),
        ({"a": {1, 2}}, "the premise is no JSON record: it holds {1, 2}"),
        ({"a": "\ud800"}, "the premise has a broken character"),
    ],
)
def test_a_bad_shape_is_refused_with_its_cause(premise, cause):
    with pytest.raises(InputError, match=cause):
        to_record({"premise": premise, "hypothesis": "It is."}, "1")


def test_a_changed_id_changes_the_digest_that_a_resumed_run_checks(write):
    digests = set()
    for name in "ab":
        row = {"premise": [{"id": name, "text": "Ice melts."}], "hypothesis": "It is."}
        with open_records(write("a.jsonl", json.dumps(row))) as records:
            digests.add(records.digest)
    assert len(digests) == 2
