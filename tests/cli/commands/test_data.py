"""`nsqa data`, against a server on 127.0.0.1. No test reaches a public host."""

import hashlib
import json
import re
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from nsqa.assets.datasets import public_sets
from nsqa.formats.datasets.tasks import read_labelled

QUESTION = {"question": "What melts?", "choices": {"text": ["ice", "wood"], "label": ["A", "B"]}}
CATALOGUE = """
[quiz]
description = "A quiz"
citation = "Nobody, 2020"
licence = "CC0"
unlabelled = ["test.parquet"]
downloads = [
    {{ url = "{host}/quiz.zip", sha256 = "{}", members = ["Main/train.jsonl"] }},
    {{ url = "https://huggingface.co/validation-0.parquet", sha256 = "{}", name = "dev.parquet" }},
    {{ url = "https://huggingface.co/test-0.parquet", sha256 = "{}", name = "test.parquet" }},
]
"""


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The server's folder. The catalogue names its files, and it stands in for the hub."""
    from pyarrow import Table, parquet

    folder = tmp_path / "served"
    folder.mkdir()
    files = [folder / name for name in ("quiz.zip", "validation-0.parquet", "test-0.parquet")]
    with zipfile.ZipFile(files[0], "w") as archive:
        archive.writestr("Quiz-V1/Data/Main/train.jsonl", json.dumps(QUESTION | {"answerKey": "A"}))
        archive.writestr("Quiz-V1/Data/Extra/train.jsonl", "other")
    for file, key in zip(files[1:], ["A", ""], strict=True):
        parquet.write_table(Table.from_pylist([QUESTION | {"answerKey": key}]), file)
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        host = f"http://127.0.0.1:{server.server_port}"
        digests = (hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
        (tmp_path / "sets.toml").write_text(CATALOGUE.format(*digests, host=host))
        monkeypatch.setattr("nsqa.assets.datasets.CATALOGUE", tmp_path / "sets.toml")
        monkeypatch.setenv("HF_ENDPOINT", host)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder
        server.shutdown()


def test_fetch_prints_the_files_that_evaluate_reads(served, nsqa_command):
    code, printed, messages = nsqa_command("data", "fetch", "quiz")
    files = [Path(line) for line in printed.splitlines()]
    assert (code, files) == (0, [Path("quiz/train.jsonl"), Path("quiz/dev.parquet")])
    assert [key for file in files for _, key in read_labelled(file)] == ["A", "A"]
    assert "Licence: CC0" in messages
    assert "test.parquet has no answer keys" in messages
    assert Path("quiz/test.parquet").is_file()


def test_a_second_fetch_needs_no_server(served, nsqa_command):
    first = nsqa_command("data", "fetch", "quiz", "-o", "a/b")
    for file in served.iterdir():
        file.unlink()
    assert nsqa_command("data", "fetch", "quiz", "-o", "a/b")[:2] == (0, first[1])


def test_a_users_file_is_not_replaced(served, nsqa_command):
    Path("dev.parquet").write_text("mine")
    code, _, messages = nsqa_command("data", "fetch", "quiz", "-o", ".")
    assert (code, Path("dev.parquet").read_text(), Path("train.jsonl").exists()) == (2, "mine", False)
    assert "dev.parquet: exists, with other content" in messages


@pytest.mark.parametrize(
    ("damage", "message"), [(Path.unlink, "HTTP 404"), (partial(Path.write_text, data="x"), "its sha256 is")]
)
def test_a_failed_download_leaves_nothing(served, nsqa_command, damage, message):
    damage(served / "test-0.parquet")
    code, printed, messages = nsqa_command("data", "fetch", "quiz")
    assert (code, printed, Path("quiz").exists()) == (2, "", False)
    assert message in messages


def test_an_unknown_name_gets_a_suggestion(served, nsqa_command):
    assert "Did you mean 'quiz'" in nsqa_command("data", "fetch", "quizz")[2]


def test_the_list_gives_each_sets_licence(nsqa_command):
    licences = {row["name"]: row["licence"] for row in json.loads(nsqa_command("data", "list", "--json")[1])}
    assert list(licences) == ["scitail", "arc", "openbookqa", "qasc", "sciq"]
    assert licences["arc"] == "CC BY-SA 4.0"


def test_every_shipped_download_has_a_checksum_and_names_of_its_own():
    for known in public_sets().values():
        names = [Path(name).name for part in known.downloads for name in part.members or [part.name]]
        assert all(re.fullmatch("[0-9a-f]{64}", part.sha256) for part in known.downloads)
        assert len(set(names)) == len(names)
        assert set(known.unlabelled) < set(names)
