import pytest

from nsqa.documents import text_document


def outline(text):
    return [(passage.source.section, passage.body) for passage in text_document(text).passages]


@pytest.mark.parametrize(
    "heading", ["# Opening Hours\n", "Opening Hours\n=====\n", "Opening Hours\n\n", "Opening Hours\n"]
)
def test_a_heading_may_be_marked_underlined_or_in_title_case(heading):
    assert outline(f"{heading}We open at nine.") == [(("Opening Hours",), "We open at nine.")]


def test_headings_nest_by_their_marks():
    text = "Shop\n====\nHours\n-----\nWe open.\n\nPRICES\n\nDrinks\n\nTea is free.\n\nFood\n\nCake is dear."
    assert [section[2:] for section, _ in outline(text)] == [(), ("PRICES", "Drinks"), ("PRICES", "Food")]


@pytest.mark.parametrize(
    "lines",
    [["Paris"], ["Anna Berg", "Tom Novak"], ["Owls Eat Mice", "Cows eat hay."], ["Dear Anna,", "It rains."]],
)
def test_a_short_line_is_not_always_a_heading(lines):
    assert outline("\n\n".join(lines)) == [((), line) for line in lines]


def test_a_wrapped_line_may_open_like_a_list_item():
    text = "The number of rooms in the north wing was raised to\n12. They are small."
    assert outline(text) == [((), text.replace("\n", " "))]


@pytest.mark.parametrize(
    "table",
    [
        "City | Year\n--- | ---\nOslo | 2020",
        "+------+------+\n| City | Year |\n+======+======+\n| Oslo | 2020 |\n+------+------+",
    ],
)
def test_a_typed_table_is_read_by_rows(table):
    assert outline(table) == [((), "City: Oslo; Year: 2020")]


def test_code_is_kept_as_it_stands():
    [code] = text_document("```\nif x:\n    # stop\n```").passages
    assert (code.text, code.is_verbatim, code.quote(code.sentences[1])) == (
        "if x:\n    # stop",
        True,
        "# stop",
    )
