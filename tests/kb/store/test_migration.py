"""The fixtures were written by the first release. They must never be made again."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nsqa.errors import StorageError
from nsqa.kb import KnowledgeBase
from nsqa.kb.store import migration

RELEASED = Path(__file__).parents[1] / "format-1-notes/kb"
FACTS = {
    "a wren is a bird": "notes/facts.tsv:1",
    "glass is brittle": "notes/facts.tsv:2",
    "Dana Whit manages the Kestrel project": "notes/kestrel.md:3",
    "The team meets on Mondays": "notes/kestrel.md:3",
    "The kit contains a torch": "notes/kestrel.md:7",
    "The kit contains a compass": "notes/kestrel.md:8",
    "the desks of Leeds are 12": "notes/kestrel.md:12",
    "the desks of York are 30": "notes/kestrel.md:13",
}

# Opens a new copy again and again, each time in a child that is killed one file operation later.
KILLER = """
import json, os, shutil, signal, sys
from nsqa.kb import KnowledgeBase

def kill_at(step):
    def hook(event, arguments):
        nonlocal step
        on_file = event in ("open", "os.rename", "os.link", "os.remove", "shutil.rmtree", "sqlite3.connect")
        if on_file and "revision-" in str(arguments[0]):
            step -= 1
            if step == 0:
                os.kill(os.getpid(), signal.SIGKILL)
    sys.addaudithook(hook)

for step in range(1, 200):
    folder = shutil.copytree(sys.argv[1], f"kb{step}")
    if not os.fork():
        kill_at(step)
        KnowledgeBase.open(folder)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    left = json.load(open(f"{folder}/nsqa-kb.json"))["version"]
    print(status, left, len(KnowledgeBase.open(folder).search("thing", 100)), flush=True)
    if status != -signal.SIGKILL:
        break
"""


@pytest.fixture
def released(write, bare_cache):
    return Path(shutil.copytree(RELEASED, "kb"))


def manifest(folder):
    return json.loads((folder / "nsqa-kb.json").read_text())


def python(code, *arguments, **options):
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE, **options)


def test_the_facts_stay_and_have_no_passage(released, contents):
    kb = KnowledgeBase.open(released)
    assert (manifest(released)["version"], len(kb), kb.passages().search(["kit"], 3)) == (2, 8, [[]])
    assert contents(released) == FACTS
    fact = KnowledgeBase.open(released).search("desks of York")[0].fact
    assert (fact.sentence, fact.passage) == ("York | Desks: 30", None)


def test_the_index_files_are_the_same(released):
    KnowledgeBase.open(released)
    old, new = (manifest(folder)["checksums"] for folder in (RELEASED, released))
    assert [name for name in old if old[name] != new[name]] == ["facts.sqlite"]
    assert len(list(released.glob("revision-*"))) == 1


def test_a_migration_killed_at_any_step_leaves_a_whole_base(write):
    *killed, last = python(KILLER, RELEASED).communicate()[0].splitlines()
    assert set(killed) == {"-9 1 8", "-9 2 8"}  # before the commit, and after it
    assert last == "0 2 8"


def test_processes_that_open_it_at_once_all_get_it_whole(released):
    code = (
        "from nsqa.kb import KnowledgeBase\nprint(flush=True)\ninput()\nprint(len(KnowledgeBase.open('kb')))"
    )
    processes = [python(code, stdin=subprocess.PIPE) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert [process.communicate()[0] for process in processes] == ["8\n"] * 3
    assert len(list(released.glob("revision-*"))) == 1


def test_a_read_only_base_is_migrated_once_into_the_cache(released, contents, monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setattr(migration, "is_writable", lambda folder: False)
    assert contents(released) == contents(released) == FACTS
    assert manifest(released) == manifest(RELEASED)
    assert caplog.text.count("to format 2") == 1
    assert KnowledgeBase.open(released).remove("notes/kestrel.md").facts == 2


def test_a_damaged_base_is_not_migrated(released):
    next(released.rglob("weights.npy")).write_bytes(b"")
    with pytest.raises(StorageError, match=r"damaged.*weights\.npy"):
        KnowledgeBase.open(released)
    assert manifest(released) == manifest(RELEASED)
