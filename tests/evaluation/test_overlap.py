import pytest

from nsqa.evaluation.overlap import answer_tokens, token_f1


def test_case_punctuation_and_articles_are_dropped():
    assert answer_tokens("The  U.S. Navy's theatre, an annex") == ["us", "navys", "theatre", "annex"]


@pytest.mark.parametrize(
    ("answer", "gold", "f1"),
    [
        ("the Arn", "Arn.", 1),
        ("in March 1812", "1812", 1 / 2),
        ("Bo, Ana", "Ana, Bo", 1),
        ("Bo Bo Bo", "Bo Ana", 2 / 5),
        ("1813", "1812", 0),
        ("the", "Arn", 0),
        ("the", "a", 1),
    ],
)
def test_token_f1_on_worked_examples(answer, gold, f1):
    assert token_f1(answer, gold) == pytest.approx(f1)
