import pytest

from nsqa.reasoning.alignment import align


@pytest.mark.parametrize("is_paraphrase", [False, True])
@pytest.mark.parametrize(
    ("given", "claimed", "agrees"),
    [
        ("every two weeks", "twice a week", False),
        ("twice a month", "every two months", False),
        ("twice a day", "once a day", False),
        ("twice a day", "twice a week", False),
        ("fortnightly", "every two weeks", True),
        ("every six months", "twice a year", True),
        ("quarterly", "every 3 months", True),
        ("twice daily", "every 12 hours", True),
        ("twice a day", "every day", True),
        ("twice a day", "at least once a day", True),
    ],
)
def test_frequencies_agree_by_value(given, claimed, agrees, is_paraphrase):
    source = f"The pump is checked {given}."
    found = align(f"The pump is checked {claimed}.", source, source, is_paraphrase=is_paraphrase)
    assert (found.fault is None) is agrees
