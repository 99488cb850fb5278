import pytest

from nsqa.evaluation.same_answers import same_answer


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("1200", "1,200"),
        ("1200.0", "1 200"),
        ("29.00 euros", "29 euros"),
        ("29 euros", "€29"),
        ("2", "two"),
        ("2 masts", "Two masts."),
        ("0.5", "1/2"),
        (".50", "0.5"),
        ("1,200,000", "1.2 million"),
        ("50%", "50 percent"),
        ("1200 litres", "1,200 L"),
        ("-5", "−5.0"),
        ("5-10 km", "5 to 10 kilometres"),
        ("1200; 300", "300 and 1,200"),
        ("a day", "day"),
    ],
)
def test_amounts_are_compared_by_value(key, answer):
    assert same_answer(key, answer)
    assert not same_answer(key, None)


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("2.9 euros", "29 euros"),
        ("29 euros", "$29"),
        ("1.200", "1,200"),
        ("1,2", "12"),
        ("-5", "5"),
        ("50%", "50"),
        ("5 km", "5 m"),
        ("2 masts", "2 sails"),
        ("about 30", "30"),
        ("over 30", "at least 30"),
        ("300,000", "299,792"),
        ("007", "7"),
        ("108", "10⁸"),
        ("1.2.10", "1.2.1"),
        ("12345678901234567", "12345678901234568"),
    ],
)
def test_other_amounts_and_identifiers_stay_apart(key, answer):
    assert not same_answer(key, answer)
    assert not same_answer(answer, key)
