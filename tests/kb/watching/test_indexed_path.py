import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nsqa.errors import InputError, StorageError
from nsqa.kb import KnowledgeBase, freshness
from nsqa.kb.watching import stamps
from nsqa.reasoning.batch_runner import Setup

OWLS, FERRY = "Owls hunt mice.", "The ferry leaves at seven."


@pytest.fixture
def notes(write):
    write("notes/owls.md", OWLS), write("notes/sub/ferry.txt", FERRY)
    return KnowledgeBase.open("notes")


def cited(kb):
    files = {source.file for source in kb.info().sources}
    assert files == {hit.fact.source.file for hit in kb.search("thing")}
    assert files == {one.passage.source.file for one in kb.passages().search(["the thing"], 9)[0]}
    return sorted(files)


def test_any_path_uses_the_same_index_and_is_cited_as_given(notes, parsed, tmp_path):
    Path("link").symlink_to("notes")
    for folder, given in [(".", "./notes/"), (".", "link"), (".", tmp_path / "notes"), ("notes/sub", "..")]:
        os.chdir(tmp_path / folder)
        assert cited(KnowledgeBase.open(given)) == [f"{Path(given)}/owls.md", f"{Path(given)}/sub/ferry.txt"]
    os.chdir(tmp_path / "notes")
    assert cited(KnowledgeBase.open(".")) == ["owls.md", "sub/ferry.txt"]
    assert parsed == []
    assert sorted(path.name for path in Path().rglob("*")) == ["ferry.txt", "owls.md", "sub"]


def test_one_file_serves_too_until_it_is_deleted(notes, served):
    kb = KnowledgeBase.open("notes/owls.md")
    assert (cited(kb), kb.note) == (["notes/owls.md"], None)
    Path("notes/owls.md").unlink()
    kb.refresh()
    assert (served(kb), kb.note) == ("", "notes/owls.md is gone, so nothing is known from it.")


def test_only_what_changed_is_read_and_deleted_words_leave_the_cache(notes, write, parsed, cached_bytes):
    finder = notes.finder()
    notes.refresh()
    assert notes.finder() is finder
    write("notes/new.md", "Wrens eat spiders.")
    notes.refresh()
    Path("notes/new.md").rename("notes/wrens.md")
    Path("notes/sub/ferry.txt").unlink()
    notes.refresh()
    assert cited(notes) == cited(KnowledgeBase.open("notes")) == ["notes/owls.md", "notes/wrens.md"]
    assert set(parsed) == {"Wrens eat spiders."}
    assert b"ferr" not in cached_bytes()


def test_an_edit_that_keeps_size_and_time_is_seen(notes, write, served, monkeypatch):
    before = Path("notes/owls.md").stat()
    monkeypatch.setattr(stamps, "_TICK_NS", 0)
    notes.refresh()
    write("notes/owls.md", OWLS.replace("mice", "rats"))
    os.utime("notes/owls.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    words = served(KnowledgeBase.open("notes"))
    assert ("rats" in words, "mice" in words) == (True, False)


def test_the_index_of_a_deleted_folder_is_deleted(notes, cached_bytes):
    assert b"mice" in cached_bytes()
    shutil.rmtree("notes")
    with pytest.raises(InputError, match="no such"):
        KnowledgeBase.open("./notes")
    assert b"mice" not in cached_bytes()


def test_a_file_that_can_no_longer_be_read_is_an_error_and_leaves_the_cache(write, cached_bytes):
    kb = KnowledgeBase.open(write("a.tsv", "owls\thunt\tmice\n"))
    Path("a.tsv").write_bytes(b"\x1f\x8b\x08 cut short")
    for use in (kb.refresh, lambda: kb.search("owls")):
        with pytest.raises(InputError, match=r"a\.tsv"):
            use()
    assert b"mice" not in cached_bytes()


def test_a_new_way_of_reading_indexes_it_again(notes, parsed, monkeypatch):
    monkeypatch.setattr(freshness, "READING_VERSION", 0)
    KnowledgeBase.open("notes"), KnowledgeBase.open("notes")
    assert parsed == [OWLS, FERRY]


@pytest.mark.parametrize("name", ["nsqa-kb.json", "passage-dense.faiss", "stamps.json"])
def test_a_damaged_index_is_made_again(notes, own_cache, name):
    next((own_cache / "kb").rglob(name)).write_bytes(b"x")
    assert cited(KnowledgeBase.open("notes")) == ["notes/owls.md", "notes/sub/ferry.txt"]


def test_a_base_or_the_cache_inside_the_folder_is_not_read(notes, write, tmp_path):
    KnowledgeBase.build("notes", "notes/kb")
    write("notes/kb/README.md", "Wrens eat spiders."), write("cache/nsqa/stray.md", "Wrens eat spiders.")
    assert cited(KnowledgeBase.open(".")) == ["notes/owls.md", "notes/sub/ferry.txt"]
    Path("notes/kb/nsqa-kb.json").unlink()
    with pytest.raises(StorageError, match="damaged"):
        KnowledgeBase.open("notes/kb")


def test_a_folder_with_nothing_to_read_is_an_error_only_the_first_time(notes, write):
    Path("empty").mkdir(), write("pictures/a.png", "x"), write("scans/a.pdf", "x")
    for folder, cause in [("empty", "no file to import"), ("pictures", r"a\.png"), ("scans", r"a\.pdf")] * 2:
        with pytest.raises(InputError, match=cause):
            KnowledgeBase.open(folder)
    shutil.rmtree("notes/sub"), Path("notes/owls.md").unlink()
    assert len(KnowledgeBase.open("notes")) == 0


def test_a_malformed_row_costs_only_itself(write):
    write("notes/a.tsv", "wax\tmelts\tslowly\nlead\tsinks\tfast\nno columns\n")
    assert len(KnowledgeBase.open("notes")) == 2


def test_it_is_searched_and_shown_but_not_changed(notes, nsqa_command):
    assert "notes/owls.md:1" in nsqa_command("kb", "search", "owls", "--kb", "notes")[1]
    assert json.loads(nsqa_command("kb", "info", "notes", "--json")[1])["passages"] == 2
    for command in ("add", "remove"):
        code, _, error = nsqa_command("kb", command, "notes/owls.md", "--kb", "notes")
        assert (code, "nsqa kb build notes -o DIR" in error) == (2, True)
    with pytest.raises(InputError, match="edit or delete the documents"):
        notes.remove(facts=OWLS)


def test_a_worker_gets_the_same_documents_under_the_same_name(notes, write, tmp_path):
    setup = Setup("default", "notes").anchored()
    assert (setup.kb, setup.kb_name) == (str(tmp_path / "notes"), "notes")
    assert cited(KnowledgeBase.open(setup.kb, name=setup.kb_name)) == cited(notes)
    assert KnowledgeBase.open(shutil.copytree("notes", "copy")).fingerprint == notes.fingerprint
    write("copy/owls.md", "Owls hunt rats.")
    assert KnowledgeBase.open("copy").fingerprint != notes.fingerprint


def test_of_two_processes_at_once_one_indexes_and_the_other_loads_no_importer(write):
    write("facts/a.tsv", "ice\tis\tcold\n")
    code = "import sys; from nsqa.kb import KnowledgeBase; kb = KnowledgeBase.open('facts')\n"
    code += (
        "print(len(kb), any(name in sys.modules for name in ('spacy', 'nsqa.parsing', 'nsqa.kb.sources')))"
    )
    processes = [subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(process.communicate()[0] for process in processes) == [b"1 False\n", b"1 True\n"]
