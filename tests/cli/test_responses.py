"""A response that was checked against passages, in the terminal, in CSV and in HTML."""

import csv
import io
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from lxml import html

from nsqa.evaluation.accuracy import mark_file
from nsqa.evaluation.report import _example
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.datasets.tasks import to_record
from nsqa.formats.predictions.writers import write_csv
from nsqa.formats.read_options import ReadOptions
from nsqa.records import (
    ClauseType,
    Evidence,
    Label,
    ScoredSubFact,
    Scores,
    SentenceVerdict,
    Support,
    Verdict,
    located,
)
from nsqa.render.pages.example import example_html

PASSAGES = [{"id": "faq.md", "text": "Refunds take days."}, {"id": "news.txt", "text": "Hi. Acme grew."}]
RESPONSE = "Acme grew. Acme will buy Initech."
PAIR = to_record((PASSAGES, RESPONSE), "1")
CITED = (located(Evidence("Acme grew.", 0.97, None), PAIR),)


def row(text, span, support, cited=()):
    sub_fact = text, text, "", "", False, 1, (span,), ClauseType.WHOLE
    return ScoredSubFact(*sub_fact, Scores(0.5, 0, 0), support, cited, by="reading")


VERDICT = Verdict(
    "1",
    RESPONSE,
    (row("it grew", (0, 9), Support.PREMISE, CITED), row("it will buy", (11, 32), Support.NONE)),
    Label.NEUTRAL,
    {"entailment": 0.1, "neutral": 0.8, "contradiction": 0.1},
    conditions=("the board approves",),
    sentences=(
        SentenceVerdict("Acme grew.", (0, 10), Label.ENTAILMENT, 0.97, CITED),
        SentenceVerdict("Acme will buy Initech.", (11, 33), Label.NEUTRAL, 0.1, note="[/b] open"),
    ),
)


@pytest.fixture
def run(nsqa_command, monkeypatch, tmp_path):
    """The words that a command prints, on one line. `run.pairs` has what `entail` was asked."""

    def command(*arguments, verdict=VERDICT, **keywords):
        reasoner = SimpleNamespace(
            entail=lambda *pair: command.pairs.append(to_record(pair, "1")) or verdict,
            check=lambda *_, **__: verdict,
        )
        monkeypatch.setattr("nsqa.load", lambda *_, **__: reasoner)
        code, printed, error = nsqa_command(*arguments, **keywords)
        return code, " ".join((printed + error).split())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    for passage in PASSAGES:
        (tmp_path / passage["id"]).write_text(passage["text"])
    command.pairs = []
    return command


def test_each_premise_file_is_a_passage_named_after_it(run, tmp_path):
    files = "--premise-file", tmp_path / "faq.md", "--premise-file", "news.txt"
    assert run("entail", *files, "-", stdin=RESPONSE.encode())[0] == 0
    assert run.pairs == [PAIR]


def test_files_of_one_name_are_told_apart_by_their_paths(run, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/faq.md").write_text("Refunds take weeks.")
    run("entail", "--premise-file", "faq.md", "--premise-file", "old/faq.md", RESPONSE)
    assert run.pairs[0].passage_ids == ("faq.md", "old/faq.md")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Acme grew."], "give PREMISE and HYPOTHESIS"),
        (["--premise-file", "faq.md", "A.", "B."], "HYPOTHESIS alone"),
        (["--premise-file", "gone.md", "A."], "gone.md"),
        (["--premise-file", "faq.md"] * 2 + ["A."], "repeats the id 'faq.md'"),
    ],
)
def test_wrong_arguments_are_refused_with_their_cause(run, arguments, cause):
    code, printed = run("entail", *arguments)
    assert code != 0
    assert cause in printed


def test_entail_shows_the_condition_and_each_sentence_above_its_rows(run):
    printed = run("entail", "Any.", RESPONSE)[1]
    assert "the hypothesis It would hold if: the board approves" in printed
    assert printed.endswith(
        'Acme grew. ENTAILMENT score 0.97 it grew premise "Acme grew." [passage news.txt] '
        "Acme will buy Initech. NEUTRAL score 0.10 [/b] open it will buy none"
    )


def test_check_shows_a_tree_for_each_sentence(run):
    assert run("check", RESPONSE)[1].endswith(
        "It would hold if: the board approves SUPPORTED (score 0.97): Acme grew. "
        '└── it grew [supported by the premise; score 0.50] └── "Acme grew." [passage news.txt] '
        "UNKNOWN (score 0.10): Acme will buy Initech. [/b] open └── it will buy [not supported; score 0.50]"
    )


@pytest.mark.parametrize("command", [["entail", "Any."], ["check"]])
def test_a_sentence_with_no_row_shows_its_own_evidence_and_a_lone_one_is_not_repeated(run, command):
    assert "[passage news.txt]" in run(*command, RESPONSE, verdict=replace(VERDICT, sub_facts=()))[1]
    assert "0.97" not in run(*command, RESPONSE, verdict=replace(VERDICT, sentences=VERDICT.sentences[:1]))[1]


def test_the_proof_says_how_each_row_was_settled_and_from_which_passage():
    nodes = VERDICT.proof.nodes
    assert nodes["sub-fact-1"]["by"] == "reading"
    assert (nodes["premise-1"]["passage"], nodes["premise-1"]["span"]) == ("news.txt", [4, 14])


def test_the_spreadsheet_has_the_passages_the_conditions_and_the_sentences():
    write_csv([(PAIR, VERDICT)], stream := io.StringIO())
    [cells] = csv.DictReader(io.StringIO(stream.getvalue()))
    assert cells["premise"] == "Refunds take days.\n\nHi. Acme grew."
    assert list(cells.items())[-5:] == [
        ("facts", '"Acme grew." (passage news.txt)'),
        ("note", ""),
        ("conditions", "the board approves"),
        ("sentences", "entailment (0.97): Acme grew. | neutral (0.10): Acme will buy Initech."),
        ("steps", ""),
    ]


def page_of(result, folder):
    """An example of the report, from a stored prediction."""
    (folder / "gold.jsonl").write_text(
        json.dumps({"premise": PASSAGES, "hypothesis": RESPONSE, "label": "N"})
    )
    (folder / "run.jsonl").write_text(json.dumps(result))
    gold = read_gold(folder / "gold.jsonl", ReadOptions())
    [mark] = mark_file(folder / "run.jsonl", gold, skip_extra=False)
    return html.fromstring(example_html(_example(gold.task, mark)))


def test_the_report_marks_the_quote_in_its_passage_and_heads_rows_with_their_sentence(tmp_path):
    page = page_of(VERDICT.to_dict(), tmp_path)
    [premise] = page.find_class("premise-text")
    assert premise.text_content() == "[faq.md] Refunds take days.\n\n[news.txt] Hi. Acme grew."
    assert premise.xpath("mark/text()") == ["Acme grew."]
    heads = page.xpath("//*[@class='part-head']/*[self::b or self::bdi]/text()")
    assert heads == ["Acme grew.", "it grew", "Acme will buy Initech.", "it will buy"]
    assert page.xpath("//cite/text()") == ["passage news.txt"]
    assert "It would hold if\nthe board approves" in page.text_content()


def test_a_stored_prediction_without_sentences_or_places_is_still_reported(tmp_path):
    stored = {key: VERDICT.to_dict()[key] for key in ("id", "statement", "label", "probabilities")}
    own = {key: value for key, value in VERDICT.sub_facts[0].to_dict().items() if key != "by"}
    own["evidence"] = [{"text": "Acme grew.", "score": 0.9, "source": None, "step": None}]
    page = page_of(stored | {"sub_facts": [own]}, tmp_path)
    assert page.find_class("premise-text")[0].xpath("mark/text()") == ["Acme grew."]
    assert not page.find_class("sentence")
