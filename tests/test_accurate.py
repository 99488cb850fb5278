"""The shipped `accurate` model."""

import pytest

import nsqa

SENTENCES = """\
"Sound waves are longitudinal waves that travel in a solid, liquid, or gas."
"Light can cross the vacuum of space."
"As the amount of organic matter in soil increases, the soil will be better for the growth of plants."
"""


@pytest.fixture(scope="module")
def reasoner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accurate")
    (folder / "facts.txt").write_text(SENTENCES)
    base = nsqa.KnowledgeBase.build(folder / "facts.txt", folder / "kb", source_format="openbookqa")
    return nsqa.load("accurate", base)


@pytest.mark.parametrize(
    ("hypothesis", "label"),
    [
        ("Mars has two moons.", "entailment"),
        ("Mars has no moons.", "contradiction"),
        ("Mars has two moons and bright rings.", "neutral"),
    ],
)
def test_it_judges_pairs(reasoner, hypothesis, label):
    assert reasoner.entail("Mars has a pair of small moons.", hypothesis).label == label


def test_a_choice_is_proved_from_the_sentence_of_its_tuples(reasoner):
    question = "A longitudinal wave, such as a sound wave, can travel through"
    answer = reasoner.ask(question, ["a vacuum only.", "gas, liquids, and solids."])
    assert (answer.answer, answer.supported) == ("B", True)
    assert {one.quote for one in answer.cited} == {SENTENCES.splitlines()[0].strip('"')}


def test_a_sentence_that_only_has_the_words_proves_nothing(reasoner):
    choices = ["The organic matter in the soil increases.", "The soil turns to glass."]
    assert not reasoner.ask("What happens when a farmer ploughs?", choices).supported


def test_its_run_record_names_the_large_model(reasoner):
    assert any("v3-large" in name for name in reasoner.provenance()["model"]["revisions"])
