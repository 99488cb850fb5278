import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from nsqa.assets import spacy_models
from nsqa.assets.cache import cached
from nsqa.assets.hub import HubModel
from nsqa.errors import DownloadError, StorageError


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "nsqa"


def test_callers_at_once_make_an_entry_once(cache):
    calls = []

    def make(folder):
        calls.append(folder)
        time.sleep(0.1)
        (folder / "file").write_text("whole")

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: (cached("a/b", make) / "file").read_text(), range(3)))
    assert (found, len(calls)) == (["whole"] * 3, 1)


def test_what_a_killed_run_left_is_cleared(cache):
    (cache / ".a.1234abcd.partial").mkdir(parents=True)
    cached("a", lambda folder: None)
    assert not list(cache.glob("*.partial"))


def test_an_unusable_cache_names_the_variable(cache):
    cache.touch()
    with pytest.raises(StorageError, match="XDG_CACHE_HOME"):
        cached("a/b", lambda folder: None)


def test_a_failed_hub_download_says_so_and_caches_nothing(cache, monkeypatch):
    def drop_connection(name, file, *, revision, local_dir):
        (local_dir / file).write_text("half")
        raise ConnectionError("connection reset")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", drop_connection)
    with pytest.raises(DownloadError, match=r"(?s)some/model.*connection reset.*again"):
        HubModel("some/model").fetch()
    assert not list(cache.rglob("config.json"))


def test_a_failed_pipeline_download_says_what_to_do(cache, monkeypatch):
    async def drop_connection(*_):
        raise RuntimeError("connection reset")

    monkeypatch.setattr(spacy_models, "_unpack", drop_connection)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(DownloadError, match=r"(?s)connection reset.*spacy download en_core_web_lg"):
        spacy_models.spacy_pipeline()
