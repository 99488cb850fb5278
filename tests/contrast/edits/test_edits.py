import pytest

from nsqa.contrast import EDITS, EditKind

RESULTS = {
    "not-negation": [
        ("A girl is feeding a goat.", "A girl is not feeding a goat."),
        ("The kidney filters the blood.", "The kidney does not filter the blood."),
        ("Bats can fly.", "Bats cannot fly."),
        ("The farmer sold the barn", "The farmer did not sell the barn"),
    ],
    "quantifier-negation": [
        ("A girl is feeding a goat.", "There is no girl feeding a goat."),
        ("Two boys are painting a fence.", "There are no boys painting a fence."),
        ("Spiders build webs.", "No spiders build webs."),
    ],
    "synonym": [
        ("A girl is washing the sofa.", "A girl is washing the couch."),
        ("The sample emits a gas.", "The sample gives off a gas."),
        ("The farmer sold a car.", "The farmer sold an automobile."),
    ],
    "clause-extraction": [
        ("The pilot said the runway had flooded.", "The runway had flooded."),
        ("Nadia believes that the bridge is safe.", "The bridge is safe."),
    ],
    "passivisation": [
        ("A girl is feeding two goats in a barn.", "Two goats are being fed by a girl in a barn."),
        ("The kidney filters the blood.", "The blood is filtered by the kidney."),
        ("Acids can dissolve marble.", "Marble can be dissolved by acids."),
        ("The farmer sold the barn", "The barn was sold by the farmer"),
    ],
    "argument-reordering": [
        ("A girl is feeding two goats in a barn.", "Two goats are feeding a girl in a barn."),
        ("The seeds are eaten by a finch.", "A finch is eaten by the seeds."),
        ("A whale is heavier than a horse.", "A horse is heavier than a whale."),
        ("Heat flows from the stove to the pan.", "Heat flows from the pan to the stove."),
    ],
    "fixed-point-inversion": [
        ("A cat on the roof is watching birds.", "On the roof is watching birds a cat.")
    ],
    "number": [("A beetle has six legs.", "A beetle has eight legs.")],
    "quantifier": [("All spiders produce silk.", "Some spiders produce silk.")],
    "conjunct": [("A girl is feeding a goat.", "A girl is feeding a goat and a horse.")],
    "word-substitution": [
        ("A girl is wearing a red coat.", "A girl is wearing an orange coat."),
        ("Friction increases the temperature.", "Friction decreases the temperature."),
        ("A whale is heavier than a horse.", "A whale is lighter than a horse."),
    ],
}


def test_every_kind_has_an_edit():
    assert set(EDITS) == set(RESULTS) == set(EditKind)


@pytest.mark.parametrize(
    ("name", "text", "result"), [(name, *row) for name in RESULTS for row in RESULTS[name]]
)
def test_an_edit_gives_the_worked_example(edited, name, text, result):
    assert result in edited(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("not-negation", "Some birds can swim."),
        ("not-negation", "The goat is not eating."),
        ("not-negation", "A girl is singing and dancing."),
        ("not-negation", "Is the girl feeding a goat?"),
        ("quantifier-negation", "A group of hikers is crossing a bridge."),
        ("synonym", "Fats pass the small intestine."),
        ("clause-extraction", "Nadia asked whether the bridge is safe."),
        ("passivisation", "A beetle has six legs."),
        ("passivisation", "A girl is brushing her hair."),
        ("argument-reordering", "A girl is meeting a teacher."),
        ("number", "A beetle has more than four legs."),
        ("number", "A 5 kg stone sinks."),
        ("number", "The bridge opened in 1932."),
        ("quantifier", "The kidney filters the blood."),
        ("conjunct", "The girl is not feeding a goat."),
        ("word-substitution", "The object became a black hole."),
    ],
)
def test_a_doubtful_sentence_is_left_alone(edited, name, text):
    assert edited(name, text) == {None}


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize("text", ["Ice", ".", "42", "Stop!", "  Über  café , (x) 5 % ...", "and and and"])
def test_odd_text_gives_a_sentence_or_none(edited, name, text):
    assert all(result is None or result.strip() for result in edited(name, text))
