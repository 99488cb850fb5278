import numpy as np
import pytest
import torch
from safetensors.torch import load_file

import nsqa
from nsqa.errors import InputError, StorageError
from nsqa.models.entailment.config import KEPT
from nsqa.models.entailment.network import CrossEncoderNetwork, merged_network
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.entailment.thinning import feed_forward_layers
from nsqa.models.folder import NEURAL_FILE, ModelFolder
from nsqa.training.checkpoints import save_halved
from nsqa.training.entailment.thinning import chosen_neurons
from nsqa.training.entailment.tuning import Tuner

PAIRS = [
    SpannedPair.whole("owls eat mice", text) for text in ("owls eat mice", "owls never eat mice and cats")
]


@pytest.fixture
def config(tiny_model):
    return ModelFolder.open(tiny_model).config.neural


def widths(network):
    return [len(widen.weight) for widen, _ in feed_forward_layers(network)]


def every_other(network):
    return [torch.arange(width) % 2 == 0 for width in widths(network)]


@torch.no_grad()
def test_thinned_twice_and_stored_a_network_acts_as_if_those_neurons_were_constant(
    tiny_model, config, tmp_path
):
    tuner = Tuner(config, 0, "fp32", tiny_model / NEURAL_FILE)
    network, [batch] = tuner.network, tuner.batches(PAIRS)
    whole = merged_network(config, tiny_model / NEURAL_FILE)
    offsets = torch.randn(len(widths(whole)), whole.backbone.config.hidden_size) / 10
    for (_, narrow), offset in zip(feed_forward_layers(whole), offsets, strict=True):
        narrow.weight *= torch.arange(narrow.in_features) % 4 == 0
        narrow.bias += 2 * offset
    for _ in range(2):
        network.thin(every_other(network), offsets)
    save_halved(network.stored_weights(), tmp_path / "thin")
    stored = merged_network(config, tmp_path / "thin")
    assert widths(stored) == [width // 4 for width in widths(whole)]
    torch.testing.assert_close(stored(**batch), whole(**batch), atol=1e-2, rtol=0)


def test_the_untuned_backbone_keeps_all_its_neurons(config, bare_cache):
    tuner = Tuner(config, 0, "fp32")
    expected = tuner.probabilities(PAIRS)
    tuner.network.thin(every_other(tuner.network), torch.randn(len(widths(tuner.network)), 1))
    np.testing.assert_allclose(tuner.read("", PAIRS, untuned=True), expected, atol=1e-6)


def test_marks_that_do_not_fit_are_named(config, tmp_path):
    network = CrossEncoderNetwork(config)
    network.thin(every_other(network), torch.zeros(len(widths(network)), 1))
    weights = network.stored_weights()
    save_halved(weights | {KEPT: weights[KEPT][:, :5].contiguous()}, tmp_path / "thin")
    with pytest.raises(StorageError, match="is damaged"):
        merged_network(config, tmp_path / "thin")


def test_another_architecture_is_refused():
    with pytest.raises(InputError, match="can be thinned"):
        feed_forward_layers(torch.nn.Linear(2, 2))


def test_the_least_useful_neurons_go_and_every_layer_keeps_some():
    useless, rising, high = torch.zeros(64), torch.arange(1.0, 65), torch.full((64,), 100.0)
    kept = chosen_neurons([useless, rising, high], share=96 / (2.4 * 64))
    assert [int(marks.sum()) for marks in kept] == [16, 32, 64]
    assert kept[1][32:].all()


def test_a_thinned_model_is_smaller_and_still_knows_its_task(tiny_model, tiny_project, tmp_path):
    data = f"[data]\ntrain = ['{tiny_project}/train.tsv']\ndev = ['{tiny_project}/dev.tsv']"
    thinning = "[[lessons]]\nepochs = 0.01\n[thinning]\nshare = 0.5\nepochs = 3"
    (tmp_path / "thin.toml").write_text(f"start = '{tiny_model}'\nknowledge = 'none'\n{data}\n{thinning}")
    model = nsqa.train(tmp_path / "thin.toml", tmp_path / "model")
    assert 0.3 < load_file(tmp_path / "model" / NEURAL_FILE)[KEPT].mean() < 0.7
    assert nsqa.evaluate(nsqa.load(model, None), tiny_project / "dev.tsv").accuracy > 0.8
