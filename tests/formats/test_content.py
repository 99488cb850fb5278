"""Pipes, standard input and compressed files."""

import bz2
import gzip
import io
import json
import lzma
import os
import threading

import pytest

from nsqa.errors import InputError, StorageError
from nsqa.formats.content import format_suffix, open_bytes
from nsqa.formats.datasets.tasks import open_records, read_records
from nsqa.formats.output import open_output
from nsqa.formats.text import stream_lines
from tests.formats.samples import CSV, OBJECTS, PAIRS, jsonl, parquet, texts, xlsx

ZSTD = b"\x28\xb5\x2f\xfd"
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


def test_zstd_is_written_and_read(tmp_path):
    with open_output(path := tmp_path / "a.csv.zst") as stream:
        stream.write(CSV)
    assert path.read_bytes().startswith(ZSTD)
    assert (format_suffix(path), texts(read_records(path))) == (".csv", PAIRS)


@pytest.mark.parametrize("reader", [read_records, stream_lines, lambda path: open_bytes(path).__enter__()])
def test_a_compression_whose_library_is_missing_is_refused(write, monkeypatch, reader):
    monkeypatch.setattr("xopen.zstd", None)
    with pytest.raises(InputError, match=r"a\.zst: cannot be unpacked here: zstd .* Unpack it first"):
        list(reader(write("a.zst", ZSTD + bytes(9))))
