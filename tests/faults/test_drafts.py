import os
from pathlib import Path

import psutil
import pytest

from nsqa.errors import StorageError
from nsqa.runtime.files import staged


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("name", ["out.csv", "a[1]*.csv"])
def test_only_the_dead_drafts_of_the_same_target_are_cleared(name):
    others = [".other.0123abcd.partial", f".{name}.mine.partial", f".{name}.x.0123abcd.partial"]
    for file in (*others, f".{name}.0123abcd.partial", f".{name}.0123abcd.lock", f".{name}.ffffffff.lock"):
        Path(file).touch()
    with staged(Path(name)) as slow:
        slow.write_text("slow")
        with staged(Path(name)) as quick:
            quick.write_text("quick")
        assert (slow.read_text(), Path(name).read_text()) == ("slow", "quick")
    assert (Path(name).read_text(), names()) == ("slow", sorted([name, *others]))


def test_a_disk_that_fails_only_at_the_flush_keeps_the_old_file(monkeypatch):
    def fail(_):
        raise OSError(28, os.strerror(28))

    Path("out").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(StorageError, match="No space"), staged(Path("out")) as draft:
        draft.write_text("new")
    assert (Path("out").read_text(), names()) == ("old", ["out"])


def test_a_file_system_without_locks_is_still_written_to(monkeypatch):
    def refuse(*_):
        raise OSError(37, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    with staged(Path("out")) as draft:
        draft.write_text("new")
    assert (Path("out").read_text(), names()) == ("new", ["out"])


def test_nothing_that_windows_forbids_is_needed(monkeypatch):
    """It deletes no file that is open, and renames nothing over a folder."""
    unlink, replace = Path.unlink, Path.replace

    def unlink_if_closed(path, **options):
        if str(path) in [file.path for file in psutil.Process().open_files()]:
            raise PermissionError
        unlink(path, **options)

    def replace_no_folder(path, target):
        if target.is_dir():
            raise PermissionError
        replace(path, target)

    monkeypatch.setattr(Path, "unlink", unlink_if_closed)
    monkeypatch.setattr(Path, "replace", replace_no_folder)
    Path("out").mkdir()
    Path(".out.1234abcd.partial").touch()
    with staged(Path("out")) as draft:
        draft.mkdir()
        (draft / "file").touch()
    assert (names(), Path("out/file").exists()) == (["out"], True)
