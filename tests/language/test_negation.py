import pytest

from nsqa.kb.concepts.links import in_sentence
from nsqa.language.negation import has_negation
from nsqa.quantities import compare_quantities
from nsqa.reasoning.strategies.search.vocabulary import denies


@pytest.mark.parametrize(
    "text", ["It doesn’t melt", "Nobody came", "Owls cannot swim", "It is NOWHERE", "no salt"]
)
def test_a_negation_is_found_in_any_spelling(text):
    assert has_negation(text) and denies(text)


@pytest.mark.parametrize("text", ["a knot at noon", "Nothingness is north", "Windows NT", "a cannon"])
def test_a_word_that_only_looks_like_one_is_not(text):
    assert not has_negation(text) and not denies(text)


@pytest.mark.parametrize("verb", ["nowhere weighs", "barely weighs", "is unable to lift", "never weighs"])
def test_no_negation_leaves_a_quantity_asserted(verb):
    assert compare_quantities("The robot weighs 5 kg.", "The robot weighs 9 kg.")
    assert not compare_quantities(f"The robot {verb} 5 kg.", f"The robot {verb} 9 kg.")


@pytest.mark.parametrize("ending", ["do not exist", "cannot exist", "exist nowhere"])
def test_a_denied_sentence_links_no_kinds(ending):
    assert list(in_sentence("Birds such as wugs exist."))
    assert not list(in_sentence(f"Birds such as wugs {ending}."))
