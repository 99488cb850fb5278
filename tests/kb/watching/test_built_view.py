import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.store.manifest import read_manifest
from nsqa.kb.watching import built_view, comparison
from nsqa.language.words import content_words
from nsqa.runtime.files import checksum

NOTES = """\
# Projects

Dana Whit manages Kestrel. A beagle is a dog. It was cancelled in May.

The kit contains:

- a torch

| City | Desks | Floors |
|---|---|---|
| Leeds | 12 | 4 |
| York | 30 | 7 |
"""


@pytest.fixture
def built(write):
    write("notes/a.md", NOTES), write("notes/b.tsv", "ice\tis\tcold\nwax\tis\tsoft\n")
    return KnowledgeBase.build("notes", "kb")


@pytest.mark.parametrize(
    ("old", "new", "gone", "stays"),
    [
        ("A beagle is a dog. ", "", "beagle", "Dana Whit"),
        ("A beagle is a dog.", "~~A beagle is a dog.~~", "beagle", "Dana Whit"),
        ("A beagle is a dog.", "It is false that A beagle is a dog.", "beagle", "Dana Whit"),
        ("Dana Whit", "Dana Watt", "Dana", "beagle"),
        ("# Projects", "# Myths", "Dana", "ice is cold"),
        ("# Projects", "# Projects of Initech", "Dana", "ice is cold"),
        ("kit contains:", "kit lacks:", "torch", "Leeds"),
        ("| 30 |", "| 31 |", "30", "floors of York"),
        ("| Desks |", "| Chairs |", "12", "Floors: 4"),
        ("| Leeds | 12 | 4 |\n| York | 30 |", "| Leeds | 30 | 4 |\n| York | 12 |", "esks", "Floors: 7"),
        (NOTES, "", "Dana", "ice is cold"),
    ],
)
def test_words_that_a_file_has_lost_are_not_served(built, write, served, parsed, old, new, gone, stays):
    manifest = read_manifest(Path("kb"))
    assert (gone in served(built), built.note) == (True, None)
    write("notes/a.md", NOTES.replace(old, new))
    built.refresh()
    for kb in (built, KnowledgeBase.open("kb")):
        assert (gone in served(kb), stays in served(kb)) == (False, True)
        assert kb.graph.has_edge("beagle", "dog") == ("beagle" in served(kb))
        assert kb.note.startswith("The knowledge base is out of date for notes/a.md:")
        assert kb.note.endswith("Run: nsqa kb add notes/a.md --kb kb")
    assert (read_manifest(Path("kb")), parsed) == (manifest, [])


def test_unchanged_words_cite_their_present_line_and_new_ones_wait(built, write, served, caplog):
    write("notes/a.md", "\n\n" + NOTES.replace("It was", "Osprey is a project. It was"))
    write("notes/b.tsv", "fire\tis\thot\nwax\tis\thard\nice\tis\tcold\n")
    built.refresh(), built.refresh()
    assert caplog.text.count("nsqa kb add notes/a.md notes/b.tsv") == 1
    assert not {"Osprey", "fire", "wax"} & set(served(built).split())
    fact = built.search("Dana Whit")[0].fact
    [passage], [last] = (built.passages().holding(content_words(word), 9) for word in ("Dana", "cancelled"))
    assert (fact.source.line, fact.passage, built.search("ice")[0].fact.source.line) == (5, passage.id, 3)
    assert (last.text, built.passages().numbered(last.id - 1)) == ("It was cancelled in May.", None)
    built.add("notes")
    assert (built.note, "Osprey" in served(built)) == (None, True)


def test_a_file_that_is_restored_touched_or_gone_leaves_the_base_as_built(built, write, served, cached_bytes):
    before = served(built)
    for content in ("Nothing is left.", NOTES):
        write("notes/a.md", content)
        built.refresh()
    assert (served(built), built.note) == (before, None)
    shutil.rmtree("notes")
    built.refresh()
    assert (served(built), built.note) == (before, None)
    assert b"wax" not in cached_bytes()


def test_a_view_is_made_once(built, write, served, monkeypatch):
    write("notes/a.md", "")
    expected = served(KnowledgeBase.open("kb"))
    monkeypatch.setattr(comparison, "still_held", pytest.fail)
    assert served(KnowledgeBase.open("kb")) == expected


def test_a_file_is_read_again_with_its_own_columns_and_encoding(write, served):
    Path("a.csv").write_bytes("A,B,C\nłódź,is,a boat\nice,is,cold\n".encode("cp1250"))
    kb = KnowledgeBase.build("a.csv", "kb", columns="subject=A,predicate=B,object=C", encoding="cp1250")
    Path("a.csv").write_bytes("A,B,C\nłódź,is,a boat\n".encode("cp1250"))
    assert set(served(kb).splitlines()) == {"łódź is a boat"}


@pytest.fixture
def released(write, tmp_path):
    """Opens a base of the first release, as if it had been built here from the files in notes/."""
    fixture = Path(__file__).parents[1] / "format-1-notes"
    shutil.copytree(fixture / "notes", "notes")

    def move():
        [file] = Path(shutil.copytree(fixture / "kb", "kb")).glob("*/facts.sqlite")
        old, manifest = checksum(file), Path("kb/nsqa-kb.json")
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute("UPDATE sources SET path = ? || '/' || name", [str(tmp_path)])
        manifest.write_text(manifest.read_text().replace(old, checksum(file)))
        return KnowledgeBase.open("kb")

    return move


@pytest.mark.parametrize("is_touched", [False, True])
def test_a_base_of_format_1_is_whole_beside_its_files_which_are_read_once(
    released, contents, monkeypatch, is_touched
):
    kb = released()
    if is_touched:
        Path("notes/kestrel.md").touch(), Path("notes/facts.tsv").touch()
    assert (len(contents(kb)), kb.note) == (8, None)
    monkeypatch.setattr(comparison, "still_held", pytest.fail)
    assert len(contents("kb")) == 8


@pytest.mark.parametrize("is_copied_since", [False, True])
def test_a_base_of_format_1_loses_edited_words(released, served, is_copied_since):
    kb = None if is_copied_since else released()
    for file, old, new in [
        ("kestrel.md", "Dana", "Dora"),
        ("kestrel.md", "30", "31"),
        ("facts.tsv", "wren", "jay"),
    ]:
        Path("notes", file).write_text(Path("notes", file).read_text().replace(old, new))
    kb = kb or released()
    assert len(kb.search("thing")) == 5
    assert not {"Dana", "30", "wren"} & set(served(kb).split())
    assert kb.add("notes").passages == len(kb.passages()) > 0


def test_a_dump_that_is_older_than_its_base_is_not_read(released, contents, monkeypatch):
    monkeypatch.setattr(built_view, "_DUMP_BYTES", 10)
    monkeypatch.setattr(built_view, "file_digest", pytest.fail)
    assert len(contents(released())) == 8


def test_rows_that_are_only_renumbered_keep_their_cells_and_facts(write, served):
    header, rows = "| # | Name | Office | Notes |\n|-|-|-|-|\n", "| {} | Tom | York | Tom likes tea. |\n"
    kb = KnowledgeBase.build(write("a.md", f"{header}| 1 | Anna | Oslo | |\n{rows.format(2)}"), "kb")
    write("a.md", header + rows.format(1))
    kb.refresh()
    assert {"a: Name: Tom; Office: York; Notes: Tom likes tea.", "Tom likes tea"} < {*served(kb).splitlines()}
    assert "Anna" not in served(kb)


def test_a_value_goes_with_the_cell_that_told_its_row_from_the_others(write, served):
    table = "| City | Year | Rain |\n|-|-|-|\n| Oslo | 2020 | 763 |\n| Oslo | 2021 | 840 |\n"
    kb = KnowledgeBase.build(write("a.md", table), "kb")
    write("a.md", table.replace("2021", "2022"))
    kb.refresh()
    assert ("763" in served(kb), "840" in served(kb)) == (True, False)
