import shutil

import pytest

import nsqa
from nsqa.assets.hub import HubModel
from nsqa.errors import InputError, NsqaError
from nsqa.training.config import read_config


def test_training_learns_the_toy_task(tiny_model, tiny_project):
    result = nsqa.evaluate(nsqa.load(tiny_model, None), tiny_project / "dev.tsv")
    assert result.accuracy > 0.8  # chance is a third
    assert f"| 18 | {result.accuracy:.1%} |" in (tiny_model / "README.md").read_text()


def test_the_same_config_goes_on_from_its_checkpoints_to_the_same_model(
    tiny_model, tiny_project, nsqa_command
):
    code, printed, messages = nsqa_command("train", tiny_project / "tiny.toml", "-o", tiny_project / "again")
    assert (code, printed.strip()) == (0, str(tiny_project / "again"))
    assert messages.count("steps are done already") == 3
    for file in ("expert.safetensors", "neural.safetensors", "nsnet.safetensors"):
        assert (tiny_project / "again" / file).read_bytes() == (tiny_model / file).read_bytes()


def test_a_few_pairs_build_on_what_the_starting_model_knows(tiny_model, tiny_project, tmp_path):
    rows = (tiny_project / "train.tsv").read_text().splitlines(keepends=True)
    (tmp_path / "few.tsv").write_text("".join(rows[:12]))
    settings = f"start = '{tiny_model}'\nknowledge = 'none'\n[data]\ntrain = ['few.tsv']\ndev = ['few.tsv']"
    (tmp_path / "few.toml").write_text(settings)
    model = nsqa.train(tmp_path / "few.toml", tmp_path / "model")
    assert nsqa.evaluate(nsqa.load(model, None), tiny_project / "dev.tsv").accuracy > 0.8  # after one step


def test_a_config_that_names_only_data_starts_from_the_default(tmp_path):
    (tmp_path / "mine.toml").write_text('[data]\ntrain = ["a"]\ndev = ["b"]')
    config = read_config(tmp_path / "mine.toml")
    assert (config.start, config.neural.expert) == ("default", None)


def test_a_folder_in_use_is_left_alone(tiny_project, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        nsqa.train(tiny_project / "tiny.toml", tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed = ", "not valid TOML"),
        ("seed = 1", "data: Field required"),
        ('[data]\ntrain = ["a"]\ndev = ["b"]\n[[lessons]]\nepoch = 2', "lessons.0.epoch: Extra inputs"),
        ('[data]\ntrain = ["${NSQA_UNSET}/a"]\ndev = ["b"]', "set the environment variable NSQA_UNSET"),
        ('[data]\ntrain = ["a"]\ndev = ["b"]\n[[expert_lessons]]', "expert_lessons needs a table"),
        ('[data]\ntrain = ["a"]\ndev = ["b"]\n[thinning]\nshare = 1', "thinning.share: .* less than 1"),
        ('[data]\ntrain = ["a.tsv"]\ndev = ["b"]', "a.tsv: no such file"),
    ],
)
def test_a_bad_config_is_named_and_makes_no_folder(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        nsqa.train(tmp_path / "bad.toml", tmp_path / "model")
    assert [file.name for file in tmp_path.iterdir()] == ["bad.toml"]


def test_the_default_config_names_no_test_file(data, request):
    files = read_config(request.config.rootpath / "pipelines/configs/default.toml").data
    assert all(file.exists() and "train" in file.name for file in [*files.train, *files.replay])
    assert all(file.exists() and "dev" in file.name for file in files.dev)


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_changed_damaged_or_missing_backbone_file_is_noticed(tiny_project, tmp_path, file):
    project = shutil.copytree(tiny_project, tmp_path / "project")
    backbone = HubModel(str(project / "backbone"))
    before = backbone.digest()
    (project / "backbone" / file).write_text("{")
    assert backbone.digest() != before
    with pytest.raises(NsqaError, match="cannot be loaded"):
        nsqa.train(project / "tiny.toml", tmp_path / "model")
    (project / "backbone" / file).unlink()
    with pytest.raises(NsqaError, match=f"no {file} here"):
        nsqa.train(project / "tiny.toml", tmp_path / "model")
