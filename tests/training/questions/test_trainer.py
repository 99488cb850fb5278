import json

import numpy as np
import pytest
from safetensors.numpy import load_file

import nsqa
from nsqa.errors import InputError
from nsqa.training.questions.config import read_question_config
from nsqa.training.questions.selector import fit_shares

DIET = {
    "owls": "mice",
    "foxes": "berries",
    "frogs": "flies",
    "bears": "fish",
    "bees": "nectar",
    "cows": "grass",
}

CONFIG = """
task = "questions"
knowledge = "kb"
model = '{model}'
dev = ["questions.jsonl"]
{scorer}
[[lessons]]
train = ["questions.jsonl"]
facts = false
[[lessons]]
train = ["questions.jsonl"]
worlds = {worlds}
claims = 4
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "facts.tsv").write_text("".join(f"{animal}\teat\t{food}\n" for animal, food in DIET.items()))
    nsqa.KnowledgeBase.build(tmp_path / "facts.tsv", tmp_path / "kb")
    rows = [
        {"question": f"What do {who} eat?", "choices": [*DIET.values()], "answer": food}
        for who, food in DIET.items()
    ]
    (tmp_path / "questions.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def config(project, model, scorer="", worlds=0):
    (project / "scorer.toml").write_text(CONFIG.format(model=model, scorer=scorer, worlds=worlds))
    return project / "scorer.toml"


def test_a_trained_scorer_answers_from_facts_and_can_be_trained_on(project, tiny_model, tiny_project):
    table = f"[scorer]\nbackbone = {{ name = '{tiny_project / 'backbone'}' }}\n"
    table += "[selector]\nepochs = 30\nlearning_rate = 0.02"
    first = nsqa.train(config(project, tiny_model, table, worlds=1), project / "first")
    assert nsqa.evaluate(nsqa.load(first, project / "kb"), project / "questions.jsonl").accuracy == 1
    assert (first / "neural.safetensors").read_bytes() == (tiny_model / "neural.safetensors").read_bytes()

    second = nsqa.train(config(project, first), project / "second")
    before, after = (load_file(folder / "selector.safetensors") for folder in (first, second))
    assert (before["hidden.weight"] == after["hidden.weight"]).all()
    assert (first / "scorer.safetensors").read_bytes() != (second / "scorer.safetensors").read_bytes()
    assert (second / "README.md").read_text().count("## Scorer") == 1


def test_a_model_without_a_scorer_says_so(project, tiny_model):
    with pytest.raises(InputError, match="no scorer to go on from"):
        nsqa.train(config(project, tiny_model), project / "out")
    with pytest.raises(InputError, match="judges pairs only"):
        nsqa.load(tiny_model, "none").check("Owls eat mice.")


def test_a_question_without_choices_is_refused_by_line(project):
    (project / "questions.jsonl").write_text('\n{"question": "Do owls eat mice?", "answer": "yes"}')
    with pytest.raises(InputError, match=r"questions\.jsonl.*2.*no choices"):
        nsqa.train(config(project, "default"), project / "out")


def test_a_signal_that_is_noise_gets_next_to_no_share():
    rng = np.random.default_rng(0)
    signals = rng.normal(size=(2000, 4, 2))
    signals[:, 0, 0] += 1  # with unit variance, the log-odds are then exactly the first signal
    assert fit_shares(list(signals)) == pytest.approx([1, 0], abs=0.1)


@pytest.mark.parametrize("name", ["scorer.toml", "scorer-without-facts.toml"])
def test_the_shipped_configs_name_no_test_file(data, request, name):
    settings = read_question_config(request.config.rootpath / "pipelines/configs" / name)
    files = [*settings.dev, *(file for lesson in settings.lessons for file in lesson.train)]
    assert all(file.exists() and "test" not in file.name.lower() for file in files)
