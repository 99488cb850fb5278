import pytest

import nsqa
from nsqa.language.clauses import Decomposer
from nsqa.reasoning.passages import find_passage, traced
from nsqa.records import Evidence

FILLER = " ".join(f"The clerk filed report number {n} on a quiet day." for n in range(60))


def test_the_matcher_is_the_share_of_a_sub_facts_words_in_the_premise():
    passage = find_passage(
        "Green plants absorbed the water.", nsqa.decompose("Plants absorb water and release oxygen.")
    )
    assert passage.overlap == pytest.approx((3 / 3, 1 / 3))


def test_a_short_premise_is_read_whole_and_each_sub_fact_gets_its_sentence():
    premise = "Owls hunt mice. The sky is blue. Frogs eat flies."
    passage = find_passage(premise, nsqa.decompose("Frogs eat flies. Owls hunt mice."))
    assert (passage.text, passage.sentences) == (premise, (("Frogs eat flies.",), ("Owls hunt mice.",)))


def test_a_long_premise_is_searched_for_each_sub_fact():
    premise = f"Owls hunt mice. {FILLER} Frogs eat flies."
    assert find_passage(premise, nsqa.decompose("Frogs eat flies. Owls hunt mice.")).text == (
        "Owls hunt mice. Frogs eat flies."
    )


@pytest.mark.parametrize("before", [0, 57, 58, 59, 60, 119, 999])
def test_a_premise_with_no_full_stops_is_searched_too(before):
    premise = "word " * before + "owls hunt mice" + " word" * (999 - before)
    passage = find_passage(premise, nsqa.decompose("Owls hunt mice."))
    assert "owls hunt mice" in passage.sentences[0][0]
    assert len(passage.text) < 2600


def test_a_merged_sub_fact_gets_every_sentence_that_it_needs():
    needed = (
        "Owls hunt mice.",
        "Bees make honey.",
        "Cows eat grass.",
        "Plants absorb water.",
    )
    [merged] = Decomposer(max_sub_facts=1).decompose([" ".join(needed)])
    passage = find_passage(f"{FILLER} {' '.join(needed)}", merged)
    assert (passage.sentences, passage.overlap) == ((needed,), (1,))


@pytest.mark.parametrize(
    "context",
    ["Many say that bats are blind. That is false.", "Look at this mole. It is as blind as bats are."],
)
def test_a_sentence_that_refers_back_is_read_with_the_one_before_it(context):
    assert find_passage(f"{FILLER} {context} {FILLER}", nsqa.decompose("Bats are blind.")).text == context


def test_a_list_item_is_read_with_its_lead_in():
    premise = f"{FILLER}\n\nIf the board approves:\n- Jo resigns.\n- Acme buys Initech."
    passage = find_passage(premise, nsqa.decompose("Acme buys Initech."))
    assert passage.text == "If the board approves, Acme buys Initech."


def test_a_sentence_of_a_long_premise_is_read_under_its_heading_and_cited_without_it():
    premise = f"# Myths\n\nBats are blind.\n\n# Office\n\n{FILLER}"
    passage = find_passage(premise, nsqa.decompose("Bats are blind."))
    assert (passage.text, passage.sentences) == ("Myths: Bats are blind.", (("Bats are blind.",),))


def test_a_long_premise_with_no_passage_is_read_whole():
    assert find_passage("---\n" * 200, nsqa.decompose("Bats are blind.")).overlap == (0,)


@pytest.mark.parametrize(
    ("premise", "read", "own"),
    [
        ("# Pets\n\nIt rains. Pip is a zorble.", "Pets: Pip is a zorble.", "Pip is a zorble."),
        (
            "| Name | Kind |\n|---|---|\n| Bo | wug |\n| Pip | zorble |",
            "Name: Pip; Kind: zorble.",
            "Pip | zorble",
        ),
    ],
)
def test_what_was_read_of_a_premise_is_traced_to_its_own_words(premise, read, own):
    cited = traced(Evidence(read, 1, None), premise)
    assert cited.quote == premise[slice(*cited.span)] == own
