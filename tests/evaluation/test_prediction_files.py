"""What `predict` writes is scored as the run itself is, and is safe to open in a spreadsheet."""

import csv
import io
import json
from unittest.mock import ANY

import pytest

import nsqa
from nsqa.formats.datasets.tasks import read_records
from nsqa.formats.predictions.writers import WRITERS

PAIRS = [
    {"id": "=1+1", "premise": "Owls hunt.", "hypothesis": "Owls hunt.", "label": "entails"},
    {"id": "'=1+1", "premise": "Bees sting.\r=2+2", "hypothesis": "@Bees buzz.", "label": "entails"},
    {"id": 'e\u0301, "3"', "premise": "\t-Salt is white.", "hypothesis": "+ ice is hot.", "label": "neutral"},
]
CLAIMS = [{"claim": "Ice is cold.", "label": "true"}, {"claim": "Tin sings.", "label": "false"}]
QUESTIONS = [
    {"id": "-1", "question": "=What floats?", "choices": ["=ice", "tin", "dry ice"], "answer": "A"},
    {"id": "2", "question": "What melts?", "choices": ["tin", "ice"], "answer": "B"},
]
OPEN = [{"question": "What melts?", "answer": "ice"}, {"question": "Who knows?", "answer": "unknown"}]


def written(reasoner, file, output_format):
    records, stream = list(read_records(file)), io.StringIO(newline="")
    WRITERS[output_format](zip(records, reasoner.predict(records), strict=True), stream)
    return stream.getvalue()


def rescored(nsqa_command, file, text):
    code, printed, messages = nsqa_command(
        "evaluate", file, "--predictions", "-", "--json", stdin=text.encode()
    )
    assert (code, messages) == (0, "")
    return json.loads(printed)


@pytest.mark.parametrize("output_format", ["jsonl", "csv"])
@pytest.mark.parametrize("rows", [PAIRS, CLAIMS, QUESTIONS, OPEN])
def test_a_file_gives_every_figure_of_the_run(nsqa_command, literalist, labelled, rows, output_format):
    file = labelled(rows)
    expected = json.loads(json.dumps(nsqa.evaluate(literalist(), file).to_dict()))
    assert rescored(nsqa_command, file, written(literalist(), file, output_format)) == expected | {"run": ANY}


@pytest.mark.parametrize(("rows", "correct"), [(PAIRS, 1), (QUESTIONS, 1.5)])
def test_a_leaderboard_file_keeps_ids_exact(nsqa_command, literalist, labelled, rows, correct):
    text = written(literalist(), labelled(rows), "leaderboard")
    assert [name for name, _ in csv.reader(io.StringIO(text))] == [row["id"] for row in rows]
    assert rescored(nsqa_command, labelled(rows), text)["correct"] == correct


@pytest.mark.parametrize("rows", [PAIRS, QUESTIONS])
def test_no_cell_of_the_spreadsheet_is_a_formula(literalist, labelled, rows):
    table = list(csv.reader(io.StringIO(written(literalist(), labelled(rows), "csv"), newline="")))
    assert (len(table), table[1][0]) == (1 + len(rows), f"'{rows[0]['id']}")
    assert not [cell for row in table for cell in row if cell.lstrip().startswith(tuple("=+-@"))]
