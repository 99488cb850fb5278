import os

import pytest
from huggingface_hub import constants

from nsqa.assets.hub import HubModel
from nsqa.encoders.sentence_transformer import SentenceTransformerEncoder
from nsqa.errors import DownloadError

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
