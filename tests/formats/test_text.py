import gzip

import pytest

from nsqa.errors import InputError
from nsqa.formats.content import format_suffix
from nsqa.formats.text import read_lines, read_text, stream_lines
from tests.formats.samples import CSV, PAIRS, texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "plain",
        "100 °C",
        "“a”",
        "½ ¾ µm Å",
        "It’s hot\tentails",
        pytest.param("a\n" * 9000 + "é", id="late"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


def test_lines_end_at_line_ends_only(tmp_path):
    (tmp_path / "a.txt").write_bytes("one\r\ntwo\u2028too\x0c\rthree\n".encode())
    assert list(read_lines(tmp_path / "a.txt")) == [(1, "one"), (2, "two\u2028too\x0c"), (3, "three")]


@pytest.mark.parametrize("reader", [read_lines, stream_lines])
def test_a_compressed_file_is_unpacked(tmp_path, reader):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"one\r\ntwo\n"))
    assert list(reader(tmp_path / "a.txt.gz")) == [(1, "one"), (2, "two")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.gz", gzip.compress(b"some text " * 99)[:20], "cannot be read"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
    ],
    ids=["truncated", "binary"],
)
def test_a_file_that_is_not_text_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / name)


def test_the_format_suffix_looks_past_compression():
    assert format_suffix("Facts.TSV.gz") == ".tsv"


@pytest.mark.parametrize("encoding", ["mac-roman", "utf-16-le", "utf-32", "utf-8-sig"])
def test_a_named_encoding_is_used(read, encoding):
    assert texts(read("a.csv", CSV.encode(encoding), encoding=encoding.removesuffix("-sig"))) == PAIRS


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (CSV.encode() + "é,b\n".encode("cp1252"), None, "line 4: is not text in utf-8.*--encoding"),
        (CSV.encode("cp1252"), "utf-8", "line 2: is not text in utf-8"),
        ("premise,hypothesis\n".encode("utf-16-le"), None, "line 1: is not text: it has a NUL.*--encoding"),
        (CSV.encode("utf-16-le"), "utf-16", "is not text in utf-16"),
        (CSV.encode(), "latin-99", "unknown encoding 'latin-99'"),
        (CSV.encode(), "base64", "unknown encoding"),
    ],
    ids=range(6),
)
def test_text_in_another_encoding_is_refused_even_when_bad_rows_are_skipped(read, content, encoding, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", content, encoding=encoding, skip_bad=True)
