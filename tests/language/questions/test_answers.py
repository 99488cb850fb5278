import pytest

from nsqa.language.questions import read_questions
from nsqa.language.questions.answers import fits, items_of
from nsqa.parsing import make_parser


def form(question):
    return read_questions([question], make_parser("spacy"))[0]


@pytest.mark.parametrize(
    ("question", "answer", "items"),
    [
        ("Which cities have an office?", "Miami, Lima and Oslo", ["Miami", "Lima", "Oslo"]),
        ("Who signed the lease?", "Al Reed, Jr. and Mira Voss", ["Al Reed, Jr.", "Mira Voss"]),
        ("Who came?", "Irene Castell, Hugo Bap, Mei Tan", ["Irene Castell", "Hugo Bap", "Mei Tan"]),
        ("Where do we sell?", "Austin, Texas and Portland, Oregon", None),
        ("Which country won?", "Trinidad and Tobago", None),
        ("Where is the office?", "Paris, France", None),
        ("When is it open?", "between 9 and 5", None),
    ],
)
def test_a_list_is_told_from_one_thing_with_and_in_its_name(question, answer, items):
    assert items_of(form(question).frame, answer) == (items or [answer])


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("When was it built?", "1902", "by Tam"),
        ("Where was it built?", "in Oslo", "in spring"),
        ("How many legs has a wug?", "six", "green"),
        ("Who manages Falcon?", "Dana Whit", "a vulture is a scavenger"),
        ("What can penguins do?", "swim", "bird"),
    ],
)
def test_an_answer_must_be_of_the_kind_that_is_asked_for(question, right, wrong):
    assert (fits(form(question).frame, right), fits(form(question).frame, wrong)) == (True, False)


def test_an_answer_is_confirmed_with_its_question():
    assert form("Who built the dam").posed("Tam") == "Who built the dam? Tam built the dam."
    assert (
        form("What happened in May?").posed("The dam was closed")
        == "What happened in May? The dam was closed"
    )
