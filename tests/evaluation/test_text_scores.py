import pytest

from nsqa.evaluation.text_scores import answer_tokens, text_scores, token_f1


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


@pytest.mark.parametrize(
    ("answer", "golds", "exact_match", "f1"),
    [
        ("The Arn river!", ["Arn", "Arn River"], 1, 1),
        ("old stone bridge", ["a bridge", "the stone bridge of Arn"], 0, 4 / 7),
        ("Bo, Ana", ["Ana, Bo"], 0, 1),
        ("1,200", ["1200"], 1, 1),
        ("1914–18", ["1914-18"], 0, 0),  # only ASCII punctuation is dropped
        (None, ["Arn"], 0, 0),
        (None, [], 1, 1),
        ("Arn", [], 0, 0),
        (None, ["the", "Arn"], 0, 0),  # a gold answer with no word is passed over
        (None, ["."], 1, 1),
    ],
)
def test_an_answer_is_scored_against_its_best_gold_answer(answer, golds, exact_match, f1):
    assert text_scores(answer, golds) == pytest.approx((exact_match, f1))
