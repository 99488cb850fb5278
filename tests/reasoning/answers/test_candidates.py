import pytest

from nsqa.language.questions import read_questions
from nsqa.parsing import make_parser
from nsqa.reasoning.answers.candidates import candidate_answers
from nsqa.records import Fact, Source

TUPLES = """A blicket|eats|moss
Zorbles nest on cliffs in spring.||
Quon|manages|Flimp
Quon|lives in|Vesh
Mira|lives in|Orland
Flimp|was founded by|Tam in 1902
A wug|has|six legs
A wug|has|two horns
A wug|is|green
A wug|is|a kind of insect
A wug|does not eat|figs
Wugs|eat|bark
Pip|is|a wug
Daxes|hunt|zorbles at night
Daxes|hide under|rocks because they fear the light
A dax|can swim|
A snerk|moves|by rolling
Tam's fep|sings|"""


def fact(row):
    text = row.replace("|", " ").strip()
    return Fact(text, *row.split("|"), " not " in text, text, Source("notes.txt", 1))


def candidates(question, limit=6):
    form = read_questions([question], make_parser("spacy"))[0]
    return candidate_answers(form, [fact(row) for row in TUPLES.splitlines()], limit)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What does a blicket eat?", "moss"),
        ("A blicket eats ___.", "moss"),
        ("Who manages Flimp?", "Quon"),
        ("Who is Flimp managed by?", "Quon"),
        ("Who founded Flimp?", "Tam"),
        ("When was Flimp founded?", "1902"),
        ("What hunts zorbles?", "daxes"),
        ("Where do daxes hide?", "under rocks"),
        ("Why do daxes hide?", "because they fear the light"),
        ("How does a snerk move?", "by rolling"),
        ("How many horns does a wug have?", "two"),
        ("What colour is a wug?", "green"),
        ("What is a wug?", "a kind of insect"),
        ("What does a wug not eat?", "figs"),
        ("What can a dax do?", "swim"),
        ("Whose fep sings?", "Tam"),
        ("Where do zorbles nest?", "on cliffs"),
        ("When do zorbles nest?", "spring"),
        ("What does Pip eat?", "bark"),
        ("Where does the manager of Flimp live?", "Vesh"),
    ],
)
def test_the_answer_comes_first(question, answer):
    assert candidates(question)[0] == answer


@pytest.mark.parametrize(
    "question",
    ["How many wings does a wug have?", "What colour is a dax?", "When did Mira live?", "What is a glorp?"],
)
def test_a_true_phrase_of_the_wrong_kind_is_not_offered(question):
    assert candidates(question) == []


def test_neither_a_denied_thing_nor_the_question_itself_is_offered():
    assert not {"figs", "a wug", "wugs"} & set(candidates("What does a wug eat?", 20))


def test_answers_are_distinct_and_within_the_limit():
    found = candidates("What does a wug have?", 3)
    assert len(set(found)) == len(found) == 3


def test_the_alternatives_of_a_question_are_its_candidates():
    assert candidates("Is Pip a dax or a wug?") == ["a dax", "a wug"]
