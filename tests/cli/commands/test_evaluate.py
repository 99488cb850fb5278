"""`evaluate --predictions`, by the leaderboards' rules, and `--report` on a model's own run."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook

KEYS = "".join(json.dumps({"id": f"q{n}", "answerKey": key}) + "\n" for n, key in enumerate("ABC", 1))
QUIZ = "id,question,A,B,C,answer\n" + "".join(f"q{n},Why?,x,y,z,{key}\n" for n, key in enumerate("ABC", 1))
PAIRS = "owls often eat mice.\towls eat mice.\tentails\nbees perhaps eat grass.\tbees eat grass.\tneutral\n"


@pytest.fixture
def run(nsqa_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"keys.jsonl": KEYS, "quiz.csv": QUIZ, "pairs.tsv": PAIRS}.items():
        Path(name).write_text(text)

    def score(gold, predictions, *arguments):
        Path("pred").write_bytes(predictions if isinstance(predictions, bytes) else predictions.encode())
        return nsqa_command("evaluate", gold, "--predictions", "pred", "--json", *arguments)

    return score


@pytest.mark.parametrize("gold", ["keys.jsonl", "quiz.csv"])
@pytest.mark.parametrize(
    "predictions",
    [
        "q3,A\nq1,A\nq2,A;B\n",
        "\ufeffq1,A\r\n\r\nq2, A; B\r\nq3,A\r\n,\r\n",
        'q1;A\nq2;"A;B"\nq3;A\n',
        "q1\tA\r\nq2\tA;B\r\nq3\tA\r\n".encode("utf-16"),
        'My run;;\nID;Answer;Probability\nq1;A;0,9\nq2;"A;B";50%\nq3;A;1E-1\n',
        '[{"id": "q1", "answer": "A"}, {"id": "q2", "answer": "A;B"}, {"id": "q3", "answer": "A"}]',
    ],
)
def test_a_tie_of_two_earns_half_however_the_file_was_saved(run, gold, predictions):
    code, printed, messages = run(gold, predictions)
    assert (code, messages, json.loads(printed)["correct"]) == (0, "", 1.5)


def test_a_workbook_is_read_too(run, nsqa_command):
    book = Workbook()
    for row in [("q1", "A"), ("q2", "A;B"), ("q3", "A")]:
        book.active.append(row)
    book.save("pred.xlsx")
    printed = nsqa_command("evaluate", "keys.jsonl", "--predictions", "pred.xlsx")[1]
    assert printed == "Accuracy 50.00% (1.5 of 3; 95% interval 12.5% to 87.5%)\n"


def test_a_label_twice_in_a_tie_earns_no_more(run):
    assert json.loads(run("keys.jsonl", "q1,A;A\nq2,A\nq3,A\n")[1])["correct"] == 0.5


@pytest.mark.parametrize(
    ("gold", "predictions", "correct", "message"),
    [
        (
            "quiz.csv",
            "q1,A\nq2,2\nq3,3\n",
            1,
            "pred, line 2: '2' is the label of no choice. Such labels (2 in",
        ),
        (
            "keys.jsonl",
            "q1,a\nq2,B\nq3,D\n",
            1,
            "pred, line 1: 'a' is the label of no choice. Such labels (1 in",
        ),
        (
            "pairs.tsv",
            "id,label,neutral\n1,E,\n2,N,1\n",
            2,
            "pred, line 2: the prediction has no probability",
        ),
        ("keys.jsonl", "q1,A\nq2,A,B\nq3,C\n", 2, "pred, line 2: cells after the second are ignored"),
    ],
)
def test_what_is_passed_over_is_reported(run, gold, predictions, correct, message):
    code, printed, messages = run(gold, predictions)
    assert (code, json.loads(printed)["correct"]) == (0, correct)
    assert message in messages


@pytest.mark.parametrize(
    ("gold", "predictions", "message"),
    [
        ("keys.jsonl", "q1,A\nq3,A\n", "pred: has no prediction for 1 id ('q2') of keys.jsonl"),
        ("keys.jsonl", "q1,A\nq2,A\nq3,A\nq4,A\n", "pred, line 4: has 1 id ('q4') that keys.jsonl lacks"),
        ("keys.jsonl", "q1,A\nq2,A\nq1,A\n", "pred, line 3: the id 'q1' is repeated from line 1"),
        ("keys.jsonl", "q1,A\n,A\n", "pred, line 2: the row has no id"),
        ("keys.jsonl", "q1,A\nq2,\nq3,A\n", "pred, line 2: the prediction for 'q2' is empty"),
        ("keys.jsonl", "q1,A;\nq2,A\nq3,A\n", "pred, line 1: the tie 'A;' has an empty label"),
        ("keys.jsonl", "q1,A\nq2\nq3,A\n", "pred, line 2: expected an id and a prediction"),
        ("keys.jsonl", "\n", "pred: holds no predictions"),
        ("keys.jsonl", "a,A\nb,A\nc,A\n", "check that the two files belong together"),
        ("pairs.tsv", "dev_1,E\ndev_2,N\n", "start with 'dev_': pass that as --id-prefix"),
        ("pairs.tsv", "1,E\n2,E;N\n", "pred, line 2: unknown label 'E;N'"),
        ("pairs.tsv", "id,label,neutral\n1,E,7\n2,N,1\n", "pred, line 2: '7' is no probability"),
        ("pairs.tsv", "id,label\n1,E\n2,N,1\n", "pred, line 3: expected 2 columns (id, label) but found 3"),
        ("pairs.tsv", '{"id": 1, "label": "E"}\n{"id": 2}', "pred, line 2: expected a field `label`"),
        ("pairs.tsv", '{"id": 1, "label": "E"}\n{"id": 2, "la', "pred, line 2: not valid JSON"),
        (
            "pairs.tsv",
            '{"id": 1, "label": "E"}\n{"id": 2, "label": "E", "statement": "", "sub_facts": [1]}',
            "pred, line 2: not a result as predict writes it",
        ),
    ],
)
def test_a_bad_file_gives_one_message(run, gold, predictions, message):
    code, printed, messages = run(gold, predictions)
    assert (code, printed, len(messages.splitlines())) == (2, "", 1)
    assert message in messages


def test_a_gold_id_may_not_be_repeated(run):
    Path("keys.jsonl").write_text(KEYS.replace("q3", "q2"))
    assert "keys.jsonl, line 3: the id 'q2' is repeated" in run("keys.jsonl", "q1,A\nq2,A\n")[2]


def test_a_prefix_numbers_gold_rows_that_have_no_ids(run):
    assert json.loads(run("pairs.tsv", "dev_2,N\ndev_1,E\n", "--id-prefix", "dev_")[1])["accuracy"] == 1


@pytest.mark.parametrize(("keys", "classes"), [(("E", "N"), 2), (("true", "unknown"), 3)])
def test_an_answers_file_may_hold_labels(run, keys, classes):
    Path("keys.csv").write_text("id,gold_label\n1,{}\n2,{}\n".format(*keys))
    result = json.loads(run("keys.csv", "1,entailment\n2,neutral\n")[1])
    assert (result["accuracy"], len(result["confusion"])) == (1, classes)


def test_e_and_n_against_three_classes_give_a_warning(run):
    Path("pairs.tsv").write_text(PAIRS.replace("neutral", "contradiction"))
    assert "N counts as neutral" in run("pairs.tsv", "1,E\n2,N\n")[2]


def test_the_prediction_for_a_skipped_gold_row_is_reported_and_left_out(run):
    Path("pairs.tsv").write_text(PAIRS.replace("neutral", "maybe") + PAIRS)
    code, printed, messages = run("pairs.tsv", "1,E\n2,E\n3,E\n4,N\n", "--skip-bad")
    assert (code, json.loads(printed)["correct"], json.loads(printed)["count"]) == (0, 3, 3)
    assert "pred, line 2: the id '2' has no gold row" in messages


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["keys.jsonl"], "holds ids and keys, but no examples"),
        (["-", "--predictions", "-"], "only one file can come from standard input"),
        (["quiz.csv", "--predictions", "pred", "--model", "fast"], "runs no model"),
        (["quiz.csv", "--model", "absent", "--report", "no/r.html"], "there is no folder no"),
    ],
)
def test_options_that_cannot_work_are_refused_at_once(run, nsqa_command, arguments, message):
    code, _, messages = nsqa_command("evaluate", *arguments)
    assert code == 2
    assert message in messages


def test_scoring_a_file_imports_no_model_library(run):
    run("keys.jsonl", "q1,A\nq2,A\nq3,A\n")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "nsqa",
        "evaluate",
        "keys.jsonl",
        "--predictions",
        "pred",
    ]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert {"nsqa.formats.predictions.matching", "torch", "spacy", "onnxruntime"} & set(imports) == {
        "nsqa.formats.predictions.matching"
    }


def test_a_report_names_the_model_and_leaves_the_output_as_it_is(run, nsqa_command, tiny_model):
    command = "evaluate", "pairs.tsv", "--model", tiny_model, "--kb", "none", "--json"
    assert nsqa_command(*command, "--report", "r.html")[:2] == (0, nsqa_command(*command)[1])
    assert f"<dt>model</dt> <dd>{tiny_model.name}</dd>" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("folder", "gold", "accuracy"),
    [
        ("scitail/leaderboard/test", "answers.jsonl", 0.396049),
        ("scitail/leaderboard/test", "../../scitail_1.0_test.tsv", 0.396049),
        ("openbookqa/leaderboard", "question-answers.jsonl", 0.276),
        ("openbookqa/leaderboard", "../test.jsonl", 0.276),
        # This file picks 1 where choices are numbered, and 26 such keys are 1.
        ("arc/leaderboard/easy", "question-answers.jsonl", 0.239899 + 26 / 2376),
    ],
)
def test_the_leaderboards_dummy_files(run, data, folder, gold, accuracy):
    dummy = (data / folder / "dummy-predictions.csv").read_bytes()
    printed = run(data / folder / gold, dummy, "--id-prefix", "test_")[1]
    assert json.loads(printed)["accuracy"] == pytest.approx(accuracy, abs=5e-7)


def test_answering_a_throughout_gives_arcs_published_figure(run, data):
    folder = data / "arc/leaderboard/easy"
    dummy = (folder / "dummy-predictions.csv").read_text().replace(",1\n", ",A\n")
    assert json.loads(run(folder / "question-answers.jsonl", dummy)[1])["accuracy"] == 0.2398989898989899


def test_one_command_makes_a_submission_that_strict_accepts(nsqa_command, tmp_path):
    gold, submission = tmp_path / "scitail_1.0_test.tsv", tmp_path / "predictions.csv"
    gold.write_text('"Owls fly.\tOwls fly.\tentails\nOwls fly.\tCats purr, at times.\tneutral\n')
    making = ["--model", "fast", "--format", "leaderboard", "-o", submission]
    assert nsqa_command("predict", gold, "--id-prefix", "test_", *making)[0] == 0
    scoring = ["evaluate", gold, "--id-prefix", "test_", "--predictions", submission, "--json"]
    code, printed, _ = nsqa_command(*scoring, "--strict")
    right = len({"test_1,E", "test_2,N"} & set(submission.read_text().splitlines()))
    assert (code, json.loads(printed)["accuracy"]) == (0, right / 2)
    submission.write_text("id,label\n" + submission.read_text())
    assert [nsqa_command(*scoring, *more)[0] for more in ([], ["--strict"])] == [0, 2]
