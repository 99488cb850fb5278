"""`ask` and `check` under a scorer that takes every sentence word for word."""

import numpy as np
import pytest

import nsqa
from nsqa.language.clauses import Decomposer
from nsqa.models.selector import SHAPES
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reasoner import Reasoner
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.strategies.search.steps import terms_of
from nsqa.reasoning.strategies.search.vocabulary import FILLERS, denies

FACTS = """\
birds|can|fly
a penguin|is|a bird
penguins|cannot|fly
mammals|give|milk
a bull|is|a mammal
bulls|never give|milk
Ferdinand|is|a bull
a goat|is|a mammal
the manager|approved|the budget
Bob|is|a manager
my dog|bites|strangers
Rex|is|a dog
most metals|conduct|heat
bismuth|is|a metal
the heron|catches|fish
an egret|is|a heron
snerks|swim|
snerks|do not swim|
otters|dive|
otters|do not dive|at night
wugs|glow|
daxes|glow|
feps|glow|
Jan|is|a doctor
Zorbin|is|a toma
Quillby|was|a customer
zorbs|eat|flim
flim|grows in|Quon
"""
ENTAILS, OPEN, CONTRADICTS = [0.9, 0.07, 0.03], [0.05, 0.9, 0.05], [0.02, 0.08, 0.9]


class Literal:
    """Where it ranks choices, it prefers one that ends in `favourite`."""

    favourite = "\n"

    def __init__(self):
        self.selector = {
            name: np.full(shape, name in ("spread", "shares"), "f4") for name, shape in SHAPES.items()
        }

    def read(self, pairs):
        return np.array([self.verdict(*pair) for pair in pairs], np.float32).reshape(-1, 3)

    read_choices = read

    def verdict(self, facts, statement):
        if "?" in statement:
            return ENTAILS if statement.endswith(self.favourite) else OPEN
        for sentence in facts.split(". "):
            if terms_of(statement) - FILLERS <= terms_of(sentence) and " was " not in sentence:
                return ENTAILS if denies(sentence) == denies(statement) else CONTRADICTS
        return OPEN


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers")
    (folder / "facts.tsv").write_text(FACTS.replace("|", "\t"))
    return nsqa.KnowledgeBase.build(folder / "facts.tsv", folder / "kb")


@pytest.fixture
def scorer():
    return Literal()


@pytest.fixture
def reasoner(kb, scorer):
    return Reasoner(QuickPath(Modules(Decomposer(), None, None, kb), None), scorer=lambda: scorer)


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("Goats give milk.", "entailment"),
        ("An egret catches fish.", "entailment"),
        ("Bob approved the budget.", "neutral"),
        ("Rex bites strangers.", "neutral"),
        ("Bismuth conducts heat.", "neutral"),
        ("Ferdinand gives milk.", "contradiction"),
        ("Otters dive.", "entailment"),
    ],
)
def test_only_what_holds_of_a_whole_kind_is_inherited_and_the_nearest_kind_wins(reasoner, claim, label):
    assert reasoner.check(claim).label == label


@pytest.mark.parametrize("claim", ["Jane is a doctor.", "Zorbine is a toma.", "Quillby is a customer."])
def test_a_like_name_or_another_time_is_no_restatement(reasoner, scorer, claim):
    scorer.verdict = lambda *_: OPEN
    assert reasoner.check("Zorbin is a toma.").label == "entailment"
    assert reasoner.check(claim).label == "neutral"


@pytest.mark.parametrize("claim", ["Snerks swim.", "Snerks do not swim."])
def test_facts_that_disagree_settle_nothing_and_are_both_named(reasoner, claim):
    verdict = reasoner.check(claim)
    assert verdict.label == "neutral"
    assert all(f"facts.tsv:{line}]" in verdict.sub_facts[0].note for line in (17, 18))


def test_what_a_description_takes_for_granted_is_shown(reasoner, scorer):
    scorer.verdict = lambda facts, _: ENTAILS if "is the poison" in facts else OPEN
    verdict = reasoner.check("The poison that zorbs eat grows in Quon.")
    assert verdict.label == "entailment"
    assert 'takes "Flim is the poison" for granted' in str(verdict.proof).replace("\n", " ")


def test_an_answer_that_the_base_denies_is_not_supported(reasoner, scorer):
    scorer.favourite = "penguins"
    chosen = reasoner.ask("Which of these can fly?", ["penguins", "goats"])
    assert (chosen.answer, chosen.supported) == ("A", False)
    assert reasoner.ask("What can penguins do?").answer is None


@pytest.mark.parametrize(("odd", "supported"), [("goats", True), ("feps", False)])
def test_an_odd_one_out_is_proved_by_the_others_unless_it_is_like_them(reasoner, scorer, odd, supported):
    scorer.favourite = ("wugs", "daxes")
    chosen = reasoner.ask("Which of these does NOT glow?", ["wugs", odd, "daxes"])
    assert (chosen.answer, chosen.supported) == ("B", supported)


@pytest.mark.parametrize(
    ("choices", "answer", "supported"),
    [
        (["no", "yes", "cannot tell"], "B", True),
        (["No, they do not", "Yes, they do"], "B", True),
        (["no", "of course"], "A", False),
    ],
)
def test_a_proof_of_a_yes_no_question_supports_only_yes(reasoner, scorer, choices, answer, supported):
    scorer.favourite = choices[0]
    chosen = reasoner.ask("Do wugs glow?", choices)
    assert (chosen.answer, chosen.supported) == (answer, supported)


def test_a_statement_that_is_asked_is_checked_as_a_claim(reasoner):
    assert reasoner.ask("Wugs glow.").answer == "yes"
    assert not reasoner.ask("Wugs glow.", ["daxes", "feps"]).supported


def test_a_bare_blank_is_no_claim(reasoner):
    assert not reasoner.ask("___", ["yes", "no"]).supported
