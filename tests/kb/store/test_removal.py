from pathlib import Path

import pytest

from nsqa.errors import InputError
from nsqa.kb import KnowledgeBase
from nsqa.language.words import content_words

NOTES = """\
# Team

Kestrel is a project. Plants absorb water and release oxygen. It was cancelled in May.

- Priya Nair leads the platform group.
  - The budget is 900 euros.

| Name | Home | Work | Remote |
|---|---|---|---|
| Anna Berg | Oslo | Oslo | yes |
| Tom Hale | Leeds | York | no |
"""


@pytest.fixture
def notes(write, passage_encoder):
    write("notes/more.md", "# Myths\n\nPlants absorb water and release oxygen.\n")
    write("notes/team.md", NOTES)
    return KnowledgeBase.build("notes", "kb")


def holding(kb, words):
    return kb.passages().holding(content_words(words), 10)


def test_a_fact_takes_its_sentence_out_of_every_passage_and_off_the_disk(notes, served):
    assert notes.remove(facts="Plants release oxygen").removed == 1
    assert "oxygen" not in served(notes)
    assert b"oxygen" not in b"".join(path.read_bytes() for path in Path("kb").glob("revision-*/*"))
    other = notes.search("plants absorb water")[0].fact
    assert (other.text, other.sentence, other.passage) == ("Plants absorb water",) * 2 + (None,)


def test_the_sentences_around_a_removed_one_stay_but_do_not_become_neighbours(notes):
    notes.remove(facts="Plants release oxygen")
    [first], [last] = holding(notes, "Kestrel"), holding(notes, "cancelled")
    assert (first.text, last.quote(last.sentences[0])) == (
        "Kestrel is a project.",
        "It was cancelled in May.",
    )
    assert notes.passages().numbered(last.id - 1) is None
    assert notes.passages().numbered(holding(notes, "Priya")[0].id - 1) == last
    assert notes.search("Kestrel is a project")[0].fact.passage == first.id


@pytest.mark.parametrize(
    "quote",
    [
        "Plants absorb water and release oxygen.",
        "Kestrel is a project. Plants absorb water and release oxygen.",
    ],
)
def test_a_quote_goes_with_all_its_facts(notes, served, quote):
    notes.remove(facts=quote)
    assert "Plants" not in served(notes)
    assert ("Kestrel" in served(notes)) == ("Kestrel" not in quote)


def test_a_removed_item_no_longer_introduces_those_under_it(notes, served):
    notes.remove(facts="Priya Nair leads the platform group")
    assert "Priya" not in served(notes)
    assert holding(notes, "budget")


@pytest.mark.parametrize(
    ("query", "left"),
    [
        ("work of Anna Berg", "Name: Anna Berg; Home: Oslo; Remote: yes"),
        ("Anna Berg is remote", "Name: Anna Berg; Home: Oslo; Work: Oslo"),
        ("home of Tom Hale", "Name: Tom Hale; Work: York; Remote: no"),
        ("Tom Hale is not remote", "Name: Tom Hale; Home: Leeds; Work: York"),
    ],
)
def test_a_rows_fact_takes_only_its_own_cell(notes, query, left):
    assert notes.remove(facts=notes.search(query)[0].fact.text).removed == 1
    name = left.split(";")[0].removeprefix("Name: ")
    [row] = holding(notes, name)
    assert row.body == left
    others = [hit.fact for hit in notes.search(name) if name in hit.fact.text]
    assert [(fact.sentence, fact.passage) for fact in others] == [(row.text, row.id)] * 2


def test_a_row_is_removed_by_its_quote_but_not_by_a_value(notes, served):
    with pytest.raises(InputError, match="no fact or sentence 'Leeds'"):
        notes.remove(facts="Leeds")
    assert notes.remove(facts="Tom Hale | Leeds | York | no").removed == 3
    assert "Tom" not in served(notes)


def test_a_value_stays_in_the_other_rows(write, passage_encoder):
    rows = "| Name | Office |\n|-|-|\n| Anna | New York City |\n| Tom | New York City |\n"
    kb = KnowledgeBase.build(write("staff.md", rows), "kb")
    kb.remove(facts="the office of Anna is New York City")
    assert [row.text for row in holding(kb, "York")] == ["Tom | New York City"]


def test_adding_the_unchanged_file_again_brings_it_back(notes, served):
    before = sorted(served(notes).splitlines())
    notes.remove(facts="Plants release oxygen")
    notes.add("notes")
    assert sorted(served(notes).splitlines()) == before


def test_an_edit_elsewhere_in_the_file_does_not_bring_it_back(notes, write, served):
    notes.remove(facts="Plants release oxygen")
    write("notes/team.md", NOTES.replace("900", "800"))
    notes.refresh()
    assert "oxygen" not in served(notes)
    assert "Plants absorb water" in served(notes)


def test_a_source_goes_with_its_passages(notes):
    assert notes.remove("notes/team.md").passages == 1
    assert notes.remove("notes/more.md").passages == len(notes.passages()) == 0


def test_tuples_that_share_a_sentence_stop_showing_it(write):
    rows = "".join(
        f"plants\t{verb}\tPlants absorb water and release oxygen.\n"
        for verb in ("absorb\twater", "release\toxygen")
    )
    kb = KnowledgeBase.build(write("facts.tsv", f"subject\tpredicate\tobject\tsentence\n{rows}"), "kb")
    kb.remove(facts=kb.search("release oxygen")[0].fact.text)
    assert "oxygen" not in kb.search("plants")[0].fact.sentence


LISTS = """\
Here is what we pack:

- For a long trip
  - The kit contains:
    - a torch
    - a compass
  - Maps are kept dry. Boots are waxed.
  - socks

Sold in the shop:

- socks

Staff of the Oslo office:

| Name | Role |
|---|---|
| Anna | guide |
| Tom | cook |
"""


@pytest.mark.parametrize(("word", "stays"), [("torch", "compass"), ("Boots", "Maps"), ("Anna", "Tom")])
@pytest.mark.parametrize("is_introduced", [False, True])
def test_the_text_of_evidence_removes_its_sentence_or_row(
    write, passage_encoder, served, word, stays, is_introduced
):
    kb = KnowledgeBase.build(write("trip.md", LISTS), "kb")
    [passage] = holding(kb, word)
    last = passage.sentences[-1]
    text = passage.body if passage.columns else last.completed or passage.quote(last)
    lead_in = passage.lead_in[: -1 if last.completed else None]
    assert lead_in
    kb.remove(facts=" ".join([*lead_in, text]) if is_introduced else text)
    assert (word in served(kb), stays in served(kb)) == (False, True)


def test_a_short_item_stays_in_the_other_lists(write, passage_encoder):
    kb = KnowledgeBase.build(write("trip.md", LISTS), "kb")
    kb.remove(facts="Here is what we pack: For a long trip socks")
    assert [one.text for one in holding(kb, "socks shop")] == [one.text for one in holding(kb, "socks")] != []
