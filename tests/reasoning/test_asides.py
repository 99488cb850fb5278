import pytest

from nsqa.reasoning.asides import is_aside


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Sure!", True),
        ("Here's the summary in 64 words:", True),
        ("Based on the provided structured data, here is an objective overview of Luna Grill:", True),
        ("Let me know if you have any further questions.", True),
        ("Unable to answer based on given passages.", True),
        ("Sure, the fee is waived.", False),
        ("Here is a summary of the 14 lawsuits:", False),
        ("Here is the answer: the mill closed.", False),
        ("Here is how Acme defrauded its investors:", False),
        ("Let me know if you need more on why Smith was convicted.", False),
        ("Enjoy free parking.", False),
    ],
)
def test_only_talk_about_the_response_itself_is_an_aside(sentence, expected):
    assert is_aside(sentence, "Luna Grill serves lunch.") == expected
