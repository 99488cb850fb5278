import hashlib
import io
import json
import random
import tarfile
import zipfile
from functools import partial

import pytest
from xopen import xopen

from nsqa.assets import downloads, spacy_models
from nsqa.errors import DownloadError

WEIGHTS = random.Random(0).randbytes(300_000)
PACKAGE = "spacy-model-en_core_web_lg-3.8.0-pyhd8ed1ab_0.conda"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(downloads, "_TIMEOUT_SECONDS", 1)


@pytest.fixture
def channel(server, tmp_path, monkeypatch):
    """The server, with a conda package of the default pipeline."""
    with xopen(tmp_path / "pkg.tar.zst", "wb") as stream, tarfile.open(fileobj=stream, mode="w|") as tar:
        info = tarfile.TarInfo("site-packages/en_core_web_lg/en_core_web_lg-3.8.0/parser/model")
        info.size = len(WEIGHTS)
        tar.addfile(info, io.BytesIO(WEIGHTS))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as package:
        package.writestr("metadata.json", "{}")
        package.write(tmp_path / "pkg.tar.zst", "pkg-model.tar.zst")
    server.files[PACKAGE] = buffer.getvalue()
    monkeypatch.setitem(spacy_models._SHA256, "en_core_web_lg", hashlib.sha256(buffer.getvalue()).hexdigest())
    monkeypatch.setattr(spacy_models, "_CHANNEL", server.url)
    monkeypatch.setattr(spacy_models, "find_spec", lambda name: None)
    return server


@pytest.mark.parametrize(
    ("faults", "has_ranges"), [(["silent", "stall"], True), (["break", "busy"], True), (["break"], False)]
)
def test_a_pipelines_download_goes_on_from_where_it_failed(channel, faults, has_ranges, monkeypatch, capsys):
    monkeypatch.setattr("nsqa.runtime.progress._DELAY", 0)
    channel.faults, channel.has_ranges = list(faults), has_ranges
    assert (spacy_models.spacy_pipeline() / "parser/model").read_bytes() == WEIGHTS
    assert len(channel.requests) == len(faults) + 1
    assert channel.requests[-1][2]["Range"] == "bytes=131072-"
    assert f"{PACKAGE}: 100%" in capsys.readouterr().err


def test_a_server_that_always_stalls_ends_the_download_with_the_cause(channel, tmp_path):
    channel.faults = ["silent", "stall", "stall"]
    with pytest.raises(DownloadError, match=r"sent nothing for 1 s.*spacy download en_core_web_lg.*offline"):
        spacy_models.spacy_pipeline()
    assert not [path for path in (tmp_path / "nsqa/spacy").iterdir() if path.is_dir()]


def test_a_file_with_no_checksum_is_never_pieced_together(server):
    server.files["facts.tsv"], server.faults = WEIGHTS, ["break"]
    assert (downloads.fetch(f"{server.url}/facts.tsv") / "facts.tsv").read_bytes() == WEIGHTS
    assert [headers["Range"] for *_, headers in server.requests] == [None, None]


def test_a_missing_file_is_asked_for_once(server):
    with pytest.raises(DownloadError, match="HTTP 404"):
        downloads.fetch(f"{server.url}/facts.tsv")
    assert len(server.requests) == 1


def test_stanzas_downloads_have_a_time_limit_and_are_verified(server, tmp_path, monkeypatch):
    common = pytest.importorskip("stanza.resources.common", reason="needs the stanza extra")
    from nsqa.parsing.stanza_parser import _download

    steps, toy = ("tokenize", "pos", "lemma", "depparse"), {"toy": {"md5": hashlib.md5(WEIGHTS).hexdigest()}}
    english = dict.fromkeys(steps, toy) | {"packages": {"default": dict.fromkeys(steps, "toy")}}
    listed = json.dumps({"en": english, "url": server.url + "/{filename}"}).encode()
    server.files = {f"resources_{common.DEFAULT_RESOURCES_VERSION}.json": listed, "toy.pt": WEIGHTS}
    server.faults = ["silent", None, "stall"]
    monkeypatch.setattr(common, "download", partial(common.download, resources_url=server.url))
    _download(tmp_path / "whole")
    assert [(tmp_path / "whole/en" / step / "toy.pt").read_bytes() for step in steps] == [WEIGHTS] * 4
    server.files["toy.pt"] = b"other"
    with pytest.raises(DownloadError, match="damaged: md5"):
        _download(tmp_path / "damaged")
