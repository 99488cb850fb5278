"""The expected results are those of the evaluators in allenai/aristo-leaderboard."""

import gzip

import pytest

from nsqa.errors import InputError
from nsqa.evaluation.marking import mark
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.predictions.submission import submitted
from nsqa.formats.read_options import ReadOptions

PAIRS = [
    {"id": "p1", "premise": "Ice is cold.", "hypothesis": "It is cold.", "label": "entails"},
    {"id": "p2", "premise": "Ice is cold.", "hypothesis": "It is old.", "label": "neutral"},
]
QUESTIONS = [
    {"id": "q1", "question": "Which?", "choices": ["ice", "salt", "ice"], "answer": "A"},
    {"id": "q2", "question": "Which?", "choices": ["ice", "salt", "oil"], "answer": "B"},
]


@pytest.fixture
def credits(write):
    def credits(records, content):
        gold, predictions = submitted(write("p.csv", content), read_gold(records, ReadOptions()))
        return [one.credit for one in mark(gold, predictions)]

    return credits


@pytest.mark.parametrize(
    ("records", "content", "expected"),
    [
        (PAIRS, "p1,E\np2,E\n", [1, 0]),
        (PAIRS, "p2,N\r\np1,N", [0, 1]),
        (PAIRS, '"p1","E",0.9\rp2,N,\r', [1, 1]),
        (PAIRS, b"p1,E,\xff\np2,N\n", [1, 1]),
        (QUESTIONS, "q1,A;B\nq2,B\n", [0.5, 1]),
        (QUESTIONS, "q1,C\nq2,B;B\n", [0, 0.5]),
        (QUESTIONS, "q1,a\nq2, B\n", [0, 0]),
        (QUESTIONS, "q1,A;Z;Y;X\nq2,A,B\n", [0.25, 0]),
    ],
)
def test_a_submission_gets_the_official_score(credits, records, content, expected):
    assert credits(records, content) == expected


@pytest.mark.parametrize(
    ("records", "content", "message"),
    [
        (PAIRS, "id,label\np1,E\np2,N\n", "line 1: the prediction 'label' is not E or N"),
        (PAIRS, "p1,entailment\np2,N\n", "line 1: the prediction 'entailment' is not E or N"),
        (PAIRS, "p1,E\np2,n\n", "line 2: the prediction 'n'"),
        (PAIRS, "p1,E \np2,N\n", "line 1: the prediction 'E '"),
        (PAIRS, "p1,E;N\np2,N\n", "line 1: the prediction 'E;N'"),
        (PAIRS, "p1,E\np2,N\n\n", "line 3: the line has no comma"),
        (PAIRS, "p1\tE\np2\tN\n", "line 1: the line has no comma"),
        (PAIRS, "\ufeffp1,E\np2,N\n", r"no prediction for 1 id \('p1'\).*\\ufeffp1"),
        (PAIRS, " p1,E\np2,N\n", r"no prediction for 1 id \('p1'\)"),
        (PAIRS, "", "no prediction for 2 ids"),
        (PAIRS, "p1,E\np2,N\np1,E\n", "line 3: the id 'p1' is repeated"),
        (PAIRS, "p1,E\np2,N\n,E\n", "line 3: the row has no id"),
        (PAIRS, gzip.compress(b"p1,E\np2,N\n", mtime=0), "The official evaluator refuses that"),
        (QUESTIONS, "id,answer\nq1,A\nq2,B\n", r"line 1: has 1 id \('id'\)"),
        (QUESTIONS, "q1,A;\nq2,B\n", "line 1: the prediction 'A;' has an empty label"),
        (QUESTIONS, "q1,A\nq2,\n", "line 2: the prediction '' has an empty label"),
        ([{"claim": "Ice is cold.", "label": "true"}], "1,E\n", "has no official evaluator"),
        ([{"question": "Who?", "answer": "Al"}], "1,Al\n", "has no official evaluator"),
        ([PAIRS[0] | {"label": "contradiction"}], "p1,N\n", "has no official evaluator"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_the_official_evaluator_refuses_is_refused(credits, records, content, message):
    with pytest.raises(InputError, match=message):
        credits(records, content)
