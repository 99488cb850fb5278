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


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_short_numbered_line_above_text_or_bullets_is_a_heading(gap):
    found = text_document(f"1. Budget{gap}It is small.\n\n2. Action items{gap}- Al pays").passages
    assert [(one.source.section, one.text, one.stance) for one in found] == [
        (("1. Budget",), "It is small.", "asserted"),
        (("2. Action items",), "Al pays", "not asserted"),
    ]


@pytest.mark.parametrize(
    "text", ["1. Tea\n\n2. Jam\n\nIt is late.", "Buy:\n\n1. Tea\nIt is hot.\n\n2. Jam\nIt is red."]
)
def test_a_numbered_list_has_no_headings(text):
    assert {section for section, _ in outline(text)} == {()}


@pytest.mark.parametrize(
    "table",
    [
        "Name\tRoom\tPhone\nAl Roy\t1\t44\nBo\t\t45",
        "Name    Room  Phone\n------  ----  -----\nAl Roy     1  44\nBo            45",
        "  Name    Room  Phone\n  Al Roy  1     44\n  Bo            45",
    ],
)
def test_columns_parted_by_tabs_or_spaces_are_a_table(table):
    assert [body for _, body in outline(table)] == ["Name: Al Roy; Room: 1; Phone: 44", "Name: Bo; Phone: 45"]


def test_two_spaces_after_a_full_stop_make_no_columns():
    text = "It rains.  We stay in the house and\nwait for the sun.  It comes out at\nnoon."
    assert outline(text) == [((), " ".join(text.split()))]


def test_each_line_of_a_chat_is_a_sentence():
    found = text_document("[10:02] al: the deploy is at 3pm\n[10:03] bo: ok, who is on call?").passages
    assert [one.stance for one in found] == ["asserted", "not asserted"]


def test_the_marks_of_a_quoted_mail_are_left_out():
    assert outline("> It rains.\n>\n>> It snows.") == [((), "It rains."), ((), "It snows.")]


@pytest.mark.parametrize(
    "line",
    ["# of rooms: 12", "# per box is small.", "1. FC Köln won the cup.", "3. Oktober is free.", "> 5 kg"],
)
def test_a_sign_or_number_that_belongs_to_its_words_stays_in_the_sentence(line):
    first, second = text_document(f"{line}\n\nIt rains.").passages
    assert (first.quote(first.sentences[0]), second.source.section) == (line, ())


def test_an_items_number_is_in_its_text_but_not_in_its_sentence():
    found = text_document("1. Al Roy\n2. Bo Li").passages
    assert [(one.text, one.quote(one.sentences[0])) for one in found] == [
        ("1. Al Roy", "Al Roy"),
        ("2. Bo Li", "Bo Li"),
    ]
