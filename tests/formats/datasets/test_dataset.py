"""What a table's columns mean to its task."""

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled
from tests.formats.samples import OBJECTS, jsonl


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("question,choices,answer\nWho?,\"['x', 'y']\",1\nWhy?,\"['x', 'y']\",0\n", ["B", "A"]),
        ("question,choices,answer\nWho?,\"['x', 'y']\",1\nWhy?,\"['x', 'y']\",2\n", ["A", "B"]),
        ("Question,Option 1,Option 2,Correct Answer(s)\nWho?,x,y,2\n", ["2"]),
        ("Claim,Answer\nIce melts.,T\nIce burns.,f\n", ["entailment", "contradiction"]),
    ],
)
def test_keys_as_programs_and_teachers_save_them(write, content, keys):
    assert [key for _, key in read_labelled(write("a.csv", content))] == keys


def test_snlis_mark_for_no_label_is_explained(write):
    path = write("a.jsonl", jsonl([{**OBJECTS[0], "gold_label": "-"}]))
    with pytest.raises(InputError, match="no gold label, which --skip-bad leaves out"):
        read_labelled(path)
