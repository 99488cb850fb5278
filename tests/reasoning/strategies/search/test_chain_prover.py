"""The prover's logic, under a scorer whose verdicts are scripted."""

import numpy as np
import pytest

import nsqa
from nsqa.reasoning.strategies.search.chain_prover import Goal, prove_by_chain
from nsqa.reasoning.strategies.search.gathering import steps_for

FACTS = [
    "birds\tcan\tfly",
    "a penguin\tis\ta bird",
    "penguins\tcannot\tfly",
    "zorbs\teat\tflim",
    "zorbs\thunt at\tnight",
    "flim\tgrows in\tQuon",
    "water\tboils at\t100 C",
]
ENTAILS, OPEN, CONTRADICTS = [0.9, 0.07, 0.03], [0.1, 0.8, 0.1], [0.02, 0.08, 0.9]


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prover")
    (folder / "facts.tsv").write_text("\n".join(FACTS))
    return nsqa.KnowledgeBase.build(folder / "facts.tsv", folder / "kb").finder()


def settle(finder, claim, verdict):
    """`verdict` takes the facts as a text, and the statement."""

    def read(pairs):
        return np.array([verdict(*pair) for pair in pairs], np.float32).reshape(-1, 3)

    [outcome] = prove_by_chain([Goal(claim, steps_for(finder, claim))], finder, read)
    return outcome.label, sorted(step.text for step in outcome.chain)


def test_a_chain_is_cited_whole(finder):
    def both(facts, _):
        return ENTAILS if "eat flim" in facts and "grows" in facts else OPEN

    found = settle(finder, "What zorbs eat grows in Quon", both)
    assert found == ("entailment", ["flim grows in Quon", "zorbs eat flim"])


def test_a_step_that_the_scorer_does_not_need_is_not_cited(finder):
    found = settle(finder, "Zorbs eat flim at night", lambda facts, _: ENTAILS if "eat" in facts else OPEN)
    assert found == ("entailment", ["zorbs eat flim"])


def test_an_exception_beats_what_is_inherited(finder):
    def verdict(facts, _):
        return (
            CONTRADICTS if "cannot" in facts else ENTAILS if "is a bird" in facts and "fly" in facts else OPEN
        )

    assert settle(finder, "Penguins can fly", verdict) == ("contradiction", ["penguins cannot fly"])


def test_a_contradiction_yields_to_a_proof_that_fits_the_words_better(finder):
    def verdict(facts, _):
        return OPEN if "eat" not in facts else ENTAILS if "Quon" in facts else CONTRADICTS

    assert settle(finder, "What zorbs eat grows in Quon", verdict)[0] == "entailment"


def test_a_name_that_no_fact_has_is_never_proved(finder):
    assert settle(finder, "Zorbs eat flim and glorp", lambda *_: ENTAILS) == ("neutral", [])


def test_facts_that_share_few_words_are_not_read(finder):
    assert settle(finder, "Submarines rarely carry frozen water", lambda *_: ENTAILS) == ("neutral", [])


@pytest.mark.parametrize(
    ("claim", "label"), [("Water boils above 90 C", "entailment"), ("Water boils at 900 C", "contradiction")]
)
def test_numbers_are_compared_by_value(finder, claim, label):
    def literal(facts, statement):
        return ENTAILS if "100" in facts and "100" in statement else OPEN

    assert settle(finder, claim, literal) == (label, ["water boils at 100 C"])
