import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nsqa.reasoning.sentences import CHANGES, placed_sentences


def texts(text):
    return [text[slice(*one.span)] for one in placed_sentences(text)]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Owls hunt. Bees hum.", ["Owls hunt.", "Bees hum."]),
        ("- Owls hunt\r\n- Bees hum\r\n", ["Owls hunt", "Bees hum"]),
        ("Facts\n1. Owls hunt\n2. Bees hum", ["Facts", "Owls hunt", "Bees hum"]),
        ("Owls hunt mice\nBees hum", ["Owls hunt mice", "Bees hum"]),
        ("The owl hunts in the\nBlack Forest.", ["The owl hunts in the\nBlack Forest."]),
        ("Owls hunt.\n\n* * *\n\nBees hum.", ["Owls hunt.", "Bees hum."]),
        ("**Owls hunt.** **Bees hum.**\n\n---\n\n# Cats purr", ["Owls hunt.", "Bees hum.", "Cats purr"]),
        ("?", ["?"]),
    ],
)
def test_a_text_is_split_as_a_reader_would(text, sentences):
    assert texts(text) == sentences


def test_a_number_that_a_wrapped_line_opens_with_is_kept():
    assert "12." in " ".join(texts("The boy was then aged\n12. He left school."))


def test_an_item_knows_the_lead_ins_of_its_list():
    text = "Myths:\n- Bulls hate red.\n- In winter:\n  - Bats sleep.\n\nOwls hunt."
    assert [one.lead_ins for one in placed_sentences(text)] == [(), (0,), (0,), (0, 2), ()]
    text = "Allowed:\n- dogs\nBanned:\n- cats"
    assert [one.lead_ins for one in placed_sentences(text)] == [(), (0,), (), (2,)]


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.sampled_from(["Owls", "hunt", "é", ".", ":", " ", "\n", "\r\n", "- ", "2. ", "\0", "\x0c"]))
)
def test_sentences_come_in_order_and_lose_no_letter(pieces):
    text = "".join(pieces)
    edges = [edge for one in placed_sentences(text) for edge in one.span]
    assert edges == sorted(edges)
    assert list(filter(str.isalpha, "".join(texts(text)))) == list(filter(str.isalpha, text))


def test_a_sign_of_change_is_a_whole_word():
    assert not CHANGES.search("The soldier is nowhere, yours sincerely.")
    assert CHANGES.findall("It was sold, and is now relocating.") == ["sold", "now", "relocating"]
