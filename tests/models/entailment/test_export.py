"""Exports of small random models, against the same models as transformers runs them."""

import shutil

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file
from transformers import AutoConfig, AutoModelForQuestionAnswering, AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from nsqa.assets.hub import HubModel
from nsqa.errors import StorageError
from nsqa.models.adapters import trained_weights
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.in_torch import TorchSession
from nsqa.models.entailment.network import CrossEncoderNetwork, WithProbabilities, merged_network
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.models.reading.networks import merged_reader, untrained_reader
from nsqa.models.reading.passage_model import PassageModel
from nsqa.runtime.onnx.packed import is_packable, log_buckets
from nsqa.training.checkpoints import save_halved

DEBERTA = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "position_biased_input": False,
    "position_buckets": 16,
    "max_relative_positions": 24,  # the first pair reaches past every bucket
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "pooler_hidden_size": 32,
}
BERT = {"model_type": "bert"}
ROBERTA = {"model_type": "roberta", "pad_token_id": 31}
ELECTRA = {"model_type": "electra", "embedding_size": 16}
PAIRS = [
    SpannedPair("cats never eat fish. " * 9, "cats eat fish and berries.", (((0, 13),), ((0, 8), (18, 25)))),
    SpannedPair.whole("owls often eat mice.", "owls eat mice."),
    SpannedPair.whole("bees", "eat"),
]


@pytest.fixture
def backbone(format_1, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def make(shape, kind=AutoModelForSequenceClassification, dtype=torch.float32):
        torch.manual_seed(0)
        sizes = {"vocab_size": 32, "hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
        classes = {0: "contradiction", 1: "entailment", 2: "neutral"}
        labels = {} if kind is AutoModelForQuestionAnswering else {"id2label": classes}
        model = kind.from_config(AutoConfig.for_model(**sizes | {"num_hidden_layers": 3} | labels | shape))
        for weight in model.parameters():  # biases and norms too
            weight.data += 0.2 * torch.randn_like(weight)
        model.to(dtype).save_pretrained(tmp_path / "backbone")
        shutil.copy(format_1 / "backbone/tokenizer.json", tmp_path / "backbone")
        return HubModel(str(tmp_path / "backbone"))

    return make


def trained(config, file, *, thinned=False):
    network = CrossEncoderNetwork(config)
    for weight in network.trained_weights().values():
        torch.nn.init.normal_(weight, std=0.1)
    if thinned:
        network.thin(list(torch.rand(3, 64) < 0.7), torch.randn(3, 32))
    save_halved(network.stored_weights(), file)
    return file


def exported(config, weights, precision="fp32"):
    return ExportedModel(config, weights, batch_size=32, device="cpu", precision=precision)


@pytest.mark.parametrize(
    ("shape", "kind", "options"),
    [
        (DEBERTA, CrossEncoderConfig, {}),
        (DEBERTA, Adapter, {"frozen_layers": 2, "dtype": torch.float16}),
        (
            DEBERTA | {"position_buckets": -1, "position_biased_input": True, "type_vocab_size": 2},
            Adapter,
            {},
        ),
        (DEBERTA | {"num_hidden_layers": 1, "norm_rel_ebd": "none"}, CrossEncoderConfig, {}),
        (BERT, CrossEncoderConfig, {"new_classifier": True, "thinned": True}),
        (BERT, Adapter, {"dtype": torch.bfloat16}),
        (ROBERTA, CrossEncoderConfig, {"new_classifier": True}),
        (ELECTRA, CrossEncoderConfig, {}),
    ],
)
def test_an_export_equals_the_torch_network(backbone, tmp_path, shape, kind, options):
    dtype, thinned = options.pop("dtype", torch.float32), options.pop("thinned", False)
    config = kind(backbone=backbone(shape, dtype=dtype), **options)
    weights = trained(config, tmp_path / "weights", thinned=thinned)
    inputs = collate(PairTokenizer(config.backbone.fetch())(PAIRS))
    expected = TorchSession(WithProbabilities(merged_network(config, weights)), "cpu").run(inputs)
    assert is_packable(shape) == (shape is not ELECTRA)
    for row, (pair, (whole, *parts)) in enumerate(
        zip(PAIRS, exported(config, weights).read(PAIRS), strict=True)
    ):
        np.testing.assert_allclose(whole, expected[0][row], atol=1e-3)  # the token table is in fp16
        for ours, theirs in zip(parts, expected[1:], strict=True):
            np.testing.assert_allclose(ours[: len(pair.spans)], theirs[row, : len(pair.spans)], atol=3e-3)


@pytest.mark.parametrize("shape", [DEBERTA, ELECTRA], ids=["packed", "traced"])
def test_a_reader_in_int8_is_near_to_the_torch_network(backbone, tmp_path, shape):
    adapter = Adapter(backbone=backbone(shape, AutoModelForQuestionAnswering))
    save_halved(trained_weights(untrained_reader(adapter)), weights := tmp_path / "weights")
    model = PassageModel(adapter.backbone, (adapter, weights), batch_size=32, device="cpu")
    [[(tokens, logits)]] = model.read([("What does a wug eat?", "Wugs eat flim and zorbs.")])
    [[expected]] = TorchSession(merged_reader(adapter, weights), "cpu").run(collate([tokens]))
    read = tokens.span_mask[0]
    np.testing.assert_allclose(logits[read], expected[read], atol=0.3)


def test_distances_fall_in_the_buckets_that_deberta_v3_learnt():
    assert (
        log_buckets(512, 256).tolist() == make_log_bucket_position(torch.arange(-512, 513), 256, 512).tolist()
    )


def test_a_checkpoint_with_the_old_names_of_norms_gives_the_same(backbone, tmp_path):
    config = Adapter(backbone=backbone(BERT))
    weights, file = trained(config, tmp_path / "weights"), tmp_path / "backbone/model.safetensors"
    expected = exported(config, weights).read(PAIRS)
    old = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): tensor.copy()
        for name, tensor in load_file(file).items()
    }
    save_file(old, file)
    np.testing.assert_equal(exported(config, weights).read(PAIRS), expected)


@pytest.mark.parametrize(
    "other", [{"lora_rank": 4}, {"frozen_layers": 0}, {"frozen_layers": 2}, {"new_classifier": True}]
)
def test_weights_that_do_not_fit_their_settings_are_refused(backbone, tmp_path, other):
    config = Adapter(backbone=backbone(BERT), frozen_layers=1)
    with pytest.raises(StorageError, match=r"weights is damaged, or does not fit config\.json"):
        exported(config.model_copy(update=other), trained(config, tmp_path / "weights"))


@pytest.mark.parametrize(("size", "longest"), [(32, 1207), (1024, 512)])
def test_a_large_model_reads_a_long_premise_in_windows(backbone, tmp_path, monkeypatch, size, longest):
    shape = DEBERTA | {"hidden_size": size, "pooler_hidden_size": size, "num_hidden_layers": 1}
    config, lengths = Adapter(backbone=backbone(shape)), []
    model = exported(config, trained(config, tmp_path / "weights"))
    run = model._transformer.run
    monkeypatch.setattr(
        model._transformer,
        "run",
        lambda inputs: lengths.extend(len(one.ids) for one in inputs) or run(inputs),
    )
    model.probabilities([("owls eat mice " * 400, "cats eat fish.")])
    assert max(lengths) == longest
