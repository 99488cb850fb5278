"""The invented world is sound, and is scored fairly. No test here quotes the held-out wordings."""

import re
from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import networkx as nx
import pytest

from nsqa.records import Answer, Pair, Question, ScoredChoice


@pytest.fixture(scope="module")
def code():
    names = ("world", "items", "results")
    return SimpleNamespace(**{name: import_module(f"pipelines.benchmarks.invented.{name}") for name in names})


@pytest.fixture(scope="module", params=["dev", "test"])
def made(code, request):
    """A world, its items, and its stated links by line: the tests work out the rest for themselves."""
    world = code.world.EvaluationWorld(request.param)
    kinds = nx.DiGraph((link.s, link.o) for link in world.stated if link.relation == "is-a")
    things = {thing.lower(): thing for link in world.stated for thing in (link.s, link.o)}

    def named(text):
        words = re.findall(r"\w+", text.lower())
        return [things[form] for word in words for form in {word, word.removesuffix("s")} if form in things]

    def above(thing):
        return {thing} | (nx.descendants(kinds, thing) if thing in kinds else set())

    lines = dict(enumerate(world.stated, 1))
    return SimpleNamespace(
        world=world, items=code.items.make_items(world), lines=lines, named=named, above=above
    )


def test_each_line_is_one_sentence_about_its_two_things(made):
    sentences = made.world.text.splitlines()
    assert len(sentences) == len(made.lines) > 300
    for text, link in zip(sentences, made.lines.values(), strict=True):
        assert re.fullmatch(r"[A-Z][A-Za-z, ]+\.", text)
        assert not re.search(r"\b[Aa] [aeiou]", text)
        assert sorted(made.named(text)) == sorted((link.s, link.o))


def test_the_needed_lines_lead_to_the_right_choice_and_their_relations_to_no_other(made):
    questions = [item for item in made.items if isinstance(item.record, Question) and item.record.choices]
    assert len(questions) == 450
    for item in questions:
        [start] = made.named(item.record.stem)
        here, reached, unused = start, {start}, [made.lines[line] for line in item.needs]
        while unused:
            [step] = [link for link in unused if here in (link.s, link.o)]
            unused.remove(step)
            alike = [
                (one.s, one.o)
                for one in made.world.stated
                if one.relation == step.relation and not one.negated
            ]
            edges = alike if here == step.s else [(o, s) for s, o in alike]
            here = step.o if here == step.s else step.s
            reached = {end for begin, end in edges if begin in reached}
        choices = {made.named(choice.text)[0]: choice.label for choice in item.record.choices}
        assert len(choices) == 4
        assert {choices[here]} == item.right
        # Nor is a distractor of a right thing's family, where it might inherit the answer.
        family = {thing for one in reached for thing in made.above(one)}
        assert [thing for thing in choices if made.above(thing) & family] == [here]


def test_the_place_of_the_right_choice_tells_nothing(made):
    places = Counter(
        label for item in made.items if getattr(item.record, "choices", ()) for label in item.right
    )
    assert all(80 < places[label] < 145 for label in "ABCD")


def test_a_pair_is_entailed_just_if_the_premises_thing_is_or_has_all_that_the_hypothesis_names(made):
    pairs = [item for item in made.items if isinstance(item.record, Pair)]
    assert [item.right == {"entailment"} for item in pairs] == [True, False] * 75
    for item in pairs:
        premise, hypothesis = item.record.premise, item.record.hypothesis
        if item.variation.endswith("unrelated premise"):
            assert premise.split()[:2] != hypothesis.split()[:2]
            continue
        # A scene may name a weekday, and so may a relation.
        given, claimed = set(made.named(premise)), set(made.named(hypothesis))
        kinds = {kind for thing in given for kind in made.above(thing)}
        held = {
            link.o
            for link in made.world.stated
            if link.s in kinds and not link.negated and " that " in hypothesis
        }
        assert (claimed <= kinds | held) == bool(item.needs)


def test_claims_and_open_questions_are_settled_just_if_they_need_lines(made):
    for item in made.items:
        if item.kind in ("claim", "yes or no"):
            one, other = made.named(getattr(item.record, "text", None) or item.record.stem)
            bearing = [
                link
                for s, o in ((one, other), (other, one))
                for link in made.world.stated
                if link.s in made.above(s) and link.o == o
            ]
            assert bool(bearing) == bool(item.needs) == bool(item.right - {"neutral"})
            denied = any(made.lines[line].negated for line in item.needs)
            assert denied == item.variation.startswith("denied")
        elif item.kind == "open":
            assert bool(item.right) == bool(item.needs) == (item.variation != "no answer")


def test_a_seed_fixes_the_items_and_a_small_count_gives_the_first(code):
    some, more = (code.items.make_items(code.world.EvaluationWorld("dev"), count) for count in (2, 5))
    assert some == [item for item in more if item.record.id[-1] in "12"]


def test_the_splits_share_no_wording(code):
    def templates(split):
        wordings = code.world.EvaluationWorld(split).wordings
        lists = [
            one for relation in wordings.relations.values() for name, one in relation if name != "between"
        ]
        lists += [families.scenes for families in wordings.families.values()]
        return {template.partition(" | ")[0] for one in lists for template in one}

    assert not templates("dev") & templates("test")


def test_a_tie_earns_a_share_and_an_open_answer_must_name_only_right_things(code):
    world = code.world.EvaluationWorld("dev")
    asked, right, wrong = world.types["person"][:3]

    def credit(answer, keys, choices=()):
        item = code.items.Item(Question("", f"Who taught {asked}?"), frozenset(keys), frozenset(), "")
        return code.results.credit(item, Answer("", "", (), answer, True, choices), world)

    tied = tuple(
        ScoredChoice(label, "", chance, ()) for label, chance in zip("ABC", (0.4, 0.4, 0.2), strict=True)
    )
    assert [credit("A", key, tied) for key in "ABC"] == [0.5, 0.5, 0]
    answers = [right, f"{right} taught {asked}", f"{right} or {wrong}", asked, None]
    assert [credit(answer, [right]) for answer in answers] == [1, 1, 0, 0, 0]
    assert [credit(answer, []) for answer in (None, "no", right)] == [1, 0, 0]
    assert [credit(answer, ["no"]) for answer in (None, "no", "yes")] == [0, 1, 0]


def test_items_share_a_removal_only_if_neither_loses_another_line_about_its_things(code):
    world = code.world.EvaluationWorld("dev")
    line = {link.s: line for line, link in enumerate(world.stated, 1) if link.relation == "is-a"}
    one, other = world.types["animal leaf"][:2]

    def outcome(cited, *needs):
        item = SimpleNamespace(needs={line[kind] for kind in (cited, *needs)})
        return SimpleNamespace(cited={line[cited]}, leaves={cited}, item=item)

    first, parents, same, apart = outcome(one), outcome(world.parent[one]), outcome(one), outcome(other)
    uncited = outcome(world.types["plant"][0], one)
    rounds = code.results.removal_rounds([first, parents, same, apart, uncited], world)
    assert rounds == [[first, same, apart], [parents], [uncited]]
