import io
import lzma

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from nsqa.errors import InputError
from nsqa.kb.sources import IMPORTERS, ImportReport, KnowledgeSource, read_facts
from nsqa.language.clauses import Decomposer
from nsqa.records import Source


def test_a_folder_is_walked_in_order_of_name_and_its_other_files_are_reported(load, write, tmp_path, caplog):
    write("notes/z.txt.gz", "Owls eat mice.")
    write("notes/b/c.md", "Cows eat hay.")
    write("notes/a.tsv.xz", lzma.compress(b"bats\teat\tmoths\n"))
    write("notes/b/photo.png", b"\x89PNG")
    write("notes/empty.txt", "")
    write("notes/.git/x.txt", "Owls eat hay.")
    write("notes/~$draft.docx", b"lock")
    (tmp_path / "notes/b/up").symlink_to(tmp_path / "notes")
    imported = load(tmp_path / "notes", name="mine")
    assert [fact.source.file for fact in imported.facts] == ["mine/a.tsv.xz", "mine/b/c.md", "mine/z.txt.gz"]
    assert imported.skipped == {"file of no known kind": 1, "hidden file or folder": 2}
    assert "mine/b/photo.png" in caplog.text
    assert "mine/empty.txt gives no fact" in caplog.text


def test_without_a_name_a_fact_cites_the_path_as_given(load, write, tmp_path, monkeypatch):
    write("notes/a.txt", "Owls eat mice.")
    monkeypatch.chdir(tmp_path)
    for path in ("notes", "notes/", "notes/a.txt"):
        assert load(path).facts[0].source == Source("notes/a.txt", 1)


def test_a_named_format_overrides_the_ending(read):
    assert read("facts.dat", "owls\teat\tmice\n", "tsv").triples == [("owls", "eat", "mice")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["g.txt", "g.txt.gz"])
def test_a_signature_is_found_in_any_encoding(read, name, encoding):
    content = "term\tdefinition\n" + "névé\tsnow on a glacier\n" * 4000  # longer than what is looked into
    imported = read(name, content.encode(encoding))
    assert {fact.sentence for fact in imported.facts} == {"névé: snow on a glacier"}


def test_standard_input_holds_text_unless_a_format_is_named(load, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Owls eat mice.")))
    assert load("-").facts[0].source == Source("standard input", 1)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"owls,eat,mice")))
    assert load("-", "csv").triples == [("owls", "eat", "mice")]


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("absent.txt", None, "absent.txt: no such file or folder"),
        ("facts.dat", None, "facts.dat: its ending names no known format.*--source-format"),
        ("facts.dat", None, r"Save a document as \.docx and a spreadsheet as \.xlsx"),
        ("good.txt", "concept-net", "Did you mean 'conceptnet'"),
        ("photos", None, r"photos: the folder has no file to import. It holds: .*owl\.png"),
    ],
)
def test_every_source_is_checked_before_the_first_fact(write, tmp_path, name, format, message):
    write("facts.dat", "owls\teat\tmice\n")
    write("photos/owl.png", b"")
    sources = [KnowledgeSource(write("good.txt", "Owls eat mice.")), KnowledgeSource(tmp_path / name, format)]
    with pytest.raises(InputError, match=message):
        read_facts(sources, Decomposer(), ImportReport())


@pytest.mark.parametrize(
    ("name", "content", "format", "why"),
    [
        ("a.txt", "\n \n", None, "it holds no row or sentence"),
        ("a.tsv", "subject\tpredicate\tobject\n", None, "it holds no row or sentence"),
        ("a.tsv", "owls\teat\tmice\n", "conceptnet", r"every row was skipped \(unknown relation: 1\)"),
    ],
)
def test_a_source_that_gives_no_fact_says_why(read, name, content, format, why):
    with pytest.raises(InputError, match=f"{name}: gives no fact, because {why}"):
        read(name, content, format)


def test_a_cut_off_archive_is_refused(load, write):
    path = write("a.tsv.gz", "".join(f"owl {number}\teats\tmice\n" for number in range(9000)))
    path.write_bytes(path.read_bytes()[:-50])
    with pytest.raises(InputError, match=r"a\.tsv\.gz: cannot be read"):
        load(path)


def test_facts_stream_before_a_dump_is_read_to_its_end(write):
    report, path = ImportReport(), write("edges.tsv", "IsA\towl\tbird\n" * 50_000)
    facts = read_facts([KnowledgeSource(path)], Decomposer(), report)
    assert next(facts).text == "owl is a kind of bird"
    assert report.rows == 1


def test_the_decomposer_turns_notes_into_tuples(write):
    path = write("notes.txt", "Copper does not attract magnets.\nMars, a rocky planet,\nhas two moons.\n")
    _, *facts = read_facts([KnowledgeSource(path)], Decomposer(), ImportReport())
    assert {(fact.text, fact.negated, fact.source.line) for fact in facts} == {
        ("Copper does not attract magnets", True, 1),
        ("Mars is a rocky planet", False, 2),
        ("Mars has two moons", False, 2),
    }
    assert facts[-1].sentence == "Mars, a rocky planet, has two moons."


PIECES = [
    *'\n\n\n\t\t ,;:|#"()-.?\u200b\u00a0',
    *[
        "- ",
        "1. ",
        "---",
        "```",
        "|-|-|\n",
        "<p>",
        "; ",
        "{}",
        "0.9 (",
        "1.0",
        "owls ",
        "Owls",
        "have",
        "is ",
        "no",
    ],
    *[
        "IsA\t",
        "term\tdefinition\n",
        "s,p,o\n",
        "A\t[FILL] is\tB\t[SKIP] UID\n",
        "if a\t",
        "then\t",
        "\tmost\t",
    ],
]


@pytest.mark.parametrize("format", [name for name in IMPORTERS if name not in ("pdf", "docx", "wordnet")])
@settings(deadline=None, derandomize=True, max_examples=60, suppress_health_check=list(HealthCheck))
@given(pieces=strategies.lists(strategies.sampled_from(PIECES), min_size=4, max_size=30))
def test_any_text_gives_facts_with_a_true_line_or_a_clear_error(read, format, pieces):
    text = "".join(pieces)
    try:
        facts = read("any.txt", text, format).facts
    except InputError as error:
        assert "any.txt" in str(error)
    else:
        assert all(fact.text.strip() and 1 <= fact.source.line <= text.count("\n") + 1 for fact in facts)


def test_small_files_share_a_batch_and_keep_their_own_places(write, tmp_path, monkeypatch):
    for number in range(20):
        write(f"notes/{number:02}.txt", "\n" * number + "Owls eat mice.")
    batches, decomposer = [], Decomposer()
    decompose = decomposer.decompose
    monkeypatch.setattr(decomposer, "decompose", lambda texts: batches.append(len(texts)) or decompose(texts))
    sources = [KnowledgeSource(path, name=path.name) for path in sorted((tmp_path / "notes").iterdir())]
    facts = list(read_facts(sources, decomposer, ImportReport()))[1::2]
    assert [fact.source for fact in facts] == [Source(f"{number:02}.txt", number + 1) for number in range(20)]
    assert batches == [20]
