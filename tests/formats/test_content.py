"""Pipes, standard input and compressed files."""

import bz2
import gzip
import io
import json
import lzma
import os
import threading

import pytest

from nsqa.errors import StorageError
from nsqa.formats.datasets.tasks import open_records, read_records
from tests.formats.samples import CSV, OBJECTS, PAIRS, jsonl, parquet, texts, xlsx

KINDS = {
    "csv": CSV.encode,
    "utf-16": lambda: CSV.encode("utf-16"),
    "jsonl": jsonl(OBJECTS).encode,
    "array": json.dumps(OBJECTS).encode,
    "jq": "\n".join(json.dumps(item, indent=2) for item in OBJECTS).encode,
    "xlsx": lambda: xlsx([("Premise", "Hypothesis"), *PAIRS]),
    "parquet": lambda: parquet(OBJECTS),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("kind", KINDS)
def test_standard_input_is_known_by_its_content_and_can_be_read_twice(monkeypatch, kind, pack):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pack(KINDS[kind]()))))
    with open_records("-") as records:
        assert (records.task, records.count) == ("pair", 2)
        assert texts(records) == texts(records) == PAIRS


def test_a_named_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=[gzip.compress(CSV.encode())])
    writer.start()
    assert texts(read_records(pipe)) == PAIRS
    writer.join()


def test_no_room_for_the_copy_of_a_compressed_file_names_the_cure(read, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with pytest.raises(StorageError, match="set TMPDIR"):
        read("a.csv.gz", gzip.compress(CSV.encode()))
