"""Each kind's label rule, on worked examples."""

import pytest

from nsqa.contrast import EditKind

GOAT = "A girl is feeding a goat."
KIDNEY = "The kidney filters the blood."
ROOTS = "Roots absorb water and minerals."
LEGS = "A beetle has six legs."
CAT = "A cat on the roof is watching birds."
NO_GIRL = "There is no girl feeding a goat."
SILK = "All spiders produce silk."

# The kind, its seed, the premise, the hypothesis with its faults in brackets, and the labels' initials.
ROWS = [
    ("not-negation", KIDNEY, KIDNEY, "The kidney [does not filter] the blood.", "c"),
    ("not-negation", KIDNEY, "The kidney does not filter the blood.", "The kidney [filters] the blood.", "c"),
    ("not-negation", GOAT, GOAT, "A girl [is not] feeding a goat.", "cn"),
    ("not-negation", GOAT, "A girl isn't feeding a goat.", "A girl is not feeding a goat.", "e"),
    ("not-negation", "The soup is hot.", "The soup is hot.", "The soup is not cold.", "e"),
    ("quantifier-negation", GOAT, GOAT, "[There is no girl feeding a goat].", "c"),
    ("quantifier-negation", GOAT, GOAT, "There is a girl feeding a goat.", "e"),
    ("quantifier-negation", GOAT, NO_GIRL, "A girl is not feeding a goat.", "e"),
    ("quantifier-negation", GOAT, "There is no person feeding a goat.", NO_GIRL, "e"),
    ("synonym", "The farmer sold a car.", "The farmer sold an automobile.", "The farmer sold a car.", "e"),
    ("passivisation", GOAT, GOAT, "A goat is being fed by a girl.", "e"),
    ("passivisation", GOAT, GOAT, "[A girl is being fed by a goat.]", "nc"),
    ("passivisation", GOAT, "A goat is feeding a girl.", "A girl is being fed by a goat.", "e"),
    ("argument-reordering", GOAT, "A goat is feeding a girl.", f"[{GOAT}]", "nc"),
    ("argument-reordering", GOAT, "It is a goat that a girl is feeding.", GOAT, "e"),
    ("argument-reordering", "A cow is heavier than a fox.", None, "A fox is lighter than a cow.", "e"),
    ("fixed-point-inversion", "A boy is reading in a tent.", "In a tent, a boy is reading.", None, "e"),
    ("fixed-point-inversion", CAT, None, "[Roof is watching birds a cat on the.]", "nc"),
    ("number", LEGS, LEGS, "A beetle has 6 legs.", "e"),
    ("number", LEGS, LEGS, "A beetle has [eight] legs.", "c"),
    ("quantifier", SILK, SILK, "Some spiders produce silk.", "e"),
    ("quantifier", SILK, "Some spiders produce silk.", "[All spiders produce silk].", "n"),
    ("quantifier", SILK, "No spiders produce silk.", "[Some spiders produce silk].", "c"),
    ("conjunct", ROOTS, ROOTS, "Roots absorb minerals.", "e"),
    ("conjunct", ROOTS, ROOTS, "Roots absorb minerals and water.", "e"),
    ("conjunct", ROOTS, "Roots absorb water.", "Roots absorb [minerals] and water.", "n"),
    ("conjunct", ROOTS, "Roots absorb water but not minerals.", "Roots absorb water and [minerals].", "c"),
    ("conjunct", "A man and a dog are diving.", "A dog is diving.", "[A man] and a dog are diving.", "n"),
    ("word-substitution", GOAT, GOAT, "A girl is feeding an animal.", "e"),
    ("word-substitution", GOAT, "A girl is feeding an animal.", "A girl is feeding a [goat].", "n"),
    ("word-substitution", GOAT, GOAT, "A [boy] is feeding a goat.", "cn"),
    ("word-substitution", "Large stars burn fuel.", None, "[Small] stars burn fuel.", "nc"),
]  # fmt: skip


def bracketed(pair):
    text = pair.hypothesis
    for start, end in reversed(pair.faults):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def initials(pair):
    return "".join(label[0] for label in pair.labels)


@pytest.mark.parametrize(("kind", "seed", "premise", "hypothesis", "labels"), ROWS)
def test_a_pair_has_its_labels_and_faults(pairs_from, kind, seed, premise, hypothesis, labels):
    hypothesis = hypothesis or seed
    pair = pairs_from(EditKind(kind), seed)[premise or seed, hypothesis.replace("[", "").replace("]", "")]
    assert (bracketed(pair), initials(pair)) == (hypothesis, labels)


@pytest.mark.parametrize(
    ("frame", "labels"),
    [
        (" knows that the", "e"),
        (" hopes that the", "n"),
        (" doubts that the", "nc"),
        ("is false that the", "cn"),
    ],
)
def test_the_frame_decides_whether_its_clause_follows(pairs_from, frame, labels):
    pairs = pairs_from(EditKind.CLAUSE_EXTRACTION, KIDNEY).values()
    assert {initials(pair) for pair in pairs if pair.premise.endswith(frame + KIDNEY[3:])} == {labels}


@pytest.mark.parametrize(("verb", "labels"), [("showed", "e"), ("believed", "n")])
def test_a_sentences_own_frame_counts_too(pairs_from, verb, labels):
    text = f"The geologist {verb} that the rock was ancient."
    assert initials(pairs_from(EditKind.CLAUSE_EXTRACTION, text)[text, "The rock was ancient."]) == labels


def test_an_entailed_pair_keeps_its_premise(pairs_from):
    premise = "In a sunny barn, a small girl is feeding a goat."
    pair = pairs_from(EditKind.NOT_NEGATION, GOAT, premise)[premise, "A girl is not feeding a goat."]
    assert initials(pair) == "cn"


def test_a_premise_with_two_girls_does_not_deny_that_one_is_idle(pairs_from):
    assert not pairs_from(EditKind.NOT_NEGATION, GOAT, "A girl is feeding a goat while another girl sleeps.")


@pytest.mark.parametrize(
    "text", ["Hydrogen and oxygen form water.", "A girl is standing between a goat and a cow."]
)
def test_conjuncts_that_act_as_a_group_are_not_split(pairs_from, text):
    assert not pairs_from(EditKind.CONJUNCT, text)


def test_a_general_statement_is_not_widened(pairs_from):
    pairs = pairs_from(EditKind.WORD_SUBSTITUTION, "Goats climb steep cliffs.")
    assert pairs
    assert not any("nimals" in premise + hypothesis for premise, hypothesis in pairs)
