import json
import re
import shutil

import pytest

import nsqa
from nsqa.assets.shipped import MODELS
from nsqa.errors import InputError, StorageError
from nsqa.models.entailment import cross_encoder
from nsqa.models.folder import ADVISER_FILE, EXPERT_FILE, NEURAL_FILE, ModelFolder


@pytest.fixture
def copy(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "moved")


def test_a_model_folder_can_be_moved(tiny_model, copy):
    pair = "owls often eat mice.", "owls eat mice."
    assert nsqa.load(copy, None).entail(*pair) == nsqa.load(tiny_model, None).entail(*pair)


@pytest.mark.parametrize("file", ["config.json", "neural.safetensors", "nsnet.safetensors"])
@pytest.mark.parametrize("keep", [0.5, None], ids=["truncated", "missing"])
def test_a_damaged_file_is_named(copy, file, keep):
    content = (copy / file).read_bytes()
    (copy / file).unlink()
    if keep:
        (copy / file).write_bytes(content[: int(keep * len(content))])
    with pytest.raises(StorageError, match=file):
        nsqa.load(copy, None)


def test_a_model_of_format_1_gives_its_recorded_probabilities(stored_model, format_1, tmp_path):
    reasoner = nsqa.load(stored_model, nsqa.KnowledgeBase.build(format_1 / "facts.tsv", tmp_path / "kb"))
    records = list(map(json.loads, (format_1 / "recorded.jsonl").read_text().splitlines()))
    for record, result in zip(records, reasoner.predict(records), strict=True):
        if "question" in record:
            found = [choice.probability for choice in result.choices]
        else:
            found = list(result.probabilities.values())
            neural = [sub_fact.scores.neural for sub_fact in result.sub_facts]
            assert neural == pytest.approx(record["sub_facts"], abs=0.03), record
        assert found == pytest.approx(record["probabilities"], abs=0.03), record


@pytest.mark.parametrize("lender", ["gone", "paper-nsnet", "."])
def test_a_scorer_that_cannot_be_borrowed_is_named(format_1, tmp_path, monkeypatch, lender):
    config = json.loads((format_1 / "model/config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"scorer": None, "scorer_of": lender}))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StorageError, match=f"borrows the scorer of '{lender}'"):
        ModelFolder.open(tmp_path).scorer(batch_size=1, device="cpu")


def test_a_folder_that_extends_a_shipped_model_has_all_its_parts(tmp_path):
    (tmp_path / "config.json").write_text('{"format_version": 1, "extends": "default", "matcher": "emb-avg"}')
    default, own = ModelFolder.open("default"), ModelFolder.open(tmp_path)
    assert own.config == default.config.model_copy(update={"extends": "default", "matcher": "emb-avg"})
    assert own.weight_files() == default.weight_files()
    shutil.copy(default.file("nsnet.safetensors"), tmp_path)
    assert own.file("nsnet.safetensors").parent == tmp_path

    (tmp_path / "config.json").write_text('{"format_version": 1, "extends": "../gone"}')
    with pytest.raises(StorageError, match=r"extends '\.\./gone'"):
        ModelFolder.open(tmp_path)


def test_a_folder_may_extend_a_model_that_extends_another(tmp_path):
    (tmp_path / "config.json").write_text('{"format_version": 1, "extends": "accurate"}')
    accurate, own = ModelFolder.open("accurate"), ModelFolder.open(tmp_path)
    assert own.config == accurate.config.model_copy(update={"extends": "accurate"})
    assert own.weight_files() == accurate.weight_files()


@pytest.mark.parametrize("file", [NEURAL_FILE, EXPERT_FILE])
def test_a_first_model_and_its_expert_are_inherited_apart(tmp_path, monkeypatch, file):
    (tmp_path / "config.json").write_text('{"format_version": 1, "extends": "default"}')
    shutil.copy(MODELS / "default" / file, tmp_path)
    opened = []
    monkeypatch.setattr(cross_encoder, "ExportedModel", lambda _, weights, **options: opened.append(weights))
    ModelFolder.open(tmp_path).neural_module(batch_size=1, device="cpu")
    [other] = {NEURAL_FILE, EXPERT_FILE} - {file}
    assert set(opened) == {tmp_path / file, MODELS / "default" / other}


def test_a_file_that_no_extended_model_has_is_missed_in_the_folder_itself(tmp_path):
    (tmp_path / "config.json").write_text('{"format_version": 1, "extends": "default", "adviser": {}}')
    with pytest.raises(StorageError, match=re.escape(str(tmp_path / ADVISER_FILE))):
        ModelFolder.open(tmp_path).neural_module(batch_size=1, device="cpu")


def test_a_newer_format_is_refused(copy):
    (copy / "config.json").write_text(json.dumps({"format_version": 2, "new": "things"}))
    with pytest.raises(StorageError, match=r"format version 2.*Upgrade"):
        nsqa.load(copy, None)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="Did you mean 'default'"):
        nsqa.load("defualt")


def test_the_shipped_weights_stay_under_30_mb():
    assert 0 < sum(file.stat().st_size for file in MODELS.parent.rglob("*.safetensors")) < 30e6
