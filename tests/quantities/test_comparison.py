import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nsqa.quantities import Comparison, compare_quantities
from nsqa.records import Label

E, N, C = Label.ENTAILMENT, Label.NEUTRAL, Label.CONTRADICTION
BOILS = "Water boils at 100 C."
MOONS = "Mars has 2 moons and Earth has 1 moon."
EVEREST = "Water boils at 100 C at sea level and at 70 C on Everest."


def relations(premise, hypothesis):
    return [comparison.relation for comparison in compare_quantities(premise, hypothesis)]


def rewritten(premise, hypothesis):
    for comparison in reversed(compare_quantities(premise, hypothesis)):
        start, end = comparison.span
        hypothesis = hypothesis[:start] + comparison.wording + hypothesis[end:]
    return hypothesis


def test_the_span_holds_the_bound_and_the_unit():
    assert compare_quantities(BOILS, "Water boils above 90 C.") == [
        Comparison((12, 22), "at 100 C", E, BOILS)
    ]
    assert compare_quantities(BOILS, "Water boils at 900 C.") == [Comparison((15, 20), "100 C", C, BOILS)]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("100 C", "212 F", E),
        ("32 degrees Fahrenheit", "0 °C", E),
        ("0 C", "273 K", E),
        ("-40 C", "minus 40 F", E),
        ("100 C", "100 F", C),
        ("100 C", "101 C", C),
        ("-5 C", "5 C", C),
        ("0 C", "above 32 F", C),
        ("2 km", "2,000 m", E),
        ("2 km", "2 m", C),
        ("1 mile", "1.6 km", E),
        ("36 km/h", "10 m/s", E),
        ("60 miles an hour", "60 mph", E),
        ("3 x 10^8 m/s", "300,000 km per second", E),
        ("9.8 m/s²", "9.8 meters per second per second", E),
        ("1 liter", "1000 cm3", E),
        ("two decades", "20 years", E),
        ("90 minutes", "more than an hour", E),
        ("90 minutes", "2 hours", C),
        ("30 minutes", "half an hour", E),
        ("50%", "one half", E),
        ("67 percent", "two thirds", E),
        ("$5", "five dollars", E),
        ("$5 million", "under $2 million", C),
        ("78.08%", "78%", E),
        ("365.25 days", "365 days", E),
        ("299,792 km", "300,000 km", E),
        ("1.4 m", "1 m", C),
        ("71%", "about 70%", E),
        ("about 70%", "70%", E),
        ("about 70%", "exactly 70%", N),
        ("about 70%", "30%", C),
        ("about 70%", "more than 50%", E),
        ("78%", "78.08%", None),
        ("about 70%", "71%", None),
        ("about 70%", "more than 69%", None),
        ("102 m", "100 m", None),
        ("5 kg", "at least 5 kg", E),
        ("5 kg", "more than 5 kg", C),
        ("5 kg", "no more than 5 kg", E),
        ("5 kg", "4 kg or less", C),
        ("7 kg", "between 5 and 10 kg", E),
        ("12 kg", "5-10 kg", C),
        ("5-10 kg", "7 kg", N),
        ("5-10 kg", "8-12 kg", N),
        ("5-10 kg", "under 20 kg", E),
        ("over 10 kg", "over 5 kg", E),
        ("over 5 kg", "over 10 kg", N),
        ("over 5 kg", "at least 5 kg", E),
        ("over 10 kg", "under 5 kg", C),
        ("over 10 kg", "3 kg", C),
        ("at least 5 kg", "8 kg", N),
        ("at least 5 kg", "5 kg", None),
        ("23.4 hours", "24 hours", None),
        ("23 hours", "24 hours", C),
        ("over 1.6 km", "over 1 mile", None),
        ("up to 100 kg", "100 kg", None),
        ("up to 100 kg", "up to 200 kg", None),
        ("more than 2 units", "at least 3 units", E),
        ("a dozen units", "12 units", E),
        ("7", "9", C),
        ("2000", "over 900", E),
        ("5 kg", "5 m", None),
        ("5 kg", "5 kg", None),
        ("$5", "€6", None),
        ("4 calories", "4 kcal", None),
        ("100 C", "212 degrees", None),
        ("70 beats per minute", "4200 beats per hour", None),
        ("5 feet 6 inches", "66 inches", None),
        ("3 or 4 units", "3 units", None),
        ("5 ± 2 kg", "6 kg", None),
    ],
)
def test_values_are_compared(ours, theirs, expected):
    assert relations(f"The reading is {ours}.", f"The reading is {theirs}.") == (
        [expected] if expected else []
    )


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected", "relation"),
    [
        (BOILS, "Water boils above 90 C.", BOILS, E),
        (BOILS, "Water boils below 90 C.", BOILS, C),
        (BOILS, "Water boils between 90 and 110 C.", BOILS, E),
        (BOILS, "Water boils at more than 90 C.", BOILS, E),
        (BOILS, "Water boils at temperatures above 90 C.", "Water boils at temperatures of 100 C.", E),
        (BOILS, "The boiling point of water is above 90 C.", "The boiling point of water is 100 C.", E),
        ("WATER BOILS AT 100 C.", "water boils above 90 c", "water boils at 100 C", E),
        ("The probe landed in 1976.", "The probe landed before 1980.", "The probe landed in 1976.", E),
        ("The probe landed in 1976.", "After 1980, the probe landed.", "In 1976, the probe landed.", C),
        ("He died before 1900.", "He died in 1950.", "He died before 1900.", C),
        ("Spiders have eight legs.", "Spiders have 6 or more legs.", "Spiders have eight legs.", E),
        ("Spiders have eight legs.", "Spiders have ten long legs.", "Spiders have eight long legs.", C),
        ("Eight planets orbit it.", "It has over 5 planets.", "It has eight planets.", E),
        ("It has eight planets.", "Nine planets orbit it.", "Eight planets orbit it.", C),
        ("The cycle lasts 11 years.", "It is the 22-year cycle.", "It is the 11-year cycle.", C),
        ("It is an 11-year cycle.", "The cycle lasts 22 years.", "The cycle lasts 11 years.", C),
        ("The heart has four chambers.", "It is a two-chambered heart.", "It is a four-chambered heart.", C),
        (MOONS, "Mars has 1 moon.", "Mars has 2 moons.", C),
        ("Three dogs run and one sits.", "Six dogs run and one sits.", "Three dogs run and one sits.", C),
        ("Mars has two moons.", "Mars has more than one moon.", "Mars has two moons.", E),
        ("The rock is 5 years old.", "The rock is older than 4 years.", "The rock is 5 years old.", E),
        ("Sound moves at 343 m/s.", "Sound moves faster than 1 km/s.", "Sound moves at 343 m/s.", C),
        ("Water has a pH of 7.", "Water has a pH below 9.", "Water has a pH of 7.", E),
        (MOONS, "Earth has 2 moons.", "Earth has 1 moon.", C),
        (EVEREST, "Water boils at 100 C on Everest.", "Water boils at 70 C on Everest.", C),
        ("Water boils at 100 C and freezes at 0 C.", "Water freezes at 100 C.", "Water freezes at 0 C.", C),
        ("Water boils at 100 C. Ice melts at 0 C.", "Ice melts at 100 C.", "Ice melts at 0 C.", C),
        ("Water boils at 100 C (212 F).", "Water boils at 300 F.", "Water boils at 212 F.", C),
        ("Water boils at 100 C (212 F).", "Water boils at 373 K.", BOILS, E),
        ("It rose from 5 m to 10 m.", "It rose to 5 m.", "It rose to 10 m.", C),
        (
            "Water has two hydrogen atoms and one oxygen atom.",
            "Water has two oxygen atoms.",
            "Water has one oxygen atom.",
            C,
        ),
        ("Ice does not melt at 0 C.", "Ice does not melt at 32 F.", "Ice does not melt at 0 C.", E),
    ],
)
def test_the_right_quantity_is_put_in_grammatically(premise, hypothesis, expected, relation):
    assert rewritten(premise, hypothesis) == expected
    assert relations(premise, hypothesis) == [relation]


def test_each_quantity_of_the_hypothesis_is_compared_in_order():
    premise = "Insects have six legs and two antennae."
    assert relations(premise, "Insects have over 4 legs and three antennae.") == [E, C]
    assert rewritten(premise, "Insects have over 4 legs and three antennae.") == premise


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        (MOONS, "Mars has 2 moons."),
        (MOONS, "Mars has 2 moon."),
        (MOONS, "Mars and Earth have 3 moons."),
        (EVEREST, "Water boils at 70 C."),
        ("Water boils at 100 C (212 F).", "Water boils at 212 F."),
        ("Mars and Earth have 2 moons and 1 moon, respectively.", "Earth has 1 moon."),
        ("The rod is 5 m long.", "Whales dive 900 m."),
        ("Water does not boil at 50 C.", "Water boils at 100 C."),
        ("Water doesn’t boil at 50 C.", "Water doesn’t boil above 40 C."),
        (BOILS, "Water never boils at 50 C."),
        ("If it weighs 5 kg, it sinks.", "If it weighs over 2 kg, it sinks."),
        ("Children over 5 ride free.", "Children over 3 ride free."),
        ("Children over 5 ride free.", "Children over 10 ride free."),
        ("Entry is free for children under 5.", "Entry is free for children under 10."),
        ("Parcels of 7 kg cost extra.", "Parcels over 5 kg in weight cost extra."),
        ("Animals with six legs are insects.", "Animals with more than 4 legs are insects."),
        ("Animals that have six legs are insects.", "Animals that have eight legs are insects."),
        ("Ice melts above 0 C.", "Ice melts at 5 C."),
        ("Ice melts at temperatures of 0 C or more.", "Ice melts at 5 C."),
        ("Some spiders have six eyes.", "Some spiders have eight eyes."),
        ("The scale ranges from 0 to 14.", "The scale ranges from 0 to 20."),
        ("The sea warmed by 10 C.", "The sea warmed by 18 F."),
        ("The price rose from £30 to £36.", "The price is £6 more."),
        ("The new rope is 12 m.", "The new rope is 2 m longer."),
        ("The level rose by 5 m.", "The level rose to 8 m."),
        ("Two men and a woman walk.", "Three people walk."),
        ("Two people and a child walk.", "Three people walk."),
        ("Two dogs and a brown dog play.", "Three dogs play."),
        ("Three dogs run and one sits.", "Two dogs run."),
        ("Three dogs run and one sits.", "Four dogs are outside."),
        ("Two dogs run and three dogs sit.", "Five dogs are outside."),
        ("Two of the five dogs run.", "Two dogs run."),
        ("Two men sit on a bench.", "One man sits."),
        ("Carbon has four valence electrons.", "Carbon has six electrons."),
        ("Carbon has six electrons.", "Carbon has four valence electrons."),
        ("Carbon has four valence electrons.", "Carbon has fewer than 5 electrons."),
        ("One gram of fat gives 9 calories.", "Two grams of fat give 18 calories."),
        ("A horse jumps two fences.", "A horse jumps over two fences."),
        ("Two men sit on a bench.", "One man sits on a bench."),
        ("Three dogs run.", "Two dogs run."),
        ("The bridge is 5 m longer than the road.", "The bridge is 50 m long."),
        ("Apollo 11 landed.", "Apollo 12 landed."),
        ("Three probes flew by.", "The mariner 1 probe flew by."),
        ("A molecule holds two hydrogen atoms.", "Three molecules hold six hydrogen atoms."),
        (BOILS, "Water boils at 120 C at 2 atm."),
        ("A pear has 100 calories, against 50 in a plum.", "A plum has 50 calories."),
        ("The bell rings every 2 hours.", "The bell rings for under 2 hours."),
        ("The crate holds two rows of 12 eggs.", "The crate holds 12 rows."),
    ],
)
def test_it_abstains_where_values_do_not_settle_it(premise, hypothesis):
    assert compare_quantities(premise, hypothesis) == []


def test_pint_is_loaded_only_to_convert():
    script = """
import sys
from nsqa.quantities import compare_quantities as compare
assert compare("It is 5 km long and weighs 2 kg.", "It is 6 kilometers long.")
assert not {"pint", "torch", "spacy"} & set(sys.modules)
assert compare("It is 5 km long.", "It is 6 m long.") and "pint" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


VOCABULARY = """0 1 2 5 10 1990 1,000 3.5 .5 -40 − 1/2 1/0 0/5 ½ 1e999 1e99 1e-99 10^8 x 10⁻³ 999999999999999
    one two twenty hundred million dozen a an half third thirds point minus below zero above over than more
    or less up to about nearly between from and by of the not if per / - ( ) , . % $ ° C F K km m s h hours
    square BC dogs dog people legs has is rose respectively ſix İ \u212a \x00 \ud800"""
PIECES = [*VOCABULARY.split(), "\n"]
TEXTS = st.one_of(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", "", "-"])), max_size=14).map(
        lambda pieces: "It has " + "".join(piece + gap for piece, gap in pieces)
    ),
    st.text(max_size=30),
)


@settings(max_examples=400, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_gives_ordered_spans_with_new_wordings(premise, hypothesis):
    end = 0
    for comparison in compare_quantities(premise, hypothesis):
        assert end <= comparison.span[0] < comparison.span[1] <= len(hypothesis)
        assert comparison.wording.strip() not in ("", hypothesis[slice(*comparison.span)])
        end = comparison.span[1]


@settings(max_examples=200, deadline=None)
@given(TEXTS)
def test_no_text_contradicts_itself(text):
    assert set(relations(text, text)) <= {E}


@settings(deadline=None)
@given(st.integers(-500, 5000), st.integers(-500, 5000))
def test_bounds_agree_with_arithmetic(value, bound):
    premise = f"The sample is {value} C."
    for words, holds in {"above": value > bound, "at most": value <= bound, "<": value < bound}.items():
        assert relations(premise, f"The sample is {words} {bound} C.") == [E if holds else C]


@pytest.mark.parametrize(
    "number",
    ["9" * 50_000, "0." + "0" * 5000 + "1", "1e999", "1/0", "1," * 5000, "5 m, " * 500, "one " * 600],
    ids=lambda number: number[:8],
)
def test_absurd_numbers_are_left_alone(number):
    assert compare_quantities(f"It is {number} m long.", "It is 7 m long.") == []
    assert compare_quantities("It is 7 m long.", f"It is {number} m long.") == []


def test_a_passage_full_of_numbers_is_searched():
    passage = " ".join(f"Rod r{number} is {number} m long." for number in range(1, 120))
    assert rewritten(passage, "Rod r77 is 5 m long.") == "Rod r77 is 77 m long."


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("He ran 5 km on Monday and 3 km on Tuesday.", "He ran 8 km."),
        ("He ran 5 km on Monday and 5 km on Tuesday.", "He ran more than 8 km."),
        ("Each of the 3 dogs ate 2 bones.", "The dogs ate 6 bones."),
        ("The walk is 5 km each way.", "The walk is 10 km."),
        ("He ran 5 km twice.", "He ran 10 km."),
        ("He paid $100 for 2 tickets.", "He paid $50 for a ticket."),
        ("Tom had 5 apples and ate 2.", "Tom has 3 apples."),
    ],
)
def test_a_total_a_share_or_a_remainder_is_not_called_a_contradiction(premise, hypothesis):
    assert compare_quantities(premise, hypothesis) == []
