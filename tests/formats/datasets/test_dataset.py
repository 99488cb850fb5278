"""What a table's columns mean to its task."""

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled
from tests.formats.samples import OBJECTS, jsonl

CONTEXT = "context,question,choices\nAl has (a) ice and (b) iron.,Which melts?,ice|iron\n"


def test_a_questions_context_opens_its_stem_unless_it_is_left_out(read):
    assert read("a.csv", CONTEXT)[0].stem == "Al has (a) ice and (b) iron. Which melts?"
    assert read("a.csv", CONTEXT.replace("ice|iron", ""))[0].choices == ()
    assert read("a.csv", CONTEXT, columns="context=")[0].stem == "Which melts?"
    with pytest.raises(InputError, match=r"the limit is 4,000.*context="):
        read("a.csv", CONTEXT.replace("Al", "Al " * 2000))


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
