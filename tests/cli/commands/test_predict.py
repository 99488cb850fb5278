"""`predict` and `evaluate` on claims and questions, with a reasoner whose results can be told in advance."""

import csv
import json

import pytest

import nsqa
from nsqa.records import (
    Answer,
    Claim,
    ClauseType,
    Evidence,
    Label,
    ScoredChoice,
    ScoredSubFact,
    Scores,
    Source,
    Support,
    Verdict,
)

QUIZ = b"""id,question,A,B,C,answer
q3,What melts?,iron,dry ice,salt,B
q1,What floats?,ice,lead,thin ice,A
q2,=What burns?,wood,ice,sand,A
"""
CLAIMS = b"claim,label\nSun melts ice.,supported\nSun melts wood.,unknown\nSun never shines.,unknown\n"
FACT = Evidence("ice melts", 0.9, Source("notes.txt", 7))


def sub_fact(text, known):
    support, evidence = (Support.KNOWLEDGE, (FACT,)) if known else (Support.NONE, ())
    return ScoredSubFact(
        text, text, "", "", False, 1, (), ClauseType.WHOLE, Scores(0, 0, 0), support, evidence
    )


class IceLover:
    """Believes what mentions ice, and picks the choices that do."""

    provenance = dict

    def predict(self, records):
        return (self.check(record) if isinstance(record, Claim) else self.ask(record) for record in records)

    def check(self, claim):
        known = "ice" in claim.text
        label = Label.ENTAILMENT if known else Label.CONTRADICTION if "never" in claim.text else Label.NEUTRAL
        chances = {other: float(other == label) for other in Label}
        return Verdict(claim.id, claim.text, (sub_fact(claim.text, known),), label, chances)

    def ask(self, question):
        icy = [choice.label for choice in question.choices if "ice" in choice.text]
        choices = tuple(
            ScoredChoice(choice.label, choice.text, (choice.label in icy) / len(icy), ())
            for choice in question.choices
        )
        known = "melts" in question.stem
        answer = icy[0] if icy else "ice" if known else None
        return Answer(question.id, "It is ice.", (sub_fact("It is ice", known),), answer, known, choices)


@pytest.fixture
def run(nsqa_command, monkeypatch, tmp_path):
    monkeypatch.setitem(vars(nsqa), "load", lambda *_, **__: IceLover())
    monkeypatch.setattr("nsqa.reasoning.batch_runner.load", lambda **_: IceLover())
    monkeypatch.chdir(tmp_path)
    return nsqa_command


def table(run, stdin):
    return list(csv.DictReader(run("predict", "-", "--format", "csv", stdin=stdin)[1].splitlines()))


def test_json_lines_keep_the_order_and_ids(run):
    lines = map(json.loads, run("predict", "-", stdin=QUIZ)[1].splitlines())
    assert [(line["id"], line["answer"]) for line in lines] == [("q3", "B"), ("q1", "A"), ("q2", "B")]


def test_keys_have_no_effect_on_predictions(run):
    other = QUIZ.replace(b",B\nq1", b",\nq1").replace(b",A\n", b",C\n")
    assert run("predict", "-", stdin=other) == run("predict", "-", stdin=QUIZ)


def test_predict_names_the_columns_that_it_ignores(run):
    code, printed, messages = run("predict", "-", stdin=QUIZ.replace(b"A,B,C", b"one,two,three"))
    assert (code, len(printed.splitlines())) == (0, 3)
    assert "standard input: these columns are ignored: 'one', 'two', 'three'." in messages


def test_the_leaderboard_file_joins_a_tie(run):
    assert run("predict", "-", "--format", "leaderboard", stdin=QUIZ)[:2] == (0, "q3,B\nq1,A;C\nq2,B\n")


def test_the_spreadsheet_of_answers_cites_facts(run):
    first, tie, last = table(run, QUIZ)
    assert first == {
        "id": "q3",
        "answer": "B",
        "choice": "dry ice",
        "probability": "1.0",
        "supported": "yes",
        "question": "What melts?",
        "statement": "It is ice.",
        "facts": "ice melts (notes.txt:7)",
        **dict.fromkeys(["answers", "nearest_passages", "context", "note", "conditions", "steps"], ""),
    }
    assert (tie["answer"], tie["choice"], tie["supported"]) == ("A;C", "ice | thin ice", "no")
    assert last["question"] == "'=What burns?"


def test_the_spreadsheet_leaves_an_unknown_answer_empty(run):
    assert [row["answer"] for row in table(run, b"question\nWhat melts?\nWhat burns?\n")] == ["ice", ""]


def test_the_spreadsheet_of_claims_names_what_lacks_support(run):
    assert [(row["label"], row["not_supported"]) for row in table(run, CLAIMS)[:2]] == [
        ("entailment", ""),
        ("neutral", "Sun melts wood."),
    ]


def test_evaluate_gives_half_credit_for_a_tie_of_two(run, tmp_path):
    result = json.loads(run("evaluate", "-", "--json", stdin=QUIZ)[1])
    assert (result["accuracy"], result["count"], result["supported_accuracy"]) == (0.5, 3, 1)
    headline, support = run("evaluate", "-", stdin=QUIZ)[1].splitlines()
    assert headline.startswith("Accuracy 50.00% (1.5 of 3;")
    assert support == "Supported: 33.3% of the answers, with accuracy 100.00%"
    (tmp_path / "quiz.csv").write_bytes(QUIZ)
    assert list(nsqa.evaluate(IceLover(), "quiz.csv").interval) == result["interval"]


def test_a_contradicted_claim_never_counts_as_unknown(run):
    result = json.loads(run("evaluate", "-", "--json", stdin=CLAIMS)[1])
    assert (result["correct"], result["confusion"]["neutral"]["contradiction"]) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (
            ["evaluate"],
            QUIZ.replace(b"sand,A", b"sand,D"),
            "standard input, line 4: the key 'D' is no choice",
        ),
        (["predict", "-o", "out.csv"], QUIZ.replace(b"lead", b""), "line 3: choice B is empty"),
        (
            ["predict", "--format", "leaderboard"],
            QUIZ.replace(b"q2", b"q1"),
            "line 4: the id 'q1' is repeated",
        ),
        (["predict", "--format", "leaderboard"], CLAIMS, "line 2: a leaderboard takes pairs, or questions"),
        (["predict", "--format", "leaderboard"], b"id,question\n1,Why?\n", "questions with choices"),
        (["predict", "--label-probs"], QUIZ, "not for questions"),
        (["predict", "-o", "out.xlsx"], QUIZ, "read, but not written"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gives_one_message_and_no_file(run, tmp_path, arguments, stdin, message):
    code, printed, messages = run(*arguments, "-", stdin=stdin)
    assert (code, printed, len(messages.splitlines())) == (2, "", 1)
    assert message in messages
    assert not list(tmp_path.iterdir())


def test_a_name_that_promises_tsv_is_warned_of(run, tmp_path):
    assert "out.tsv will hold JSON lines" in run("predict", "-", "-o", "out.tsv", stdin=QUIZ)[2]
    assert json.loads((tmp_path / "out.tsv").read_text().splitlines()[0])["id"] == "q3"
