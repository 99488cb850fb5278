"""End to end, on the shipped student."""

import pytest

import nsqa


@pytest.fixture(scope="module")
def reasoner():
    return nsqa.load("fast")


def test_it_cites_premise_and_fact_and_names_the_unsupported_conjunct(reasoner):
    verdict = reasoner.entail("Mars has two moons, both small.", "Mars has two moons and bright rings.")
    moons, rings = verdict.sub_facts
    assert (verdict.label, moons.support, rings.support) == ("neutral", "both", "none")
    assert moons.evidence[1].source.file == "starter/space.tsv"


def test_a_denial_is_a_contradiction(reasoner):
    verdict = reasoner.entail("Copper does not attract magnets.", "Copper attracts magnets.")
    assert verdict.label == "contradiction"


def test_a_fact_that_is_only_on_the_topic_is_no_bridge(reasoner):
    premise = "winds, waves, tides, currents and ocean circulation processes;"
    assert reasoner.entail(premise, "Winds causes most ocean waves.").label == "neutral"


def test_it_answers_questions_as_default_does(reasoner):
    question = "Which organ pumps blood?", ["the lung", "the heart"]
    answer = reasoner.ask(*question)
    assert (answer.answer, answer.to_dict()) == ("B", nsqa.load().ask(*question).to_dict())


def test_accuracy_on_dev(reasoner, data):
    assert nsqa.evaluate(reasoner, data / "scitail/scitail_1.0_dev.tsv").accuracy > 0.92
