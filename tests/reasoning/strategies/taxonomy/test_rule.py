"""The is-a rule, over neural modules that know no kind."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.language.words import content_words
from nsqa.models.ensemble import NeuralAlone
from nsqa.models.neural import NeuralScores
from nsqa.reasoning.derivation import Method
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reasoner import Reasoner
from nsqa.reasoning.strategies.bridges import bridged
from nsqa.reasoning.strategies.judge import judge_of
from nsqa.reasoning.strategies.quick import one_pass
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.strategies.taxonomy.rule import by_kinds

FACTS = """\
A blicket is a wug.
All wugs are orfs.
Zorp is a blicket.
Zorbuses are a type of mouse.
A krell is another name for a snib.
An elephant is an animal.
A pig is an animal.
A pig is another name for a swine.
A sombrero is a hat.
A cowboy hat is a hat.
A girl is a child.
"""
ENTAILED, OPEN, CONTRADICTED = np.eye(3, dtype=np.float32)


class Reader:
    """Goes by words alone, unless it is given one answer for everything. It notes each premise."""

    def __init__(self, answer=None):
        self.answer, self.premises = answer, []

    def read(self, premise, text):
        had, wanted = set(content_words(premise)), set(content_words(text))
        if self.answer is not None:
            return self.answer
        return (
            OPEN if wanted - had - {"no"} else ENTAILED if ("no" in had) == ("no" in wanted) else CONTRADICTED
        )

    def score(self, pairs):
        self.premises += [pair.premise for pair in pairs]
        return [
            NeuralScores(
                self.read(pair.premise, pair.hypothesis),
                np.array([self.read(pair.premise, part.text) for part in pair.sub_facts]),
                np.zeros((len(pair.sub_facts), 1), np.float32),
            )
            for pair in pairs
        ]


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    (folder / "facts.txt").write_text(FACTS, encoding="utf-8")
    return KnowledgeBase.build(folder / "facts.txt", folder / "kb")


@pytest.fixture(scope="module")
def entail(kb):
    def entail(premise, hypothesis, reader=None):
        modules = Modules(Decomposer(), reader or Reader(), make_matcher("word-overlap"), kb)
        judge = partial(by_kinds, kb, modules.decomposer.parser, partial(one_pass, modules, NeuralAlone()))
        return Reasoner(QuickPath(modules, judge)).entail(premise, hypothesis)

    return entail


@pytest.mark.parametrize(
    ("premise", "hypothesis", "read"),
    [
        ("Today she keeps a blicket.", "She keeps an orf.", "Today she keeps an orf."),
        ("She keeps a small blicket.", "She keeps an orf.", "She keeps a small orf."),
        ("She never wears wug here.", "She never wears blickets.", "She never wears blickets here."),
        ("She keeps some zorbuses.", "She keeps a mouse.", "She keeps some mice."),
        ("She keeps two zorbuses here.", "She keeps a mouse.", "She keeps a mouse here."),
        ("There are no orfs here.", "There is no wug here.", "There are no wugs here."),
        ("Zorp slept in the barn.", "A wug slept.", "A wug slept in the barn."),
    ],
)
def test_the_premise_is_read_with_the_licensed_kind_in_good_english(entail, premise, hypothesis, read):
    reader = Reader()
    assert entail(premise, hypothesis, reader).label == "entailment"
    assert reader.premises[:2] == [premise, read]


@pytest.mark.parametrize("answer", [OPEN, CONTRADICTED])
@pytest.mark.parametrize(
    "pair",
    [
        ("She keeps a blicket.", "She keeps an orf."),
        ("She keeps a blicket.", "She keeps a orf"),
        ("All wugs lay eggs.", "All blickets lay eggs."),
        ("A blicket chased a zorbus.", "A wug chased a mouse."),
        ("Most krells sing.", "Most snibs sing."),
        ("There is no small wug here.", "There is no small blicket here."),
        ("She keeps a brown blicket.", "She keeps a brown wug."),
        ("He is not wearing a cowboy hat.", "He is not wearing a cowboy sombrero."),
        ("A girl plays chess.", "A child plays chess."),
    ],
)
def test_a_licensed_swap_that_gives_the_hypothesis_needs_no_reading(entail, pair, answer):
    reader = Reader(answer)
    verdict = entail(*pair, reader)
    assert (verdict.label, reader.premises) == ("entailment", [pair[0]])
    assert verdict.sub_facts[0].evidence[0].text == pair[0]


@pytest.mark.parametrize("hypothesis", ["She keeps a swine.", "She keeps an animal."])
def test_a_compound_is_not_taken_for_its_last_noun(entail, hypothesis):
    assert entail("She keeps a guinea pig.", hypothesis).label == "neutral"


def test_the_real_sentence_and_the_whole_path_are_cited(entail):
    (row,) = entail("It rained. She keeps a blicket.", "She keeps an orf.").sub_facts
    step = "a blicket is a kind of orf"
    assert row.support == "both"
    assert step in row.note
    assert [(one.text, one.source and one.source.line, one.step) for one in row.evidence] == [
        ("She keeps a blicket.", None, None),
        ("A blicket is a wug", 1, step),
        ("All wugs are orfs", 2, step),
    ]


@pytest.mark.parametrize("pair", [("a blicket", "no wug"), ("no wug", "a blicket")])
def test_a_path_carries_a_contradiction(entail, pair):
    (row,) = entail(*(f"She keeps {phrase}." for phrase in pair)).sub_facts
    assert (row.support, row.evidence[-1].text) == ("contradicted", "A blicket is a wug")


@pytest.mark.parametrize("answer", [ENTAILED, CONTRADICTED])
@pytest.mark.parametrize(
    "pair",
    [
        ("She keeps a wug.", "She keeps a blicket."),
        ("She does not keep a blicket.", "She does not keep a wug."),
        ("She keeps no blicket.", "She keeps a wug."),
        ("All blickets lay eggs.", "All wugs lay eggs."),
        ("Most wugs sing.", "Most blickets sing."),
        ("She saw a small elephant.", "She saw a small animal."),
        ("She saw no small animal.", "She saw no small elephant."),
        ("An animal chases birds.", "An elephant chases birds."),
        ("A child has a kite.", "A girl has a kite."),
    ],
)
def test_a_verdict_that_rests_on_the_wrong_direction_is_withdrawn(entail, pair, answer):
    verdict = entail(*pair, Reader(answer))
    assert (verdict.label, verdict.sub_facts[0].support) == ("neutral", "none")


def test_a_pair_that_is_open_for_its_direction_says_so(entail):
    (row,) = entail("She saw a small elephant.", "She saw a small animal.", Reader(OPEN)).sub_facts
    assert '"elephant" does not settle "animal"' in row.note


def test_a_verdict_stands_where_more_than_the_kind_differs(entail):
    assert entail("She keeps a wug.", "She sold a blicket.", Reader(CONTRADICTED)).label == "contradiction"


def test_a_definition_does_not_follow_from_an_unrelated_premise(entail):
    assert entail("She keeps Zorp.", "A blicket is a wug.").label == "neutral"


def test_a_reader_without_rows_gets_the_path_as_its_evidence(kb):
    judge = judge_of(lambda pairs: np.array([Reader().read(*pair) for pair in pairs]))
    [found] = by_kinds(kb, Decomposer().parser, judge, [("She keeps a blicket.", "She keeps an orf.")])
    assert (found.label, found.by, found.parts) == ("entailment", Method.IS_A, ())
    assert [one.source.line for one in found.evidence] == [1, 2]


def test_an_unrelated_pair_is_read_once(entail):
    reader = Reader()
    entail("She keeps a blicket.", "She keeps a mouse.", reader)
    assert reader.premises == ["She keeps a blicket."]


def test_no_bridge_proves_what_the_direction_left_open(kb):
    premise, decomposer = "She saw a small elephant.", Decomposer()
    judge = judge_of(lambda pairs: np.array([OPEN] * len(pairs)))
    pairs = [(premise, "She saw a small animal.")]

    def read(asked):
        needed = ("small elephant", "elephant is an animal")
        return np.array([ENTAILED if all(one in text for one in needed) else OPEN for text, _ in asked])

    def label(found):
        return bridged([replace(found[0], excerpt=premise)], kb.finder(), read)[0].label

    assert label(judge(pairs)) == "entailment"
    assert label(by_kinds(kb, decomposer.parser, judge, pairs)) == "neutral"
