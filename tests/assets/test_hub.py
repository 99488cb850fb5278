import json
import os
from pathlib import Path

import pytest
from huggingface_hub import constants

import nsqa
from nsqa.assets.hub import HubModel
from nsqa.encoders.sentence_transformer import SentenceTransformerEncoder
from nsqa.errors import DownloadError, InputError
from nsqa.reasoning.batch_runner import Setup
from nsqa.reasoning.loading import open_model
from nsqa.reasoning.provenance import provenance

FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"weights" * 100}
USES = pytest.mark.parametrize(
    "use",
    [HubModel("some/model").fetch, lambda: SentenceTransformerEncoder("some/model").encode(["Owls eat."])],
    ids=["backbone", "encoder"],
)


@USES
@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        ((401, "GatedRepo"), "is gated. Ask for access"),
        ((403, "GatedRepo"), "is gated. Ask for access"),
        ((404, "RepoNotFound"), "no such model, or it is private"),
        ((401, ""), "no such model, or it needs a valid token"),
        ((404, "RevisionNotFound"), "no such revision"),
        ((403, ""), "forbidden"),
        ((429, ""), "rate limit"),
        ((503, ""), "HTTP 503"),
    ],
)
def test_a_refusal_is_named(server, use, refusal, cause):
    server.refusal = refusal
    with pytest.raises(DownloadError, match=f"some/model.*{cause}") as caught:
        use()
    assert "connection" not in str(caught.value)


@USES
def test_missing_weights_are_named(server, use, format_1):
    server.files = {file.name: file.read_bytes() for file in (format_1 / "backbone").glob("*.json")}
    with pytest.raises(DownloadError, match=r"(no such file|not appear to have a file).*model.safetensors"):
        use()


@USES
def test_offline_mode_is_named(server, use, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(DownloadError, match=r"HF_HUB_OFFLINE .* forbids it.*nsqa download"):
        use()
    assert server.requests == []


def test_a_hub_that_stalls_is_tried_again_and_then_given_up(server, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.3)
    server.files, server.faults = FILES, ["silent", "stall"]
    assert (HubModel("some/model").fetch() / "model.safetensors").read_bytes() == FILES["model.safetensors"]
    server.faults = ["silent"] * 100
    with pytest.raises(DownloadError, match=r"timed out\nCheck the connection"):
        HubModel("other/model").fetch()


def test_the_hub_gets_the_users_token_but_no_telemetry_and_its_settings_are_put_back(server, monkeypatch):
    for setting in ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_IMPLICIT_TOKEN"):
        monkeypatch.setattr(constants, setting, False)
    server.files, environment = FILES, dict(os.environ)
    HubModel("some/model").fetch()
    for _, path, headers in server.requests:
        assert path.startswith("/some/model/resolve/")
        assert (headers["Authorization"], "torch" in headers["User-Agent"]) == ("Bearer the-users-own", False)
    assert (constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET) == (False, False)
    assert os.environ == environment


def publish(server, files):
    listing = {"id": "some/model", "sha": "0" * 40, "siblings": [{"rfilename": name} for name in files]}
    server.files = files | dict.fromkeys(["main", "v2"], json.dumps(listing).encode())


@pytest.mark.parametrize("name", ["some/model", "some/model@v2"])
def test_a_baseline_is_fetched_once_at_one_commit_without_code_or_needless_pickles(server, format_1, name):
    wanted = {file.name: file.read_bytes() for file in (format_1 / "backbone").iterdir()}
    publish(server, wanted | dict.fromkeys(["own.py", "pytorch_model.bin", "adapter_config.json"], b"x"))
    assert open_model(name).revision == "0" * 40
    listed, *fetched = (path for method, path, _ in server.requests if method == "GET")
    assert listed.endswith(name.partition("@")[2] or "main")
    assert sorted(fetched) == [f"/some/model/resolve/{'0' * 40}/{file}" for file in sorted(wanted)]
    server.refusal = 503, ""
    assert Setup(name, "none").anchored().model == name
    opened = open_model(name)
    record = provenance(name, opened, None, None, {"neural": name}, opened)
    assert (
        record["model"]["revisions"] == record["options"]["neural"]["revisions"] == {"some/model": "0" * 40}
    )
    assert (open_model(name).path / "model.safetensors").read_bytes() == wanted["model.safetensors"]


def test_a_wrong_kind_of_baseline_is_refused_ahead_of_its_weights(server):
    publish(server, FILES | {"config.json": b'{"architectures": ["BertModel"]}'})
    with pytest.raises(InputError, match=r"some/model: .* is a BertModel"):
        nsqa.load("some/model", None)
    assert not any("safetensors" in path for _, path, _ in server.requests)


def test_a_baseline_that_the_hub_lacks_is_named(server):
    server.refusal = 404, "RepoNotFound"
    with pytest.raises(DownloadError, match=r"a/hub-name, which is no folder,.*no such model"):
        nsqa.load(kb=None, neural="a/hub-name")


@pytest.mark.parametrize(
    "name",
    [
        "defualt",
        "./a/b",
        "a/b/",
        "a/b/c",
        "~/b",
        "a/model.tar.gz",
        "here/b",
        "runs/b",
        "models/b",
        Path("a/b"),
    ],
)
def test_a_mistyped_name_or_a_missing_folder_is_not_sent_to_the_hub(server, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("here").mkdir()
    with pytest.raises(InputError, match="unknown model"):
        nsqa.load(name, None)
    assert server.requests == []
