import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    BertConfig,
    BertForSequenceClassification,
)

import nsqa
from nsqa.assets.hub import HubModel
from nsqa.errors import InputError, StorageError
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig
from nsqa.models.entailment.cross_encoder import CrossEncoder
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.in_torch import TorchSession
from nsqa.models.entailment.network import CrossEncoderNetwork, WithProbabilities, merged_network
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.models.folder import EXPERT_FILE, NEURAL_FILE, ModelFolder
from nsqa.models.neural import DecomposedPair
from nsqa.training.checkpoints import save_halved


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
def test_an_untrained_network_is_the_backbone_with_its_classes_in_our_order(tiny_project, repeats, kind):
    backbone = tiny_project / "backbone"
    long, short = (
        SpannedPair.whole("owls eat mice " * repeats, "cats drink"),
        SpannedPair.whole("bees", "eat"),
    )
    inputs = tensors(backbone, [long, short])
    network = CrossEncoderNetwork(kind(backbone=HubModel(str(backbone))))
    theirs = AutoModelForSequenceClassification.from_pretrained(backbone)
    logits = theirs(inputs["tokens"], inputs["attention_mask"]).logits
    torch.testing.assert_close(network(**inputs)[0], logits[:, [1, 2, 0]])


def test_the_export_agrees_with_the_trained_network(tiny_model, pairs):
    folder = ModelFolder.open(tiny_model)
    network = CrossEncoderNetwork(folder.config.neural)
    network.load_trained_weights(tiny_model / NEURAL_FILE)
    with torch.no_grad():
        whole, parts, _ = network(
            **tensors(folder.config.neural.backbone.fetch(), list(map(SpannedPair.of, pairs)))
        )
    alone = folder.config.neural.model_copy(update={"expert": None})
    files = tiny_model / NEURAL_FILE, tiny_model / EXPERT_FILE
    scores = CrossEncoder(alone, *files, batch_size=2, precision="fp32").score(pairs)
    np.testing.assert_allclose([score.pair for score in scores], whole.softmax(-1), atol=1e-3)
    np.testing.assert_allclose(scores[2].sub_facts, parts[2].softmax(-1), atol=1e-3)
    assert [len(score.sub_facts) for score in scores] == [2, 1, 3]


def test_the_expert_reads_only_what_the_first_model_doubts(tiny_model, pairs):
    config = ModelFolder.open(tiny_model).config.neural

    def verdicts(consulted_below):
        expert = config.expert.model_copy(update={"consulted_below": consulted_below})
        files = tiny_model / NEURAL_FILE, tiny_model / EXPERT_FILE
        module = CrossEncoder(config.model_copy(update={"expert": expert}), *files)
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


def test_torch_gives_what_the_export_gives(tiny_model, pairs):
    config, spanned = ModelFolder.open(tiny_model).config.neural, list(map(SpannedPair.of, pairs))
    inputs = collate(PairTokenizer(config.backbone.fetch())(spanned))
    for adapter, file in ((config, NEURAL_FILE), (config.expert, EXPERT_FILE)):
        exported = ExportedModel(adapter, tiny_model / file, batch_size=32, device="cpu", precision="fp32")
        outputs = TorchSession(WithProbabilities(merged_network(adapter, tiny_model / file)), "cpu").run(
            inputs
        )
        for row, (pair, (whole, *parts)) in enumerate(zip(spanned, exported.read(spanned), strict=True)):
            np.testing.assert_allclose(whole, outputs[0][row], atol=1e-3)
            for ours, theirs in zip(parts, outputs[1:], strict=True):
                np.testing.assert_allclose(ours[: len(pair.spans)], theirs[row, : len(pair.spans)], atol=1e-2)


def test_a_hypothesis_too_long_to_read_is_refused_and_not_cut(tiny_model):
    module = ModelFolder.open(tiny_model).neural_module(batch_size=32, device="cpu")
    with pytest.raises(InputError, match="takes 3004 tokens"):
        module.score([DecomposedPair("owls", "owls " * 3000, ())])


@pytest.fixture
def bert(tiny_project, tmp_path):
    """A random BERT that reads 62 tokens, with the tiny DeBERTa's tokenizer and classes."""
    torch.manual_seed(0)
    theirs = AutoConfig.from_pretrained(tiny_project / "backbone")
    shape = ("vocab_size", "hidden_size", "intermediate_size", "num_attention_heads", "id2label")
    config = BertConfig(
        **{name: getattr(theirs, name) for name in shape},
        num_hidden_layers=3,
        max_position_embeddings=64,
        initializer_range=0.3,
    )
    BertForSequenceClassification(config).save_pretrained(tmp_path)
    shutil.copy(tiny_project / "backbone/tokenizer.json", tmp_path)
    return tmp_path


def with_random_adapter(config):
    torch.manual_seed(0)
    network = CrossEncoderNetwork(config)
    for weight in network.trained_weights().values():
        torch.nn.init.normal_(weight, std=0.1)
    return network


def test_windows_overlap_cover_the_premise_and_each_hold_the_hypothesis(bert):
    words = np.random.default_rng(0).choice(["owls", "eat", "mice", "and", "cats", "drink"], 120).tolist()
    pair = SpannedPair(" ".join(words), "bees eat nectar", (((5, 15),),))
    short = SpannedPair.whole(" ".join(words[:56]), pair.hypothesis)  # with 3 marks and 3 words, just fits
    windows, alone = PairTokenizer(bert).windows([pair, short])
    parts = [replace(pair, premise=" ".join(words[start : start + 56])) for start in (0, 28, 56, 64)]
    np.testing.assert_equal(collate(windows), collate(PairTokenizer(bert)(parts)))
    assert [len(window.ids) for window in alone] == [62]


def test_of_an_overlong_premise_the_least_neutral_window_counts(bert, bare_cache):
    config = Adapter(backbone=HubModel(str(bert)))
    save_halved(with_random_adapter(config).trained_weights(), bert / "weights")
    model = ExportedModel(config, bert / "weights", batch_size=2, device="cpu", precision="fp32")
    words = ["owls"] * 28 + ["never"] * 28 + ["mice"] * 28 + ["drink"] * 28
    texts = [" ".join(part) for part in (words[:56], words, words[28:84], words[56:])]
    rows = np.array([row[0] for row in model.read([SpannedPair.whole(t, "bees eat nectar") for t in texts])])
    windows = rows[[0, 2, 3]]
    assert np.ptp(windows[:, 1]) > 1e-3
    np.testing.assert_allclose(rows[1], windows[windows[:, 1].argmin()], atol=1e-5)
