"""Every kind of table is read a row at a time, or refused with its cause."""

import gzip
import json
import tracemalloc

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_records
from tests.formats.samples import CSV, OBJECTS, jsonl, xlsx


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv", "a.tsv", "a.csv.gz"])
def test_ten_times_the_rows_are_read_in_the_same_memory(write, name):
    def peak(count):
        rows = [(f"Row {number}, " + "and so on " * 500, "Yes.") for number in range(count)]
        objects = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in rows]
        table = "".join(f'"{a}"{chr(9) if name == "a.tsv" else ","}{b}\n' for a, b in [OBJECTS[0], *rows])
        content = {"a.jsonl": jsonl(objects), "a.json": json.dumps(objects)}.get(name, table).encode()
        path = write(name, gzip.compress(content) if name.endswith(".gz") else content)
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_records(path)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < 1.2 * peak(100)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"claim": "a", "claim": "b"}', "line 1: .*the key 'claim' has two values"),
        ("a.jsonl", '{"claim": "a", "Claim": "b"}', "line 1: two keys are called 'claim'"),
        ("a.json", '[{"claim": "a"},\n{"claim": "b"}\n', "line 3: .*ends before the array does"),
        ("a.json", '[{"claim": "a"}\n{"claim": "b"}]', "line 2: .*expected a comma"),
        ("a.json", '[{"claim": "a"},\n{"claim":\n b}]', "line 3: not valid JSON"),
        ("a.xlsx", lambda: xlsx([["claim"], ["#REF!"]]), "line 2: the claim is a formula's error, #REF!"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:30], "cannot be read"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:10] + b"\xff" * 40, "cannot be read"),
        ("a.csv.zst", b"\x28\xb5\x2f\xfd" + b"\xff" * 40, "cannot be read"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "with no password"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content() if callable(content) else content)
