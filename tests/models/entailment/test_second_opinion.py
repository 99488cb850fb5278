import numpy as np
import pytest

from nsqa.models.entailment.config import Consultation
from nsqa.models.entailment.second_opinion import Advised, SecondOpinion, blend

CONSULTATION = Consultation(below=0.9, share=0.7)


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ([0.9, 0.05, 0.05], [0.9, 0.05, 0.05]),  # at the threshold, the second has no weight
        ([0.5, 0.25, 0.25], np.array([2**0.3, 8**0.7, 1]) / (2**0.3 + 8**0.7 + 1)),
    ],
)
def test_the_second_models_weight_grows_with_the_doubt(first, expected):
    assert blend(np.array(first), np.array([0.1, 0.8, 0.1]), CONSULTATION) == pytest.approx(
        expected, abs=1e-5
    )


class Fixed:
    def __init__(self, **rows):
        self.rows, self.asked = rows, []

    def read(self, pairs):
        self.asked += [pair.hypothesis for pair in pairs]
        return [(np.array(self.rows[pair.hypothesis]),) for pair in pairs]

    def probabilities(self, pairs):
        return np.array([self.rows[text] for _, text in pairs]).reshape(-1, 3)


def test_a_doubted_pair_is_read_again_once_and_a_sure_one_never():
    second = Fixed(doubted=[0.01, 0.98, 0.01])
    first = Fixed(sure=[0.95, 0.03, 0.02], doubted=[0.6, 0.3, 0.1])
    advised = Advised(first, SecondOpinion(second, CONSULTATION))
    found = advised.probabilities([("", "doubted"), ("", "sure"), ("", "doubted")])
    assert found.argmax(1).tolist() == [1, 0, 1]
    assert found[1].tolist() == first.rows["sure"]
    assert second.asked == ["doubted"]
    assert advised.probabilities([]).shape == (0, 3)
