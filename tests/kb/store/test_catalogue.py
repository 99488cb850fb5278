import io
import os
import shutil
from pathlib import Path

import pytest

from nsqa.errors import InputError
from nsqa.kb import KnowledgeBase
from nsqa.kb.sources import KnowledgeSource

ICE, FIRE, WAX = "ice\tis\tcold\n", "fire\tis\thot\n", "wax\tis\tsoft\n"
ALL = {"ice is cold": "notes/a.tsv:1", "fire is hot": "notes/b.tsv:1", "wax is soft": "notes/sub/c.tsv:1"}


@pytest.fixture
def notes(write):
    """The base "home/kb" of the folder "home/notes", with "home" as the working folder."""
    for name, content in [("a.tsv", ICE), ("b.tsv", FIRE), ("sub/c.tsv", WAX)]:
        write(f"home/notes/{name}", content)
    os.chdir("home")
    return KnowledgeBase.build("notes", "kb")


@pytest.mark.parametrize("given", ["notes", "notes/d.md"])
@pytest.mark.parametrize("content", ["~~Owls hunt mice.~~\n", "", "\n", "# Owls\n"])
def test_a_struck_out_or_emptied_note_loses_its_facts(notes, contents, given, content):
    Path("notes/d.md").write_text("Owls hunt mice.\n")
    assert notes.add("notes").added == 1
    Path("notes/d.md").write_text(content)
    change = notes.add(given)
    assert (change.removed, change.dropped, contents("kb")) == (1, ("notes/d.md",), ALL)
    assert notes.add(given).dropped == ()


@pytest.mark.parametrize("content", ["", "[]"])
def test_an_emptied_json_file_loses_its_facts(notes, contents, content):
    Path("notes/d.json").write_text('[{"subject": "lead", "predicate": "is", "object": "heavy"}]')
    assert notes.add("notes").added == 1
    Path("notes/d.json").write_text(content)
    notes.add("notes")
    assert contents("kb") == ALL


@pytest.mark.parametrize(
    ("cwd", "given"),
    [
        (".", "notes"),
        (".", "./notes/"),
        (".", "{home}/notes"),
        (".", "link"),
        ("..", "home/notes"),
        ("notes", "."),
        ("notes/sub", ".."),
    ],
)
def test_what_is_deleted_goes_under_any_spelling_of_the_folder(notes, contents, cwd, given):
    Path("link").symlink_to("notes")
    Path("notes/a.tsv").unlink()
    Path("notes/sub/c.tsv").unlink()
    given = given.format(home=Path.cwd())
    os.chdir(cwd)
    assert notes.add(given).dropped == ("notes/a.tsv", "notes/sub/c.tsv")
    assert contents(notes) == {"fire is hot": f"{Path(given, 'b.tsv')}:1"}


def test_a_renamed_note_or_sub_folder_is_cited_by_its_new_name(notes, contents):
    Path("notes/a.tsv").rename("notes/z.tsv")
    Path("notes/sub").rename("notes/other")
    assert notes.add("notes").removed == 0
    assert contents("kb") == {**ALL, "ice is cold": "notes/z.tsv:1", "wax is soft": "notes/other/c.tsv:1"}


def test_a_renamed_note_that_is_added_alone_takes_the_place_of_the_old(notes, contents):
    Path("notes/a.tsv").rename("z.tsv")
    assert notes.add("z.tsv").dropped == ("notes/a.tsv",)
    assert contents("kb") == {**ALL, "ice is cold": "z.tsv:1"}


def test_only_the_added_folder_is_matched(notes, write, contents):
    notes.add(write("home/notes2/a.tsv", "lead\tis\theavy\n").removeprefix("home/"))
    shutil.rmtree("notes2")
    Path("notes/a.tsv").unlink()
    assert notes.add("notes/sub").dropped == ()
    assert notes.add("notes").dropped == ("notes/a.tsv",)


def test_a_fact_that_another_source_states_stays_and_cites_that_one(notes, contents):
    Path("more.tsv").write_text(WAX + ICE)
    notes.add("more.tsv")
    Path("notes/a.tsv").unlink()
    assert notes.add("notes").removed == 0
    assert contents("kb") == {**ALL, "ice is cold": "more.tsv:2"}


def test_a_wholly_emptied_folder_leaves_a_base_that_opens_and_fills_again(notes, contents):
    shutil.rmtree("notes")
    Path("notes").mkdir()
    assert [notes.add("notes").removed for _ in range(2)] == [3, 0]
    assert (contents("kb"), notes.info().sources) == ({}, ())
    Path("notes/a.tsv").write_text(ICE)
    assert notes.add("notes").facts == 1


def test_a_source_that_the_base_never_had_must_give_a_fact(notes):
    Path("new").mkdir()
    Path("new.md").touch()
    for given, cause in [("new", "no file to import"), ("new.md", "gives no fact")]:
        with pytest.raises(InputError, match=cause):
            notes.add(given)


@pytest.mark.parametrize("given", ["notes", "notes/a.tsv"])
def test_a_missing_source_is_an_error_that_drops_nothing(notes, contents, given):
    shutil.rmtree("notes")
    with pytest.raises(InputError, match=r"no such file or folder.*nsqa kb remove"):
        notes.add(given)
    assert contents("kb") == ALL


def test_a_named_file_that_cannot_be_read_is_an_error_that_drops_nothing(notes, contents):
    Path("notes/a.tsv").unlink()
    Path("notes/b.tsv").write_bytes(b"\x1f\x8b\x08 cut short")
    with pytest.raises(InputError, match=r"b\.tsv"):
        notes.add("notes/b.tsv")
    assert len(KnowledgeBase.open("kb")) == 3
    change = notes.add("notes")
    assert (list(change.unread), set(contents("kb"))) == (["notes/b.tsv"], {"wax is soft"})


@pytest.mark.parametrize(
    ("name", "options", "header", "row", "fact"),
    [
        ("d.dat", {"source_format": "tsv"}, "", "lead\tis\t{}\n", "lead is {}"),
        (".d.tsv", {}, "", "lead\tis\t{}\n", "lead is {}"),
        ("d.csv", {"source_format": "table"}, "Metal,Feel\n", "lead,{}\n", "the feel of lead is {}"),
        (
            "d.csv",
            {"columns": {"subject": "C", "predicate": 2, "object": 1}},
            "A,B,C\n",
            "{},is,lead\n",
            "lead is {}",
        ),
    ],
)
def test_a_file_added_alone_is_read_with_its_folder_as_before(
    notes, contents, name, options, header, row, fact
):
    file = Path("notes", name)
    file.write_text(header + row.format("heavy"))
    notes.add(file, **options)
    file.write_text(header + row.format("grey"))
    notes.add("notes")
    assert {text.lower() for text in set(contents("kb")) - set(ALL)} == {fact.format("grey")}
    file.unlink()
    notes.add("notes")
    assert contents("kb") == ALL


def test_files_that_a_named_format_leaves_out_keep_their_facts(notes, contents, caplog):
    Path("notes/d.csv").write_text("lead,is,heavy\n")
    Path("notes/a.tsv").unlink()
    assert notes.add("notes", source_format="csv").dropped == ("notes/a.tsv",)
    assert set(contents("kb")) == {"fire is hot", "wax is soft", "lead is heavy"}
    assert "notes/b.tsv is not read again" in caplog.text


@pytest.mark.parametrize("target", ["outside", "outside/d.tsv"])
def test_a_deleted_link_takes_its_facts_along(notes, write, contents, tmp_path, target):
    write("outside/d.tsv", "lead\tis\theavy\n")
    Path("notes/link.tsv").symlink_to(tmp_path / target)
    assert notes.add("notes").added == 1
    Path("notes/link.tsv").unlink()
    notes.add("notes")
    assert contents("kb") == ALL


def test_a_link_that_leads_to_another_folder_gives_that_folders_facts(write, contents):
    write("v1/a.tsv", ICE), write("v1/b.tsv", FIRE), write("v2/a.tsv", WAX)
    Path("current").symlink_to("v1")
    kb = KnowledgeBase.build("current", "kb")
    Path("current").unlink()
    Path("current").symlink_to("v2")
    kb.add("current")
    assert contents(kb) == {"wax is soft": "current/a.tsv:1"}


@pytest.mark.parametrize("first", [[], ["notes/b.tsv"]])
@pytest.mark.parametrize("given", ["notes", "{home}/notes", "."])
def test_a_folder_that_moved_with_its_base_is_the_same_folder(notes, contents, tmp_path, first, given):
    (tmp_path / "home").rename(tmp_path / "away")
    Path("notes/a.tsv").unlink()
    Path("notes/sub/c.tsv").write_text("wax\tis\thard\n")
    kb = KnowledgeBase.open("kb")
    for source in [*first, given.format(home=Path.cwd())]:
        kb.add(source)
    assert set(contents(kb)) == {"fire is hot", "wax is hard"}


def test_a_moved_folder_that_is_added_from_inside_is_the_same_folder(write, contents, tmp_path):
    write("old/a.tsv", ICE), write("old/b.tsv", FIRE)
    os.chdir("old")
    kb = KnowledgeBase.build(".", tmp_path / "kb")
    (tmp_path / "old").rename(tmp_path / "new")
    Path("a.tsv").unlink()
    kb.add(".")
    assert contents(kb) == {"fire is hot": "b.tsv:1"}


def test_another_folder_of_the_same_name_does_not_replace_one_out_of_reach(notes, write, contents, tmp_path):
    (tmp_path / "home").rename(tmp_path / "archive")
    write("other/notes/d.tsv", "lead\tis\theavy\n")
    os.chdir(tmp_path / "other")
    kb = KnowledgeBase.open(tmp_path / "archive/kb")
    assert kb.add("notes").dropped == ()
    assert set(contents(kb)) == {*ALL, "lead is heavy"}


def test_a_renamed_folder_is_known_by_its_content(notes, contents):
    Path("notes").rename("docs")
    Path("docs/a.tsv").unlink()
    notes.add("docs")
    assert contents("kb") == {"fire is hot": "docs/b.tsv:1", "wax is soft": "docs/sub/c.tsv:1"}


def test_a_folder_out_of_reach_is_not_taken_for_one_that_shares_a_file(notes, write, contents):
    shutil.rmtree("notes")
    write("home/docs/a.tsv", ICE)
    notes.add("docs")
    assert contents("kb") == {**ALL, "ice is cold": "docs/a.tsv:1"}


def test_a_moved_base_still_matches_its_folder(notes, contents, tmp_path):
    Path("kb").rename(tmp_path / "moved")
    Path("notes/a.tsv").unlink()
    assert KnowledgeBase.open(tmp_path / "moved").add("notes").dropped == ("notes/a.tsv",)


@pytest.fixture
def namesakes(write, tmp_path):
    """A base with notes/f.tsv from the folder "a", and from "b", which is the working folder."""
    write("a/notes/f.tsv", ICE), write("b/notes/f.tsv", FIRE)
    os.chdir("a")
    kb = KnowledgeBase.build("notes", tmp_path / "kb")
    os.chdir("../b")
    kb.add("notes")
    return kb


@pytest.mark.parametrize("name", ["notes/f.tsv", "notes"])
def test_namesakes_are_cited_apart_and_their_name_is_refused(namesakes, contents, tmp_path, name):
    with pytest.raises(InputError, match="ambiguous") as refusal:
        namesakes.remove(name)
    assert str(refusal.value).split("\n  ")[1:] == [f"{tmp_path}/{folder}/{name}" for folder in "ab"]
    assert contents(namesakes.folder) == {
        "ice is cold": f"{tmp_path}/a/notes/f.tsv:1",
        "fire is hot": f"{tmp_path}/b/notes/f.tsv:1",
    }


@pytest.mark.parametrize("given", ["./notes/f.tsv", "./notes", "../b/notes", "{here}/b/notes/f.tsv"])
def test_a_path_tells_namesakes_apart(namesakes, contents, tmp_path, given):
    namesakes.remove(given.format(here=tmp_path))
    assert contents(namesakes) == {"ice is cold": "notes/f.tsv:1"}


def test_neither_namesake_replaces_the_other_even_when_that_is_out_of_reach(namesakes, contents):
    shutil.rmtree("../a")
    Path("notes/f.tsv").write_text(WAX)
    namesakes.add("notes")
    assert set(contents(namesakes)) == {"ice is cold", "wax is soft"}


def test_sources_with_no_path_are_cited_apart_too(write, contents, monkeypatch):
    files = write("a.tsv", ICE), write("b.tsv", FIRE)
    kb = KnowledgeBase.build([KnowledgeSource(Path(file), name="f.tsv") for file in files], "kb")
    kb.add(write("f.tsv", WAX))
    for row in (b"lead\tsinks\t\n", b"cork\tfloats\t\n"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(row)))
        kb.add("-", source_format="tsv")
    cited = contents(kb)
    assert len(set(cited.values())) == 5
    kb.remove(cited["lead sinks"].removesuffix(":1"))
    assert set(cited) - set(contents(kb)) == {"lead sinks"}


@pytest.fixture
def released(write, tmp_path):
    """Written by the first release, and never to be made again.

    It holds notes/ (a.tsv, b.tsv) and f.tsv from the folder "a", and another f.tsv from "b".
    """
    return KnowledgeBase.open(
        shutil.copytree(Path(__file__).parents[1] / "format-1-namesakes", tmp_path / "kb")
    )


def test_namesakes_in_a_base_of_the_first_release_are_told_apart(released, contents):
    assert (
        contents(released).items()
        >= {
            "wax is soft": "/tmp/first-release/a/f.tsv:1",
            "lead is heavy": "/tmp/first-release/b/f.tsv:1",
        }.items()
    )
    with pytest.raises(
        InputError, match=r"ambiguous.*\n  /tmp/first-release/a/f.tsv\n  /tmp/first-release/b/f.tsv"
    ):
        released.remove("f.tsv")
    assert released.remove("/tmp/first-release/b/f.tsv").removed == 1


def test_a_base_of_the_first_release_is_made_to_match_its_folder(released, write, contents):
    write("notes/b.tsv", FIRE)
    assert released.add("notes").dropped == ("notes/a.tsv",)
    assert set(contents("kb")) == {"fire is hot", "wax is soft", "lead is heavy"}
    assert released.info().format_version == 2
