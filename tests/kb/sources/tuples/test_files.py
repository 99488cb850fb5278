import csv
import gzip
import io
import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nsqa.errors import InputError
from nsqa.formats.read_options import ReadOptions
from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.records import Fact

SLOTS = ("subject", "predicate", "object")
TRIPLES = [("owls", "eat", "mice, voles"), ("ice", "melts", ""), ("a café", "opens at", "8")]


def xlsx(rows):
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def objects(rows, names=SLOTS):
    return [dict(zip(names, row, strict=True)) for row in rows]


def parquet(rows):
    from pyarrow import Table
    from pyarrow.parquet import write_table

    write_table(Table.from_pylist(objects(rows)), content := io.BytesIO())
    return content.getvalue()


def table(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def triples(path, format=None, report=None, **options):
    source = KnowledgeSource(Path(path), format, reading=ReadOptions(**options))
    facts = read_facts([source], None, report or ImportReport())
    return [(fact.subject, fact.predicate, fact.object) for fact in facts if isinstance(fact, Fact)]


FILES = {
    "array.json": lambda: json.dumps(objects(TRIPLES), indent=1),
    "headed.xlsx": lambda: xlsx([["My facts"], [], ["Subject", "Predicate", "Object"], *TRIPLES]),
    "bare.xlsx": lambda: xlsx([*TRIPLES[:2], ("a café", "opens at", 8)]),
    "hub.parquet": lambda: parquet(TRIPLES),
    "commas.tsv": lambda: table([SLOTS, *TRIPLES]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_triples(write, name):
    assert triples(write(name, FILES[name]())) == TRIPLES


@pytest.mark.parametrize(
    ("name", "format"), [("headed.xlsx", None), ("hub.parquet", None), ("array.json", "json")]
)
def test_a_table_comes_compressed_on_standard_input(write, monkeypatch, name, format):
    content = gzip.compress(write(name, FILES[name]()).read_bytes())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert triples("-", format) == TRIPLES


def test_a_folders_other_json_is_left_out_by_name(write, tmp_path, caplog):
    write("facts.xlsx", FILES["headed.xlsx"]())
    write("settings.json", '{"theme": "dark"}')
    assert triples(tmp_path) == TRIPLES
    assert "settings.json" in caplog.text


NAMED = "subject=Who,predicate=Does,object=What"
TURNED = [(what, who, does) for who, does, what in TRIPLES]


@pytest.mark.parametrize(
    ("name", "make", "columns"),
    [
        ("a.csv", lambda: "# a note\n" + table([("What", "Who", "Does"), *TURNED]), NAMED),
        ("a.tsv", lambda: table(TURNED, "\t") + "#x\tis\tgone\n", "subject=2,predicate=3,object=1"),
        ("a.xlsx", lambda: xlsx([("What", "Who", "Does"), *TURNED]), NAMED),
        ("a.json", lambda: json.dumps(objects(TURNED, ("what", "who", "does"))), NAMED),
    ],
    ids=range(4),
)
def test_columns_are_given_by_name_or_number(write, name, make, columns):
    assert triples(write(name, make()), columns=columns) == TRIPLES


def test_a_glossary_may_be_a_workbook_or_have_columns_of_other_names(write):
    expected = [("talon", "is", "a claw")]
    assert triples(write("a.xlsx", xlsx([("Term", "Definition"), ("talon", "a claw")]))) == expected
    file, columns = write("a.csv", "Gloss,Name\na claw,talon\n"), "term=Name,definition=Gloss"
    assert triples(file, columns=columns) == triples(file, "glossary", columns=columns) == expected


def test_a_workbook_may_have_a_row_for_each_thing(write):
    file = write("a.xlsx", xlsx([("Animal", "Eats"), ("the owl", "mice")]))
    assert triples(file, "table") == [("the owl", "eats", "mice")]


def test_a_named_encoding_is_used(write):
    assert triples(write("a.csv", table(TRIPLES).encode("mac-roman")), encoding="mac-roman") == TRIPLES


@pytest.mark.parametrize(
    ("name", "content", "format", "kept"),
    [
        ("a.csv", 'a,is,b\nc,is,"d\n,is,f\ng,is,h\n', None, 2),
        ("a.csv", 'a,is,b\n"c,is,d\ne,,f\ng",is,h\n', None, 2),
        ("a.jsonl", '{"s": "a", "p": "is", "o": "b"}\n{"s"\n{"s": "\\ud800", "p": "is", "o": ""}', None, 1),
        ("a.csv", "term,definition\ntalon,\nbeak\nwing,a limb\n", None, 1),
        ("a.csv", "Animal,Eats\nowl,a,b\nbat,a,b\ncow,hay\n", "table", 1),
    ],
    ids=range(5),
)
def test_malformed_rows_are_skipped_by_name_only_on_request(write, caplog, name, content, format, kept):
    with pytest.raises(InputError, match=f"{name}, line 2: "):
        triples(write(name, content), format)
    found = triples(write(name, content), format, report := ImportReport(), skip_bad=True)
    assert (len(found), report.skipped) == (kept, {"malformed row": 2})
    assert [message.split(f"{name}, ")[1][:6] for message in caplog.messages] == ["line 2", "line 3"]


@pytest.mark.parametrize(
    ("name", "make", "columns", "message"),
    [
        (
            "a.xlsx",
            lambda: xlsx([SLOTS, ("a", "is", date(2024, 1, 2))]),
            None,
            "line 2: the object is a date",
        ),
        ("a.csv", lambda: table(TRIPLES), "premise=1", "unknown field 'premise'"),
        ("a.csv", lambda: table(TRIPLES), "subject=1,predicate=2", "has no 'object'"),
        ("a.txt", lambda: "Owls hunt.", "subject=1", "no source is one"),
        ("a.csv", lambda: table([("Animal", "Action", "Food"), *TRIPLES]), None, "line 1: .* a header"),
    ],
    ids=range(5),
)
def test_a_wrong_table_is_refused_with_its_cause(write, name, make, columns, message):
    with pytest.raises(InputError, match=message):
        triples(write(name, make()), columns=columns)


words = st.sampled_from(["owls", "café", '"red"', '5"', "1,000", "so,", "a;b", "x|y", "it's"])
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.tuples(phrases, st.sampled_from(["eat", "live in"]), phrases), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_triples_come_back_however_they_were_saved(tmp_path_factory, rows, delimiter, encoding):
    file = tmp_path_factory.getbasetemp() / "drawn.csv"
    file.write_bytes(table([SLOTS, *rows], delimiter).encode(encoding))
    assert triples(file) == rows
