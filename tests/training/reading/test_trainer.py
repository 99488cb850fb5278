"""Training a reader and a verifier, on tiny random models."""

import json
import shutil

import pytest
import torch
from transformers import BertConfig, BertForQuestionAnswering

import nsqa
from nsqa.errors import InputError
from nsqa.models.folder import ModelFolder

ANIMALS, FOODS = ["owls", "foxes", "frogs", "bears", "bees", "cats"], ["mice", "berries", "flies", "fish"]
CONFIG = """
task = "{task}"
[adapter]
backbone = {{ name = "{backbone}" }}
lora_rank = 4
[[lessons]]
train = ["{train}"]
dev = ["{train}"]
epochs = {epochs}
batch_size = 16
learning_rate = 0.01
"""


def squad(file, answer=lambda adverb, food: food if adverb == "often" else ""):
    """The food is the answer, unless it is never eaten."""
    paragraphs = [
        {
            "context": f"{animal} {adverb} eat {food}.",
            "qas": [{"id": "1", "question": "eat", "answers": [{"text": answer(adverb, food)}]}],
        }
        for animal in ANIMALS
        for food in FOODS
        for adverb in ("often", "never")
    ]
    file.write_text(json.dumps({"data": [{"title": "", "paragraphs": paragraphs}]}))


@pytest.fixture
def project(tiny_project, tiny_cache, tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertForQuestionAnswering(BertConfig(vocab_size=32, initializer_range=0.3, **sizes)).save_pretrained(
        tmp_path / "bert"
    )
    shutil.copy(tiny_project / "backbone/tokenizer.json", tmp_path / "bert")
    (tmp_path / "reader.toml").write_text(
        CONFIG.format(task="reader", backbone="bert", train="a.json", epochs=30)
    )
    with tiny_cache():
        yield tmp_path


def test_a_reader_learns_where_the_answer_is_and_when_there_is_none(project):
    squad(project / "a.json")
    folder = ModelFolder.open(nsqa.train(project / "reader.toml", project / "model"))
    texts = ["cows often eat fish.", "cows never eat fish."]
    [found, *_], [none, *_] = folder.passage_models().spans([("eat", text) for text in texts])
    assert texts[0][slice(*found.span)] == "fish"
    assert found.margin > 0 > none.margin
    assert (folder.path / "README.md").read_text().count("## Reader") == 1


def test_an_answer_that_is_not_in_its_context_is_refused(project):
    squad(project / "a.json", lambda *_: "nectar")
    with pytest.raises(InputError, match="'nectar' to 'eat' is not in its context"):
        nsqa.train(project / "reader.toml", project / "model")


def test_a_verifier_learns_its_pairs_and_the_other_parts_are_kept(project, tiny_project):
    paths = {
        "backbone": (tiny_project / "backbone").as_posix(),
        "train": (tiny_project / "train.tsv").as_posix(),
    }
    (project / "verifier.toml").write_text(CONFIG.format(task="verifier", epochs=12, **paths))
    folder = ModelFolder.open(nsqa.train(project / "verifier.toml", project / "model"))
    pairs = [(f"ducks {adverb} eat fish.", "ducks eat fish.") for adverb in ("often", "perhaps", "never")]
    assert folder.passage_models().verify(pairs).argmax(1).tolist() == [0, 1, 2]
    assert folder.config.reader == ModelFolder.open("default").config.reader
