"""`ask`, `check` and bridging, end to end, on the shipped model."""

import json

import networkx as nx
import pytest

import nsqa

NOTES = """\
A blicket is a dax.
A dax is a kind of wug.
Wugs glow in the dark.
Zorbles eat flim.
Flim grows in Quon.
Mivvles eat tarsk.
Tarsk grows in Velm.
Snerks do not swim.
Dr Ono manages the Kestrel project.
The Kestrel project has a budget of 400 euros.
Birds can fly.
A penguin is a bird.
Penguins cannot fly.
A fep is a wug.
A toma is a wug.
"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    (folder / "notes.txt").write_text(NOTES)
    nsqa.KnowledgeBase.build(folder / "notes.txt", folder / "kb")
    return folder


@pytest.fixture(scope="module")
def reasoner(notes):
    return nsqa.load(kb=notes / "kb")


def lines(result):
    return sorted(node["source"]["line"] for _, node in result.proof.nodes(data=True) if "source" in node)


@pytest.mark.parametrize(
    ("claim", "label", "cited"),
    [
        ("Zorbles feed on flim.", "entailment", [4]),
        ("Blickets glow in the dark.", "entailment", [1, 2, 3]),
        ("Zorbles eat something that grows in Quon.", "entailment", [4, 5]),
        ("Zorbles eat flim and mivvles eat tarsk.", "entailment", [4, 6]),
        ("The Kestrel project has a budget of more than 300 euros.", "entailment", [10]),
        ("Snerks swim.", "contradiction", [8]),
        ("Penguins can fly.", "contradiction", [13]),
        ("Zorbles eat tarsk.", "neutral", []),
        ("Flim eats zorbles.", "neutral", []),
        ("Every wug is a blicket.", "neutral", []),
        ("Zorbles eat flim and sing.", "neutral", [4]),
        ("Water is wet.", "neutral", []),
    ],
)
def test_a_claim_is_settled_by_just_the_facts_that_it_needs(reasoner, claim, label, cited):
    verdict = reasoner.check(claim)
    assert (verdict.label, lines(verdict)) == (label, cited)
    assert max(verdict.probabilities, key=verdict.probabilities.get) == label


@pytest.mark.parametrize(
    ("question", "choices", "answer", "cited"),
    [
        ("What do mivvles eat?", ["flim", "tarsk", "wugs"], "B", [6]),
        ("Which of these glows in the dark?", ["a snerk", "a zorble", "a blicket"], "C", [1, 2, 3]),
        ("Zorbles eat a plant that grows in ___.", {"1": "Velm", "2": "Quon"}, "2", [4, 5]),
        ("Which is NOT a wug?", ["a fep", "a zorble", "a toma"], "B", [14, 15]),
        ("Do snerks swim?", ["Yes", "No"], "B", [8]),
        ("Do snerks swim?", None, "no", [8]),
        ("Does a dax glow in the dark?", None, "yes", [2, 3]),
        ("Who manages the Kestrel project?", None, "Dr Ono", [9]),
        ("Where does tarsk grow?", None, "Velm", [7]),
        ("Pip is a zorble. Does Pip eat flim?", None, "yes", [4]),
    ],
)
def test_an_answer_comes_from_the_users_facts(reasoner, question, choices, answer, cited):
    found = reasoner.ask(question, choices)
    assert (found.answer, found.supported, lines(found)) == (answer, True, cited)


@pytest.mark.parametrize(
    "question", ["What do snerks eat?", "Do zorbles swim?", "Who painted the Mona Lisa?"]
)
def test_without_support_it_does_not_know(reasoner, question):
    found = reasoner.ask(question)
    assert (found.answer, found.supported, lines(found)) == (None, False, [])


@pytest.mark.parametrize("kb", ["notes", "none"])
def test_with_choices_it_still_picks_one_and_marks_it_unsupported(reasoner, kb):
    asking = reasoner if kb == "notes" else nsqa.load(kb="none")
    found = asking.ask("Which organ pumps blood?", ["the lung", "the heart", "the liver"])
    assert (found.answer, found.supported, lines(found)) == ("B", False, [])
    assert sum(choice.probability for choice in found.choices) == pytest.approx(1, abs=1e-4)


def test_equal_choices_tie_and_the_first_is_the_answer(reasoner):
    found = reasoner.ask("What do zorbles eat?", ["tarsk", "flim", "flim"])
    assert (found.answer, found.best) == ("B", ("B", "C"))


def test_support_goes_with_the_leaves(notes, tmp_path):
    kb = nsqa.KnowledgeBase.build(notes / "notes.txt", tmp_path / "kb")
    reasoner = nsqa.load(kb=kb)
    before = reasoner.check("Blickets glow in the dark.")
    kb.remove(facts=next(one.text for one in before.sub_facts[0].evidence if one.source.line == 2))
    assert (before.label, reasoner.check("Blickets glow in the dark.").label) == ("entailment", "neutral")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label", "cited"),
    [
        ("Pip is a zorble.", "Pip eats flim.", "entailment", [4]),
        ("Pip is a blicket.", "Pip glows in the dark.", "entailment", [1, 2, 3]),
        ("Pip is a snerk.", "Pip swims.", "contradiction", [8]),
        ("Pip is a mivvle.", "Pip eats flim.", "neutral", []),
        ("Pip eats flim.", "Pip is a zorble.", "neutral", []),
    ],
)
def test_stored_facts_bridge_a_gap_from_the_premise(reasoner, premise, hypothesis, label, cited):
    verdict = reasoner.entail(premise, hypothesis)
    assert (verdict.label, lines(verdict)) == (label, cited)


def test_a_true_hypothesis_under_an_unrelated_premise_stays_neutral(reasoner):
    assert reasoner.entail("Zorbles are birds.", "Zorbles eat flim.").label == "neutral"


def test_a_mixed_batch_keeps_its_order_and_equals_single_calls(reasoner):
    records = [
        {"claim": "Snerks swim."},
        ("What do zorbles eat?", ["tarsk", "flim"]),
        ("Ice melts.", "Ice melts."),
    ]
    claim, answer, pair = reasoner.predict(records)
    assert (claim.id, answer.id, pair.id) == ("1", "2", "3")
    assert claim.sub_facts == reasoner.check("Snerks swim.").sub_facts
    assert answer.choices == reasoner.ask(*records[1]).choices


def test_the_commands_json_holds_a_node_link_proof(nsqa_command, notes):
    code, out, _ = nsqa_command(
        "ask", "What do zorbles eat?", "-c", "tarsk", "-c", "flim", "--kb", notes / "kb", "--json"
    )
    found = json.loads(out)
    proof = nx.node_link_graph(found["proof"], edges="edges")
    [leaf] = (node for name, node in proof.nodes(data=True) if not proof.out_degree(name))
    assert (code, found["answer"], found["supported"]) == (0, "B", True)
    assert (leaf["text"].rstrip("."), leaf["source"]["line"]) == ("Zorbles eat flim", 4)


def test_what_holds_of_a_kind_says_nothing_of_what_is_not_of_it():
    assert nsqa.load().check("Bats can fly.").label != "contradiction"


FARM = "Orla Finch keeps goats. Orla Finch keeps ducks. Orla Finch keeps bees.\n\nBram Toller drives a van."


def test_a_choice_about_other_choices_wins_only_where_it_holds(reasoner):
    keeps, odd = "What does Orla Finch keep?", "Which does Orla Finch NOT keep?"
    cases = [
        (keeps, ["goats", "ducks", "bees", "All of the above"], "D"),
        ("What does Bram Toller drive?", ["a bus", "a tram", "a taxi", "None of the above"], "D"),
        (keeps, ["goats", "ducks", "camels", "Both A and B"], "D"),
        (keeps, ["camels", "goats", "All of the above", "None of the above"], "B"),
        (odd, ["goats", "camels", "None of the above"], "B"),
    ]
    answers = list(reasoner.predict([(question, choices, FARM) for question, choices, _ in cases]))
    assert [one.answer for one in answers] == [key for *_, key in cases]
    assert [answers[n].supported for n in (0, 2, 3, 4)] == [True, True, True, False]
    assert answers[2].statement == "Orla Finch keeps goats. Orla Finch keeps ducks."
    assert answers[1].statement.startswith("Each of these is false: Bram Toller drives a bus.")


def test_records_are_answered_from_their_own_contexts_in_any_layout(reasoner):
    question, context = "Who manages the Heron project?", "Dana Whit manages the Heron project."
    squad = {
        "data": [
            {
                "title": "Staff",
                "paragraphs": [{"context": context, "qas": [{"id": "a", "question": question}]}],
            }
        ]
    }
    claim = "The Heron project is managed by Dana Whit."
    records = [squad, {"question": question, "context": context}, {"claim": claim, "context": context}]
    nested, own, verdict = reasoner.predict(records)
    assert [(one.id, one.answer) for one in (nested, own)] == [("a", "Dana Whit"), ("2", "Dana Whit")]
    assert verdict.label == "entailment"


@pytest.mark.parametrize(
    ("rule", "label"),
    [
        ("Employees get a laptop.", "contradiction"),
        ("All employees get a laptop.", "neutral"),
        ("Interns get a laptop.", "neutral"),
    ],
)
def test_what_is_said_of_a_narrower_kind_overrules_only_a_loose_rule_on_a_wider(reasoner, rule, label):
    context = f"{rule} Interns are employees. Interns do not get a laptop."
    assert reasoner.check("Interns get a laptop.", context=context).label == label
