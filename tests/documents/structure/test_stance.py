import pytest

from nsqa.documents import text_document

HEADINGS = {
    "denied": """Myths; Common misconceptions; 5 myths about bats; Sleep myths; False claims; 2. MYTHS; Myth;
        Urban myths; IV. Myths; Article 3 Myths;
        Common myths about Greek food; Beliefs (all false)""",
    "not asserted": """To do; TODO; ✅ To-do list; Action items; Rejected proposals; Proposed changes;
        Never do this; Never do these in the lab; Mistakes to avoid; Someday, maybe; Still to verify;
        In an ideal world; Tall tales; Pre-mortem: we failed; Sample text; What he said (unchecked);
        Rumours; Office rumors; Not OK; Don’ts; Old process (no longer valid); Deprecated;
        Travel policy [outdated]; Login - deprecated; Open questions; True or false?;
        Exercise 2: True/False; Myths vs. facts;
        ❌ Not included; Rejected: the move; Alternatives considered; Old prices; Unconfirmed reports""",
    "asserted": """Mythology; Myths and legends; Creation myth; Creation myths; Greek myths; Myths in Norse
        mythology; False positives; Proposal process; Proposals; Old Town; How to do it; What to do;
        Things to do; The Myth of Sisyphus; Frequently asked questions; Rejected takeoff;
        ❌ No smoking; Post-mortem; How to verify; Sample 14; Tasks of the board; Homework policy;
        Why the plan was rejected; Kestrel (old English name); The Old Testament; Draft horses""",
}


def stances(text, name=""):
    return [(passage.text, passage.stance) for passage in text_document(text, name).passages]


@pytest.mark.parametrize(
    ("heading", "stance"),
    [
        (" ".join(heading.split()), stance)
        for stance, listed in HEADINGS.items()
        for heading in listed.split(";")
    ],
)
def test_a_heading_gives_its_stance_to_its_whole_section_and_no_more(heading, stance):
    found = dict(stances(f"## {heading}\nBats are blind.\n### More\nOwls are deaf.\n## Next\nIce is cold."))
    assert [found[text] for text in ("Bats are blind.", "Owls are deaf.", "Ice is cold.")] == [
        stance,
        stance,
        "asserted",
    ]


@pytest.mark.parametrize("form", ["\n- {}", "\n\n{}", "\n{}", "\n\nOwls are deaf.\n\n{}", "\n- Bats\n  - {}"])
@pytest.mark.parametrize(
    ("lead_in", "stance"),
    [
        ("The following statements are false:", "denied"),
        ("None of the following is true:", "denied"),
        ("All the claims below are untrue.", "denied"),
        ("Here are some common myths:", "denied"),
        ("Common myths", "denied"),
        ("We rejected these ideas:", "not asserted"),
        ("The following rules no longer apply:", "not asserted"),
        ("Which of these is true?", "not asserted"),
        ("Open questions:", "not asserted"),
        ("People often wrongly believe that:", "not asserted"),
        ("The following statements are true:", "asserted"),
        ("The following are not false:", "asserted"),
        ("The board approved the following:", "asserted"),
        ("What do we know?", "asserted"),
    ],
)
def test_a_lead_in_gives_its_stance_to_what_it_introduces(lead_in, stance, form):
    text, found = stances(lead_in + form.format("Bats are blind."))[-1]
    assert (text[-15:], found) == ("Bats are blind.", stance)


def test_a_lead_ins_stance_ends_with_its_list():
    assert stances("These are false:\n- Bats are blind.\n\nIce is cold.")[-1] == ("Ice is cold.", "asserted")


@pytest.mark.parametrize(
    "sentence",
    [
        "These claims are false.",
        "The following year the plan was rejected.",
        "The bridge (proposed in 1990) is long.",
    ],
)
def test_a_sentence_that_does_not_speak_of_what_follows_leaves_it_asserted(sentence):
    assert {stance for _, stance in stances(f"{sentence} Bats see.\n\n{sentence}\n\nOwls hear.")} == {
        "asserted"
    }


def test_text_under_a_myth_that_has_no_label_neither_proves_nor_refutes():
    assert stances("# Myths\n## Bats are blind\nBats see well.") == [
        ("Bats are blind", "denied"),
        ("Bats see well.", "not asserted"),
    ]


def test_ideas_in_a_list_are_not_asserted():
    assert stances("## Ideas\n- We move to Hamburg.") == [("We move to Hamburg.", "not asserted")]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("correction", ["Fact: Bats see well.", "In fact, they see well."])
@pytest.mark.parametrize(
    "myth", ["Myth: Bats are blind.", "Myth #2: Bats are blind.", "# Myths\nBats are blind."]
)
def test_a_passage_is_cut_where_a_myth_is_put_right(myth, gap, correction):
    assert [stance for _, stance in stances(myth + gap + correction)] == ["denied", "asserted"]


def test_a_myth_as_a_heading_is_denied_and_the_text_under_it_is_not():
    assert stances("# Myths\n## Myth 1: Bats are blind\nBats see well.") == [
        ("Myth 1: Bats are blind", "denied"),
        ("Bats see well.", "asserted"),
    ]


def test_a_fact_under_a_myths_heading_does_not_assert_the_next_myth():
    found = stances("# Myths\nBats are blind.\n\nFact: They see.\n\nOwls are deaf.")
    assert [stance for _, stance in found] == ["denied", "asserted", "denied"]


def test_a_row_is_cut_between_its_myth_and_its_fact():
    assert stances("| Myth | Fact |\n|-|-|\n| Bats are blind. | Bats see well. |") == [
        ("Bats are blind.", "denied"),
        ("Bats see well.", "asserted"),
    ]


@pytest.mark.parametrize("box", ["- [ ]", "[ ]", "☐", "1. [ ]", "- [-]", "- [/]", "⬜"])
def test_an_open_task_and_its_parts_are_not_asserted(box):
    found = text_document(f"{box} Lisa signs\n    - Tom pays\n- [x] Al left").passages
    assert [(one.quote(one.sentences[0]), one.stance) for one in found] == [
        ("Lisa signs", "not asserted"),
        ("Tom pays", "not asserted"),
        ("Al left", "asserted"),
    ]


def rows(table):
    return [(passage.body, passage.stance) for passage in text_document(table).passages]


def test_a_sign_for_a_value_is_read_as_yes_or_no():
    row, fields = text_document(
        "| Plan | SSO | API |\n|-|-|-|\n| Free | ❌ | ✔️ |\n\nSauna: ✗\nGym: ✅"
    ).passages
    assert (row.text, row.body, row.stance) == ("Free | ❌ | ✔️", "Plan: Free; SSO: no; API: yes", "asserted")
    assert [one.completed for one in fields.sentences] == ["Sauna: no", "Gym: yes"]


def test_a_rejected_row_is_named_by_its_words_wherever_its_status_stands():
    table = "| Status | Cost | Site | Name |\n|-|-|-|-|\n| Draft | 5 | York | Gym |"
    assert rows(table)[1:] == [("Status: Draft; Name: Gym", "asserted")]


def test_a_column_under_a_cross_is_not_asserted():
    assert rows("| ✅ Do | ❌ Don't |\n|-|-|\n| Lock doors | Share keys |") == [
        ("✅ Do: Lock doors", "asserted"),
        ("❌ Don't: Share keys", "not asserted"),
    ]


@pytest.mark.parametrize(
    ("column", "status"),
    [("Status", "Rejected"), ("State", "CANCELLED"), ("Decision", "🔴 Declined by Al"), ("Approved?", "No")],
)
def test_of_a_rejected_row_only_its_name_and_status_are_asserted(column, status):
    table = f"| Plan | Site | {column} |\n|-|-|-|\n| Gym | York | {status} |\n| We move | Rome | {status} |"
    assert rows(table) == [
        (f"Plan: Gym; Site: York; {column}: {status}", "not asserted"),
        (f"Plan: Gym; {column}: {status}", "asserted"),
        (f"Plan: We move; Site: Rome; {column}: {status}", "not asserted"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| Plan | Site | Status |\n|-|-|-|\n| Gym | York | Approved |",
        "| Beer | Site | Kind |\n|-|-|-|\n| Pils | York | Draft |",
        "| Status | Count | Share |\n|-|-|-|\n| Rejected | 12 | 5% |",
    ],
)
def test_any_other_row_is_asserted_whole(table):
    assert [stance for _, stance in rows(table)] == ["asserted"]


def test_a_question_is_not_asserted_but_a_sentence_that_quotes_one_is():
    assert stances('It rains. Is the dam safe? Al asked "Why?"') == [
        ("It rains.", "asserted"),
        ("Is the dam safe?", "not asserted"),
        ('Al asked "Why?"', "asserted"),
    ]


@pytest.mark.parametrize(
    "notice",
    [
        "Status: superseded",
        "Note: This policy is no longer valid.",
        "## Status\nSuperseded by rule 9",
        "| Status: | Rejected |",
    ],
)
def test_a_notice_withdraws_the_rest_of_its_section(notice):
    found = stances(f"# Travel\n{notice}\n\n## Class\nWe fly first class.\n# Pay\nIt is low.")
    assert [stance for _, stance in found] == ["asserted", "not asserted", "asserted"]


@pytest.mark.parametrize(
    ("name", "stance"),
    [
        ("notes/TODO.md", "not asserted"),
        ("open-questions.txt", "not asserted"),
        ("myths.md", "denied"),
        ("Greek_myths.md", "asserted"),
        ("proposals.md", "asserted"),
        ("how-to-do.md", "asserted"),
        ("todo/notes.md", "asserted"),
    ],
)
def test_a_files_name_counts_only_if_it_is_plainly_a_label(name, stance):
    assert stances("Lisa signs the lease.", name) == [("Lisa signs the lease.", stance)]


@pytest.mark.parametrize(
    "paragraph",
    [
        "The game has three players. Who wins? Nobody knows.",
        'It was shown in 1917. "Is it art?" The critics were split.',
        "The film Who Framed Roger Rabbit? was released in 1988. Jeopardy! is a quiz show.",
    ],
)
def test_a_question_that_puts_no_claim_leaves_its_paragraph_whole(paragraph):
    assert stances(paragraph) == [(paragraph, "asserted")]


@pytest.mark.parametrize("label", ["Myth #2 - ", "Myth 2 – ", "Myth—", "Myth 2. ", "Myth 2) "])
@pytest.mark.parametrize("mark", ["", "## "])
def test_a_myth_is_not_asserted_however_its_label_ends(mark, label):
    found = stances(f"{mark}{label}Bats are blind\n\nThey see well.")
    assert {stance for text, stance in found if "blind" in text} in ({"denied"}, {"not asserted"})
    assert found[-1] == ("They see well.", "asserted")


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("- The office moves to Leeds (rejected)", "not asserted"),
        ("The fee is 10 euros [outdated].", "not asserted"),
        ("- Bats cannot see at all (false)", "denied"),
        ("- Plan B (rejected)", "asserted"),
        ("The plan includes:\n- ❌ parking", "not asserted"),
        ("✅ Wifi is free\n✗ Parking is free", "not asserted"),
        ("- Parking is free ❌", "not asserted"),
        ("- :x: Parking is free", "not asserted"),
        ("❌ Parking is free\n✔️ Wifi is free", "asserted"),
        ("- ❌ No pets are allowed", "asserted"),
        ("The room is 3 ✖️ 4 metres.", "asserted"),
        ("☐ Yes ☒ No", "asserted"),
        ("- TODO call the bank", "not asserted"),
        ("# Planned features\n- It runs on Windows.", "not asserted"),
        ("# Non-goals\n- It works offline.", "not asserted"),
        ("# Things to do in Rome\n- The zoo opens at 9.", "asserted"),
        ("TODO\n- Al signs\n\nDone\n- Bo paid", "asserted"),
    ],
)
def test_an_item_has_the_stance_that_its_marks_give(text, stance):
    assert stances(text)[-1][1] == stance
