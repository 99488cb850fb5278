"""Rules in a base, with its sheets, end to end on the shipped model. The checker accepts every result."""

import pytest

import nsqa

FILES = {
    "staff.csv": """\
Name,Department,Employment type,Years of service,Manager
Ada Lopez,Engineering,Full-time,3,Grace Liu
Ben Okafor,Sales,Contractor,5,Grace Liu
Cleo Park,Sales,Full-time,1,Grace Liu
Grace Liu,Operations,Full-time,9,
""",
    "orders.csv": "Order ID,Total,State\n1042,$150.00,Texas\n1043,$240.00,Alaska\n1044,$80.00,Ohio\n",
    "policy.md": """\
# Company policy

Full-time employees with at least 2 years of service are eligible for profit sharing.

Orders over $100 ship free unless they go to Alaska.

Only managers may approve refunds over $500. Tom Berg is not a manager.
""",
    "kinds.txt": "Every wumpus is a tumpus.\n\nTumpi are daxes. Daxes are not shy.\n\nMax is a wumpus.\n",
}
KINDS = "Every jompus is a yumpus. Yumpuses are not dull. Each yumpus is a rompus. Polly is a jompus."
TRUTHS = ["True", "False", "Unknown"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def reasoner(folder):
    return nsqa.load(kb=folder)


@pytest.mark.parametrize(
    ("row", "right"),
    [
        ({"question": "Is Ada eligible?"}, "yes"),
        ({"question": "Does Ada Lopez qualify for profit sharing?"}, "yes"),
        ({"question": "Is Ben Okafor eligible for profit sharing?"}, None),
        ({"question": "Does Ben Okafor qualify for profit sharing?"}, None),
        ({"question": "Is Cleo Park eligible for profit sharing?"}, None),
        ({"question": "Who is eligible for profit sharing?"}, "Ada Lopez, Grace Liu"),
        ({"question": "Which orders ship free?"}, "Order 1042"),
        ({"question": "Does order 1043 ship free?"}, None),
        ({"question": "Can Tom Berg approve a refund of $700?"}, "no"),
        ({"question": "True or false: Max is shy."}, "no"),
        ({"question": f"{KINDS} Is the following statement true or false? Polly is a rompus."}, "yes"),
        ({"question": "Is Polly dull?", "context": KINDS, "choices": TRUTHS}, "B"),
        ({"question": "Is Polly a vumpus?", "context": KINDS, "choices": TRUTHS}, "C"),
        ({"question": "What is Polly?", "context": KINDS, "choices": ["a vumpus", "a rompus"]}, "B"),
    ],
)
def test_questions_are_answered_by_rules(reasoner, folder, row, right):
    (answer,) = reasoner.predict([row])
    assert answer.answer == right
    assert nsqa.verify([answer], folder, input=[row]).holds


def test_the_rules_of_a_base_bridge_from_a_premise(reasoner):
    assert reasoner.entail("Rex is a wumpus.", "Rex is a dax.").label == "entailment"
    assert reasoner.entail("Rex is a wumpus.", "Max is a dax.").label != "entailment"


def test_a_condition_in_other_words_is_read(reasoner):
    premise = "Nurses with at least 2 years of service get a car. Ida is a nurse. Ida has worked here for {}."
    labels = [
        reasoner.entail(premise.format(one), "Ida gets a car.").label for one in ("3 years", "9 months")
    ]
    assert labels == ["entailment", "neutral"]


@pytest.mark.parametrize(
    "premise",
    [
        "Managers get a car. Ada is a manager, according to Bob.",
        "Managers get a car after five years. Ada is a manager.",
        "Some managers get a car. Ada is a manager.",
        "In Berlin, managers get a car. Ada is a manager.",
        "Managers got a car. Ada is a manager.",
        "The managers get a car. Ada is a manager.",
        "Managers get a car. Ada is a manager who retired in 2019.",
    ],
)
def test_no_reading_drops_what_limits_a_rule_or_a_fact(reasoner, premise):
    assert reasoner.entail(premise, "Ada gets a car.").label == "neutral"


GRANT = "To qualify for the grant you must:\n\n- own a home\n- live in Wales\n\n"
LEAVE = "You can take study leave if you are enrolled at a college."


@pytest.mark.parametrize(
    ("question", "context", "right", "conditions"),
    [
        ("Do I qualify for the grant?", GRANT + "Do you own a home? Yes.", None, ("you live in Wales",)),
        ("Do I qualify for the grant?", GRANT + "I own a home. I live in Wales.", "yes", ()),
        ("Do I have to live in Wales?", GRANT, "yes", ()),
        ("Can I take study leave?", LEAVE, None, ("you are enrolled at a college",)),
        ("Can I take study leave?", f"{LEAVE}\n\nI am enrolled at Leeds College.", "yes", ()),
        ("Do I get a car?", "Managers get a car.", None, ("I am a manager",)),
        ("Can I work remotely?", "Employees may work remotely.", "yes", ()),
        ("Can I work remotely?", "You can work remotely if you want.", "yes", ()),
    ],
)
def test_the_askers_case_must_meet_a_rules_conditions(reasoner, question, context, right, conditions):
    answer = reasoner.ask(question, context=context)
    assert (answer.answer, answer.conditions) == (right, conditions)


def test_near_wordings_join_in_a_set_of_rules(reasoner):
    rules = (
        "All people who prefer working at home own a desk. Al either prefers to work at home or owns a desk."
    )
    assert reasoner.entail(rules, "Al owns a desk.").label == "entailment"
