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
    "stock.csv": "Item,Quantity\nHex bolts,4\nWashers,40\nWatering can,7\n",
    "policy.md": """\
# Company policy

Full-time employees with at least 2 years of service are eligible for profit sharing.

Orders over $100 ship free unless they go to Alaska.

Items with a quantity below 10 must be reordered.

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
        ({"question": "Which items must be reordered?"}, "Hex bolts, Watering can"),
        ({"question": "Which items should be reordered?"}, "Hex bolts, Watering can"),
        ({"question": "Must hex bolts be reordered?"}, "yes"),
        ({"question": "How many employees are eligible for profit sharing?"}, None),
        ({"question": "Does order 1043 ship free?"}, None),
        ({"question": "Can Tom Berg approve a refund of $700?"}, "no"),
        ({"question": "True or false: Max is shy."}, "no"),
        ({"question": "Does it follow that order 1043 ships free?"}, None),
        ({"question": "Does this mean that order 1042 ships free?"}, "yes"),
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


def test_a_list_has_those_of_whom_it_is_plainly_said(reasoner):
    context = "Nurses must wear a badge. James is a nurse. Gil must wear a badge."
    assert set(reasoner.ask("Who must wear a badge?", context=context).answers) == {"James", "Gil"}


def test_a_fact_that_changed_is_read_against_the_proof(reasoner):
    premise = "Full-time employees get a stipend. Ida is a full-time employee.\n\n# Updates\n\n{}"
    notes = ("Ida went part-time in June.", "Ida now runs the book club.")
    assert [reasoner.entail(premise.format(one), "Ida gets a stipend.").label for one in notes] == [
        "neutral",
        "entailment",
    ]


def test_a_count_is_a_sentences_or_else_a_note(reasoner):
    question, rule = "How many nurses get a car?", "Nurses with 2 years of service get a car."
    proved = reasoner.ask(question, context=f"{rule} Ida is a nurse with 3 years of service.")
    assert proved.answer is None and proved.note.endswith("Ida")
    assert "12" in reasoner.ask(question, context=f"{rule} In all, 12 nurses get a car.").answer


@pytest.mark.parametrize(
    ("premise", "statement"),
    [
        ("Some fears lead to anxiety. Some anxiety leads to terror.", "No fears lead to terror."),
        ("Al was an artist. An artist is good at painting or music.", "Al is good at music."),
    ],
)
def test_no_reading_chooses_among_some_or_between_two(reasoner, premise, statement):
    assert reasoner.entail(premise, statement).label == "neutral"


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
        (
            "Can I get a grant?",
            "You can get a grant for a new roof. To qualify, you must live in Wales.",
            None,
            ("you live in Wales",),
        ),
        (
            "Can I park here?",
            "Drivers under 21 years old are banned from parking here.",
            None,
            ("you are under 21 years old",),
        ),
        (
            "Will you repay my fare?",
            "We repay fares within the county.\n\nIs it within the county? No.",
            None,
            (),
        ),
        ("Do I get a car?", "Managers get a car.", None, ("I am a manager",)),
        ("Can I work remotely?", "Employees may work remotely.", "yes", ()),
        ("Can I work remotely?", "You can work remotely if you want.", "yes", ()),
    ],
)
def test_the_askers_case_must_meet_a_rules_conditions(reasoner, question, context, right, conditions):
    answer = reasoner.ask(question, context=context)
    assert (answer.answer, answer.conditions) == (right, conditions)


def test_in_a_set_of_rules_a_denial_of_one_object_denies_no_other(reasoner):
    rules = """The tiger is blue. The tiger does not see the cat. If someone is blue then they see the bear.
        If someone sees the bear then they see the tiger."""
    assert reasoner.entail(rules, "The tiger sees the tiger.").label == "entailment"


def test_near_wordings_join_in_a_set_of_rules(reasoner):
    rules = (
        "All people who prefer working at home own a desk. Al either prefers to work at home or owns a desk."
    )
    assert reasoner.entail(rules, "Al owns a desk.").label == "entailment"


@pytest.mark.parametrize(
    ("context", "claim"),
    [
        ("Pupils may not use the gym alone. Leo is a pupil.", "Leo may not use the gym."),
        ("No student may enter the staff room. Kim is a student teacher.", "Kim may enter the staff room."),
        ("Nurses get a bonus where they have met their targets. Ada is a nurse.", "Ada gets a bonus."),
    ],
)
def test_the_verifier_widens_neither_a_rule_nor_a_kind(reasoner, context, claim):
    assert reasoner.check(claim, context=context).label == "neutral"
