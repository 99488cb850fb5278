"""No command writes over the file that it reads, whatever name either has."""

import os
import subprocess
import sys

import pytest

CONTENT = "premise,hypothesis,label\nIce melts in the sun.,Ice melts.,entails\n"


@pytest.mark.parametrize(
    "command",
    [
        "predict - -o p.csv < p.csv",
        "predict /dev/stdin -o p.csv < p.csv",
        "predict p.csv -o link.json",
        "predict p.csv >> p.csv",
        "decompose - -o p.csv < p.csv",
        "evaluate - --report link.html < p.csv",
        "evaluate other.csv --predictions p.csv --report link.html",
        "check - --picture link.json < p.csv",
    ],
)
def test_an_output_that_is_the_input_is_refused(tmp_path, command):
    (tmp_path / "p.csv").write_text(CONTENT)
    for link in ("link.json", "link.html"):
        os.link(tmp_path / "p.csv", tmp_path / link)
    done = subprocess.run(
        f"'{sys.executable}' -m nsqa {command}", shell=True, cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, b"this is the input file" in done.stderr) == (2, True)
    assert {file.read_text() for file in tmp_path.iterdir()} == {CONTENT}


def test_vectors_do_not_replace_their_texts(tmp_path):
    from nsqa.encoders.files import encode_file
    from nsqa.errors import InputError

    (tmp_path / "a.npy").write_text(CONTENT)
    with pytest.raises(InputError, match="this is the input file"):
        encode_file(tmp_path / "a.npy", None, tmp_path / "a.npy")
