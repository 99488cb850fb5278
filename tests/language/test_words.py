import pytest

from nsqa.language.words import content_words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The leaves of a plant", "leaf plants"),
        ("Mice carried gases", "a mouse carries gas"),
        ("Copper doesn’t melt", "copper does not melt"),
        ("fish cannot fly", "fish can't fly"),
        ("Earth's CO₂", "earth co2"),
        ("1,000 metres", "1000 metres"),
        ("−5 degrees", "-5 degrees"),
        ("cafe\u0301", "CAFÉ"),
        ("are", "is"),
    ],
)
def test_spellings_of_the_same_words_agree(one, other):
    assert content_words(one) == content_words(other) != ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("No bird has all of them", ("no", "bird", "all")),
        ("It is not above 2.5", ("not", "abov", "2.5")),
        ("from -10 to 10-20", ("-10", "10", "20")),
        ("to it", ("to", "it")),
        ("?! —", ()),
    ],
)
def test_negations_quantifiers_and_numbers_are_kept(text, words):
    assert content_words(text) == words
