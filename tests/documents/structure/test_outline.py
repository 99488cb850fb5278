import pytest

from nsqa.documents import text_document


def read(text):
    return text_document(text).passages


def test_a_heading_that_is_a_sentence_or_has_nothing_under_it_is_a_passage():
    found = read("# Mail\n## Email is not private\nWe read it.\n## Coming soon\n## Post\nIt is slow.")
    assert [(one.source.section[1:], one.text) for one in found] == [
        ((), "Email is not private"),
        (("Email is not private",), "We read it."),
        (("Coming soon",), "Coming soon"),
        (("Post",), "It is slow."),
    ]


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("Night handover, Elm Lodge\n\nAll slept.\n\nThe lift works.", ("Night handover, Elm Lodge",)),
        ("Elm Lodge: visits\n\nCome at two.\n\nAda Quill", ("Elm Lodge: visits",)),
        ("Who owes what\n\nBo owes Cy 5 euros.", ("Who owes what",)),
        ("Upper floor\n\nIt is wet.\n\nLower floor\n\nIt is dry.", ("Lower floor",)),
        (
            "Flats to let\n\nUpper floor\n\nIt is wet.\n\nLower floor\n\nIt is dry.",
            ("Flats to let", "Lower floor"),
        ),
        ("Dana is the miller\n\nThe lift works.", ()),
        ("Dear Ada,\n\nThe lift works.", ()),
        ("Brown eggs\n\nOat milk", ()),
    ],
)
def test_a_bare_line_over_prose_is_a_heading(text, section):
    first, *_, last = read(text)
    assert (first.text, last.source.section) == (text.partition("\n")[0], section)


def test_a_ticked_task_is_read_as_done_and_a_statement_as_it_stands():
    found = read("- [x] Book the van\n- [x] The van is red")
    assert [(one.text, one.sentences[0].completed) for one in found] == [
        ("Book the van", "Done: Book the van"),
        ("The van is red", ""),
    ]


def test_what_a_letter_quotes_is_not_its_word():
    _, quoted, reply = read("Hi Evan,\n\n> The unit is empty.\n\nWe still have 60 pallets there.")
    assert (quoted.stance, reply.stance) == ("not asserted", "asserted")


@pytest.mark.parametrize(
    ("text", "lead_in"),
    [
        ("It is cold. Bring these things:\n\n- Clothes\n  - a hat", ("Bring these things:", "Clothes")),
        ("We sell two plans.\n- Basic\n- Plus", ("We sell two plans.",)),
        ("Owls hunt mice.\n\n- Cows eat hay.", ()),
        ("Owner: Anna Berg\n\n- Cows eat hay.", ()),
        ("Bring:\n- a hat\n\nIt is cold.", ()),
        ("Bring:\n- a hat\n\n# Food\n- jam", ()),
        ("The fees are below.\n\n| Plan | Fee |\n|-|-|\n| Plus | 9 |", ("The fees are below.",)),
        ("Can I park here?\n\nYes, on Sundays.", ("Can I park here?",)),
        ("Q: Is it free?\nA: No.\nQ: Can I park here?\nA: Yes.", ("Q: Can I park here?",)),
        ("Can I park here?\n\nYes.\n\nThe shop is new.", ()),
        ("If it rains:\n\nThe match is off.", ("If it rains:",)),
    ],
)
def test_a_passage_has_what_leads_into_it(text, lead_in):
    assert read(text)[-1].lead_in == lead_in


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n- "])
def test_a_run_of_fields_is_one_passage_with_a_sentence_each(gap):
    fields = ["Owner: Anna Berg", "Customer: Siemens Ltd.", "Due: 3 May"]
    [passage] = read(gap + gap.join(fields))
    assert [passage.quote(sentence) for sentence in passage.sentences] == fields


def test_a_label_that_comes_again_starts_another_record():
    found = read("Name: Al\nRole: cook\n\nName: Bo\nRole: judge")
    assert [one.text for one in found] == ["Name: Al\nRole: cook", "Name: Bo\nRole: judge"]


def test_fields_under_different_items_stay_apart():
    found = read("- Al\n  - Role: cook\n- Bo\n  - Age: 30\n\nSite: Oslo")
    assert [(one.lead_in, one.text) for one in found if ":" in one.text] == [
        (("Al",), "Role: cook"),
        (("Bo",), "Age: 30"),
        ((), "Site: Oslo"),
    ]


@pytest.mark.parametrize(("count", "sizes"), [(16, [160]), (17, [90, 80]), (40, [130, 140, 130])])
def test_a_long_paragraph_is_cut_evenly_at_the_ends_of_sentences(count, sizes):
    text = " ".join(["The old grey owl sat on the barn all night."] * count)
    found = read(text)
    assert [len(one.text.split()) for one in found] == sizes
    assert " ".join(one.text for one in found) == text


def test_text_with_no_full_stop_is_cut_too():
    assert [len(one.text.split()) for one in read("word " * 450)] == [150] * 3


def test_fragments_questions_and_addresses_stay():
    lines = ["Tuesday.", "Why not?", "https://example.org/a", "42", "see above"]
    assert [one.text for one in read("\n\n".join(lines))] == lines
