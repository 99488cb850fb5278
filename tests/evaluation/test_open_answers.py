"""Answers with items, contexts, quotes and nearest passages: through files, marks and pages."""

import csv
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import nsqa
from nsqa.evaluation.same_answers import same_answer
from nsqa.formats.predictions.writers import WRITERS
from nsqa.records import (
    Answer,
    Claim,
    ClauseType,
    Evidence,
    Label,
    Question,
    ScoredSubFact,
    Scores,
    Source,
    Support,
    Verdict,
)

MARKUP = '=<b id="x">Pay</b>'
CONTEXT = f"{MARKUP}\n\nWe are in Oslo and Rome. We are in Oslo and Rome."
QUOTE = Evidence("We are in Oslo and Rome.", 0.9, None, span=(45, 69))
NEAR = Evidence(f"{MARKUP}: Item: tea; Cost: 3", 0.2, Source("pay.pdf", 4, (MARKUP,)), quote="tea | 3")
ROW = ScoredSubFact(
    "We are in Oslo", "", "", "", False, 1, (), ClauseType.WHOLE, Scores(1, 0, 0), Support.PREMISE, (QUOTE,)
)
QUESTIONS = [Question("1", "Where are we?", context=CONTEXT), Question("2", "Why?")]
ANSWERS = [
    Answer("1", "We are in Oslo and Rome.", (ROW,), "Oslo, Rome", True, (), ("Oslo", "Rome")),
    Answer("2", "", (), None, False, (), passages=(NEAR,), note=f"{MARKUP} has changed."),
]
PREDICTIONS = list(zip(QUESTIONS, ANSWERS, strict=True))
GOLD = [
    {"question": "Where are we?", "context": CONTEXT, "answers": ["Rome", "Oslo"]},
    {"question": "Why?", "answers": ["for tea"]},
]


@pytest.fixture
def saved(tmp_path):
    def save(kind, predictions=PREDICTIONS, name="p"):
        with (path := tmp_path / f"{name}.{kind}").open("w", encoding="utf-8", newline="") as stream:
            WRITERS[kind](predictions, stream)
        return path

    return save


@pytest.mark.parametrize(
    ("key", "items", "right"),
    [
        ("Rome; Oslo", ["Oslo", "Rome"], True),
        ("the Hague, Rome, and Oslo.", ["Oslo", "Hague", "rome"], True),
        ("Cuba and Trinidad and Tobago", ["Trinidad and Tobago", "Cuba"], True),
        ("Rome; Oslo", ["Oslo and Rome"], True),
        ("T; N", ["N", "T"], True),
        ("Al Berg Jr., Bo", ["Bo", "Al Berg Jr."], True),
        ("Rome; Oslo", ["Oslo"], False),
        ("Rome; Oslo", ["Oslo", "Oslo"], False),
        ("Rome; Oslo", ["Oslo", "Rome", "Bern"], False),
        ("Rome; Oslo; Bern", ["Oslo", "Rome"], False),
        ("Paris, Texas; Salem, Oregon", ["Paris, Oregon", "Salem, Texas"], False),
        ("1,200", ["200", "1"], False),
        ("1, 2, 3", ["3, 2, 1"], False),
        ("Rome; Oslo", [], False),
    ],
)
def test_a_list_is_right_with_all_its_items_and_no_other_in_any_order(key, items, right):
    assert same_answer(key, ", ".join(items) or None, items) == right


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
@pytest.mark.parametrize("key", [["Rome", "Oslo"], "['Rome', 'Oslo']", "Rome and Oslo"])
def test_saved_items_are_marked_against_a_gold_list(nsqa_command, labelled, saved, kind, key):
    gold = labelled([GOLD[0] | {"answers": key}, GOLD[1] | {"answers": []}])
    code, printed, messages = nsqa_command("evaluate", gold, "--predictions", saved(kind), "--json")
    assert (code, json.loads(printed)["correct"], messages) == (0, 2, "")


def test_a_comparison_passes_over_the_order_of_items_and_shows_the_context(nsqa_command, labelled, saved):
    def compared(*items, options=()):
        other = replace(ANSWERS[0], answer=", ".join(items), answers=items)
        second = saved("jsonl", zip(QUESTIONS, [other, ANSWERS[1]], strict=True), "other")
        return nsqa_command("compare", saved("csv"), second, "--gold", labelled(GOLD), *options)[1]

    assert "the same predictions" in compared("Rome", "Oslo")
    assert MARKUP in compared("Rome")
    assert [row["context"] for row in json.loads(compared("Rome", options=["--json"]))["rows"]] == [CONTEXT]


def test_the_spreadsheet_has_quotes_passages_and_notes_and_no_formula(saved):
    with saved("csv").open(encoding="utf-8", newline="") as stream:
        known, unknown = csv.DictReader(stream)
    assert (known["answers"], known["context"]) == ("Oslo | Rome", f"'{CONTEXT}")
    assert known["facts"] == '"We are in Oslo and Rome." (context)'
    assert (unknown["facts"], unknown["note"]) == ("", f"'{MARKUP} has changed.")
    assert unknown["nearest_passages"] == f"Item: tea; Cost: 3 (pay.pdf:4, {MARKUP})"


def test_what_a_claims_context_supports_is_not_listed_as_unsupported(saved):
    verdict = Verdict("1", ROW.text, (ROW,), Label.ENTAILMENT, dict.fromkeys(Label, 1 / 3))
    with saved("csv", [(Claim("1", ROW.text, context=CONTEXT), verdict)]).open(encoding="utf-8") as stream:
        assert [row["not_supported"] for row in csv.DictReader(stream)] == [""]


@pytest.mark.parametrize("from_file", [False, True])
def test_the_report_shows_the_context_the_note_and_the_passages(
    nsqa_command, labelled, saved, visit, tmp_path, from_file
):
    if from_file:
        nsqa_command(
            "evaluate", labelled(GOLD), "--predictions", saved("jsonl"), "--report", tmp_path / "r.html"
        )
    else:
        nsqa.evaluate(SimpleNamespace(predict=lambda _: ANSWERS), labelled(GOLD), report=tmp_path / "r.html")
    page = visit(tmp_path / "r.html")
    expect(page.locator("#support button")).to_contain_text(["context · 1", "don't know · 1"])
    lines = page.locator("#list > details")
    for place in range(2):
        lines.nth(place).locator("summary.line").click()
    expect(lines.first.locator(".passages")).to_have_text(
        f"no proof Item: tea; Cost: 3 pay.pdf, page 4, {MARKUP}"
    )
    expect(lines.first).to_contain_text(f"Note {MARKUP} has changed.")
    expect(lines.last.locator(".part .tag")).to_have_text("supported by the context")
    assert (
        lines.last.locator(".premise-text")
        .inner_html()
        .endswith(f'Rome. <mark class="supports">{QUOTE.text}</mark>')
    )
    expect(page.locator("#x")).to_have_count(0)
    page.fill("#search", "cost page")
    expect(page.locator("#list .id")).to_have_text(["2"])


def test_a_notebook_shows_the_items_or_else_the_passages():
    known, unknown = (answer._repr_html_() for answer in ANSWERS)
    assert "<bdi>Oslo, Rome</bdi>" in known
    assert all(part in unknown for part in ("no proof", "pay.pdf, page 4", "has changed."))
    assert MARKUP not in unknown


def test_predictions_without_quotes_sections_or_items_make_a_report(nsqa_command, labelled, visit, tmp_path):
    cited = {"text": "we are in Oslo", "score": 0.9, "source": {"file": "a.txt", "line": 2}, "step": None}
    row = ROW.to_dict() | {"support": "knowledge", "evidence": [cited]}
    old = {"id": "1", "statement": ROW.text, "answer": "Oslo", "supported": True, "choices": []}
    file = labelled([old | {"sub_facts": [row]}], "old.jsonl")
    gold = labelled([{"question": "Where?", "answer": "Oslo"}])
    printed = nsqa_command("evaluate", gold, "--predictions", file, "--report", tmp_path / "r.html")[1]
    assert "Accuracy 100.00%" in printed
    page = visit(tmp_path / "r.html")
    page.click("summary.line")
    expect(page.locator(".evidence li")).to_have_text("we are in Oslo a.txt:2")
