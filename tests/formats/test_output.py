import os

import pytest

from nsqa.errors import InputError, StorageError
from nsqa.formats.output import open_output


def test_a_failed_run_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "out.csv") as stream:
        stream.write("half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.csv", "old")]


def test_the_input_is_not_overwritten(tmp_path):
    (tmp_path / "a.csv").write_text("pairs")
    (tmp_path / "link.csv").symlink_to("a.csv")
    with pytest.raises(InputError, match="input file"):
        open_output(tmp_path / "link.csv", input_file=tmp_path / "a.csv").__enter__()


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with open_output(tmp_path / "pipe") as stream:
        stream.write("row")
    assert os.read(reader, 9) == b"row"
    os.close(reader)


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match=r"cannot write .*out\.csv"):
        open_output(tmp_path / "file/out.csv").__enter__()
