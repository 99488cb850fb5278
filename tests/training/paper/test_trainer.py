import itertools
import shutil

import pytest
import torch

import nsqa
from nsqa.encoders.word_vectors import glove_vectors
from nsqa.errors import InputError
from nsqa.formats.settings import read_settings
from nsqa.training.entailment.examples import read_files
from nsqa.training.paper.base import Base, train_base
from nsqa.training.paper.config import PaperConfig
from nsqa.training.paper.corpus import PairCorpus
from nsqa.training.paper.trainer import train_nsnet

CONFIG = """
knowledge = "none"
[data]
train = ["train.tsv"]
dev = ["dev.tsv"]
[neural]
kind = "decomposable-attention"
hidden_size = 32
[base]
epochs = 8
batch_size = 8
learning_rate = 0.003
[nsnet]
epochs = 4
batch_size = 8
learning_rate = 0.003
"""


def rows(animals):
    """Entailed when the premise has the hypothesis's words."""
    return "".join(
        f"{animal} often eat {food}.\t{animal} {claim}.\t{label}\n"
        f"Rocks often hold {food}.\t{animal} eat grain.\tneutral\n"
        f"{animal} eat {food} and drink.\t{animal} eat {food} and drink.\tentails\n"
        for animal in animals
        for food, claim, label in [
            *((food, f"eat {food}", "entails") for food in ("mice", "fish", "flies")),
            ("seeds", "never hunt and only drink milk", "contradiction"),
        ]
    )


@pytest.fixture
def config(tmp_path, monkeypatch):
    glove_vectors()  # downloads stay in the real cache
    from nsqa.assets.cache import cache_folder

    (tmp_path / "nsqa").mkdir()
    (tmp_path / "nsqa/spacy").symlink_to(cache_folder() / "spacy")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "train.tsv").write_text(rows(["Owls", "Foxes", "Frogs", "Bears", "Cats"]))
    (tmp_path / "dev.tsv").write_text(rows(["Ducks"]))
    (tmp_path / "toy.toml").write_text(CONFIG)
    return tmp_path / "toy.toml"


@pytest.mark.parametrize(
    ("aggregator", "neural"),
    [("nsnet", 'encoder = "lstm"'), ("neural", 'reads = "hypotheses"'), ("neural", 'reads = "sub-facts"')],
)
def test_the_saved_model_learns_and_predicts_as_it_did_in_training(config, tmp_path, aggregator, neural):
    config.write_text(f'aggregator = "{aggregator}"' + CONFIG.replace("[neural]", f"[neural]\n{neural}"))
    folder = nsqa.train(config, tmp_path / "model")
    assert "| dev.tsv | 12 | 91.7% |" in (folder / "README.md").read_text()  # all but the contradiction

    settings = read_settings(PaperConfig, config, context=tmp_path)
    train, dev = (PairCorpus.of(read_files(files)) for files in (settings.data.train, settings.data.dev))
    trained = train_base(settings, train, dev)
    if aggregator == "nsnet":
        trained = train_nsnet(settings, trained, train, dev)
    verdicts = list(nsqa.load(folder, None).predict(tmp_path / "dev.tsv"))
    for row, (verdict, expected) in enumerate(zip(verdicts, trained.probabilities(dev), strict=True)):
        if row % 3 != 2:  # a repeated premise is entailed by rule
            assert verdict.probabilities["entailment"] == pytest.approx(expected[0], abs=5e-3)  # float16


def test_a_stopped_run_goes_on_to_the_same_weights(config, tmp_path, monkeypatch):
    unbroken = nsqa.train(config, tmp_path / "unbroken")
    shutil.rmtree(tmp_path / "nsqa/training")
    calls, logits = itertools.count(), Base.logits

    def stopping(self, corpus, pairs):
        if next(calls) == 40:
            raise KeyboardInterrupt
        return logits(self, corpus, pairs)

    monkeypatch.setattr(Base, "logits", stopping)
    with pytest.raises(KeyboardInterrupt):
        nsqa.train(config, tmp_path / "resumed")
    assert not (tmp_path / "resumed").exists()
    resumed = nsqa.train(config, tmp_path / "resumed")
    assert next(calls) < 41 + 64  # a fresh start would take all 64 steps again
    for file in ("neural.safetensors", "nsnet.safetensors"):
        assert (resumed / file).read_bytes() == (unbroken / file).read_bytes()


@pytest.mark.parametrize("end_to_end", [True, False])
def test_nsnet_trains_a_copy_of_the_attention_and_only_end_to_end(config, tmp_path, end_to_end):
    config.write_text(f"{CONFIG}end_to_end = {str(end_to_end).lower()}")
    settings = read_settings(PaperConfig, config, context=tmp_path)
    dev = PairCorpus.of(read_files(settings.data.dev))
    base = train_base(settings, dev, dev)
    before = base.network.attention.project.weight.clone()
    hybrid = train_nsnet(settings, base, dev, dev)
    assert torch.equal(base.network.attention.project.weight, before)
    assert torch.equal(hybrid.base.network.attention.project.weight, before) != end_to_end


def test_nsnets_layers_get_a_head_start_at_their_own_rate(config, tmp_path):
    def layers(settings):
        config.write_text(CONFIG.partition("[nsnet]")[0] + f"[nsnet]\n{settings}")
        recipe = read_settings(PaperConfig, config, context=tmp_path)
        dev = PairCorpus.of(read_files(recipe.data.dev))
        return train_nsnet(recipe, train_base(recipe, dev, dev), dev, dev).layers.hybrid.linear.weight

    alone = layers("end_to_end = false\nlearning_rate = 0.05")
    torch.testing.assert_close(layers("head_start_rate = 0.05\nlearning_rate = 1e-12"), alone)


def test_lookups_are_cached_until_the_base_changes(config, tmp_path):
    (tmp_path / "facts.tsv").write_text("ducks\teat\tmice\n")
    (tmp_path / "more.tsv").write_text("ducks\teat\tgrain\n")
    (tmp_path / "vectors.txt").write_text("ducks 1 0\neat 0 1\nmice 1 1\n")
    knowledge = nsqa.KnowledgeBase.build(
        tmp_path / "facts.tsv", tmp_path / "kb", encoder=tmp_path / "vectors.txt"
    )
    dev = PairCorpus.of(read_files([tmp_path / "dev.tsv"]))
    assert dev.looked_up(knowledge, "word-overlap").similarities[:2, 0].tolist() == [1, 0.5]  # 2 of 4 words
    knowledge.add(tmp_path / "more.tsv")
    assert dev.looked_up(knowledge, "word-overlap").similarities[:2, 0].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("decomposable-attention", "decomposable", "Did you mean 'decomposable-attention'"),
        ("hidden_size", "lora_rank", "neural.lora_rank"),
        ('knowledge = "none"', 'matcher = "overlap"', "unknown matcher"),
        ('"none"', '"../science"', "science: no such knowledge base"),
    ],
)
def test_a_bad_config_is_refused_by_key(config, tmp_path, old, new, message):
    config.write_text(CONFIG.replace(old, new))
    with pytest.raises(InputError, match=message):
        nsqa.train(config, tmp_path / "model")
