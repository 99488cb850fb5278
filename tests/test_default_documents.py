"""Questions and claims on documents as people write them, end to end, on the shipped model."""

import json
import shutil
from pathlib import Path

import pytest

import nsqa

DOCUMENTS = Path(__file__).parent / "documents"
NOTES = {
    "benefits.md": """\
# Benefits

## Referrals

Know someone good? We pay $3,000 for each referral that leads to a hire. It is paid after their first month.

## Offices

We have offices in Miami, Lima and Amsterdam.

The welcome pack contains:

- a laptop
- a headset
- a key card
""",
    "people.md": """\
Dana Whit manages the Osprey programme.

Ada is the teacher of Ben. Ben is the teacher of Cleo. Cleo is the teacher of Dan.

Sara Johnson is allergic to peanuts.
Sara Johnston is allergic to shellfish.
Invoice 10452 was paid by Siemens.

Mark Ellis was the CFO. Julia Roth is now the CFO.

The gateway listens on port 8080.
""",
    "kinds.txt": "A wug is a finch. A finch is a bird. A bird is an animal.\n",
    "sites.txt": "Tom Rusk works in Leeds.\n\nDana Whit works in Bergen.\n",
    "lease.txt": "Mira Voss signed the lease.\n\nThe flat has a balcony.\n\nJon Tarrel signed the lease.\n\n"
    "Ada Quill signed the lease.\n",
}


def written(folder):
    folder.mkdir()
    for name, text in NOTES.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    notes = written(tmp_path_factory.mktemp("documents") / "notes")
    for name in ("two-sections.md", "repeated-first-cell.md", "not-asserted.md", "shared-office.csv"):
        shutil.copy(DOCUMENTS / "cases" / name, notes)
    return nsqa.KnowledgeBase.build(notes, notes.with_name("kb"))


@pytest.fixture(scope="module")
def reasoner(kb):
    return nsqa.load(kb=kb)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("How much is the referral bonus?", ["$3,000"]),
        ("Who leads Project Kestrel?", ["Anna Berg"]),
        ("What was the population of Oslo in 2020?", ["693,000"]),
        ("What is Sara Johnston allergic to?", ["shellfish"]),
        ("Who is the CFO?", ["Julia Roth"]),
        ("Which department is Alice Moreno in?", ["Engineering"]),
        ("Who signed the lease?", ["Mira Voss", "Jon Tarrel", "Ada Quill"]),
        ("Where do we have offices?", ["Miami", "Lima", "Amsterdam"]),
        ("What is in the welcome pack?", ["a laptop", "a headset", "a key card"]),
        ("Where does the manager of Osprey work?", ["Bergen"]),
        ("Who is the teacher of the teacher of Dan?", ["Ben"]),
        ("Does the flat have a balcony?", ["yes"]),
        ("Is Alice Moreno's office in Chicago?", ["yes"]),
    ],
)
def test_an_answer_is_proved_from_the_documents(reasoner, question, answers):
    found = reasoner.ask(question)
    assert (list(found.answers), found.supported, found.passages) == (answers, True, ())
    assert all(one in found.answer for one in answers)


@pytest.mark.parametrize(
    "question",
    [
        "Who paid invoice 10453?",
        "What is Sara Jonson allergic to?",
        "What was the population of Oslo in 1980?",
        "Where does the company move to?",
        "What does Lisa sign?",
        "When was Project Kestrel cancelled?",
        "Where does the manager of Kestrel live?",
        "Are bats blind?",
        "Does the flat have a garage?",
    ],
)
def test_what_the_documents_do_not_say_gets_the_nearest_passages_and_no_answer(reasoner, question):
    found = reasoner.ask(question)
    assert (found.answer, found.answers, found.supported, found.cited) == (None, (), False, [])
    assert len(found.passages) in (2, 3)


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("The referral bonus is $3,000.", "entailment"),
        ("Anna Berg leads Project Kestrel.", "entailment"),
        ("Sara Johnson cannot eat peanuts safely.", "entailment"),
        ("Sara Johnston is allergic to peanuts.", "neutral"),
        ("Invoice 10453 was paid by Siemens.", "neutral"),
        ("The gateway listens on port 8000.", "contradiction"),
        ("Bats are blind.", "neutral"),
    ],
)
def test_a_claim_is_read_against_its_passage(reasoner, claim, label):
    assert reasoner.check(claim).label == label


def test_two_rows_are_not_joined_on_a_value_that_they_share(reasoner):
    assert reasoner.ask("Does Alice Moreno work in Sales?").answer != "yes"
    assert reasoner.check("Alice Moreno works in the Sales department.").label != "entailment"


def test_evidence_gives_the_quote_its_line_and_its_section(reasoner):
    [cited] = reasoner.ask("How much is the referral bonus?").to_dict()["sub_facts"][0]["evidence"]
    assert cited["quote"] == "We pay $3,000 for each referral that leads to a hire."
    assert (cited["source"]["line"], cited["source"]["section"]) == (5, ("Benefits", "Referrals"))


def test_two_hops_cite_both_passages(reasoner):
    found = reasoner.ask("Where does the manager of Osprey work?")
    assert [Path(one.source.file).name for one in found.cited] == ["people.md", "sites.txt"]
    assert [found.statement[slice(*row.spans[0])][:4] for row in found.sub_facts] == ["The ", "Dana"]


def test_a_choice_that_a_passage_proves_wins(reasoner):
    found = reasoner.ask("Who leads Project Kestrel?", ["Tom Novak", "Anna Berg"])
    assert (found.answer, found.supported) == ("B", True)


def test_a_choice_that_a_passage_leaves_in_doubt_beats_one_that_it_denies(reasoner):
    """Falcon was cancelled, so Tom Novak may lead it no longer."""
    assert reasoner.ask("Who leads Project Falcon?", ["Anna Berg", "Tom Novak"]).answer == "B"


def test_a_batch_gives_what_single_questions_give(reasoner):
    questions = ["Who signed the lease?", "Who paid invoice 10453?", "Where does the manager of Osprey work?"]
    batch = reasoner.predict([{"question": one} for one in questions])
    assert [one.answers for one in batch] == [reasoner.ask(one).answers for one in questions]


def test_results_pass_the_checker(reasoner, kb):
    rows = [
        {"question": "Where does the manager of Osprey work?"},
        {"question": "Does the flat have a balcony?", "choices": ["Yes", "No"]},
        {"claim": "The gateway listens on port 8000."},
        {"premise": "She keeps a wug and he sings.", "hypothesis": "She keeps an animal and he sings."},
    ]
    results = list(reasoner.predict(rows))
    found = nsqa.verify(results, kb, input=rows)
    assert found.faults == ()
    assert all(one.cited for one in results)


@pytest.mark.parametrize(
    ("context", "question", "answer"),
    [
        ("Anna speaks French.", "Does Anna speak German?", None),
        ("Tom visited Spain in 2019.", "Did Tom visit Spain in 2021?", None),
        ("If the board approves, Siemens will buy Bosch.", "Will Siemens buy Bosch?", None),
        ("The office is closed on Sunday.", "Is the office open on Sunday?", "no"),
        ("Tom visited Spain in 2019.", "Has Tom been to Spain?", "yes"),
    ],
)
def test_what_a_context_leaves_unsaid_is_neither_yes_nor_no(reasoner, context, question, answer):
    assert reasoner.ask(question, context=context).answer == answer


@pytest.mark.parametrize(
    "context",
    [
        "The office closes in May. Not true.",
        "The office closes in May. Actually, it closes in June.",
        "The office closes in May.\n\nThe office does not close in May.",
    ],
)
def test_a_sentence_that_is_taken_back_supports_nothing(reasoner, context):
    assert reasoner.check("The office closes in May.", context=context).label != "entailment"


def test_a_choice_that_is_taken_back_is_not_supported(tmp_path):
    (tmp_path / "note.md").write_text("The office closes in May. Not true.", "utf-8")
    assert not nsqa.load(kb=tmp_path).ask("When does the office close?", ["in May", "in June"]).supported


def test_a_note_is_about_what_its_first_line_names(reasoner):
    note = (
        "Night handover, Elmsworth Lodge\n\nAll slept well. The lift has been repaired and is working again."
    )
    claims = [f"The lift at {name} Lodge is working." for name in ("Elmsworth", "Ashby")]
    assert [reasoner.check(one, context=note).label for one in claims] == ["entailment", "neutral"]


def test_a_person_is_no_answer_to_what_is_asked_about_them(reasoner):
    context = "Ivo Marsh is the owner of Tidewell."
    assert reasoner.ask("Which car does the owner of Tidewell drive?", context=context).answer is None


FLATS = "Upstairs flat\n\nThe tenant is Ana Ruiz.\n\nDownstairs flat\n\nThe tenant is Ben Cole."
CARS = "The Skoda Fabia costs £8,900. The Honda Jazz costs £7,400. I bought the Fabia from Westgate Motors."
CHAT = "[18:03] Jonas: Lena is bringing the stove\n[18:05] Lena: actually I can't bring the stove"


@pytest.mark.parametrize(
    ("context", "question", "wrong"),
    [
        (FLATS, "Who is the tenant of the upstairs flat?", "Ben"),
        (CARS, "Which car did I buy?", "Jazz"),
        (CHAT, "Who is bringing the stove?", "Lena"),
        (
            "[18:10] Jo: the site is £18 a night\n[18:11] Jo: sorry, £22",
            "How much is the site a night?",
            "18",
        ),
        ("I will repaint the kitchen.", "Who will repaint the kitchen?", "I"),
    ],
)
def test_what_stands_around_an_answer_can_rule_it_out(reasoner, context, question, wrong):
    assert wrong not in (reasoner.ask(question, context=context).answer or "")


def test_amounts_that_disagree_settle_nothing(reasoner):
    found = reasoner.check("The fee is 10 euros.", context="The fee is 10 euros.\n\nThe fee is 20 euros.")
    assert (found.label, "disagree" in found.sub_facts[0].note) == ("neutral", True)


def test_like_items_of_a_list_are_all_kept(reasoner):
    found = reasoner.ask(
        "What does Kestrel use?", context="Kestrel uses:\n- C\n- C++\n- React\n- React Native"
    )
    assert found.answers == ("C", "C++", "React", "React Native")


@pytest.mark.parametrize("kb", ["starter", None])
def test_a_context_alone_supports_an_answer_however_long_it_is(kb):
    point = "Dana Whit manages the Kestrel project."
    context = "".join(f"Room {number} has a blue door.\n\n" for number in range(3000)) + point
    asking = nsqa.load(kb=kb)
    found = asking.ask("Who manages the Kestrel project?", context=context)
    [cited] = found.cited
    assert (found.answer, found.supported, cited.source) == ("Dana Whit", True, None)
    assert context[slice(*cited.span)] == cited.quote == point
    assert asking.ask("Who manages the Falcon project?", context=context).answer is None
    assert asking.check("Kestrel is managed by Dana Whit.", context=context).label == "entailment"
    chosen = asking.ask("Who manages the Kestrel project?", ["Tom Rusk", "Dana Whit"], context=context)
    assert (chosen.answer, chosen.supported) == ("B", True)


def test_a_folder_needs_no_build_and_follows_its_edits(tmp_path, nsqa_command):
    notes = written(tmp_path / "notes")
    asking = nsqa.load(kb=notes)
    assert asking.ask("Where does Tom Rusk work?").answer == "Leeds"
    (notes / "sites.txt").write_text("Tom Rusk works in York.\n")
    assert asking.ask("Where does Tom Rusk work?").answer == "York"
    (notes / "sites.txt").unlink()
    code, printed, _ = nsqa_command("ask", "Where does Tom Rusk work?", "--kb", notes, "--json")
    assert (code, json.loads(printed)["answer"]) == (0, None)
    shutil.rmtree(nsqa.KnowledgeBase.open(notes).folder)


def test_a_built_base_does_not_prove_from_edited_or_removed_words(tmp_path):
    notes = written(tmp_path / "notes")
    kb = nsqa.KnowledgeBase.build(notes, tmp_path / "kb")
    asking = nsqa.load(kb=kb)
    kb.remove(facts=[one.text for one in asking.ask("Where does Dana Whit work?").cited])
    assert asking.ask("Where does Dana Whit work?").answer != "Bergen"
    assert asking.check("Dana Whit works in Bergen.").label == "neutral"
    (notes / "sites.txt").write_text("Tom Rusk works in York.\n")
    found = asking.ask("Where does Tom Rusk work?")
    assert (found.answer, "kb add" in found.note) == (None, True)


@pytest.mark.parametrize(
    ("file", "question", "answer"),
    [
        ("office/files/symbols.docx", "What is the dose?", "50 µg"),
        ("pdf/files/two-columns.pdf", "What does the southern orchard grow?", "plums"),
        ("pdf/files/last-line.pdf", "When did the office open?", "2019"),
        ("cases/inline-html.md", "What is the price?", "60 euros"),
        ("cases/fields-and-lists.md", "Who is the owner?", "Anna Berg"),
        ("cases/fields-and-lists.md", "Where does Anna Berg live?", "Oslo"),
        ("cases/fields-and-lists.md", "Does the kit contain latex?", "no"),
    ],
)
def test_what_a_reader_sees_in_a_file_can_be_asked_for(tmp_path, file, question, answer):
    found = nsqa.load(kb=nsqa.KnowledgeBase.build(DOCUMENTS / file, tmp_path / "kb")).ask(question)
    assert answer in found.answer
