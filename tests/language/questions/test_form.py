import random
from pathlib import Path

import pytest

from nsqa.language.questions import QuestionKind, read_questions
from nsqa.parsing import make_parser

LINES = Path(__file__).with_name("statements.txt").read_text(encoding="utf-8").splitlines()
CASES = [[cell.strip() for cell in line.split("|")] for line in LINES if not line.startswith("#")]


def read(stem):
    return read_questions([stem], make_parser("spacy"))[0]


@pytest.fixture(scope="module")
def forms():
    stems = [stem for stem, _, _ in CASES]
    return dict(zip(stems, read_questions(stems, make_parser("spacy")), strict=True))


@pytest.mark.parametrize(("stem", "answer", "statement"), CASES, ids=[stem for stem, _, _ in CASES])
def test_the_answer_takes_the_place_of_what_is_asked(forms, stem, answer, statement):
    assert forms[stem].statement(answer) == statement


def test_only_a_question_that_needs_no_answer_is_yes_or_no(forms):
    assert [forms[stem].kind is QuestionKind.YES_NO for stem, _, _ in CASES] == [not row[1] for row in CASES]


@pytest.mark.parametrize(
    ("stem", "kind"),
    [
        ("Who manages Flimp?", QuestionKind.WH),
        ("Name the capital of Flimp.", QuestionKind.WH),
        ("When water freezes, it", QuestionKind.GAP),
        ("What wugs need most is", QuestionKind.GAP),
        ("A wug eats ___.", QuestionKind.GAP),
    ],
)
def test_kinds(stem, kind):
    assert read(stem).kind is kind


def test_the_sentences_around_the_question_are_its_context():
    form = read("Tam has a wug. It does not glow. What does a wug eat? Choose one.")
    assert form.context == "Tam has a wug. It does not glow. Choose one."
    assert form.statement("moss") == "A wug eats moss."
    assert not form.excepting


@pytest.mark.parametrize(
    ("stem", "affirmed", "statement"),
    [
        ("Tam is hungry. Which is NOT a fruit?", "Tam is hungry. Which is a fruit?", "Bark is a fruit."),
        ("Which of these does not float?", "Which of these floats?", "Bark floats."),
        ("What can't a wug eat?", "What can a wug eat?", "A wug can eat bark."),
        ("Wugs eat all of the following EXCEPT:", "Wugs eat all of the following", "Wugs eat bark."),
        ("Which is least likely to burn?", "Which is most likely to burn?", "Bark will burn."),
    ],
)
def test_an_excepting_question_can_be_affirmed(stem, affirmed, statement):
    form = read(stem)
    assert form.excepting
    assert (form.affirmed, form.statement("bark", affirmed=True)) == (affirmed, statement)
    assert "not" in form.statement("bark")


def test_a_false_statement_is_affirmed_as_itself():
    form = read("Which of these statements is incorrect?")
    assert form.affirmed == "Which of these statements is true?"
    assert form.statement("Ice is cold.", affirmed=True) == "Ice is cold."
    assert form.statement("Ice is cold.") == "It is not true that ice is cold."


@pytest.mark.parametrize(
    "stem",
    [
        "Why do plants not grow in the dark?",
        "What happens if a plant is NOT watered?",
        "Which bird that does not fly lives on ice?",
        "If a wug does not eat, what will it lose?",
        "Which animal can swim but not walk?",
        "Does a wug NOT glow?",
        "What is a false positive?",
    ],
)
def test_a_not_that_is_content_makes_no_exception(stem):
    form = read(stem)
    assert (form.excepting, form.affirmed) == (False, stem)


def test_a_stem_that_no_rule_fits_is_followed_by_the_answer():
    assert read("The wug fell over.").statement("it was tired") == "The wug fell over. it was tired"


def test_scrambled_and_cut_questions_still_give_statements():
    chance = random.Random(0)
    stems = ["", " ", "?", "___", "What", "How?", "Is", "except", "Which is NOT", "\x00", "Does not or?"]
    for stem, _, _ in CASES:
        words = stem.rstrip("?").split()
        stems.append(" ".join(chance.sample(words, chance.randint(1, len(words)))) + "?")
        stems.append(" ".join(words[: chance.randint(1, len(words))]) + "?")
    for form in read_questions(stems, make_parser("spacy")):
        assert form.kind is QuestionKind.YES_NO or "xyzzy" in form.statement("xyzzy").lower()
        assert all(isinstance(form.statement(answer), str) for answer in ("", ".", "It is.", "of", "( )"))
