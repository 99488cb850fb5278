import pytest

from nsqa.formats.datasets.tasks import to_record
from nsqa.language.questions.combinations import combinations

PLAIN = ["goats", "ducks", "bees"]


def meanings(choices, stem="A farmer has a field. What does she keep?"):
    found = combinations(to_record((stem, choices), "1"))
    return {label: ("".join(one.affirmed), "".join(one.denied)) for label, one in found.items()}


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (
            ["All of the above.", "all of these", "All the above", "all of them", "Any of the above"],
            ("ABC", ""),
        ),
        (["All of the above are correct", "all the mentioned options", "All of these answers"], ("ABC", "")),
        (
            ["None of the above", "NONE OF THESE", "None of the other choices", "none of the above is true"],
            ("", "ABC"),
        ),
        (
            ["Both A and B", "A and B", "both (a) and (b)", "A & B only", "Options A and B", "either A or B"],
            ("AB", ""),
        ),
        (["A, B, and C", "A, B and C are correct"], ("ABC", "")),
        (["Neither A nor C"], ("", "AC")),
    ],
)
def test_a_choice_about_other_choices_names_them(texts, meaning):
    for text in texts:
        assert meanings([*PLAIN, text]) == {"D": meaning}, text


def test_they_speak_of_the_plain_choices_wherever_they_stand():
    assert meanings(["all of these", "goats", "B and D", "bees"]) == {"A": ("BD", ""), "C": ("BD", "")}
    assert meanings(["goats", "bees", "both", "neither"]) == {"C": ("AB", ""), "D": ("", "AB")}
    assert meanings({"1": "goats", "2": "bees", "3": "1 and 2"}) == {"3": ("12", "")}


@pytest.mark.parametrize(
    ("stem", "choices"),
    [
        ("How many legs has a snake?", ["two", "four", "none"]),
        ("What happens?", ["All of the ice melts.", "None of the ice melts.", "both halves melt"]),
        ("Which blood groups can she give to?", ["O", "B", "A and B"]),
        ("Between which of the points A, B and C is it steep?", ["nowhere", "everywhere", "A and B"]),
        ("Which vitamins are in carrots?", ["A and K", "B and C", "A and B"]),
        ("Which are odd?", ["1 and 3", "2 and 4", "6"]),
        ("Which?", ["all of these", "none of these"]),
    ],
)
def test_an_answer_that_only_looks_like_one_is_a_plain_choice(stem, choices):
    assert meanings(choices, stem) == {}
