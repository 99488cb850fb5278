import pytest

from nsqa.reasoning.reading.shelves import TextShelf


def excerpt(text, query):
    return TextShelf(text, is_given=True).search([query], 1)[0][0]


@pytest.mark.parametrize(
    ("text", "statement", "read"),
    [
        ("Owls hunt. Cows graze. Bees hum.", "Cows graze.", "Cows graze."),
        ("Owls hunt. Ada is new. She lives in Oslo.", "Ada lives in Oslo.", "Ada is new. She lives in Oslo."),
        ("Ada is new.\n\nShe lives in Oslo.", "someone lives in Oslo", "Ada is new. She lives in Oslo."),
        ("# A\n\nAda is new.\n\n# B\n\nShe lives in Oslo.", "someone lives in Oslo", "B: She lives in Oslo."),
        ("# Kestrel\n\nIt rains. The lead is Ada.", "Ada leads Kestrel.", "Kestrel: The lead is Ada."),
        ("| City | Size |\n|---|---|\n| Oslo | 7 |\n| Bern | 1 |", "Bern has size 1.", "City: Bern; Size: 1"),
    ],
)
def test_a_quote_is_read_with_what_it_leans_on_and_no_more(text, statement, read):
    assert excerpt(text, statement).narrow(statement).text == read


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_contexts_quote_is_its_own_characters(end):
    item = f"- Cows graze in the  wide and very green meadow that lies behind the old{end}  barn."
    text = f"Owls hunt.{end}{end}{item}"
    shelf = TextShelf(text, is_given=True)
    [cited] = shelf.cited(shelf.search(["cows"], 1)[0][0], 1)
    assert cited.quote == text[slice(*cited.span)] == text[text.index("Cows") :]


@pytest.mark.parametrize("text", ["?!", "a\n\nb", "---\n\n***"])
def test_a_context_with_hardly_a_word_can_be_searched(text):
    assert len(TextShelf(text, is_given=True).search(["zorbles"], 3)[0]) <= 2
