import json
from pathlib import Path

import pytest


@pytest.fixture
def run(nsqa_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compare(first, second, *arguments, gold=None):
        """By default the key of every question is A."""
        rows = gold or [{"id": f"q{n}", "answerKey": "A"} for n in range(len(first))]
        Path("gold.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        for name, picks in (("a.csv", first), ("b.csv", second)):
            Path(name).write_text("".join(f"q{n},{pick}\n" for n, pick in enumerate(picks)), "utf-8")
        return nsqa_command("compare", "a.csv", "b.csv", "--gold", "gold.jsonl", *arguments)

    return compare


def test_the_p_value_is_mcnemars_exact_one(run):
    result = json.loads(run("A" + "B" * 9 + "AB", "B" + "A" * 9 + "AC", "--json")[1])
    # One win in ten, or fewer, on either side: 2 * (1 + 10) / 2**10.
    assert (result["a_better"], result["b_better"], result["p_value"]) == (1, 9, pytest.approx(22 / 1024))
    assert (result["a"]["correct"], result["b"]["correct"], result["count"]) == (2, 10, 12)
    assert result["difference"] == pytest.approx(8 / 12)
    assert [row["id"] for row in result["rows"]] == [f"q{n}" for n in (*range(10), 11)]


def test_a_tie_is_worse_than_the_key_alone_and_its_order_makes_no_difference(run):
    [row] = json.loads(run(["A;B", "A;B"], ["A", "B;A"], "--json")[1])["rows"]
    assert row == {
        "id": "q0",
        "text": None,
        "gold": "A",
        "a": "A;B",
        "b": "A",
        "a_credit": 0.5,
        "b_credit": 1,
        "context": "",
    }


def test_equal_files_have_nothing_to_test(run):
    assert json.loads(run("AB", "AB", "--json")[1])["p_value"] == 1
    assert run("AB", "AB")[1].endswith("The two files make the same predictions.\n")


def test_contradiction_and_neutral_are_one_class_where_the_gold_has_two(run):
    gold = [{"id": "q0", "gold_label": "N"}]
    assert json.loads(run(["contradiction"], ["N"], "--json", gold=gold)[1])["rows"] == []


@pytest.mark.parametrize(
    ("first", "second", "finding"),
    [
        ("A" * 6, "B" * 6, "A is significantly better (p = 0.031, exact sign test); B - A = -100.00 points"),
        ("B" * 5, "A" * 5, "No significant difference (p = 0.062,"),
    ],
)
def test_the_finding_is_said_in_words(run, first, second, finding):
    assert finding in run(first, second)[1]


def test_a_long_list_is_cut_short_unless_all_is_asked_for(run):
    short, whole = (run("A" * 25, "B" * 25, *flags)[1] for flags in ([], ["--all"]))
    assert ("q19" in short, "q20" in short, "and 5 more; --all" in short) == (True, False, True)
    assert ("q24" in whole, "more" in whole) == (True, False)


def test_a_users_text_stays_text_in_the_terminal(run):
    gold = [{"id": "q0", "question": "[red]:cat:\x1b[2J\u202e?", "answer": "[/b]"}]
    row = run(["[/b]"], ["\x1b[0m"], gold=gold)[1].splitlines()[-1]
    assert row.split() == ["q0", "[/b]", "[/b]", "[0m", "[red]:cat:", "[2J", "?"]


def test_both_files_must_cover_the_gold(run):
    code, printed, messages = run("AB", "A")
    assert (code, printed) == (2, "")
    assert "b.csv: has no prediction for 1 id ('q1')" in messages


def test_a_submission_is_compared_with_results_that_were_made_without_its_prefix(nsqa_command, tmp_path):
    gold, results, submission = (tmp_path / name for name in ("gold.tsv", "a.jsonl", "b.csv"))
    gold.write_text("Ice melts fast.\tIce melts.\tentails\n")
    results.write_text('{"id": "1", "label": "entailment"}\n')
    submission.write_text("test_1,N\n")
    arguments = "compare", results, submission, "--gold", gold, "--id-prefix", "test_", "--json"
    [row] = json.loads(nsqa_command(*arguments)[1])["rows"]
    assert (row["id"], row["a"], row["b"]) == ("test_1", "entailment", "neutral")
    submission.write_text("1,N\n")  # which a leaderboard would refuse
    assert "has no prediction for 1 id ('test_1')" in nsqa_command(*arguments)[2]
