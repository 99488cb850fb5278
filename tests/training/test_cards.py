from nsqa.models.folder import ModelFolder
from nsqa.training.cards import card_up_to


def test_training_one_part_again_keeps_the_cards_sections_on_the_others():
    headings = [
        one for one in card_up_to(ModelFolder.open("default"), "scorer").splitlines() if one[:3] == "## "
    ]
    assert headings == ["## Reader", "## Verifier", "## Scorer"]
