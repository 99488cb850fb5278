"""What holds for any file. The examples are drawn from a fixed seed."""

import csv
import gzip
import io
import json
import logging
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled, read_records
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.json_items import json_items
from nsqa.formats.text import open_text, read_lines, read_text

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

WORDS = ["ice", "Owls", "café", "0 °C", "1,000", "it's", '"red"', '5"', '"', "so,", "a;b", "x|y", "\\", "[1]"]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(lambda some: " ".join(some) + " is.")
paragraphs = st.lists(sentences, min_size=1, max_size=3).map("\n".join)
labels = st.sampled_from(["entailment", "neutral", "contradiction"])
pairs = st.lists(st.tuples(paragraphs, sentences, labels), min_size=1, max_size=5)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
line_ends = st.sampled_from(["\n", "\r\n", "\r"])
kinds = st.sampled_from(["jsonl", "json", ",", ";", "\t", "|"])
NAMES = ("premise", "hypothesis", "label")


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    file = tmp_path_factory.mktemp("properties") / "file"

    def run(content):
        file.write_bytes(content)
        return file

    return run


def written(kind, names, rows):
    """By the standard library's writers."""
    objects = [dict(zip(names, row, strict=True)) for row in rows]
    if kind == "json":
        return json.dumps(objects, indent=1, ensure_ascii=False)
    if kind == "jsonl":
        return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)
    csv.writer(text := io.StringIO(), delimiter=kind, lineterminator="\n").writerows([names, *rows])
    return text.getvalue()


@seeded
@given(pairs, kinds, encodings, line_ends, st.sampled_from([bytes, gzip.compress]), st.permutations(range(3)))
def test_pairs_come_back_however_they_were_saved(save, rows, kind, encoding, end, pack, order):
    # Lines of a cell that hold bare delimiters are rows as well, and are refused.
    assume(kind not in ";|" or not any("\n" in row[0] and kind in row[0] for row in rows))
    text = written(kind, [NAMES[at] for at in order], [[row[at] for at in order] for row in rows])
    labelled = read_labelled(save(pack(text.replace("\n", end).encode(encoding))))
    assert [(pair.premise, pair.hypothesis, label) for pair, label in labelled] == rows


@seeded
@given(
    st.lists(st.tuples(sentences, st.lists(sentences, min_size=2, max_size=4)), min_size=1), kinds, st.data()
)
def test_a_key_names_the_choice_that_was_written(save, questions, kind, data):
    keys = [data.draw(st.sampled_from("ABCD"[: len(choices)])) for _, choices in questions]
    rows = [[stem, *[*texts, "", ""][:4], key] for (stem, texts), key in zip(questions, keys, strict=True)]
    labelled = read_labelled(save(written(kind, ["question", *"ABCD", "answer"], rows).encode()))
    assert [(one.stem, [choice.text for choice in one.choices]) for one, _ in labelled] == questions
    assert [key for _, key in labelled] == keys


class Messages(logging.Handler):
    def __init__(self):
        super().__init__()
        self.texts = []

    def emit(self, record):
        self.texts.append(record.getMessage())


@seeded
@given(st.lists(st.tuples(*[st.sampled_from(["", "", "", '"'])] * 4), max_size=6), st.sampled_from(",;\t|"))
def test_with_stray_quotes_every_row_is_read_or_reported(save, quotes, delimiter):
    rows = [f"{a}Ice melts.{b}{delimiter}{c}It does.{d}" for a, b, c, d in quotes]
    file = save("\n".join([f"premise{delimiter}hypothesis", *rows, f"Last.{delimiter}It is."]).encode())
    logging.getLogger("nsqa.formats").addHandler(messages := Messages())
    try:
        read = [pair.source.line for pair in read_records(file, ReadOptions(skip_bad=True))]
    finally:
        logging.getLogger("nsqa.formats").removeHandler(messages)
    skipped = [int(text.split(", line ")[1].split(":")[0]) for text in messages.texts if "Skipped" in text]
    assert sorted(read + skipped) == list(range(2, len(rows) + 3))


@seeded
@given(pairs, kinds, st.data(), st.booleans(), st.sampled_from([None, "claim=2", "question=premise,A=2,B=3"]))
def test_a_damaged_file_gives_records_or_an_error_that_names_it(save, rows, kind, data, skip_bad, columns):
    content = written(kind, NAMES, rows).encode()
    for _ in range(3):
        at = data.draw(st.integers(0, len(content)))
        noise = data.draw(st.binary(max_size=2) | st.sampled_from([bytes([mark]) for mark in b'"\n\t,;[]{}']))
        content = content[:at] + noise + content[at + data.draw(st.integers(0, 30)) :]
    file = save(content)
    try:
        assert list(read_records(file, ReadOptions(columns, skip_bad=skip_bad)))
    except InputError as error:
        assert error.file == str(file)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@seeded
@given(st.lists(values, max_size=5), st.sampled_from([None, 0, 2]), st.integers(1, 9), st.integers(0, 99))
def test_an_array_read_in_pieces_is_what_the_json_module_reads(save, items, indent, block, cut):
    content = json.dumps(items, indent=indent).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("nsqa.formats.text.BLOCK_BYTES", block)
        with open_text(save(content)) as text:
            assert [item for _, item in json_items(text)] == items
        with open_text(save(content[: 1 + cut % (len(content) - 1)])) as text, pytest.raises(InputError):
            list(json_items(text))


@seeded
@given(st.text("aé°€😊\n", max_size=30), st.integers(65_500, 65_540), encodings, line_ends)
def test_text_is_decoded_wherever_its_first_accent_falls(save, end, start, encoding, line_end):
    text, content = "a" * start + end, None
    with suppress(UnicodeEncodeError):
        content = text.replace("\n", line_end).encode(encoding)
    assume(content and (encoding != "cp1252" or "é°" not in end.replace("€", "°")))  # that may be UTF-8
    assert read_text(save(content)) == text
    assert [line for _, line in read_lines(save(content))] == text.splitlines()
