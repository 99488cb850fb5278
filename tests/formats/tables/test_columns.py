"""`--columns`."""

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.formats.read_options import ReadOptions
from tests.formats.samples import CSV, OBJECTS, PAIRS, ROWS, jsonl, parquet, texts, xlsx

OTHER_NAMES = "Text A,Text B\n" + ROWS


@pytest.mark.parametrize(
    ("name", "content", "columns"),
    [
        ("a.csv", OTHER_NAMES, "premise=Text A,hypothesis=2"),
        ("a.csv", "My pairs\n\n" + OTHER_NAMES, " Premise = text a, hypothesis=TEXT B "),
        ("a.csv", OTHER_NAMES, {"premise": 1, "hypothesis": "Text B"}),
        ("a.csv", OTHER_NAMES, "premise=1,hypothesis=2,header=1"),
        ("a.csv", '"First, long",Second\n' + ROWS, "premise=First, long,hypothesis=Second"),
        ("a.csv", "premise,Text B\n" + ROWS, "hypothesis=2"),
        ("a.csv", "hypothesis,premise\n" + ROWS, "premise=1,hypothesis=2"),
        ("a.csv", "text,text\n" + ROWS, "premise=1,hypothesis=2,header=1"),
        ("a.csv", "sentence2,b,premise\n" + ROWS.replace("\n", ",x\n"), "premise=sentence2,hypothesis=b"),
        ("a.csv", ROWS, "premise=1,hypothesis=2"),
        ("a.csv", ROWS.replace(",", ";"), "premise=1,hypothesis=2"),
        ("a.tsv", "".join(f"7\t{h}\tx y\t{p}\n" for p, h in PAIRS), "premise=4,hypothesis=2"),
        ("a.xlsx", lambda: xlsx([(None, *pair) for pair in PAIRS]), "premise=2,hypothesis=3"),
        ("a.xlsx", lambda: xlsx([["Title"], ["x", "y"], *PAIRS]), "premise=x,hypothesis=y"),
        ("a.jsonl", jsonl({"x": p, "y": h, "premise": "no"} for p, h in PAIRS), "premise=x,hypothesis=y"),
        ("a.parquet", lambda: parquet([{"x": p, "y": h} for p, h in PAIRS]), "premise=x,hypothesis=2"),
    ],
    ids=range(16),
)
def test_columns_are_given_by_name_or_number(read, name, content, columns):
    found = read(name, content() if callable(content) else content, columns=columns)
    assert texts(found) == PAIRS
    assert [pair.id for pair in found] == ["1", "2"]


def test_columns_settle_the_task(read):
    assert [claim.text for claim in read("a.csv", CSV, columns="claim=hypothesis")] == [h for _, h in PAIRS]


def test_a_list_of_sentences_keeps_its_commas(read):
    lines = ["Mars, a planet, is red.", "Ice, when warm, melts."]
    assert [claim.text for claim in read("a.txt", "\n".join(lines), columns="claim=1")] == lines


def test_columns_name_choices_and_keys(write):
    file = write("a.csv", "No.,Item,one,two,Right,answer\n7,What melts?,iron,ice,ice,?\n")
    [(question, key)] = read_labelled(file, ReadOptions("id=1,question=Item,A=one,B=two,answer=Right"))
    assert (question.id, question.stem, key) == ("7", "What melts?", "B")


def test_a_row_that_looks_like_a_header_can_be_declared_data(read):
    found = read("a.csv", "ice,cold\n" + ROWS, columns="premise=1,hypothesis=2,header=none")
    assert texts(found) == [("ice", "cold"), *PAIRS]


@pytest.mark.parametrize(
    ("name", "content", "columns", "message"),
    [
        ("a.csv", CSV, "premise", "Write FIELD=COLUMN"),
        ("a.csv", CSV, "premis=1", "Did you mean 'premise'"),
        ("a.csv", CSV, "premise=1,premise=2", "names 'premise' twice"),
        ("a.csv", CSV, "premise=0", "counts from 1"),
        ("a.csv", CSV, "header=top", "line number, or none"),
        ("a.csv", CSV, "header=40", "line 40 is not among the first 10 rows"),
        ("a.csv", OTHER_NAMES, "premise=Text A,hypothesis=Text C", "no column 'text_c'.*text_a, text_b"),
        ("a.csv", ROWS, "premise=1,hypothesis=3", "line 1: there is no column 3"),
        ("a.csv", OTHER_NAMES, "premise=1,hypothesis=2", "line 1: this looks like a header"),
        ("a.tsv", OTHER_NAMES.replace(",", "\t"), None, "line 1: this looks like a header"),
        ("a.jsonl", jsonl(OBJECTS), "id=uuid", "no column 'uuid'. The rows have: premise, hypothesis"),
        ("a.jsonl", jsonl(OBJECTS), "premise=1", "JSON has no order of columns"),
    ],
    ids=range(12),
)
def test_wrong_columns_are_refused_with_the_cause(read, name, content, columns, message):
    with pytest.raises(InputError, match=message):
        read(name, content, columns=columns)
