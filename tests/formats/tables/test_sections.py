"""Headings among the rows of a table."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import read_labelled, read_records

HEADER, FULL = "question,A,B,answer\n", "What melts?,iron,ice,B\n"


def test_banners_are_no_questions_and_take_no_number(caplog):
    labelled = read_labelled(Path(__file__).with_name("section-rows.xlsx"))
    assert [(question.id, question.stem, key) for question, key in labelled] == [
        ("1", "Which of these melts in the sun?", "B"),
        ("2", "Which planet has two moons?", "B"),
    ]
    assert "line 4: 'Section 2: Space' is taken for a section's heading" in caplog.messages[1]


@pytest.mark.parametrize("padding", ["", ",,,"])
@pytest.mark.parametrize(
    "heading", ["Section 1: Physics", "PART B", "Unit 3 - forces at rest", "Physics", "Earth and Space"]
)
def test_a_heading_in_a_csv_is_passed_over_by_name(read, caplog, heading, padding):
    assert [one.stem for one in read("a.csv", f"{HEADER}{heading}{padding}\n{FULL}")] == ["What melts?"]
    [message] = caplog.messages
    assert f"line 2: {heading!r}" in message


@pytest.mark.parametrize(
    "stem",
    [
        "Is ice cold?",
        "Capital of the largest country",
        "Define Osmosis",
        "Part A: What melts",
        "Part of a plant that makes food",
        "Unit 3 is the reactor that",
        "Water boils at ___",
        "Physics.",
    ],
)
def test_an_open_question_alone_in_its_row_is_kept(read, stem):
    assert [one.stem for one in read("a.csv", f"{HEADER}{stem},,,\n{FULL}")] == [stem, "What melts?"]


def test_a_list_of_one_column_loses_only_its_numbered_headings(read):
    found = read("a.csv", "claim\nSection 1: Physics\nIce Melts\nOwls hunt\n")
    assert [claim.text for claim in found] == ["Ice Melts", "Owls hunt"]


def test_a_pair_that_lacks_its_hypothesis_is_still_a_bad_row(read):
    with pytest.raises(InputError, match="line 3: the hypothesis is empty"):
        read("a.csv", "premise,hypothesis\nPart 1,\nIce melts in the sun,\na,b\n")


def test_a_merged_cell_is_a_banner_only_across_named_columns(tmp_path):
    book = Workbook()
    for row in [
        ["question", None, "answer"],
        ["some easy ones"],
        ["the capital of Peru"],
        ["Why is ice cold?"],
    ]:
        book.active.append(row)
    for cells in ("A1:B1", "A2:C2", "A3:B3", "A4:C4"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    assert [one.stem for one in read_records(tmp_path / "a.xlsx")] == [
        "the capital of Peru",
        "Why is ice cold?",
    ]


def test_a_short_open_question_that_lacks_its_key_is_kept(read):
    found = read("a.csv", "question,answer\nWhat melts?,ice\nCapital of France,\nPart 2,\n")
    assert [one.stem for one in found] == ["What melts?", "Capital of France"]
