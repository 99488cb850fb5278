"""The shipped models, in a process that finds none of the packages of the `torch` and `serve` extras."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import nsqa
from nsqa.assets.hub import HubModel
from nsqa.runtime.extras import SERVE_EXTRA, TORCH_EXTRA

TESTS = Path(__file__).parent
SCRIPT = """
import contextlib, importlib.machinery, importlib.util, io, json, os, pkgutil, sys
os.environ["XDG_CACHE_HOME"] = os.getcwd()
hidden, commands = json.load(sys.stdin)

class Finder(importlib.machinery.PathFinder):
    @classmethod
    def find_spec(cls, name, *rest):
        return None if name in hidden else super().find_spec(name, *rest)

    @classmethod
    def find_distributions(cls, *context):
        return (one for one in super().find_distributions(*context) if one.name not in hidden)

sys.meta_path[sys.meta_path.index(importlib.machinery.PathFinder)] = Finder
from nsqa.cli import main

assert importlib.util.find_spec("torch") is None
for layer in ("documents", "formats", "kb", "logic", "reasoning", "render"):
    for module in pkgutil.walk_packages(importlib.import_module(f"nsqa.{layer}").__path__, f"nsqa.{layer}."):
        importlib.import_module(module.name)
results = {}
for name, command in commands.items():
    with contextlib.redirect_stdout(text := io.StringIO()), contextlib.redirect_stderr(text):
        try:
            main(command)
        except SystemExit as stop:
            results[name] = stop.code, text.getvalue()
print(json.dumps(results))
"""
FAST = "--model", "fast", "--kb", "none"
PLAIN = {
    "kb": (["kb", "build", "notes", "-o", "kb"], "passages"),
    "ask": (["ask", "Who runs the mill?", "--kb", "kb"], "Ada Quill"),
    "check": (["check", "The mill is run by Ada Quill.", "--kb", "kb"], "mill.md"),
    "entail": (["entail", "Owls eat mice.", "Owls eat.", "--model", "model", "--kb", "none"], "Owls eat"),
    "predict": (["predict", "pairs.tsv", "-o", "out.jsonl", *FAST], ""),
    "verify": (["verify", "out.jsonl", "--input", "pairs.tsv"], "hold"),
    "evaluate": (["evaluate", "pairs.tsv", "--json", *FAST], '"torch": null'),
}
WITH_TORCH = {
    "paper": ["entail", "Owls eat.", "Owls eat.", "--model", "paper-nsnet"],
    "hub": ["entail", "Owls eat.", "Owls eat.", "--model", "backbone", "--kb", "none"],
    "cuda": ["entail", "Owls eat.", "Owls eat.", "--device", "cuda"],
    "encoder": ["kb", "build", "notes", "-o", "other", "--encoder", "use-dan"],
    "train": ["train", str(TESTS.parent / "pipelines/configs/fast.toml")],
}


@pytest.fixture(scope="module")
def results(tmp_path_factory, format_1, shared_downloads, lend_passage_models):
    folder = tmp_path_factory.mktemp("plain")
    lend_passage_models(folder / "nsqa")  # the small model is exported in there
    for path in shared_downloads:
        (folder / "nsqa" / path.name).symlink_to(path)
    (folder / "notes").mkdir()
    (folder / "notes/mill.md").write_text("Ada Quill runs the mill.")
    shutil.copy(TESTS / "documents/pdf/files/two-columns.pdf", folder / "notes")
    (folder / "pairs.tsv").write_text("Mars has two small moons.\tMars has two moons.\tentails\n")
    shutil.copytree(format_1 / "backbone", folder / "backbone")
    config = shutil.copytree(format_1 / "model", folder / "model") / "config.json"
    config.write_text(config.read_text().replace("nsqa-tests/tiny", "backbone"))
    commands = {name: command for name, (command, _) in PLAIN.items()} | WITH_TORCH
    given = json.dumps([sorted(TORCH_EXTRA | SERVE_EXTRA), commands | {"serve": ["serve", "--port", "0"]}])
    return json.loads(
        subprocess.check_output([sys.executable, "-c", SCRIPT], input=given, cwd=folder, text=True)
    )


@pytest.mark.parametrize("verb", PLAIN)
def test_a_verb_works_without_torch(results, verb):
    code, text = results[verb]
    assert (code, PLAIN[verb][1] in text) == (0, True), text


@pytest.mark.parametrize("job", WITH_TORCH)
def test_what_needs_torch_gives_the_pip_command(results, job):
    code, text = results[job]
    assert code == 2, text
    assert re.fullmatch(r"nsqa: \w+ is not installed\. .* -m pip install \"nsqa\[torch\]\"\n", text)


def test_serve_gives_the_pip_command_of_its_own_extra(results):
    code, text = results["serve"]
    assert code == 2, text
    assert re.fullmatch(r"nsqa: \w+ is not installed\. .* -m pip install \"nsqa\[serve\]\"\n", text)


@pytest.mark.parametrize(("name", "explained"), [("torch", TORCH_EXTRA), ("serve", SERVE_EXTRA)])
def test_the_explained_packages_are_those_of_the_extra(name, explained):
    extra = tomllib.loads((TESTS.parent / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    names = {re.match(r"[\w-]+", one)[0].replace("scikit-", "sk").replace("-", "_") for one in extra[name]}
    assert names == explained


def test_a_question_fetches_no_model_for_pairs(monkeypatch):
    fetched, fetch = set(), HubModel.fetch
    monkeypatch.setattr(HubModel, "fetch", lambda model: fetched.add(model.name) or fetch(model))
    assert (
        nsqa.load(kb=None).ask("Who runs the mill?", context="Ada Quill runs the mill.").answer == "Ada Quill"
    )
    assert "deepset/tinyroberta-squad2" in fetched
    assert not [name for name in fetched if name.startswith("cross-encoder/nli")]
