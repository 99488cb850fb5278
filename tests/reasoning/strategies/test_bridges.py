"""Bridges, under a scorer that needs both the premise and the fact."""

import numpy as np
import pytest

import nsqa
from nsqa.models.neural import UNSETTLED
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.strategies.bridges import bridged

PREMISE, SENTENCE = "Pip is a zorble.", "Pip eats flim."


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bridges")
    (folder / "facts.tsv").write_text("zorbles\teat\tflim\nwugs\thunt at\tnight\n")
    return nsqa.KnowledgeBase.build(folder / "facts.tsv", folder / "kb").finder()


def read(pairs):
    rows = [[0.8, 0.15, 0.05] if "Pip" in facts and "flim" in facts else UNSETTLED for facts, _ in pairs]
    return np.array(rows, np.float32)


def test_a_sentence_without_rows_is_settled_and_cites_premise_and_fact(finder):
    [found] = bridged([Derivation(SENTENCE, excerpt=PREMISE)], finder, read)
    assert (found.label, found.by) == ("entailment", Method.CHAIN)
    assert [(one.text, bool(one.source)) for one in found.evidence] == [
        (PREMISE, False),
        ("zorbles eat flim", True),
    ]


def test_a_row_that_no_bridge_reaches_keeps_the_sentence_open(finder):
    sentence = Derivation.of_parts(
        "Pip eats flim and sings.", [Derivation(SENTENCE, excerpt=PREMISE), Derivation("Pip sings")]
    )
    [found] = bridged([sentence], finder, read)
    assert [one.label for one in found.steps()] == ["neutral", "entailment", "neutral"]


@pytest.mark.parametrize(
    ("subject", "label"),
    [("all zorbles", "entailment"), ("sea zorbles", "neutral"), ("foes of zorbles", "neutral")],
)
def test_a_fact_about_a_narrower_or_other_subject_is_no_bridge(tmp_path, subject, label):
    (tmp_path / "facts.tsv").write_text(f"{subject}\teat\tflim\nwugs\thunt at\tnight\n")
    finder = nsqa.KnowledgeBase.build(tmp_path / "facts.tsv", tmp_path / "kb").finder()
    assert bridged([Derivation(SENTENCE, excerpt=PREMISE)], finder, read)[0].label == label


def test_a_bridge_below_the_least_probability_is_not_taken(finder):
    [found] = bridged([Derivation(SENTENCE, excerpt=PREMISE)], finder, read, least=0.9)
    assert (found.label, found.evidence) == ("neutral", ())
