import csv
import gzip
import io
import os
import subprocess
import sys

import pytest

from nsqa.errors import InputError, StorageError
from nsqa.formats.output import open_output
from nsqa.formats.predictions.writers import write_csv
from nsqa.records import Claim, Label, Verdict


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


def test_a_replaced_file_keeps_its_mode_and_its_name_decides_compression(tmp_path):
    (tmp_path / "out.csv.gz").touch(0o600)
    with open_output(tmp_path / "out.csv.gz") as stream:
        stream.write("row\n")
    assert gzip.decompress((tmp_path / "out.csv.gz").read_bytes()) == b"row\n"
    assert (tmp_path / "out.csv.gz").stat().st_mode & 0o777 == 0o600


def test_dev_stdout_does_not_replace_the_file_that_the_shell_appends_to(tmp_path):
    script = "from nsqa.formats.output import *\nwith open_output(Path('/dev/stdout')) as s: s.write('new')"
    (tmp_path / "log").write_text("old ")
    with (tmp_path / "log").open("a") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "old new"


def test_csv_holds_nothing_that_a_terminal_would_obey():
    claim, stream = Claim("1", "\x1b=Ice\x07melts.\nSo.", None), io.StringIO()
    write_csv([(claim, Verdict("1", claim.text, (), Label.NEUTRAL, dict.fromkeys(Label, 1 / 3)))], stream)
    [row] = csv.DictReader(io.StringIO(stream.getvalue()))
    assert row["claim"] == "' =Ice melts.\nSo."
