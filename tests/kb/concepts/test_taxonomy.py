from itertools import pairwise, product

import pytest

from nsqa.errors import InputError
from nsqa.kb import KnowledgeBase


@pytest.fixture
def taxonomy(write, letters):
    def taxonomy(*files):
        names = [write(f"{at}.tsv", "\n".join(rows).replace("|", "\t")) for at, rows in enumerate(files)]
        return KnowledgeBase.build(names, "kb", encoder=letters()).taxonomy

    return taxonomy


def named(found, text):
    return [(text[slice(*mention.span)], mention.concept) for mention in found.mentions(text)]


def test_the_longest_name_is_found_in_any_number_and_case(taxonomy):
    found = taxonomy(["a zorbus|is|a cell", "red blood cells|are|cells", "Flimp|is|a unit of mass"])
    assert named(found, "ZORBUSES have red blood cells, unlike flimp's units of mass.") == [
        ("ZORBUSES", "zorbus"),
        ("red blood cells", "red blood cell"),
        ("flimp", "flimp"),
        ("units of mass", "unit of mass"),
    ]


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("wibbie", "wibbies"),
        ("blorf", "blorves"),
        ("zorbis", "zorbises"),
        ("kiki", "kikis"),
        ("quiz", "quizzes"),
    ],
)
def test_an_invented_plural_meets_its_singular(taxonomy, one, many):
    assert list(taxonomy([f"a dax|is|a {one}", f"{many}|are|feps"]).ancestors("dax")) == [one, "fep"]


def test_a_singular_that_the_base_had_to_guess_is_still_found(taxonomy):
    found = taxonomy(["wibbies|are|feps"])
    assert list(found.ancestors(found.mentions("a wibbie")[0].concept)) == ["fep"]


def test_a_clean_chain_holds_at_any_length_and_a_cycle_ends(taxonomy):
    names = [f"w{letter}g" for letter in "abcdefghijkl"]
    found = taxonomy([f"a {low}|is|a {high}" for low, high in pairwise([*names, names[0]])])
    above = found.ancestors("wag")
    assert list(above) == names[1:]
    assert [fact.source.line for fact in above["wlg"]] == list(range(1, 12))
    assert found.statement("wag", "wlg") == "a wag is a kind of wlg"


def test_synonyms_are_followed_and_likeness_is_not(taxonomy):
    found = taxonomy(
        ["a dax|is another name for|a wug", "a wug|is|a fep", "a dax|is similar to|a mip", "a mip|is|a toma"]
    )
    assert found.distances("dax") == {"wug": 1, "fep": 2}
    assert found.statement("wug", "dax") == "a wug is another name for a dax"


def test_only_true_parts_chain(taxonomy):
    found = taxonomy(["a zib|is part of|a florn", "a florn|is part of|an ork", "a farm|has|an ork"])
    assert list(found.ancestors("zib", "part-of")) == ["florn", "ork"]
    assert found.statement("zib", "ork", "part-of") == "a zib is part of an ork"
    assert found.ancestors("zib") == {}


def test_a_name_at_the_end_of_a_path_gets_no_article(taxonomy):
    found = taxonomy(["Velm|is part of|Tarsk", "Tarsk|is|a part of Quon"])
    assert found.statement("velm", "quon", "part-of") == "Velm is part of Quon"


def test_a_described_kind_is_of_its_head_noun_unless_the_words_deny_it(taxonomy):
    found = taxonomy(
        ["Zorp|is|a small wug with wings", "a mip|is|a toy wug", "a pup|is|a sea wug", "a sea wug|is|a toma"]
    )
    assert found.statement("zorp", "wug") == "Zorp is a kind of wug"
    assert "wug" not in {*found.ancestors("mip"), *found.ancestors("pup")}


def test_a_compound_of_nouns_goes_by_its_words_only_in_a_family_of_such_names(taxonomy):
    kinds = ["guinea pig", "marine mammal", "oak tree", "elm tree", "ash tree"]
    found = taxonomy([f"a w{letter}g|is|a {kind}" for letter, kind in zip("aeiou", kinds, strict=True)])
    assert [list(found.ancestors(name))[-1] for name in ("wag", "weg", "wig")] == [
        "guinea pig",
        "mammal",
        "tree",
    ]


def test_a_loose_file_chains_only_where_another_confirms_it(taxonomy):
    loose = [f"a w{one}g|is|a d{other}x" for one, other in product("abcdefghijklmnopqrst", "abcdef")]
    loose += [f"a w{one}g|eats|f{other}p" for one, other in product("abcdefghijklmnopqrst", "abcdef")]
    found = taxonomy(loose, ["Zorp|is|a wag", "wags|are|a kind of dex"])
    assert list(found.ancestors("zorp")) == ["wag", "dex"]
    assert len(found.ancestors("wag")) == 6


def test_a_wrong_relation_or_a_missing_path_is_named(taxonomy):
    found = taxonomy(["a dax|is|a wug"])
    with pytest.raises(InputError, match="part-of"):
        found.ancestors("dax", "kind-of")
    with pytest.raises(InputError, match="no is-a path"):
        found.statement("wug", "dax")
