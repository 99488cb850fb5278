"""The folder stays whole, whatever happens to a writer."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nsqa.errors import InputError, StorageError
from nsqa.kb import KnowledgeBase, base
from nsqa.kb.store import revision

# Runs the change again and again, each time in a child that is killed one file operation later.
KILLER = """
import os, signal, sys
from nsqa.kb import KnowledgeBase

SOURCES = ["more.tsv"] if sys.argv[1] == "add" else ["animals.tsv", "physics.tsv", "more.tsv"]

def change():
    if sys.argv[1] == "add":
        KnowledgeBase.open("kb").add(SOURCES)
    else:
        KnowledgeBase.build(SOURCES, "kb")

def kill_at(step):
    def hook(event, arguments):
        nonlocal step
        on_file = event in ("open", "os.rename", "shutil.rmtree", "sqlite3.connect")
        if on_file and "revision-" in str(arguments[0]):
            step -= 1
            if step == 0:
                os.kill(os.getpid(), signal.SIGKILL)
    sys.addaudithook(hook)

KnowledgeBase.build(SOURCES, "warm-up")  # or else each child would load what they need
for step in range(1, 200):
    if not os.fork():
        kill_at(step)
        change()
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    kb = KnowledgeBase.open("kb")
    print(status, len(kb), len(kb.search("thing", 100)), flush=True)
    if status != -signal.SIGKILL:
        break
"""


def python(code, *arguments, **options):
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    return subprocess.Popen([sys.executable, "-c", code, *arguments], env=environment, text=True, **options)


def files(folder):
    return {
        path: path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }


@pytest.mark.parametrize("change", ["add", "build"])
def test_a_writer_killed_at_any_step_leaves_a_whole_base(kb, write, change):
    write("more.tsv", "wax\tmelts\t\n")
    *killed, last = python(KILLER, change, stdout=subprocess.PIPE).communicate()[0].splitlines()
    assert set(killed) == {"-9 5 5", "-9 6 6"}  # before the commit, and after it
    assert len(killed) > 20
    assert last == "0 6 6"
    assert len(list(Path("kb").glob("revision-*"))) == 1


@pytest.mark.parametrize("limit", [0, 10_000, 60_000, 200_000])
@pytest.mark.parametrize("change", ["add", "build", "first build"])
def test_a_write_that_fails_leaves_the_old_base_and_nothing_else(kb, write, change, limit):
    more = write("more.tsv", "".join(f"room {number}\tholds\tchairs\n" for number in range(400)))
    before, usual = files("kb"), resource.getrlimit(resource.RLIMIT_FSIZE)
    assert signal.getsignal(signal.SIGXFSZ) is signal.SIG_IGN  # so the write fails, as on a full disk
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, usual[1]))
    try:
        with pytest.raises(StorageError, match=r"cannot write the knowledge base .*free space"):
            kb.add(more) if change == "add" else KnowledgeBase.build(
                more, "kb" if change == "build" else "new"
            )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert files("kb") == before
    assert not Path("new").exists()
    assert len(kb) == 5


def test_a_bad_row_leaves_the_old_base_and_no_new_folder(kb, write):
    bad, before = write("bad.tsv", "wax\tmelts\tslowly\nlead\tsinks\tfast\nno columns\n"), files("kb")
    for change in (kb.add, *(lambda source, to=to: KnowledgeBase.build(source, to) for to in ("kb", "new"))):
        with pytest.raises(InputError, match=r"bad\.tsv, line 3"):
            change(bad)
    assert files("kb") == before
    assert not Path("new").exists()


def test_writers_in_several_processes_and_threads_lose_nothing_and_readers_go_on(kb, write):
    names = [write(f"{number}.tsv", f"room {number}\tholds\tchairs\n") for number in range(16)]
    code = "import sys, nsqa\nkb = nsqa.KnowledgeBase.open('kb')\nprint(flush=True)\ninput()\n"
    code += "for name in sys.argv[1:]: kb.add(name)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [python(code, *names[start : start + 5], **pipes) for start in (0, 5)]
    for process in processes:
        process.stdout.readline()
    with ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(process.communicate, "\n") for process in processes]
        writers += [pool.submit(KnowledgeBase.open("kb").add, name) for name in names[10:]]
        while not all(writer.done() for writer in writers):
            assert KnowledgeBase.open("kb").search("ice melts")[0].score == 1
    assert [writer.exception() for writer in writers] == [None] * 8
    assert len(KnowledgeBase.open("kb")) == 5 + 16


def test_a_reader_keeps_its_state_when_the_base_is_replaced_or_deleted(kb, write, contents):
    reader, expected = KnowledgeBase.open("kb"), contents(kb)
    KnowledgeBase.build(write("other.tsv", "wax\tmelts\t\n"), "kb")
    assert list(contents("kb")) == ["wax melts"]
    shutil.rmtree("kb")
    assert contents(reader) == expected
    assert reader.info().graph.relations["is-a"] == 2


def test_a_change_during_opening_gives_the_new_state(kb, write, monkeypatch):
    checksum = revision.checksum

    def change_first(path):
        monkeypatch.setattr(revision, "checksum", checksum)
        kb.add(write("more.tsv", "wax\tmelts\t\n"))
        return checksum(path)

    monkeypatch.setattr(revision, "checksum", change_first)
    assert len(KnowledgeBase.open("kb")) == 6


def test_a_users_files_are_never_built_over(kb, write):
    write("papers/thesis.txt", "Years of work.")
    for target, cause in [
        ("papers", "not a knowledge base"),
        ("papers/thesis.txt", "is a file"),
        (".", "not a"),
    ]:
        with pytest.raises(InputError, match=cause):
            KnowledgeBase.build("animals.tsv", target)
    assert list(Path("papers").iterdir()) == [Path("papers/thesis.txt")]
    write("kb/README.txt", "Mine.")
    write("kb/revision-notes/todo.txt", "Mine too.")
    KnowledgeBase.build("animals.tsv", "kb")
    assert Path("kb/README.txt").exists()
    assert Path("kb/revision-notes/todo.txt").exists()


def test_a_base_may_lie_in_its_own_source_folder(write):
    write("notes/a.tsv", "ice\tis\tcold\n")
    assert [len(KnowledgeBase.build("notes", "notes/kb")) for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("name", ["a b/c?d=1#e%20", "größe 水", "caf\udce9"])
def test_a_base_can_be_copied_and_moved_without_its_sources(kb, contents, name):
    expected = contents(kb)
    shutil.copytree("kb", name)
    Path("kb").rename("moved")
    Path("animals.tsv").unlink()
    assert contents(name) == contents("moved") == expected
    assert KnowledgeBase.open(name).remove("physics.tsv").facts == 3


def test_a_read_only_base_is_searched_and_reindexed_without_a_write(
    kb, letters, contents, monkeypatch, tmp_path
):
    expected = contents(kb)
    (tmp_path / "kb" / ".nsqa-kb.lock").unlink(missing_ok=True)
    paths = [Path("kb"), *Path("kb").rglob("*")]
    for path in paths:
        path.chmod(0o555)
    if os.geteuid() == 0:  # whom no permission stops; the times below show that nothing was written
        monkeypatch.setattr(base, "is_writable", lambda folder: False)
    before = [path.stat().st_mtime_ns for path in paths]
    assert contents("kb") == expected
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    first, second = letters(), letters()
    assert contents(KnowledgeBase.open("kb", encoder=first)) == expected
    assert contents(KnowledgeBase.open("kb", encoder=second)) == expected
    assert (set(expected) <= set(first.seen), second.seen) == (True, ["thing"])
    assert [path.stat().st_mtime_ns for path in paths] == before


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0x80
    path.write_bytes(data)


@pytest.mark.parametrize("harm", [flip, Path.unlink, lambda path: os.truncate(path, 20)])
@pytest.mark.parametrize("name", ["nsqa-kb.json", *revision.FILES])
def test_a_damaged_base_is_refused_by_name_and_can_be_built_again(kb, name, harm):
    shutil.copytree("kb", "copy")
    harm(next(Path("copy").rglob(name)))
    with pytest.raises(StorageError, match=f"knowledge base copy is damaged: .*{name}"):
        KnowledgeBase.open("copy")
    assert len(KnowledgeBase.build("animals.tsv", "copy")) == 3
    assert len(list(Path("copy").glob("revision-*"))) == 1


def edit_manifest(**changes):
    path = Path("kb/nsqa-kb.json")
    path.write_text(json.dumps({**json.loads(path.read_text()), **changes}))


def test_a_newer_format_is_neither_read_nor_changed(kb):
    edit_manifest(version=3, revision=None)
    before = files("kb")
    for use in (
        lambda: KnowledgeBase.open("kb"),
        lambda: kb.add("animals.tsv"),
        lambda: kb.build("animals.tsv", "kb"),
    ):
        with pytest.raises(StorageError, match=r"kb has format version 3.*Upgrade nsqa"):
            use()
    assert files("kb") == before


def test_unknown_keys_are_ignored_and_a_manifest_names_nothing_outside(kb):
    edit_manifest(added_later=True)
    assert len(KnowledgeBase.open("kb")) == 5
    edit_manifest(revision="../elsewhere")
    with pytest.raises(StorageError, match="has no valid revision"):
        KnowledgeBase.open("kb")


def test_a_failed_change_keeps_the_facts_of_a_base_that_lost_its_manifest(kb, write):
    Path("kb/nsqa-kb.json").unlink()
    before = files("kb")
    with pytest.raises(StorageError, match="damaged"):
        kb.add("animals.tsv")
    assert files("kb") == before


def test_a_base_of_format_1_opens(contents, tmp_path):
    """The fixture was written by the first release. It must never be made again."""
    kb = KnowledgeBase.open(shutil.copytree(Path(__file__).parents[1] / "format-1", tmp_path / "kb"))
    assert contents(kb) == {
        "a wren is a bird": "facts.tsv:1",
        "glass does not conduct electricity": "facts.tsv:2",
    }
    assert kb.search("glass")[0].fact.negated
    assert kb.remove("facts.tsv").facts == 0
