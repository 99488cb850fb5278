from pathlib import Path

import pytest

from nsqa.errors import InputError
from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.language.clauses import Decomposer
from nsqa.records import Fact, Source

CASES = Path(__file__).parents[3] / "documents/cases"


def parsed(path):
    found = read_facts([KnowledgeSource(path)], Decomposer(), ImportReport())
    return [one.text for one in found if isinstance(one, Fact)]


def test_a_passage_comes_before_its_facts_and_they_quote_it(write):
    path = write(
        "a.md", "# Owls\n\nWhy?\n\nIt’s dark.\nAn owl’s ears are big.\n\n|Bird|Eats|\n|-|-|\n|owl|mice|"
    )
    found = read_facts([KnowledgeSource(path, name="a.md")], Decomposer(), ImportReport())
    assert [
        (one.passage, one.sentence, one.source) if isinstance(one, Fact) else one.id for one in found
    ] == [
        0,
        1,
        (1, "It’s dark.", Source("a.md", 5, ("Owls",))),
        (1, "An owl’s ears are big.", Source("a.md", 6, ("Owls",))),
        2,
        (2, "owl | mice", Source("a.md", 10, ("Owls",))),
    ]


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        (
            "inline-html.md",
            """The price is 60 euros; The tank holds 10³ litres; The crate measures 2*3*4 metres;
            Eve likes tea; Max likes coffee""",
        ),
        (
            "fields-and-lists.md",
            """Owls hunt mice; Owner: Anna Berg; Customer: Siemens; Anna Berg manages the Kestrel project;
            Anna Berg lives in Oslo; The kit contains none of the following;
            The kit contains no latex; The kit contains no nickel""",
        ),
        (
            "repeated-first-cell.md",
            """the year of Oslo is 1950; the population of Oslo (Year: 1950) is 434,000;
            the year of Oslo is 2020; the population of Oslo (Year: 2020) is 693,000""",
        ),
        (
            "shared-office.csv",
            """the department of Alice Moreno is Engineering; the office of Alice Moreno is Chicago;
            the department of Grace Liu is Sales; the office of Grace Liu is Chicago""",
        ),
    ],
)
def test_the_tuples_say_what_the_document_shows(name, facts):
    assert parsed(CASES / name) == [fact.strip() for fact in facts.split(";")]


def test_each_sentence_gives_its_own_tuples(write):
    text = "Oranges contain vitamin C. Carrots contain vitamin A. The ferry leaves at 7 a.m. Tuesday."
    oranges, carrots, *ferry = parsed(write("a.txt", text))
    assert (oranges.rstrip("."), carrots.rstrip(".")) == (
        "Oranges contain vitamin C",
        "Carrots contain vitamin A",
    )
    assert any("ferry" in fact and "Tuesday" in fact for fact in ferry)


def test_a_table_of_labels_gives_a_tuple_for_each(read):
    rows = "<tr><td>New Year’s Day<td>January 1<tr><td>Birthday of M. King, Jr.<td>January 19"
    assert read("a.md", f"<table>{rows}</table>").triples == [
        ("New Year's Day", "is", "January 1"),
        ("Birthday of M. King, Jr.", "is", "January 19"),
    ]


def test_what_is_not_asserted_is_stored_and_gives_no_tuple(load):
    imported = load(CASES / "not-asserted.md")
    assert [one.stance for one in imported.passages[1:]] == ["denied"] * 2 + ["not asserted"] * 2
    assert imported.facts == []


def test_a_fact_keeps_its_section(load):
    assert [fact.source.section for fact in load(CASES / "two-sections.md").facts] == [
        ("Project Kestrel",),
        ("Project Falcon",),
        ("Project Falcon",),
    ]


@pytest.mark.parametrize(
    ("content", "fact"),
    [
        ("name,department,office\nAl,sales,Oslo\n", "the department of Al is sales"),
        ("animal,habitat,diet\nowl,forest,mice\nbat,cave,moths\n", "the habitat of owl is forest"),
        ("Animal,Eats,Lives in\nowl,mice,barns\n", "owl eats mice"),
        ("Job,State,Who\nPaint,Approved,Al\nRoof,Closed,Bo\n", "the state of Paint is Approved"),
        ("Item,Price\nTea,#N/A\nJam,3\n", "the price of Jam is 3"),
        ("Question,Answer\nWhen do you open?,The shop opens at nine.\n", "The shop opens at nine."),
        ("zorbs,glimp,flims\nowls,munch,mice\n", "zorbs glimp flims"),
        ("Anna,works at,Bosch\n", "Anna works at Bosch"),
        ("Oslo,capital of,Norway\n", "Oslo capital of Norway"),
        ("Oslo,capital,Norway\nBern,capital,Switzerland\n", "Oslo capital Norway"),
    ],
)
def test_a_spreadsheet_is_told_from_triples_with_no_flag(read, content, fact):
    assert read("a.csv", content).texts[0] == fact


def test_a_stray_comma_costs_only_the_facts_of_its_row(read, caplog):
    imported = read("c.csv", "Name,Office\nAl,Oslo\nLi, Bo,York\n")
    assert (imported.texts, imported.passages[-1].text) == (["the office of Al is Oslo"], "Li, Bo,York")
    assert "c.csv, line 3: expected 2 columns" in caplog.text


def test_a_folders_unreadable_documents_are_named_and_the_rest_is_read(load, write, tmp_path, caplog):
    write("a.txt", b"Owls\0")
    write("b.xlsx", b"PK\x03\x04 cut off")
    write("d.md", "Owls eat mice.")
    write("quiz.csv", "Week 1\nquestion,A,B,answer\nWhat do owls eat?,hay,mice,B\n")
    imported = load(tmp_path, name="f")
    assert imported.texts == ["Owls eat mice."]
    causes = {
        "a.txt": "is not text",
        "b.xlsx": "as a workbook",
        "quiz.csv": "questions",
    }
    assert list(imported.unread) == [f"f/{name}" for name in causes]
    for name, cause in causes.items():
        assert cause in imported.unread[f"f/{name}"]
        assert f"f/{name} is left out: {imported.unread[f'f/{name}']}" in caplog.messages
        with pytest.raises(InputError, match=name):
            load(tmp_path / name)


def test_what_may_not_be_opened_is_named_too(load, write, tmp_path, monkeypatch):
    for name in ("a.txt", "locked.txt", "locked/b.txt"):
        write(name, "Owls eat mice.")

    def guarded(method):
        def call(path, *args, **options):
            if path.stem == "locked":
                raise PermissionError(13, "Permission denied")
            return method(path, *args, **options)

        return call

    for name in ("open", "iterdir"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    imported = load(tmp_path, name="f")
    assert (len(imported.facts), list(imported.unread)) == (1, ["f/locked", "f/locked.txt"])
    assert all("Permission denied" in cause for cause in imported.unread.values())


def test_a_folder_with_nothing_readable_is_an_error(load, write, tmp_path):
    write("a.txt", b"Owls\0")
    with pytest.raises(InputError, match=r"holds no file that can be read.*a\.txt.*is not text"):
        load(tmp_path)


def test_a_malformed_triple_in_a_folder_still_stops_the_import(load, write, tmp_path):
    write("a.md", "Owls eat mice.")
    write("b.csv", "cows,eat,hay\nbats,eat\n")
    with pytest.raises(InputError, match=r"b\.csv, line 2: expected 3 columns"):
        load(tmp_path)
