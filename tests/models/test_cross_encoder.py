import shutil

import numpy as np
import pytest
import torch
from transformers import AutoModelForSequenceClassification

import nsqa
from nsqa.assets.hub import HubModel
from nsqa.errors import InputError, StorageError
from nsqa.models.cross_encoder import EXPERT_FILE, CrossEncoder, blend
from nsqa.models.cross_encoder_config import Adapter, CrossEncoderConfig
from nsqa.models.folder import NEURAL_FILE, ModelFolder
from nsqa.models.network import CrossEncoderNetwork
from nsqa.models.neural import DecomposedPair
from nsqa.models.packed import PackedNetwork, packed
from nsqa.models.pair_inputs import PairTokenizer, SpannedPair, collate


def tensors(backbone, pairs):
    return {name: torch.from_numpy(array) for name, array in collate(PairTokenizer(backbone)(pairs)).items()}


def decomposed(premise, hypothesis):
    return DecomposedPair(premise, hypothesis, tuple(nsqa.decompose(hypothesis)))


@pytest.fixture
def pairs():
    return [
        decomposed("cats never eat fish. " * 9, "Cats eat fish and berries."),
        decomposed("owls often eat mice.", "Owls eat mice."),
        decomposed("bees perhaps eat nectar.", "Bees eat nectar, grass and berries."),
    ]


def test_a_span_marks_its_tokens_in_the_hypothesis_only(tiny_project):
    pair = SpannedPair("owls eat", "cats eat and drink", (((0, 8),), ((0, 4), (13, 18))))
    [tokens] = PairTokenizer(tiny_project / "backbone")([pair])
    # [CLS] owls eat [SEP] cats eat and drink [SEP]
    assert tokens.span_mask.astype(int).tolist() == [[0, 0, 0, 0, 1, 1, 0, 0, 0], [0, 0, 0, 0, 1, 0, 0, 1, 0]]


@pytest.mark.parametrize("kind", [CrossEncoderConfig, Adapter])
@pytest.mark.parametrize("repeats", [1, 200], ids=["short", "past-every-position-bucket"])
def test_an_untrained_network_is_the_backbone_with_its_classes_in_our_order(
    tiny_project, repeats, kind
):
    backbone = tiny_project / "backbone"
    long, short = (
        SpannedPair.whole("owls eat mice " * repeats, "cats drink"),
        SpannedPair.whole("bees", "eat"),
    )
    inputs = tensors(backbone, [long, short])
    network = CrossEncoderNetwork(kind(backbone=HubModel(str(backbone))))
    theirs = AutoModelForSequenceClassification.from_pretrained(backbone)
    logits = theirs(inputs["tokens"], inputs["attention_mask"]).logits
    trained = network(**inputs)
    torch.testing.assert_close(trained[0], logits[:, [1, 2, 0]])
    torch.testing.assert_close(as_exported(network, inputs), trained, atol=2e-4, rtol=0)


def as_exported(network, inputs):
    network.merge_adapter()
    rows = network.backbone.get_input_embeddings()(inputs["tokens"])
    assert isinstance(network := packed(network), PackedNetwork)
    return network(**inputs | {"tokens": rows})


def test_the_export_agrees_with_the_trained_network(tiny_model, pairs):
    folder = ModelFolder.open(tiny_model)
    network = CrossEncoderNetwork(folder.config.neural)
    network.load_trained_weights(tiny_model / NEURAL_FILE)
    with torch.no_grad():
        whole, parts, _ = network(
            **tensors(folder.config.neural.backbone.fetch(), list(map(SpannedPair.of, pairs)))
        )
    alone = folder.config.neural.model_copy(update={"expert": None})
    scores = CrossEncoder(alone, tiny_model / NEURAL_FILE, batch_size=2, precision="fp32").score(pairs)
    np.testing.assert_allclose([score.pair for score in scores], whole.softmax(-1), atol=1e-3)
    np.testing.assert_allclose(scores[2].sub_facts, parts[2].softmax(-1), atol=1e-3)
    assert [len(score.sub_facts) for score in scores] == [2, 1, 3]


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ([0.9, 0.05, 0.05], [0.9, 0.05, 0.05]),  # at the threshold, the expert has no weight
        ([0.5, 0.25, 0.25], np.array([2**0.3, 8**0.7, 1]) / (2**0.3 + 8**0.7 + 1)),
    ],
)
def test_the_experts_weight_grows_with_the_doubt(first, expected):
    assert blend(np.array(first), np.array([0.1, 0.8, 0.1]), 0.9) == pytest.approx(expected, abs=1e-5)


def test_the_expert_reads_only_what_the_first_model_doubts(tiny_model, pairs):
    config = ModelFolder.open(tiny_model).config.neural

    def verdicts(consulted_below):
        expert = config.expert.model_copy(update={"consulted_below": consulted_below})
        module = CrossEncoder(config.model_copy(update={"expert": expert}), tiny_model / NEURAL_FILE)
        return np.array([score.pair for score in module.score(pairs)])

    alone = verdicts(0.01)
    sure = alone.max(1) == alone.max()
    changed = (verdicts(float(alone.max())) != alone).any(1)
    assert changed.tolist() == (~sure).tolist()
    assert changed.any()


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: file.write_bytes(b"half")])
def test_a_model_without_its_expert_is_refused_and_not_run_weaker(tiny_model, tmp_path, harm):
    harm(shutil.copytree(tiny_model, tmp_path / "model") / EXPERT_FILE)
    with pytest.raises(StorageError, match=EXPERT_FILE):
        nsqa.load(tmp_path / "model", None)


def test_a_batch_equals_single_calls(tiny_model, pairs):
    module = ModelFolder.open(tiny_model).neural_module(batch_size=32, device="cpu")
    for pair, together in zip(pairs, module.score(pairs), strict=True):
        np.testing.assert_allclose(together.sub_facts, module.score([pair])[0].sub_facts, atol=5e-3)


def test_a_pair_too_long_to_read_is_refused_and_not_cut(tiny_model):
    module = ModelFolder.open(tiny_model).neural_module(batch_size=32, device="cpu")
    with pytest.raises(InputError, match="takes 3004 tokens"):
        module.score([DecomposedPair("owls " * 3000, "owls", ())])
