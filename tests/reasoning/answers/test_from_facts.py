"""Open questions on a base of tuples, which has no passage to read."""

import pytest

import nsqa

TUPLES = """A blicket|eats|moss
Zorbles|nest|on cliffs in spring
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
Tam's fep|sings|
Feps|eat|moss
Feps|eat|kelp"""


@pytest.fixture(scope="module")
def reasoner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuples")
    (folder / "facts.tsv").write_text(TUPLES.replace("|", "\t"))
    return nsqa.load(kb=nsqa.KnowledgeBase.build(folder / "facts.tsv", folder / "kb", source_format="tsv"))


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
        ("When do zorbles nest?", "spring"),
        ("What does Pip eat?", "bark"),
        ("Where does the manager of Flimp live?", "Vesh"),
    ],
)
def test_the_answer_is_proved_from_the_facts(reasoner, question, answer):
    found = reasoner.ask(question)
    assert found.supported
    assert answer.lower() in found.answer.lower() or found.answer.lower() in answer.lower()


@pytest.mark.parametrize(
    "question",
    ["How many wings does a wug have?", "What colour is a dax?", "When did Mira live?", "What is a glorp?"],
)
def test_a_true_phrase_of_the_wrong_kind_is_no_answer(reasoner, question):
    assert reasoner.ask(question).answer is None


def test_a_denied_thing_is_no_answer(reasoner):
    assert reasoner.ask("What does a wug eat?").answers == ("bark",)


def test_facts_in_the_same_words_give_several_answers(reasoner):
    assert sorted(reasoner.ask("What do feps eat?").answers) == ["kelp", "moss"]


def test_the_alternatives_of_a_question_are_tried(reasoner):
    assert reasoner.ask("Does Mira live in Vesh or in Orland?").answer == "in Orland"


def test_the_nearest_facts_are_shown_where_none_settles_it(reasoner):
    found = reasoner.ask("How many wings does a wug have?")
    assert (found.sub_facts, len(found.passages)) == ((), 3)
    assert all("wug" in one.text.lower() for one in found.passages)
