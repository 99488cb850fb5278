import pytest

from nsqa.errors import InputError

ANIMALS = "Animal,Habitat,Diet\nSnorvel,forest,moss\n"


def test_a_table_of_attributes_does_not_pass_as_triples(read):
    with pytest.raises(InputError, match=r"line 1: .*--source-format table"):
        read("animals.csv", ANIMALS, "csv")


def test_capitalised_triples_are_still_triples(read):
    assert read("f.csv", "Owls,Eat,Mice\nCows,Munch,Hay\n").texts == ["Owls Eat Mice", "Cows Munch Hay"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("animals.csv", ANIMALS),
        ("animals.tsv", ANIMALS.replace(",", "\t")),
        ("animals.csv", ANIMALS.replace(",", ";").replace("\n", ";\r\n").encode("utf-8-sig")),
    ],
)
def test_a_spreadsheet_gives_a_fact_for_each_cell(read, name, content):
    assert read(name, content, "table").lines == [
        (2, "the habitat of Snorvel is forest"),
        (2, "the diet of Snorvel is moss"),
    ]


def test_a_title_above_the_header_is_kept(read):
    imported = read("animals.csv", f"Year 7,,\n{ANIMALS}", "table")
    assert len(imported.facts) == 2
    assert [(passage.text, passage.lead_in) for passage in imported.passages] == [
        ("Year 7", ()),
        ("Snorvel | forest | moss", ("Year 7",)),
    ]


def test_a_cell_with_no_column_stops_the_import(read):
    with pytest.raises(InputError, match=r"line 3: expected 3 columns .* but found 4"):
        read("animals.csv", f"{ANIMALS}Brindle,meadow,aphids, mites\n", "table")


def test_a_repeated_header_gives_no_fact(read):
    assert read("a.csv", "Animal,Eats\nowl,mice\nAnimal,Eats\ncow,hay\n", "table").texts == [
        "owl eats mice",
        "cow eats hay",
    ]


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#VALUE!"])
@pytest.mark.parametrize(
    ("content", "format"),
    [
        ("Animal,Mass\nowl,{}\n", "table"),
        ("subject,predicate,object\nowl,weighs,{}\n", None),
        ("term,definition\nowl,{}\n", None),
    ],
)
def test_a_formulas_error_in_a_saved_sheet_is_no_value(read, content, format, error):
    with pytest.raises(InputError, match=r"a\.csv, line 2: .* is a formula's error"):
        read("a.csv", content.format(error), format)


def test_a_value_may_start_with_a_hash(read):
    assert read("a.csv", "Animal,Colour\nowl,#A52A2A\n", "table").texts == ["the colour of owl is #A52A2A"]
