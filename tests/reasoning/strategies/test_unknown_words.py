import pytest

import nsqa


@pytest.fixture(scope="module")
def reasoner():
    return nsqa.load(kb="none")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Maria keeps a dramim.", "Maria keeps a rodent.", "neutral"),
        ("Maria keeps a dramim.", "Maria keeps a snerkle.", "neutral"),
        ("Maria keeps a small brown rodent.", "Maria keeps a dramim.", "neutral"),
        ("Maria keeps a tame dramim.", "Maria keeps a dramim.", "entailment"),
        ("Maria keeps a dramim.", "Maria keeps something.", "entailment"),
        ("Maria keeps a dramim.", "Maria does not keep a dramim.", "contradiction"),
        ("Plants make sugar by photosynthesis.", "Plants make sugar by photosynthsis.", "entailment"),
    ],
)
def test_the_meaning_of_a_coined_word_is_not_guessed(reasoner, premise, hypothesis, label):
    assert reasoner.entail(premise, hypothesis).label == label
