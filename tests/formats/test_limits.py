"""Past a limit comes a refusal, in a process that would be killed if it took much memory or time."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_records

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

CAPPED = """
import resource, sys
from pathlib import Path
from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_records
from nsqa.formats.text import read_text, stream_lines

if sys.argv[1] == "facts":
    from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
if sys.argv[2].endswith(".parquet"):
    import pyarrow.parquet
if sys.argv[2].endswith(".xlsx"):
    import openpyxl
readers = {
    "records": read_records,
    "text": read_text,
    "dump": stream_lines,
    "facts": lambda path: read_facts([KnowledgeSource(Path(path))], None, ImportReport()),
}
loaded = int(Path("/proc/self/status").read_text().split("VmData:")[1].split()[0]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (loaded + 200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
try:
    for _ in readers[sys.argv[1]](sys.argv[2]):
        pass
except InputError as error:
    print(error)
    sys.exit(2)
"""
MB = 10**6


def refusal(reader, path, stdin=None):
    command = [sys.executable, "-c", CAPPED, reader, str(path)]
    done = subprocess.run(command, capture_output=True, text=True, stdin=stdin, check=False)
    assert done.returncode == 2, done.stderr
    assert len(done.stdout) < 1000
    return done.stdout


def packed(start, unit, megabytes):
    """gzip's members may be joined, so one small member makes a file of any size."""
    return gzip.compress(start) + gzip.compress(unit * (MB // len(unit))) * megabytes


def workbook(rows=b"", padding=0):
    """With this XML for its rows, and `padding` megabytes of spaces."""
    from openpyxl import Workbook

    Workbook().save(empty := io.BytesIO())
    with (
        zipfile.ZipFile(empty) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book,
    ):
        for name in old.namelist():
            with book.open(name, "w") as part:
                part.write(old.read(name).replace(b"<sheetData>", b"<sheetData>" + rows))
                part.writelines([b" " * MB] * padding * name.endswith("sheet1.xml"))
    return new.getvalue()


def document():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", b" " * 101 * MB)
    return content.getvalue()


def parquet(text, rows):
    """One stored text that stands in every row."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    column = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), rows), [text])
    table, content = pa.table({"premise": column, "hypothesis": pa.repeat(True, rows)}), io.BytesIO()
    table = table.set_column(1, "hypothesis", pa.DictionaryArray.from_arrays(column.indices, ["a"]))
    options = {"store_schema": False, "compression": "zstd", "dictionary_pagesize_limit": 2 * MB}
    with ParquetWriter(content, table.schema, **options) as writer:
        writer.write_table(table)
    return content.getvalue()


def line(**fields):
    return json.dumps(fields).encode()


LONG = "has over 10,000,000 characters"
PACKED = "unpacks to over 100 MB and over 200 times its size"
FILES = {
    "premise.jsonl": (lambda: line(premise="a" * (MB + 1), hypothesis="b"), "the limit is 1,000,000"),
    "line.jsonl.gz": (lambda: packed(b'{"claim": "', b"a", 90), f"line 1: the line {LONG}"),
    "line.csv.gz": (lambda: packed(b"claim\n", b"a,", 90), f"line 2: the line {LONG}"),
    "item.json.gz": (lambda: packed(b'[\n{"claim": "', b"a", 90), f"line 2: the item {LONG}"),
    "quote.csv.gz": (lambda: packed(b'id,claim\n1,a\n2,"', b"a b\n", 90), "line 3: not valid CSV"),
    "columns.csv": (lambda: b"id,claim\n1,a\n" + b"a," * 4 * MB, "line 3: the row has over 16,384 columns"),
    "nested.jsonl": (lambda: b'{"claim": ' + b"[" * MB, "nested over 32 deep"),
    "nested.json": (lambda: b"[" * MB, "nested over 32 deep"),
    "choices.jsonl": (lambda: line(question="a", choices=["b"] * MB), "the limit is 100"),
    "choices.tsv": (lambda: b"question\tchoices\na\t[" + b"'b'," * MB, "the limit is 250,000"),
    "bomb.csv.gz": (lambda: packed(b"claim\n", b"\n", 10_000), PACKED),
    "bomb.xlsx": (lambda: workbook(padding=101), PACKED),
    "rows.xlsx": (lambda: workbook(b'<row r="2000000000"><c><v>1</v></c></row>'), "1,048,576 rows"),
    "texts.parquet": (lambda: parquet("a" * MB, 100_000), PACKED),
    "rows.parquet": (lambda: parquet("a", 10_000_000), PACKED),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    make, cause = FILES[name]
    (tmp_path / name).write_bytes(make())
    assert cause in refusal("records", tmp_path / name)


@pytest.mark.parametrize(
    ("reader", "name", "make", "cause"),
    [
        ("facts", "notes.md.gz", lambda: packed(b"", b"a\n", 10_000), PACKED),
        ("facts", "notes.docx", document, PACKED),
        ("facts", "deck.pptx", document, PACKED),
        ("facts", "facts.tsv", lambda: b"a\tis\t" + b"b" * MB, "the limit is 100,000"),
        ("dump", "line.gz", lambda: packed(b"", b"a", 10_000), LONG),
        ("dump", "lines.gz", lambda: packed(b"", b"a" * 999 + b"\n", 10_000), PACKED),
    ],
    ids=["markdown", "docx", "pptx", "cell", "dump-line", "dump"],
)
def test_a_source_of_facts_past_a_limit_is_refused(tmp_path, reader, name, make, cause):
    (tmp_path / name).write_bytes(make())
    assert cause in refusal(reader, tmp_path / name)


def test_a_text_that_is_read_whole_has_a_limit(tmp_path):
    with (tmp_path / "a.txt").open("w+b") as sparse:
        sparse.truncate(10**10)
        assert "holds over 250 MB" in refusal("text", tmp_path / "a.txt")
        assert "standard input: holds over 250 MB" in refusal("text", "-", stdin=sparse)


def test_what_is_just_within_the_limits_is_read(tmp_path):
    def read(depth):
        row = json.dumps({"premise": "é" * MB, "hypothesis": "b", "x": 0})
        (tmp_path / "a.json").write_text(f"[{row[:-2]}{'[' * (depth - 1)}{']' * (depth - 1)}}}]")
        return [pair.premise for pair in read_records(tmp_path / "a.json")]

    assert read(32) == ["é" * MB]
    with pytest.raises(InputError, match="nested over 32 deep"):
        read(33)
