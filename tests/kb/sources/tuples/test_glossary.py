import pytest

from nsqa.errors import InputError


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("g.tsv", "Term\tDefinition\ntalon\tclaw that grips, or kills, prey\n", None),
        ("g.csv", 'Owl words\n\nchapter,definition,term\n3,"claw that grips, or kills, prey",talon\n', None),
        ("g.csv", "talon;claw that grips, or kills, prey\n", "glossary"),
        ("g.tsv", "m12345\ttalon\tclaw that grips, or kills, prey\n", None),
        ("g.tsv", "talon\tA claw that grips, or kills, prey.\n", "glossary"),
        ("g.txt", "# owls\ntalon: claw that grips, or kills, prey\n", "glossary"),
        ("g.txt", "- talon – claw that grips, or kills, prey\n", "glossary"),
    ],
)
def test_every_layout_gives_the_same_entry(read, name, content, format):
    imported = read(name, content, format)
    assert imported.triples == [("talon", "is", "a claw that grips, or kills, prey")]
    assert imported.parsed == []


@pytest.mark.parametrize(
    ("entry", "texts"),
    [
        ("ornithology\tstudy of birds", ["ornithology is the study of birds"]),
        ("owlet\towl that is young", ["owlet is an owl that is young"]),
        ("pellets\tbones that an owl coughs up", ["pellets are bones that an owl coughs up"]),
        ("down\ttype of feather", ["down is a kind of feather"]),
        ("nocturnal\tdescribes an animal of the night", ["nocturnal describes an animal of the night"]),
        ("keel\tin birds, ridge on the breastbone", ["keel is a ridge on the breastbone, in birds"]),
        ("beak\t(also, bill) horny jaw", ["beak is a horny jaw", "bill is a synonym of beak"]),
        ("crop\tpouch in the throat; stores food", ["crop is a pouch in the throat", "crop stores food"]),
        (
            "body mass (BM)\tweight of a bird",
            ["body mass is the weight of a bird", "BM is a synonym of body mass"],
        ),
    ],
)
def test_an_entry_reads_as_english(read, entry, texts):
    imported = read("g.tsv", entry, "glossary")
    assert imported.texts == texts
    assert {fact.sentence for fact in imported.facts} == {entry.replace("\t", ": ")}


def test_only_a_definition_that_denies_something_of_its_term_is_negated(read):
    imported = read("g.tsv", "fasting\tnot eating\nkiwi\thas no tail\n", "glossary")
    assert [fact.negated for fact in imported.facts] == [False, True]


def test_a_term_with_no_definition_is_named(read):
    with pytest.raises(InputError, match=r"g\.tsv, line 3: expected a term and its definition"):
        read("g.tsv", "term\tdefinition\ntalon\tclaw\nbeak\n")


@pytest.mark.parametrize("format", [None, "glossary", "csv"])
@pytest.mark.parametrize(
    "entry", ["talon,claw", "Talon,A claw that grips.", "talon, sharp claw,", "talon;claw", "talon: claw"]
)
def test_an_entry_above_the_header_is_not_taken_for_a_title(read, entry, format):
    with pytest.raises(InputError, match=r"g\.csv, line 1: this entry stands above the header on line 2"):
        read("g.csv", f"{entry}\nterm,definition\nbeak,horny jaw\n", format)


@pytest.mark.parametrize(
    "title", ["words about owls,", "Owl words,Year 7", "Biology, 2024", "Glossary: birds of prey"]
)
def test_a_title_above_the_header_is_counted(read, title):
    imported = read("g.csv", f"{title}\nterm,definition\nbeak,horny jaw\n")
    assert (imported.texts, imported.skipped) == (["beak is a horny jaw"], {"title above the header": 1})
