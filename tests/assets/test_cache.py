import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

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
    def drop_connection(name, file, *, local_dir, **_):
        (local_dir / file).write_text("half")
        raise ConnectionError("connection reset")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", drop_connection)
    with pytest.raises(DownloadError, match=r"(?s)some/model.*connection reset.*again"):
        HubModel("some/model").fetch()
    assert not list(cache.rglob("config.json"))


@pytest.mark.parametrize(
    "error",
    [
        OSError(28, "No space left on device"),
        OSError(28, "There is not enough space on the disk"),
        RuntimeError("Data processing error:\nI/O error: No space left on device (os error 28)"),
    ],
)
def test_a_full_disk_does_not_pass_for_a_bad_connection(cache, monkeypatch, error):
    def fill_disk(*_, **__):
        raise error

    monkeypatch.setattr("huggingface_hub.hf_hub_download", fill_disk)
    with pytest.raises(StorageError, match=r"some/model@main: No space left on device. Free some space"):
        HubModel("some/model").fetch()


def write_two(folder):
    (folder / "inner").mkdir()
    (folder / "inner/weights").write_bytes(b"1234" * 5000)
    (folder / ".note").write_text("a tool's own")


def test_an_entry_stays_whole_when_copied_without_its_hidden_files_or_added_to(cache):
    folder = cached("a/b", write_two)
    (folder / ".note").unlink()
    (folder / "Thumbs.db").touch()
    assert cached("a/b", pytest.fail) == folder
    (folder.parent / ".b.files").unlink()  # as an earlier release left it
    assert cached("a/b", pytest.fail) == folder


@pytest.mark.parametrize("listed", [b"", b'{"inner/wei', b"[1]", None])
def test_an_entry_that_nothing_vouches_for_is_made_again(cache, caplog, listed):
    folder = cached("a/b", write_two)
    shutil.rmtree(folder)
    folder.mkdir()
    if listed is None:
        (cache / "a/.b.files").unlink()
    else:
        (cache / "a/.b.files").write_bytes(listed)
    assert (cached("a/b", write_two) / "inner/weights").exists()
    assert "is damaged" in caplog.text
