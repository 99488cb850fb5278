import errno
import os

import psutil
import pytest

from nsqa.errors import InputError, StorageError
from nsqa.formats.output import open_output
from nsqa.formats.predictions.journal import open_journal


@pytest.fixture
def stopped(tmp_path):
    """The output's path, and the file that a stopped run left beside it."""
    with pytest.raises(KeyboardInterrupt), open_journal(tmp_path / "out", "run", resume=False) as journal:
        journal.add(2, "a\nb\n")
        journal.add(1, "“c”\n")
        raise KeyboardInterrupt
    return tmp_path / "out", tmp_path / "out.partial"


def test_wherever_the_file_was_cut_the_run_goes_on_from_its_last_whole_chunk(stopped):
    output, file = stopped
    content, left = file.read_bytes(), {0: "a\nb\n“c”\n", 2: "“c”\n", 3: ""}
    for size in range(len(content) + 1):
        file.write_bytes(content[:size])
        with open_journal(output, "run", resume=True) as journal:
            assert journal.rows == [0, 0, 2, 3][content[:size].count(b"\n")]
            journal.add(3 - journal.rows, left[journal.rows])
            assert "".join(journal.texts()) == left[0]
        assert list(output.parent.iterdir()) == []


def test_another_run_is_not_resumed_and_a_new_one_that_fails_at_once_loses_nothing(stopped):
    output, file = stopped
    before = file.read_bytes()
    with pytest.raises(InputError, match="another input, model, base or options"):
        open_journal(output, "other", resume=True).__enter__()
    with pytest.raises(KeyError), open_journal(output, "other", resume=False):
        raise KeyError
    assert file.read_bytes() == before


def test_without_resume_the_run_starts_again(stopped):
    with open_journal(stopped[0], "run", resume=False) as journal:
        journal.add(1, "new\n")
        assert (journal.rows, list(journal.texts())) == (1, ["new\n"])


def test_a_file_of_the_users_own_is_left_alone(tmp_path):
    (tmp_path / "out.partial").write_text("my notes\n")
    with pytest.raises(InputError, match="Move this file"):
        open_journal(tmp_path / "out", "run", resume=False).__enter__()
    assert (tmp_path / "out.partial").read_text() == "my notes\n"


def test_two_runs_do_not_share_an_output(tmp_path):
    with open_journal(tmp_path / "out", "run", resume=False), pytest.raises(InputError, match="another run"):
        open_journal(tmp_path / "out", "run", resume=True).__enter__()


@pytest.mark.parametrize("later", [[], ["c\n"]])
def test_rows_that_were_removed_meanwhile_are_missed(tmp_path, later):
    with open_journal(tmp_path / "out", "run", resume=False) as journal:
        journal.add(2, "a\nb\n")
        (tmp_path / "out.partial").unlink()
        for text in later:
            journal.add(1, text)
        with pytest.raises(StorageError, match="removed or altered"):
            list(journal.texts())


def test_a_file_system_without_locks_is_still_written_to(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    with open_journal(tmp_path / "out", "run", resume=False) as journal:
        journal.add(1, "a\n")
        assert list(journal.texts()) == ["a\n"]


def test_a_run_ends_cleanly_where_an_open_file_cannot_be_deleted_or_replaced(tmp_path, monkeypatch):
    def as_on_windows(call):
        def run(*paths, **options):
            if {file.path for file in psutil.Process().open_files()} & set(map(os.path.realpath, paths)):
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return call(*paths, **options)

        return run

    for name in ("unlink", "replace"):
        monkeypatch.setattr(os, name, as_on_windows(getattr(os, name)))
    with open_journal(tmp_path / "out", "run", resume=False) as journal:
        journal.add(1, "a\n")
        with open_output(tmp_path / "out") as stream:
            stream.writelines(journal.texts())
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "a\n")]
