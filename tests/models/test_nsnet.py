import numpy as np
import pytest
import torch

from nsqa.errors import InputError
from nsqa.models.aggregator import likeliest
from nsqa.models.nsnet import CompositionalLayer, Features, HybridLayer, NSnet, featurise, weight_shapes

FEATURES = 3 + 3 + 2 + 1 + 5  # sub-fact, pair, vector, matcher, similarities


def weights(scale, size=FEATURES, temperature=1):
    rng = np.random.default_rng(0)
    drawn = {
        name: scale * rng.standard_normal(shape, np.float32) for name, shape in weight_shapes(size).items()
    }
    return drawn | {"temperature": np.array([temperature], np.float32)}


def test_the_layers_agree_with_a_worked_example():
    hybrid = HybridLayer(np.array([[1.0], [-2.0]]), np.array([0.5]))(np.array([[[3.0, 1.0], [0.0, 1.0]]]))
    assert hybrid.tolist() == [[[1.5], [0.0]]]  # 3 - 2 + 0.5; -1.5 is cut to 0
    layer = CompositionalLayer(
        np.array([[2.0], [9.0]]), np.array([-1.0]), np.array([[1, -1]]), np.array([0, 3])
    )
    assert layer(hybrid).tolist() == [[2.0, 1.0]]  # hidden: 1.5 * 2 - 1 = 2


def test_an_untrained_nsnet_is_its_neural_module(signals):
    [decision] = NSnet(weights(0)).decide([signals([[0.7, 0.2, 0.1]], [0.5], [0.5])])
    assert decision.probabilities == pytest.approx([0.7, 0.2, 0.1])


def test_a_temperature_of_two_takes_the_square_root_of_the_odds(signals):
    [decision] = NSnet(weights(0, temperature=2)).decide([signals([[16 / 21, 4 / 21, 1 / 21]], [0.5], [0.5])])
    assert decision.probabilities == pytest.approx([4 / 7, 2 / 7, 1 / 7])


def test_torch_and_numpy_give_the_same_logits(signals):
    features = featurise([signals([[0.7, 0.2, 0.1], [0.1, 0.8, 0.1]], [0.5, 1], [0.5, 0])])
    tensors = Features(*map(torch.from_numpy, (features.sub_facts, features.present, features.pair)))
    in_torch = NSnet({name: torch.from_numpy(weight) for name, weight in weights(0.2).items()}).logits(
        tensors
    )
    np.testing.assert_allclose(in_torch, NSnet(weights(0.2)).logits(features), atol=1e-5)


def test_neither_batch_nor_sub_fact_order_changes_a_verdict(signals):
    rows, pair = [[0.7, 0.2, 0.1], [0.1, 0.8, 0.1]], [0.3, 0.6, 0.1]
    nsnet = NSnet(weights(0.2))
    [alone] = nsnet.decide([signals(rows, [0.5, 1], [0.2, 0], pair)])
    batch = nsnet.decide(
        [signals([[1, 0, 0]] * 5, [1] * 5, [1] * 5), signals(rows[::-1], [1, 0.5], [0, 0.2], pair)]
    )
    assert batch[1].probabilities == pytest.approx(alone.probabilities, abs=1e-5)


def test_knowledge_counts_for_nothing_when_the_premise_shares_no_word(signals):
    known, unknown = NSnet(weights(0.2)).decide(
        [signals([[0.1, 0.8, 0.1]], [0], [score]) for score in (1, 0)]
    )
    assert known.probabilities == pytest.approx(unknown.probabilities)


def test_rows_keep_their_own_labels_under_a_verdict_that_they_do_not_add_up_to(signals):
    pair = signals([[0.03, 0.02, 0.95], [0.6, 0.4, 0]], [1, 1], [0, 0], pair=[0.2, 0.8, 0])
    [decision] = NSnet(weights(0)).decide([pair])
    assert likeliest(decision.probabilities) == "neutral"
    assert decision.sub_fact_labels == ("contradiction", "entailment")


def test_another_neural_modules_vectors_are_refused(signals):
    with pytest.raises(InputError, match="another neural module"):
        NSnet(weights(0, FEATURES + 1)).decide([signals([[1, 0, 0]], [1], [1])])
