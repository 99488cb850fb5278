import subprocess
import sys

import pytest

from nsqa.language import morphology


@pytest.mark.parametrize(
    "phrase",
    [
        *[
            "an hour",
            "an honest man",
            "an heir",
            "an apple",
            "an unimportant fact",
            "an usher",
            "an onerous task",
        ],
        *[
            "a unit",
            "a uterus",
            "a uranium atom",
            "a euro",
            "a one-way street",
            "a horse",
            "a unicellular alga",
        ],
    ],
)
def test_the_article_goes_by_the_sound(phrase):
    assert morphology.indefinite(phrase.partition(" ")[2]) == phrase


@pytest.mark.parametrize("word", ["wugs", "Cells", "mitochondria", "spectra", "plastics", "CDs", "people"])
def test_plurals_are_told_by_their_spelling(word):
    assert morphology.is_plural(word)


@pytest.mark.parametrize("word", ["gas", "has", "virus", "mitosis", "physics", "pancreas", "CNS", "Ann's"])
def test_singulars_may_end_in_s(word):
    assert not morphology.is_plural(word)


def test_the_dictionary_decides_only_for_the_nouns_that_it_has():
    assert [morphology.is_plural(word, look_up=True) for word in ("menus", "species", "wugs")] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    "pair", ["dogs dog", "berries berry", "boxes box", "viruses virus", "houses house", "toes toe"]
)
def test_regular_nouns_go_both_ways(pair):
    several, one = pair.split()
    assert (morphology.singular(several), morphology.plural(one)) == (one, several)


def test_an_irregular_plural_has_its_singular():
    assert morphology.singular("leaves") == "leaf"


@pytest.mark.parametrize("pair", ["is are", "was were", "has have", "does do", "carries carry", "can can"])
def test_a_verb_agrees_with_either_number(pair):
    one, several = pair.split()
    assert morphology.agreeing(one, plural=True) == morphology.agreeing(several, plural=True) == several
    assert morphology.agreeing(several, plural=False) == one


@pytest.mark.parametrize(
    "forms", ["eat eats ate", "lay lays laid", "zorp zorps zorped", "blib blibs blibbed"]
)
def test_a_plain_verb_takes_the_tense_of_do(forms):
    plain = forms.split()[0]
    assert [morphology.with_tense(plain, auxiliary) for auxiliary in ("do", "does", "did")] == forms.split()


def test_going_by_the_spelling_loads_no_dictionary():
    script = (
        "import sys; from nsqa.language.morphology import indefinite, is_plural, plural, singulars;"
        "assert is_plural(plural(indefinite(singulars('wugs')[0])));"
        "assert not {'_lemminflect', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
