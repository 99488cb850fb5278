"""`--skip-bad`."""

import json

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import open_records, read_labelled, read_records
from nsqa.formats.read_options import ReadOptions
from tests.formats.samples import OBJECTS, jsonl

GOOD = json.dumps(OBJECTS[1]) + "\n"


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.jsonl", GOOD + '{"premise": \n{"claim": "x"}\n' + GOOD, [2, 3]),
        ("a.json", f'[{GOOD},7,\n{{"premise": "a"}},\n{GOOD}]', [2, 3]),
        ("a.csv", 'premise,hypothesis\na,b\n"open,b\n,b\nc,d\n', [3, 4]),
        ("a.csv", 'premise,hypothesis\na,b\na,b,c\n\n"x" y,b\nc,d\n', [3, 5]),
        ("a.tsv", "a\tb\tentails\nalone\na\t\tentails\nc\td\tneutral\n", [2, 3]),
    ],
    ids=range(5),
)
def test_skipped_rows_are_reported_once_and_keep_their_numbers(write, caplog, name, content, lines):
    with pytest.raises(InputError, match=f"line {lines[0]}: "):
        read_records(write(name, content))
    with open_records(write(name, content), ReadOptions(skip_bad=True)) as records:
        assert (records.count, [pair.id for pair in records]) == (2, ["1", "4"])
    *rows, total = caplog.messages
    assert [row.partition(f"{name}, ")[2].partition(":")[0] for row in rows] == [f"line {n}" for n in lines]
    assert total.endswith(f"{name}: skipped 2 of 4 rows.")


@pytest.mark.parametrize(
    ("content", "golds"),
    [
        ("claim,label\nIce melts.,yes\nOwls bark.,-\nIce burns.,no\n", ["entailment", "contradiction"]),
        ("question,A,B,answer\nWhich?,x,y,B\nWhich?,x,y,E\nWhich?,x,y,A\n", ["B", "A"]),
        ("question,A,B,answer\nWhich?,x,y,B\nWhich?,Tt,TT,tt\nWhich?,x,y,A\n", ["B", "A"]),
    ],
    ids=range(3),
)
def test_a_row_with_a_bad_label_or_key_is_skipped(write, caplog, content, golds):
    labelled = read_labelled(write("a.csv", content), ReadOptions(skip_bad=True))
    assert [(record.id, gold) for record, gold in labelled] == list(zip("13", golds, strict=True))
    assert "a.csv, line 3: " in caplog.messages[0]


@pytest.mark.parametrize("content", ['{"text": "a"}\n', '{"premise": "a"}\n'])
def test_a_file_of_nothing_but_bad_rows_is_refused(read, content):
    with pytest.raises(InputError, match="every row is bad"):
        read("a.jsonl", content, skip_bad=True)


def test_the_leaderboards_demands_are_not_skipped(write):
    file, reading = write("a.jsonl", jsonl({"id": "x", **one} for one in OBJECTS)), ReadOptions(skip_bad=True)
    with pytest.raises(InputError, match="is repeated"), open_records(file, reading, leaderboard=True):
        pass
