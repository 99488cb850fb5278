import json

import pytest

from nsqa.documents.json_record import record_passages

REVIEW = 'We came for lunch and stayed for hours.\nThe "café" was full. ' + "It rained all day. " * 5
RECORD = {
    "name": "Luna Grill",
    "tags": ["Greek", "Salads"],
    "attributes": {"OutdoorSeating": True, "wifi_code": None, "parking": {"lot": False}},
    "reviews": [{"stars": 4.5, "text": REVIEW}, {"stars": 2}],
}


@pytest.mark.parametrize("options", [{}, {"indent": 2}, {"ensure_ascii": False, "separators": (",", ":")}])
def test_each_value_is_read_under_its_keys_and_quoted_in_the_records_own_characters(options):
    text = json.dumps(RECORD, **options)
    passages = record_passages(text)
    assert [(one.source.section, one.body) for one in passages if one.columns] == [
        ((), "name: Luna Grill; tags: Greek, Salads"),
        (("Luna Grill", "attributes"), "Outdoor Seating: yes; wifi code: not known"),
        (("Luna Grill", "attributes", "parking"), "lot: no"),
        (("Luna Grill", "reviews"), "stars: 4.5"),
        (("Luna Grill", "reviews"), "stars: 2"),
    ]
    sentences = [own.completed for one in passages if not one.columns for own in one.sentences]
    assert " ".join(sentences) == " ".join(REVIEW.split())
    assert all(text.startswith(one.text, start) for one, start in passages.items())


@pytest.mark.parametrize("fence", ["```json\n{}\n```", "\n~~~~\r\n{}\r\n~~~~\n"])
def test_a_record_may_stand_in_a_code_fence(fence):
    bare = json.dumps(RECORD | {"code": "```"}, indent=1)
    passages = record_passages(text := fence.format(bare))
    assert [one.in_context for one in passages] == [one.in_context for one in record_passages(bare)] != []
    assert all(text.startswith(one.text, start) for one, start in passages.items())


@pytest.mark.parametrize(
    "text", ["", "[1] is a footnote.", '{"open": ', "Plain words.", "{}", "[" * 100_000, "```\nx = [1]\n```"]
)
def test_other_text_is_no_record(text):
    assert record_passages(text) == {}


def test_an_integer_of_any_length_is_a_value():
    [row] = record_passages(f'{{"name": "pi", "digits": {"3" * 5000}}}')
    assert row.body == f"name: pi; digits: {'3' * 5000}"


def test_of_a_cancelled_record_only_its_name_and_status_are_asserted():
    found = record_passages('{"name": "Fair", "site": "York", "status": "cancelled"}')
    assert [one.body for one in found if one.stance == "asserted"] == ["name: Fair; status: cancelled"]


@pytest.mark.parametrize("name", ['""', "null", "true"])
def test_a_value_that_names_nothing_is_no_heading(name):
    *_, row = record_passages(f'{{"name": {name}, "home": {{"city": "Oslo"}}}}')
    assert row.in_context == "home: city: Oslo"


def test_brackets_and_commas_in_strings_stay_text():
    [row] = record_passages('{"a": "[", "b": ["x]", "y"], "c": [], "d": "}, {"}')
    assert row.body == "a: [; b: x], y; c: none; d: }, {"


def test_an_items_parts_stand_under_its_first_value_and_keys_give_a_stance():
    staff = [{"who": "Ann", "home": {"city": "Oslo"}}, {"who": "Bob", "home": {"city": "Rome"}}]
    record = {"staff": staff, "grid": [[1, 2], [3]], "rejected_proposals": [{"idea": "Free lunch"}]}
    found = {one.in_context: one.stance for one in record_passages(json.dumps(record))}
    assert {"staff: Ann: home: city: Oslo", "staff: Bob: home: city: Rome", "grid: 1, 2; 3"} < found.keys()
    assert [text for text, stance in found.items() if stance != "asserted"] == [
        "rejected proposals: idea: Free lunch"
    ]
