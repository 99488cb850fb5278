"""A kill, Ctrl-C and a full disk, in real processes. tests/kb/store/ has more of them for a base."""

import os
from pathlib import Path
from signal import SIGCONT, SIGINT, SIGKILL, SIGSTOP, SIGTERM

import pytest

import nsqa

CONFIG = """
knowledge = "none"
matcher = "word-overlap"
[data]
train = ['{project}/train.tsv']
dev = ['{project}/dev.tsv']
[neural]
backbone = {{ name = "nsqa-tests/tiny" }}
lora_rank = 2
token_size = 8
vector_size = 4
[[lessons]]
checks = 2
varied = 0
edited = 0
partial = 0
[nsnet]
epochs = 1
"""
TRAIN = "train", "mine.toml", "-o", "model"
CODES = {SIGKILL: -SIGKILL, SIGINT: 130, SIGTERM: 143}


@pytest.fixture
def entail(stored_model):
    return "entail", "ducks never eat fish.", "ducks eat fish.", "--model", stored_model, "--kb", "none"


@pytest.fixture
def config(stored_model, tiny_project):
    Path("mine.toml").write_text(CONFIG.format(project=tiny_project))


@pytest.fixture
def stop(start, drafts):
    """Runs a command up to a signal. Only a kill leaves a draft."""

    def stop(command, number, place):
        before, stopped = set(drafts()), start(*command, at=(number, place)).finish()
        assert stopped.code == CODES[number], stopped.text
        assert bool(set(drafts()) - before) == (number == SIGKILL)
        return stopped.text

    return stop


def shown(folder):
    return sorted(path.name for path in Path(folder).glob("[!.]*"))


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_a_stopped_first_export_leaves_nothing_that_looks_whole(entail, start, stop, drafts, bare_cache):
    for number, place in [
        (SIGKILL, r"open .*embeddings\.npy"),
        (SIGINT, r"open .*embeddings\.npy"),
        (SIGTERM, r"open .*int8\.onnx"),
        (SIGKILL, r"rename .*\.files\..*partial"),
        (SIGKILL, r"rename .*onnx/\.cross[^/]*partial"),
    ]:
        stop(entail, number, place)
        assert shown(bare_cache / "onnx") == []
    done = start(*entail).finish()
    assert (done.code, "contradiction" in done.text.lower(), drafts()) == (0, True, [])


def test_a_first_export_onto_a_full_disk_says_so(entail, start, drafts, bare_cache):
    for room in (0, 500, 20_000):  # no file; a part of the token table; a part of the graph
        failed = start(*entail, room=room).finish()
        assert (failed.code, shown(bare_cache / "onnx"), drafts()) == (2, [], []), failed.text
        assert f"nsqa: cannot write {bare_cache}" in failed.text
        assert "Free some space" in failed.text
    assert start(*entail).finish().code == 0


def test_of_two_first_runs_one_exports_and_the_other_waits(entail, start, drafts, bare_cache):
    first = start(*entail, "--json", at=(SIGSTOP, r"open .*int8\.onnx"))
    first.await_stop()
    second = start(*entail, "--json")
    second.await_text("Waiting for another process")
    os.kill(first.pid, SIGCONT)
    assert (first.finish().code, second.finish().code, drafts()) == (0, 0, [])
    assert first.text.splitlines()[-1] == second.text.splitlines()[-1]
    assert (first.text + second.text).count("Exporting to ONNX (once):   0%") == 2  # the model and its expert


def test_a_waiting_run_takes_over_from_a_killed_one(start, drafts):
    search = "kb", "search", "ice melts"
    first = start(*search, at=(SIGSTOP, r"open .*dense\.faiss"))
    first.await_stop()
    second = start(*search)
    second.await_text("Waiting for another process")
    os.kill(first.pid, SIGKILL)
    assert (first.finish().code, second.finish().code, drafts()) == (-SIGKILL, 0, [])
    assert "starter/" in second.text


def test_training_stopped_again_and_again_gives_the_unbroken_runs_model(
    config, start, stop, drafts, bare_cache
):
    assert start("train", "mine.toml", "-o", "unbroken").finish().code == 0
    for name in ("training", "onnx"):
        (bare_cache / name).rename(bare_cache / f"old-{name}")
    for number, place in [
        (SIGKILL, r"rename .*training/.*partial"),
        (SIGINT, r"rename .*training/.*partial"),
        (SIGKILL, r"open .*neural\.safetensors"),
        (SIGINT, r"open .*embeddings\.npy"),
        (SIGKILL, r"open .*embeddings\.npy"),
        (SIGKILL, r"rename .*\.model\..*partial"),
    ]:
        assert ("The same command goes on" in stop(TRAIN, number, place)) == (number == SIGINT)
        assert shown(".") == ["mine.toml", "unbroken"]
    done = start(*TRAIN).finish()
    assert (done.code, "steps are done already" in done.text, drafts()) == (0, True, [])
    assert contents("model") == contents("unbroken")
    assert len(list(Path().iterdir())) == 3


def test_training_onto_a_full_disk_says_so_and_keeps_its_work(config, start, drafts):
    for room, place in [(0, "model"), (5_000, "training"), (50_000, "onnx")]:
        failed = start(*TRAIN, room=room).finish()
        assert (failed.code, shown("."), drafts()) == (2, ["mine.toml"], []), failed.text
        message = failed.text.splitlines()[-1]
        assert all(words in message for words in ("nsqa: cannot write", f"/{place}", "space")), message
    done = start(*TRAIN).finish()
    assert (done.code, "steps are done already" in done.text) == (0, True)


@pytest.mark.parametrize("number", [SIGKILL, SIGINT])
def test_a_stopped_build_or_addition_changes_nothing_and_can_be_repeated(
    start, number, lend_passage_models, bare_cache
):
    lend_passage_models(bare_cache)
    Path("a.txt").write_text("Ice melts.\n")
    Path("b.txt").write_text("Copper conducts heat.\n")
    build, add = ("kb", "build", "a.txt", "-o", "kb"), ("kb", "add", "b.txt", "--kb", "kb")
    places = r"open .*/terms\.json", r"rename .*nsqa-kb\.json"
    for place in places:
        assert start(*build, at=(number, place)).finish().code == CODES[number]
        with pytest.raises(nsqa.NsqaError, match=r"first build has not finished|no such knowledge base"):
            nsqa.KnowledgeBase.open("./kb")
    assert start(*build).finish().code == 0
    for place in places:
        assert start(*add, at=(number, place)).finish().code == CODES[number]
        assert len(nsqa.KnowledgeBase.open("kb")) == 1
    assert start(*add).finish().code == 0
    assert (len(nsqa.KnowledgeBase.open("kb")), len(shown("kb"))) == (2, 2)
