"""A question about the present gets the later of two answers, on the shipped model."""

import pytest

import nsqa

RENT = "The rent was £900 a year. It was raised to £1,150 in 2023."
ANA = "Ana lived in Porto. She moved to Ghent in 2021."


@pytest.fixture(scope="module")
def reasoner():
    return nsqa.load(kb=None)


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        (RENT, "How much is the rent?", "£1,150"),
        (ANA, "Where does Ana live?", "Ghent"),
        ("The deadline was 3 March. It has been extended to 10 April.", "When is the deadline?", "10 April"),
        ("Tom was the captain. Ann replaced him last year.", "Who is the captain?", "Ann"),
        ("The fee is $40. From January it was increased to $55.", "What is the fee?", "$55"),
        ("The office was in Leeds. Staff liked it. It relocated to York.", "Where is the office?", "York"),
        ("Kim worked at Acme. She joined Initech in May.", "Where does Kim work?", "Initech"),
    ],
)
def test_the_later_answer_is_given(reasoner, context, question, answer):
    assert reasoner.ask(question, context=context).answer == answer


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        (RENT, "How much was the rent at first?", "£900 a year"),
        (ANA, "Where did Ana live before 2021?", "Porto"),
        ("Tom was elected captain. He scored twice on Sunday.", "Who is the captain?", "Tom"),
        ("The office is in Leeds. The depot moved to York.", "Where is the office?", "Leeds"),
        ("The meeting is on Monday. The party was postponed to Friday.", "When is the meeting?", "Monday"),
        ("The rent is £900. It will be raised to £1,150 next year.", "How much is the rent?", "£900"),
        ("The shop is in Hull. It is going to be moved to York in 2030.", "Where is the shop?", "Hull"),
        ("Mei manages the depot. She moved to Leeds last year.", "Who manages the depot?", "Mei"),
        ("The launch is on 4 May. Update: the caterer has confirmed.", "When is the launch?", "4 May"),
    ],
)
def test_an_answer_stands_for_the_past_and_against_another_change(reasoner, context, question, answer):
    assert reasoner.ask(question, context=context).answer == answer


@pytest.mark.parametrize(
    ("context", "question", "stale"),
    [
        (
            "The class meets in room 4. Update: it has moved to room 9.",
            "Where does the class meet?",
            "room 4",
        ),
        ("Omar owned the bakery. He sold it to Priya in 2019.", "Who owns the bakery?", "Omar"),
        ("Ann is the treasurer. She resigned last week.", "Who is the treasurer?", "Ann"),
        ("Ivy asked Tom to chair the meeting. He declined.", "Who chaired the meeting?", "Tom"),
        ("Ben fixed the boiler. Just kidding, it is still broken.", "Who fixed the boiler?", "Ben"),
    ],
)
def test_an_answer_that_was_taken_back_is_not_given(reasoner, context, question, stale):
    assert reasoner.ask(question, context=context).answer != stale


def test_what_happened_in_a_dream_did_not_happen(reasoner):
    context = "In my dream, Lena bought a yacht."
    assert reasoner.check("Lena bought a yacht.", context=context).label == "neutral"
    assert reasoner.check("Lena bought a yacht in a dream.", context=context).label == "entailment"


def test_a_claim_is_not_proved_by_its_own_words_once_they_are_overtaken(reasoner):
    context = "The barbecue is on 12 July. Bring a chair. The barbecue has been cancelled."
    assert reasoner.check("The barbecue is on 12 July.", context=context).label != "entailment"
    assert reasoner.check("The barbecue has been cancelled.", context=context).label == "entailment"


@pytest.mark.parametrize("question", ["What is the rent?", "How much is the rent?"])
def test_of_two_changes_the_last_counts(reasoner, question):
    context = "The rent was £900. It was raised to £1,000. It was then raised to £1,150."
    assert reasoner.ask(question, context=context).answer == "£1,150"


def test_what_someone_insisted_on_is_not_proved(reasoner):
    context = "John insisted that Sandy was in the park."
    assert reasoner.check("Sandy was in the park.", context=context).label == "neutral"
