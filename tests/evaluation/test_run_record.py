"""Several files in one command, --limit, and the record of a run."""

import hashlib
import json
import shutil
from inspect import signature

import numpy as np
import pytest

import nsqa
from nsqa.assets.shipped import MODELS
from nsqa.reasoning.batch_runner import Setup

PAIRS = [
    {"premise": "Owls hunt.", "hypothesis": "Owls hunt.", "label": "entailment"},
    {"premise": "Owls hunt.", "hypothesis": "Owls sing.", "label": "contradiction"},
]
OPEN = [{"question": "What melts?", "answer": "thin ice"}] * 3


@pytest.fixture
def evaluate(nsqa_command, literalist, monkeypatch):
    def run(*arguments):
        loads = []
        monkeypatch.setattr(literalist, "provenance", dict, raising=False)
        monkeypatch.setattr("nsqa.reasoning.batch_runner.load", lambda **_: loads.append(1) or literalist())
        code, printed, messages = nsqa_command("evaluate", *arguments)
        assert len(loads) == (code == 0 and "--predictions" not in arguments)
        return json.loads(printed) if "--json" in arguments else printed + messages

    return run


def test_several_files_give_each_ones_own_figures_from_one_load(evaluate, labelled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = labelled(PAIRS, "pairs-with-a-long-name.jsonl"), labelled(OPEN, "open.jsonl")
    assert evaluate(*files, "--json") == {"sets": [evaluate(file, "--json") for file in files]}
    table = evaluate(*files, "--limit", "2", "--report", "a.html", "--report", "b.html").splitlines()
    assert [" ".join(line.split()) for line in table[-2:]] == [
        "pairs-with-a-long-name.jsonl 2 50.00% 33.33% 50.00% 100.00%",
        "open.jsonl 2 0.00% 0.00% 66.67% 0.00%",
    ]
    assert "<h1>open.jsonl</h1>" in (tmp_path / "b.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--report a.html", "one --report for each FILE"),
        ("--report a.html --report ./a.html", "the same name"),
        ("--predictions p.csv", "one --predictions for each FILE"),
        ("--strict", "Give --predictions"),
        ("--strict --predictions p --predictions p --limit 1", "no --limit"),
        ("missing.jsonl", "no such file"),
    ],
)
def test_a_bad_command_is_refused_before_a_model_is_loaded(evaluate, labelled, options, message, monkeypatch):
    monkeypatch.chdir((file := labelled(PAIRS)).parent)
    assert message in evaluate(file, file, *options.split())


@pytest.mark.parametrize("count", [1, 2])
def test_a_limit_keeps_the_files_classes_and_needs_no_later_prediction(evaluate, labelled, count):
    given = labelled([{"id": 1, "label": "contradiction"}, {"id": 2, "label": "neutral"}][:count], "p.jsonl")
    result = evaluate(labelled(PAIRS), "--predictions", given, "--limit", "1", "--json")
    assert (result["count"], result["confusion"]["entailment"]["contradiction"]) == (1, 1)


def test_strict_refuses_what_is_otherwise_scored(evaluate, labelled, tmp_path):
    arguments = labelled(PAIRS[:1]), "--predictions", tmp_path / "p.csv"
    (tmp_path / "p.csv").write_text("1,entailment\n")
    assert "Accuracy 100" in evaluate(*arguments)
    assert "is not E or N" in evaluate(*arguments, "--strict")
    (tmp_path / "p.csv").write_text("1,E\n")
    result = evaluate(*arguments, "--strict", "--json")
    assert (result["accuracy"], result["run"]["options"]["strict"]) == (1, True)


def test_the_record_tells_the_data_and_holds_no_absolute_path(literalist, labelled, tmp_path):
    file = labelled(PAIRS)
    whole, part = (nsqa.evaluate(literalist(), file, limit=limit).run for limit in (None, 1))
    assert whole["data"]["sha256"] == part["data"]["sha256"] == hashlib.sha256(file.read_bytes()).hexdigest()
    assert (whole["data"]["examples"] != part["data"]["examples"], part["options"]["limit"]) == (True, 1)
    assert (whole["data"]["name"], str(tmp_path) in json.dumps(whole)) == ("dev.jsonl", False)


def test_a_models_record_has_its_revisions_and_is_the_same_for_a_copy(tmp_path):
    copy = shutil.copytree(MODELS / "fast", tmp_path / "fast")
    shipped = Setup("fast", "none").provenance()
    assert shipped == Setup(str(copy), "none").provenance()
    assert shipped["options"].keys() == signature(nsqa.load).parameters.keys() - {"model", "kb"}
    for config in MODELS / "fast" / "config.json", MODELS / "default" / "config.json":
        settings = json.loads(config.read_text())
        backbone = (settings["scorer"] or settings["neural"])["backbone"]
        assert shipped["model"]["revisions"][backbone["name"]] == backbone["revision"]
    (copy / "nsnet.safetensors").write_bytes(b"other")
    changed = Setup(str(copy), "none", parser=f"conllu:{tmp_path}/a.conllu").provenance()
    assert changed["model"]["digest"] != shipped["model"]["digest"]
    assert changed["options"]["parser"] == "conllu:a.conllu"


def test_labels_may_be_an_array_and_the_record_is_still_json(literalist):
    rows = [row | {"label": number} for number, row in enumerate(PAIRS)]
    result = nsqa.evaluate(literalist(), rows, labels=np.array(["entailment", "neutral"]))
    assert result.accuracy == 1
    assert json.loads(json.dumps(result.run))["options"]["labels"] == ["entailment", "neutral"]
