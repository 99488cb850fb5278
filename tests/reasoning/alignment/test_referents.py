import pytest

from nsqa.reasoning.alignment.referents import other_referents


@pytest.mark.parametrize(
    ("source", "statement"),
    [
        ("The toy is red.", "The toy is red."),
        ("The toy broke.", "Something broke."),
        ("The painting is a fake and hangs in Rome.", "The painting is a fake."),
        ("The signature was forged by Tom.", "Tom forged the signature."),
        ("Mattel is a toy company.", "Mattel is a company."),
    ],
)
def test_a_word_for_an_imitation_that_names_no_imitation_is_no_fault(source, statement):
    assert not list(other_referents(statement, source))


def test_an_imitation_is_not_the_thing():
    assert list(other_referents("She keeps dogs.", "She keeps toy dogs."))
