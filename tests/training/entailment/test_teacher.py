import json
import shutil
from pathlib import Path

import pytest
from transformers import AutoConfig, BertConfig, BertForSequenceClassification, set_seed

import nsqa
from nsqa.errors import InputError
from nsqa.models.folder import ModelFolder
from nsqa.training.config import read_config

STUDENT = """
knowledge = "none"
matcher = "word-overlap"
{teacher}
[data]
train = ['{project}/train.tsv']
dev = ['{project}/dev.tsv']
[neural]
backbone = {{ name = "ranker" }}
new_classifier = {new_classifier}
lora_rank = 4
token_size = 8
vector_size = 4
[[lessons]]
epochs = 16
batch_size = 32
learning_rate = 0.01
checks = 2
edited = 0
partial = 0
[nsnet]
epochs = 1
"""
SCORER = """
task = "questions"
knowledge = "kb"
model = "student"
dev = ["questions.jsonl"]
[[lessons]]
train = ["questions.jsonl"]
"""
QUESTION = {"question": "What do owls eat?", "choices": ["grass", "mice"], "answer": "mice"}


@pytest.fixture
def config(stored_model, tiny_project, tmp_path, monkeypatch):
    """Writes a student's config. Its backbone has one output, and a model with a scorer ships as "big"."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(stored_model, "shipped/big")
    shutil.copytree(ModelFolder.open("default").path, "shipped/default")  # all borrow its reader and verifier
    for module in ("nsqa.assets.shipped", "nsqa.models.folder"):
        monkeypatch.setattr(f"{module}.MODELS", tmp_path / "shipped")
    set_seed(0)
    shape = BertConfig(
        vocab_size=AutoConfig.from_pretrained(tiny_project / "backbone").vocab_size,
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.1,
        num_labels=1,
    )
    BertForSequenceClassification(shape).save_pretrained("ranker")
    shutil.copy(tiny_project / "backbone/tokenizer.json", "ranker")

    def write(teacher="teacher = 'big'", new_classifier="true"):
        text = STUDENT.format(project=tiny_project, teacher=teacher, new_classifier=new_classifier)
        Path("student.toml").write_text(text)
        return "student.toml"

    return write


def test_a_student_learns_a_new_classifier_and_borrows_a_scorer_that_can_be_trained_on(
    config, tiny_project, format_1
):
    student = nsqa.train(config(), "student")
    assert nsqa.evaluate(nsqa.load(student, None), tiny_project / "dev.tsv").accuracy > 0.8
    assert "distilled from `big`" in (student / "README.md").read_text()
    assert ModelFolder.open(student).config.scorer_of == "big"
    assert not (student / "scorer.safetensors").exists()
    kb = nsqa.KnowledgeBase.build(format_1 / "facts.tsv", "kb")
    ours, theirs = (next(nsqa.load(model, kb).predict([QUESTION])) for model in (student, "big"))
    assert ours.to_dict() == theirs.to_dict()

    data = f"[data]\ntrain = ['{tiny_project}/train.tsv']\ndev = ['{tiny_project}/dev.tsv']\n"
    Path("further.toml").write_text(f"start = 'student'\n{data}")
    further = read_config("further.toml")
    assert further.teacher == further.start is not None

    Path("questions.jsonl").write_text(json.dumps(QUESTION))
    Path("scorer.toml").write_text(SCORER)
    own, big = ModelFolder.open(nsqa.train("scorer.toml", "own")), ModelFolder.open("big")
    assert (own.config.scorer, own.config.scorer_of) == (big.config.scorer, None)
    assert own.scorer_parts()[1].read_bytes() != big.scorer_parts()[1].read_bytes()
    shutil.rmtree("shipped/big")
    assert nsqa.load(own.path, kb).ask(QUESTION["question"], QUESTION["choices"]).answer == "B"


def test_a_backbone_of_another_task_needs_a_new_classifier_and_that_a_teacher(config):
    with pytest.raises(InputError, match="new_classifier needs a `teacher`"):
        read_config(config(teacher=""))
    with pytest.raises(InputError, match="set new_classifier and a teacher"):
        nsqa.train(config(new_classifier="false"), "student")
