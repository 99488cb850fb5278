"""A question's or a claim's context comes in whole, and apart from its text."""

import csv
import io

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import open_records, read_labelled, to_record
from nsqa.records import Claim, Pair, Question
from tests.formats.samples import jsonl

CONTEXT = "  # Kestrel\n\n“Dana’s” team has (a) ice and (b) iron,\n- at 5\xa0µg\n"
TEXTS = {"question": "Who leads it?", "claim": "Dana leads it."}


def delimited(row, delimiter=","):
    csv.writer(stream := io.StringIO(), delimiter=delimiter).writerows([row, row.values()])
    return stream.getvalue()


def workbook(row):
    book = openpyxl.Workbook()
    book.active.append(list(row))
    book.active.append(list(row.values()))
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def parquet(row):
    pq.write_table(pa.Table.from_pylist([row]), stream := io.BytesIO())
    return stream.getvalue()


SAVERS = {
    "a.jsonl": lambda row: jsonl([row]),
    "a.csv": delimited,
    "a.tsv": lambda row: delimited(row, "\t"),
    "a.xlsx": workbook,
    "a.parquet": parquet,
}


@pytest.mark.parametrize("file", SAVERS)
@pytest.mark.parametrize("task", TEXTS)
def test_a_context_keeps_its_lines_and_characters_in_every_kind_of_file(read, caplog, file, task):
    [record] = read(file, SAVERS[file]({task: TEXTS[task], "context": CONTEXT}))
    assert record.context == CONTEXT
    assert (record.stem if task == "question" else record.text) == TEXTS[task]
    assert not caplog.messages


@pytest.mark.parametrize("name", ["context", "Passage", "paragraph", "scenario"])
@pytest.mark.parametrize("task", TEXTS)
def test_a_mapping_gives_its_context_under_any_documented_name(task, name):
    assert to_record({task: TEXTS[task], name: CONTEXT}, "1").context == CONTEXT


@pytest.mark.parametrize("task", TEXTS)
def test_columns_name_the_context_or_leave_it_out(read, task):
    content = delimited({task: TEXTS[task], "context": "Unused.", "Notes": CONTEXT})
    assert read("a.csv", content, columns="context=Notes")[0].context == CONTEXT
    assert read("a.csv", content, columns="context=")[0].context == ""


def test_a_context_may_stand_beside_or_inside_arcs_nested_question(write):
    nested = {"stem": "Which melts?", "choices": [{"label": one, "text": one * 3} for one in "AB"]}
    rows = [{"question": nested, "context": CONTEXT}, {"question": nested | {"context": CONTEXT}}]
    labelled = read_labelled(write("a.jsonl", jsonl([row | {"answerKey": "B"} for row in rows])))
    assert [(one.stem, one.context, key) for one, key in labelled] == [("Which melts?", CONTEXT, "B")] * 2


def test_records_and_tuples_keep_their_context():
    for record in (Claim("7", "Ice melts.", context=CONTEXT), Question("7", "Who?", context=CONTEXT)):
        assert to_record(record, "1") == record
    assert to_record(("Who?", None, CONTEXT), "1") == Question("1", "Who?", context=CONTEXT)
    assert len(to_record(("Who?", ["Al", "Bo"], CONTEXT), "1").choices) == 2


def test_a_row_with_a_premise_stays_a_pair():
    row = {"premise": "It is hot.", "hypothesis": "Ice melts.", "claim": "Ice is.", "context": CONTEXT}
    assert to_record(row, "1") == Pair("1", "It is hot.", "Ice melts.")
    with pytest.raises(InputError, match="expected a mapping"):
        to_record(("It is hot.", "Ice melts.", "entailment"), "1")


@pytest.mark.parametrize("blank", [None, "", " \n", [], {}, [" ", None], float("nan")])
def test_a_blank_context_is_none(blank):
    assert to_record({"question": "Who?", "context": blank}, "1").context == ""


@pytest.mark.parametrize("file", ["a.jsonl", "a.csv"])
@pytest.mark.parametrize("task", TEXTS)
def test_a_context_may_be_as_long_as_a_premise(read, file, task):
    longest = "Ice melts in heat.\n\n" * 50_000
    longest = longest if file == "a.jsonl" else longest.replace("\n\n", " \n")
    assert read(file, SAVERS[file]({task: TEXTS[task], "context": longest}))[0].context == longest
    with pytest.raises(
        InputError, match=r"context has 1,000,001 characters; the limit is 1,000,000.*context="
    ):
        read(file, SAVERS[file]({task: TEXTS[task], "context": longest + "."}))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"question": "Who? " * 1000, "context": "Al."}, "the question has 5,000 characters"),
        ({"claim": "Ice melts.", "context": ["a" * 500_000] * 2}, "the context has 1,000,003 characters"),
    ],
)
def test_a_bad_context_is_refused_with_its_cause(row, cause):
    with pytest.raises(InputError, match=cause):
        to_record(row, "1")


def test_a_changed_context_changes_the_digest_that_a_resumed_run_checks(write):
    digests = set()
    for context in ("Al leads it.", "Bo leads it."):
        with open_records(write("a.jsonl", jsonl([{"question": "Who?", "context": context}]))) as records:
            digests.add(records.digest)
    assert len(digests) == 2
