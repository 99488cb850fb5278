from types import SimpleNamespace

import numpy as np
import pytest

from nsqa.encoders import make_encoder
from nsqa.evaluation.encoders.triplets import Triplet, by_cosine, by_entailment, make_triplets, probe
from nsqa.parsing import make_parser


def test_each_test_gets_its_edits():
    sources = {
        "SICK": ["A girl is feeding a goat"],
        "SNLI": ["A girl is not singing ."],
        "MRPC": ["Officials said the bridge collapsed on Monday ."],
    }
    tests = make_triplets(sources, make_parser("spacy"), 5)
    assert [one[1:] for one in tests["negation-variants"]] == [
        ("There is no girl feeding a goat", "A girl is not feeding a goat")
    ]
    assert [one[1:] for one in tests["argument-sensitivity"]] == [
        ("A goat is being fed by a girl", "A goat is feeding a girl")
    ]
    assert tests["clause-relatedness"] == [
        (
            "Officials said the bridge collapsed on Monday.",
            "The bridge collapsed on Monday.",
            "Officials said the bridge did not collapse on Monday.",
        )
    ]


def on_a_line(first, second):
    return -np.abs(np.array(first, float) - np.array(second, float))


@pytest.mark.parametrize(
    ("test", "triplet", "passes"),
    [
        ("negation-detection", "0 1 2", True),
        ("negation-detection", "0 2 1", False),
        ("negation-detection", "0 1 -1", False),
        ("negation-variants", "0 5 4", True),
        ("negation-variants", "0 1 3", False),
        ("negation-variants", "0 3 1", False),
    ],
)
def test_a_triplet_passes_only_when_strictly_closer(test, triplet, passes):
    assert probe({test: [Triplet(*triplet.split())]}, on_a_line)[0].value == passes


def test_an_average_never_tells_who_eats_whom():
    triplets = [Triplet("owls eat mice", "mice are eaten by owls", "mice eat owls")]
    assert probe({"argument-sensitivity": triplets}, by_cosine(make_encoder("glove-average")))[0].value == 0


def test_a_model_is_asked_whether_the_original_entails_each_edit():
    class Contains:
        def predict(self, pairs):
            return (SimpleNamespace(probabilities={"entailment": float(b in a)}) for a, b in pairs)

    triplets = [Triplet("ab", "a", "abc"), Triplet("ab", "c", "b")]
    assert probe({"clause-relatedness": triplets}, by_entailment(Contains()))[0].value == 0.5
