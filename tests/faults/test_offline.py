import shutil
import socket
from functools import partial
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

import nsqa
from nsqa.assets import spacy_models
from nsqa.errors import DownloadError


def test_a_cache_that_download_filled_works_from_another_place_with_no_network(
    format_1, lend_passage_models, bare_cache, hub, nsqa_command, monkeypatch
):
    lend_passage_models(bare_cache, exports=False)
    model = format_1 / "model"
    code, printed, _ = nsqa_command("download", "--model", model)
    assert (code, printed) == (0, f"{bare_cache}\n")
    copy = shutil.copytree(bare_cache, Path("other/nsqa"), symlinks=True, copy_function=shutil.copyfile)
    shutil.rmtree(bare_cache)
    monkeypatch.setenv("XDG_CACHE_HOME", str(copy.parent.absolute()))
    hub.online, hub.asked, before = False, [], set(copy.rglob("*"))
    for call in ("socket.socket.connect", "socket.getaddrinfo"):
        monkeypatch.setattr(call, lambda *_, **__: pytest.fail("it went for the network"))

    reasoner = nsqa.load(model)
    assert reasoner.entail("ducks never eat fish.", "ducks eat fish.").label == "contradiction"
    assert reasoner.ask("What do owls eat?", ["mice", "grass"]).answer in ("A", "B")
    assert reasoner.check("Ice is cold.").sub_facts
    assert reasoner.ask("Who runs the mill?", context="Ada Quill runs the mill.").answer == "Ada Quill"
    assert (hub.asked, set(copy.rglob("*"))) == ([], before)


@pytest.fixture
def closed_port(monkeypatch):
    """The address of a port of our own, on which nothing listens."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{own.getsockname()[1]}"


def test_a_cold_cache_with_no_hub_says_what_is_needed_and_how_to_bring_it(
    format_1, closed_port, bare_cache, drafts, nsqa_command, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", partial(hf_hub_download, endpoint=closed_port))
    monkeypatch.setattr("time.sleep", lambda _: None)  # between the client's tries
    model = format_1 / "model"
    code, printed, message = nsqa_command(
        "entail", "Ice melts.", "It is wet.", "--model", model, "--kb", "none"
    )
    assert (code, printed, drafts()) == (2, "", [])
    assert "nsqa: could not download config.json of nsqa-tests/tiny from huggingface.co" in message
    assert (
        f"`nsqa download` on a connected one, and copy the folder that it prints to {bare_cache}" in message
    )


def test_a_cold_cache_with_no_channel_says_so_too(closed_port, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(spacy_models, "_CHANNEL", f"{closed_port}/channel")
    monkeypatch.setattr(spacy_models, "find_spec", lambda name: None)
    monkeypatch.setattr("time.sleep", lambda _: None)
    with pytest.raises(DownloadError, match=rf"(?s)en_core_web_lg-3.8.0.*`nsqa download`.*{tmp_path}"):
        spacy_models.spacy_pipeline()
