"""The rules, over neural modules with known blind spots."""

from functools import partial

import numpy as np
import pytest

from nsqa.kb.matchers import make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.language.words import content_words
from nsqa.models.ensemble import NeuralAlone
from nsqa.models.neural import NeuralScores
from nsqa.reasoning.derivation import Method
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reasoner import Reasoner
from nsqa.reasoning.strategies.judge import judge_of
from nsqa.reasoning.strategies.quick import one_pass, reread
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.strategies.rules import with_rules


class Counting:
    """A text is entailed if the premise has this share of its words."""

    def __init__(self, share):
        self.share = share

    def read(self, premise, text):
        found = np.mean([word in content_words(premise) for word in content_words(text)])
        return np.array([0.9, 0.06, 0.04] if found >= self.share else [0.05, 0.8, 0.15], np.float32)

    def score(self, pairs):
        return [
            NeuralScores(
                self.read(pair.premise, pair.hypothesis),
                np.array([self.read(pair.premise, part.text) for part in pair.sub_facts]),
                np.zeros((len(pair.sub_facts), 1), np.float32),
            )
            for pair in pairs
        ]


def reasoner(share, ruled=True):
    modules = Modules(Decomposer(), Counting(share), make_matcher("word-overlap"), None)
    judge = partial(one_pass, modules, NeuralAlone())
    return Reasoner(
        QuickPath(modules, with_rules(partial(reread, judge), modules.decomposer, None) if ruled else judge)
    )


def without_rows(premise, hypothesis):
    """Over a reader that gives only probabilities."""
    judge = judge_of(lambda pairs: np.array([Counting(1).read(*pair) for pair in pairs]))
    [found] = with_rules(judge, Decomposer(), None)([(premise, hypothesis)])
    assert (found.text, found.parts) == (hypothesis, ())
    return found


def supports(verdict):
    return [row.support for row in verdict.sub_facts]


def test_a_conjunct_that_shared_words_drown_is_caught_and_named():
    pair = (
        "Green plants absorb cold water from wet soil.",
        "Plants absorb cold water from wet soil and hum merry tunes.",
    )
    assert reasoner(0.6, ruled=False).entail(*pair).label == "entailment"
    verdict = reasoner(0.6).entail(*pair)
    assert (verdict.label, supports(verdict)) == ("neutral", ["premise", "none"])
    assert [bool(row.note) for row in verdict.sub_facts] == [False, True]
    assert verdict.probabilities["neutral"] == pytest.approx(0.8)


def test_a_conjunct_in_other_words_stands_if_it_is_entailed_by_itself():
    verdict = reasoner(0.7).entail(
        "Owls hunt small mice and eat voles.", "Owls eat voles and hunt small brown mice."
    )
    assert (verdict.label, supports(verdict)) == ("entailment", ["premise", "premise"])


@pytest.mark.parametrize(
    ("stated", "label", "support"),
    [
        ("at 900 C", "contradiction", "contradicted"),
        ("above 90 C", "entailment", "premise"),
        ("at 212 F", "entailment", "premise"),
        ("below 90 C", "contradiction", "contradicted"),
    ],
)
def test_values_decide_where_the_rest_is_entailed(stated, label, support):
    verdict = reasoner(1).entail("Pure water boils at 100 C.", f"Water boils {stated}.")
    assert (verdict.label, supports(verdict)) == (label, [support])
    assert verdict.probabilities[label] >= 0.89
    assert sum(verdict.probabilities.values()) == pytest.approx(1, abs=1e-5)
    assert "100 C" in verdict.sub_facts[0].note
    found = without_rows("Pure water boils at 100 C.", f"Water boils {stated}.")
    assert (found.label, found.by, found.note) == (label, Method.VALUES, verdict.sub_facts[0].note)


def test_a_bound_that_only_overlaps_is_neutral_though_the_words_match():
    verdict = reasoner(0.5).entail(
        "The old tower has more than 20 floors.", "The tower has more than 30 floors."
    )
    assert (verdict.label, supports(verdict)) == ("neutral", ["none"])


@pytest.mark.parametrize("stated", ["at 900 C", "above 90 C"])
def test_values_about_different_things_decide_nothing(stated):
    verdict = reasoner(1).entail("Pure water boils at 100 C.", f"Glycerol boils {stated}.")
    assert (verdict.label, verdict.sub_facts[0].note) == ("neutral", None)


@pytest.mark.parametrize(
    ("hypothesis", "label", "rows"),
    [
        ("Mars has five moons and looks red.", "contradiction", ["contradicted", "premise"]),
        ("Mars has five moons and smells sweet.", "contradiction", ["contradicted", "none"]),
        ("Mars has fewer than five moons and smells sweet.", "neutral", ["premise", "none"]),
    ],
)
def test_a_value_settles_only_its_own_sub_fact(hypothesis, label, rows):
    verdict = reasoner(1).entail("Mars looks red. Mars has two moons.", hypothesis)
    assert (verdict.label, supports(verdict)) == (label, rows)


def test_the_sentence_that_gives_the_value_is_cited():
    verdict = reasoner(1).entail(
        "Tom painted the long blue rod. It spans 2 m.", "The long blue rod spans 300 cm."
    )
    assert verdict.label == "contradiction"
    assert "It spans 2 m." in [evidence.text for evidence in verdict.sub_facts[0].evidence]


def test_a_missing_word_that_two_sub_facts_share_is_noticed():
    verdict = reasoner(0.7).entail("Cats and dogs eat meat.", "Cats and dogs eat meat and grass.")
    assert [row.text for row in verdict.sub_facts if row.support == "none"] == [
        "Cats eat grass",
        "dogs eat grass",
    ]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("The boy buys apples.", "The boy buys pears or apples.", "entailment"),
        ("The boy buys plums.", "The boy buys pears or apples.", "neutral"),
        ("The boy cannot buy apples.", "The boy cannot buy pears or apples.", "neutral"),
        ("The boy buys pears or apples.", "The boy buys apples.", "neutral"),
        ("The boy buys pears or apples.", "The boy buys pears and apples.", "neutral"),
        ("The tall boy buys pears or apples.", "The boy buys.", "entailment"),
        ("The boy can buy pears or apples.", "The boy can buy apples.", "entailment"),
    ],
)
def test_or_is_reasoned_about_by_cases(premise, hypothesis, label):
    verdict = reasoner(1).entail(premise, hypothesis)
    assert verdict.label == without_rows(premise, hypothesis).label == label
    assert ("none" in supports(verdict)) == (label == "neutral")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("There is no tree here.", "There is no tall tree here.", "entailment"),
        ("There is no tall tree here.", "There is no tree here.", "neutral"),
        ("No goats eat ferns.", "No young goats eat wet ferns.", "entailment"),
        ("No goats eat ferns at night.", "No goats eat ferns.", "neutral"),
        ("No goats eat ferns, but deer do.", "No goats eat ferns.", "entailment"),
    ],
)
def test_under_no_the_direction_turns(premise, hypothesis, label):
    assert reasoner(1).entail(premise, hypothesis).label == without_rows(premise, hypothesis).label == label
