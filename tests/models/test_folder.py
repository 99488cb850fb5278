import json
import shutil

import pytest

import nsqa
from nsqa.assets.shipped import MODELS
from nsqa.errors import InputError, StorageError
from nsqa.models.folder import ModelFolder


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


def test_a_newer_format_is_refused(copy):
    (copy / "config.json").write_text(json.dumps({"format_version": 2, "new": "things"}))
    with pytest.raises(StorageError, match=r"format version 2.*Upgrade"):
        nsqa.load(copy, None)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="Did you mean 'default'"):
        nsqa.load("defualt")


def test_the_shipped_weights_stay_under_30_mb():
    assert 0 < sum(file.stat().st_size for file in MODELS.parent.rglob("*.safetensors")) < 30e6
