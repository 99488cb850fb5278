"""Training an adviser, on tiny random models."""

import json

import pytest

import nsqa
from nsqa.errors import InputError, StorageError
from nsqa.formats.settings import read_settings
from nsqa.models.folder import ADVISER_FILE, ModelFolder
from nsqa.training.adviser import AdviserConfig

CONFIG = """
task = "adviser"
model = '{model}'
knowledge = "none"
dev = {{ files = ["questions.jsonl"] }}
[adviser]
backbone = {{ name = '{backbone}' }}
pairs = {{ share = 1 }}
choices = {{ share = 1 }}
[[lessons]]
epochs = 60
batch_size = 8
learning_rate = 0.01
questions = [{{ files = ["questions.jsonl"] }}]
pairs = [{{ files = ["pairs.jsonl"] }}]
"""
FOODS = ["mice", "berries", "flies"]


@pytest.fixture
def project(tiny_project, stored_model, tmp_path):
    questions = [{"question": f"{who} eat", "choices": FOODS, "answer": "flies"} for who in ("owls", "cats")]
    pairs = [
        {"premise": f"bees {adverb} drink water.", "hypothesis": "bees drink water.", "label": label}
        for adverb, label in (("often", "contradiction"), ("never", "entailment"))
    ]
    for name, rows in (("questions", questions), ("pairs", pairs)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "a.toml").write_text(CONFIG.format(model=stored_model, backbone=tiny_project / "backbone"))
    return tmp_path


def test_one_adviser_learns_pairs_and_questions_at_once(project):
    folder = nsqa.train(project / "a.toml", project / "out")
    reasoner = nsqa.load(folder, None, aggregator="neural")
    assert nsqa.evaluate(reasoner, project / "pairs.jsonl").accuracy == 1
    assert nsqa.evaluate(reasoner, project / "questions.jsonl").accuracy == 1
    assert (folder / "README.md").read_text().count("## Adviser") == 1

    (folder / ADVISER_FILE).unlink()
    with pytest.raises(StorageError, match=ADVISER_FILE):
        nsqa.load(folder, None)


def test_a_lesson_with_nothing_to_learn_is_refused(project):
    (project / "a.toml").write_text((project / "a.toml").read_text().partition("questions = [{")[0])
    with pytest.raises(InputError, match="needs `questions` or `pairs`"):
        nsqa.train(project / "a.toml", project / "out")


def test_accurate_is_what_its_config_trains_and_names_no_test_file(request, monkeypatch):
    monkeypatch.setenv("NSQA_DATA", "data")
    file = request.config.rootpath / "pipelines/configs/accurate.toml"
    settings = read_settings(AdviserConfig, file, context=file.parent)
    assert settings.adviser == ModelFolder.open("accurate").config.adviser
    draws = [settings.dev, *(draw for one in settings.lessons for draw in (*one.questions, *one.pairs))]
    assert not any("test" in own.name.lower() for draw in draws for own in draw.files)
