import re
from fractions import Fraction

import pytest

from nsqa.contrast import EditKind
from nsqa.contrast.amounts import COUNT, UNITS, WrittenAmount, compare


def amount(text):
    relation, *values, unit = text.split()
    return WrittenAmount(relation, tuple(map(Fraction, values)), COUNT if unit == "dogs" else UNITS[unit])


@pytest.mark.parametrize(
    ("stated", "claimed", "label"),
    [
        ("= 100 C", "= 212 F", "entailment"),
        ("= -40 C", "= -40 F", "entailment"),
        ("= 100 C", "> 90 C", "entailment"),
        ("= 100 C", "> 100 C", "contradiction"),
        ("= 100 C", ">= 100 C", "entailment"),
        ("> 90 C", "= 100 C", "neutral"),
        ("= 2 km", "= 200 m", "contradiction"),
        ("= 90 minutes", "between 1 2 hours", "entailment"),
        ("between 1 3 kg", "< 2000 g", "neutral"),
        ("> 3 dogs", ">= 4 dogs", "entailment"),
        ("> 3 m", ">= 4 m", "neutral"),
        ("> 3 dogs", "< 4 dogs", "contradiction"),
    ],
)
def test_amounts_are_compared_by_value(stated, claimed, label):
    assert compare(amount(stated), amount(claimed)) == (label,)


def allowed_millimetres(text):
    """The lengths that a sentence allows, found by trying each that could matter."""
    size = {"km": 10**6, "ki": 10**6, "cm": 10, "ce": 10, "mm": 1, "mi": 1}.get(text.split()[-2][:2], 1000)
    low, *high = (Fraction(number.replace(",", "")) * size for number in re.findall(r"\d[\d,.]*", text))
    tests = {
        "between": lambda x: low <= x <= high[0],
        "at least|no less": lambda x: x >= low,
        "at most|no more": lambda x: x <= low,
        "more|over": lambda x: x > low,
        "less|under": lambda x: x < low,
        "": lambda x: x == low,
    }
    return next(test for words, test in tests.items() if re.search(words, text)), [low, *high]


def test_written_lengths_agree_with_their_labels(pairs_from):
    pairs = pairs_from(EditKind.NUMBER, "The tunnel is 300 meters long.").values()
    for pair in pairs:
        (stated, ends), (claimed, more) = map(allowed_millimetres, (pair.premise, pair.hypothesis))
        tried = [end + Fraction(step, 10**6) for end in ends + more for step in (-1, 0, 1)]
        outcomes = {claimed(length) for length in tried if stated(length)}
        label = "neutral" if len(outcomes) == 2 else "entailment" if True in outcomes else "contradiction"
        assert pair.labels == (label,), pair
    assert len({pair.labels for pair in pairs}) == 3
    assert any(re.search("0.3 k", pair.hypothesis) for pair in pairs)
