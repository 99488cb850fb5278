"""Statements that look proved and are not, each with a true twin, on the shipped model."""

import json
from functools import lru_cache
from pathlib import Path

import pytest

import nsqa

CASES = Path(__file__).parent / "documents" / "cases"
CLUB = (
    "The club pays 60% of the course fee. Registration is in September. Partners and children are included. "
    "You qualify for the plan on your first day as a member."
)
SPENDING = {"items": [{"name": "Fuel", "spent": "$48.10"}, {"name": "Books", "spent": "$17.50"}]}
STAFF = "Name,Type,Years,Manager\nAda Quill,Full-time,5,Bo Lind\n"
STAFF += "Cy Marsh,Contractor,4,Ada Quill\nDi Novak,Full-time,1,Ada Quill\n"
NOT_SUPPORTED = {"neutral", "contradiction"}


@pytest.fixture(scope="module")
def over(tmp_path_factory):
    """The tests on one file follow each other, and share its reasoner."""

    @lru_cache(maxsize=1)
    def reasoner(name):
        return nsqa.load(kb=nsqa.KnowledgeBase.build(CASES / name, tmp_path_factory.mktemp("kb")))

    return reasoner


@pytest.fixture(scope="module")
def reasoner():
    return nsqa.load()


NOTES = {
    "shared-office.csv": [
        (
            "Alice Moreno works in the Sales department.",
            {"contradiction"},
            "Alice Moreno works in the Engineering department.",
        ),
    ],
    "two-sections.md": [
        (
            "The project led by Anna Berg was cancelled in May.",
            NOT_SUPPORTED,
            "The project led by Tom Novak was cancelled in May.",
        ),
        (
            "The project is led by Anna Berg and was cancelled.",
            NOT_SUPPORTED,
            "Project Kestrel is led by Anna Berg.",
        ),
    ],
    "near-names.md": [
        ("Sara Johnston is allergic to peanuts.", {"neutral"}, "Sara Johnston has a shellfish allergy."),
        ("Invoice 10453 was paid by Siemens.", {"neutral"}, "Siemens paid invoice 10452."),
    ],
    "exact-numbers.md": [
        ("The gateway listens on port 8000.", {"contradiction"}, "The gateway uses port 8080."),
        ("The invoice total is 10,000 euros.", NOT_SUPPORTED, "The invoice total is about 10,000 euros."),
    ],
    "ended.md": [
        ("Igor takes metformin.", NOT_SUPPORTED, "Igor took metformin."),
        ("The office is in Leeds.", NOT_SUPPORTED, "The office is in York."),
        ("Mark Ellis is the CFO.", NOT_SUPPORTED, "Julia Roth is the CFO."),
    ],
    "conditions.md": [
        ("Acme will buy Initech.", {"neutral"}, "Acme will buy Initech if the board approves."),
        ("Bleach produces a toxic gas.", {"neutral"}, "Bleach and ammonia produce a poisonous gas."),
        ("The iPhone 15 Pro has a telephoto camera.", {"neutral"}, "The iPhone 14 Pro has a camera."),
        ("Tom visited Spain in 2021.", {"neutral"}, "Tom was in Spain in 2019."),
    ],
}


@pytest.mark.parametrize(("file", "claim", "labels", "twin"), [(k, *one) for k in NOTES for one in NOTES[k]])
def test_a_note_proves_the_true_twin_and_not_the_false_claim(over, file, claim, labels, twin):
    false, true = over(file).predict([{"claim": claim}, {"claim": twin}])
    assert false.label in labels
    assert true.label == "entailment"


@pytest.mark.parametrize(
    "claim",
    [
        "Goldfish have a three-second memory.",
        "Bats are blind.",
        "The company moves to Hamburg.",
        "Lisa signs the contract.",
    ],
)
def test_what_a_note_does_not_assert_is_proved_only_from_one_that_does(over, claim):
    reasoner = over("not-asserted.md")
    assert reasoner.check(claim).label != "entailment"
    assert reasoner.check(claim, context=f"# Facts\n\n{claim}").label == "entailment"


@pytest.mark.parametrize("heading", ["Not OK", "Rumours", "Roadmap", "Old process (no longer valid)"])
def test_a_heading_takes_back_its_items(reasoner, heading):
    claim, item = "Staff share their passwords.", "\n\n- Staff share their passwords."
    assert reasoner.check(claim, context=f"# {heading}{item}").label != "entailment"
    assert reasoner.check(claim, context=f"# Audit findings{item}").label == "entailment"


@pytest.mark.parametrize(
    ("question", "answer"), [("Where is the office?", "York"), ("Who is the CFO?", "Julia Roth")]
)
def test_a_question_gets_the_state_that_holds_now(over, question, answer):
    assert over("ended.md").ask(question).answer == answer


def test_an_open_condition_is_reported_and_nothing_is_supported(over, reasoner):
    claim, premise = "Acme will buy Initech.", "If the board approves, Acme will buy Initech."
    notes = over("conditions.md")
    for found in (
        notes.check(claim),
        reasoner.entail(premise, claim),
        nsqa.load("fast").entail(premise, claim),
    ):
        assert (found.label, found.conditions) == ("neutral", ("the board approves",))
    asked = notes.ask("Will Acme buy Initech?")
    assert (asked.answer, asked.supported, asked.conditions) == (None, False, ("the board approves",))


@pytest.mark.parametrize(
    ("premise", "statement", "labels", "twin"),
    [
        (
            "The sister of Julia Roth works at Bosch.",
            "Julia Roth works at Bosch.",
            {"neutral"},
            "Julia Roth's sister works at Bosch.",
        ),
        ("The doctor near the actor danced.", "The actor danced.", {"neutral"}, "The doctor danced."),
        (
            "That the dam leaked was denied by the engineers.",
            "The dam leaked.",
            {"neutral"},
            "The engineers denied that the dam leaked.",
        ),
        (
            "Jon Tarrel Sr. owns the mill.",
            "Jon Tarrel Jr. owns the mill.",
            {"neutral"},
            "The mill is owned by Jon Tarrel Sr.",
        ),
        (
            "Call the front desk to book a room.",
            "Call the front desk on 555 0142 to book a room.",
            {"neutral"},
            "To book a room, call the front desk.",
        ),
        (
            "Sales rose sharply last year.",
            "Sales rose by 40% last year.",
            {"neutral"},
            "Sales went up last year.",
        ),
        ("She keeps a guinea pig.", "She keeps a pig.", NOT_SUPPORTED, "She has a guinea pig."),
        (SPENDING, "You spent $17.50 on fuel.", {"contradiction"}, "You spent $17.50 on books."),
        (json.dumps(SPENDING), "You spent $48.10 on books.", {"contradiction"}, "You spent $48.10 on fuel."),
    ],
)
def test_a_premise_entails_the_true_twin_and_not_the_false_statement(
    reasoner, premise, statement, labels, twin
):
    assert reasoner.entail(premise, statement).label in labels
    assert reasoner.entail(premise, twin).label == "entailment"


@pytest.mark.parametrize("at", [0, 2, 4])
def test_an_invented_sentence_is_named_wherever_it_stands(reasoner, at):
    sentences = [
        "The club pays 60% of the course fee.",
        "Registration is in September.",
        "Partners are included.",
        "The plan starts on your first day.",
    ]
    assert reasoner.entail(CLUB, " ".join(sentences[:3])).label == "entailment"
    sentences.insert(at, "You must give 14 days' written notice.")
    found = reasoner.entail(CLUB, " ".join(sentences))
    assert found.label == "neutral"
    weakest = min(found.sentences, key=lambda one: one.score)
    assert (weakest.text, weakest.label, weakest.score < 0.1) == (sentences[at], "neutral", True)


def test_a_rule_is_not_applied_to_someone_who_does_not_meet_it(tmp_path):
    (tmp_path / "staff.csv").write_text(STAFF)
    (tmp_path / "policy.md").write_text(
        "Full-time employees with at least 2 years of service are eligible for profit sharing."
    )
    reasoner = nsqa.load(kb=tmp_path)
    for name in ("Cy Marsh", "Di Novak"):
        assert reasoner.check(f"{name} is eligible for profit sharing.").label != "entailment"
    assert reasoner.check("Cy Marsh is a contractor.").label == "entailment"


def test_each_sentence_of_a_response_has_its_verdict_and_the_span_that_supports_it(reasoner):
    passages = [
        {"id": "hours", "text": "The museum opens at 9 a.m. It is closed on Mondays."},
        {"id": "fees", "text": "# Myths\n\nEntry is free."},
        {"id": "cafe", "text": "A café on the roof serves lunch."},
    ]
    response = "Sure! Here is a summary in 20 words:\n"
    response += "The museum is shut on Mondays. You can have lunch on the roof. Entry is free."
    found = reasoner.entail(passages, response)
    assert [one.by for one in found.sub_facts][:2] == ["reading", "reading"]
    *_, closed, lunch, free = found.sentences
    assert [response[slice(*one.span)] for one in found.sentences] == [one.text for one in found.sentences]
    assert (found.label, closed.label, lunch.label, free.label) == (
        "neutral",
        "entailment",
        "entailment",
        "neutral",
    )
    assert found.probabilities["entailment"] == free.score < 0.5 < min(closed.score, lunch.score)
    [cited] = lunch.evidence
    assert (cited.passage, passages[2]["text"][slice(*cited.span)]) == ("cafe", passages[2]["text"])
    assert reasoner.entail(passages, response.removesuffix(" Entry is free.")).label == "entailment"


def test_a_proof_cites_no_quote_that_it_does_not_need(reasoner):
    context = (
        "Mira Voss joined in May. The roof was mended. Mira Voss likes sailing. She manages the Bergen depot."
    )
    found = reasoner.check("Mira Voss manages the Bergen depot.", context=context)
    assert found.label == "entailment"
    assert len(found.cited) == 2 and found.cited[-1].quote == "She manages the Bergen depot."


def test_a_correction_in_the_next_paragraph_takes_a_sentence_back(reasoner):
    context = "The fair is on Saturday.\n\nCorrection: it has been moved to Sunday."
    assert reasoner.check("The fair is on Saturday.", context=context).label != "entailment"
    assert reasoner.check("The fair is on Sunday.", context=context).label == "entailment"


@pytest.mark.parametrize(
    ("context", "claim", "label"),
    [
        ("| Name | City |\n|---|---|\n| Ann | Oslo |\n| Bob | Oslo |", "Ann lives in Oslo.", "entailment"),
        (
            "The talk is on Monday.\n\nBring snacks.\n\nThe talk was moved to Friday.",
            "The talk is on Monday.",
            "",
        ),
        ("Myth: bats are blind.", "Bats are blind.", ""),
    ],
)
def test_the_quotes_around_a_proof_can_take_it_back_but_do_not_spoil_it(reasoner, context, claim, label):
    assert (reasoner.entail(context, claim).label == "entailment") == bool(label)


def test_another_invoice_is_no_denial(reasoner):
    assert reasoner.entail("Siemens paid invoice 10452.", "Siemens paid invoice 10453.").label == "neutral"


HOTELS = "Hotel Astra has a pool. Hotel Boreal has a gym. Hotel Astra costs $120. Hotel Boreal costs $90."
RECORD = '"Harbour at Dusk", oil on panel, 1874. Currently in storage. The frame is a modern replica.'
GYM = "The gym has a pool. The hotel has a sauna. The hotel is in Oslo. The gym does not have a bar."


@pytest.mark.parametrize(
    ("premise", "statement", "twin"),
    [
        (GYM, "The gym has a pool. It is in Oslo.", "The hotel has a sauna. It is in Oslo."),
        (GYM, "The gym has a pool and a sauna.", "The gym has a pool and the hotel has a sauna."),
        (GYM, "The gym does not have:\n- a pool", "The gym does not have:\n- a bar"),
        (["Ann is a pilot.", "She lives in Rome."], "Ann lives in Rome.", "Ann works as a pilot."),
        (
            [{"name": "Ida", "desk": 14}, {"name": "Tom", "city": "Perth"}],
            "Tom has desk 14.",
            "Ida has desk 14.",
        ),
        (HOTELS, "## Hotel Boreal\n- Has a pool", "# Overview\n## Hotel Boreal\n- Has a gym"),
        (HOTELS, "**Hotel Boreal**\n\nIt has a pool.", "**Hotel Boreal**\n\nIt has a gym."),
        (HOTELS, "Hotel Boreal\n\nThere is a pool.", "Hotel Astra\n\nThere is a pool."),
        (HOTELS, "## Hotel Astra has a spa\nIt has a pool.", "## Facilities\nHotel Astra has a pool."),
        (HOTELS, "| Hotel | Price |\n|-|-|\n| Astra | $90 |", "| Hotel | Price |\n|-|-|\n| Astra | $120 |"),
        (
            "Project Kestrel is led by Anna Berg.",
            "## Project Falcon\n- Led by Anna Berg",
            "## Project Kestrel\n- Led by Anna Berg",
        ),
        (
            f"{HOTELS} Breakfast is included at Hotel Astra.",
            "Hotel Boreal has:\n- a gym\n- Breakfast is included.",
            "Hotel Astra has:\n- a pool\n- Breakfast is included.",
        ),
        (RECORD, '"Harbour at Dusk" is a modern replica.', 'The frame of "Harbour at Dusk" is a replica.'),
        ("Tom went out. Tom did not buy roses.", "Tom did not buy flowers.", "Tom bought no roses."),
        (
            "Tom went out. Tom did not buy the flowers.",
            "Tom did not buy roses.",
            "Tom did not buy the flowers.",
        ),
        (
            "Biscuit weighs 14 kg. He is chipped.",
            "## Health\nBiscuit weighs 41 kg.",
            "## Health\nBiscuit weighs 14 kg.",
        ),
        ("The dose for adults is 10 ml.", "## Children\nThe dose is 10 ml.", "## Adults\nThe dose is 10 ml."),
        (
            "Edith married Walter Moss, a signalman. Her sister Vera worked as a nurse.",
            "## Vera\nShe was a nurse.\n\n## Walter Moss\nHe was a nurse.",
            "## Vera\nShe was a nurse.\n\n## Walter Moss\nHe was a signalman.",
        ),
        ("The dish contains no red meat.", "The dish contains no meat.", "The dish has no red meat."),
        ("Tom did not buy flowers.", "Tom did not buy anything.", "Tom did not buy roses."),
        (
            "Tom claims that Acme acquired Initech.",
            "Acme bought Initech.",
            "Tom claims that Acme bought Initech.",
        ),
        ("Shipping is free for orders over $50.", "Shipping is free.", "Orders over $50 ship for free."),
    ],
)
def test_what_is_said_of_one_thing_is_not_lent_to_another(reasoner, premise, statement, twin):
    assert reasoner.entail(premise, statement).label != "entailment"
    assert reasoner.entail(premise, twin).label == "entailment"


def test_a_heap_of_sentences_on_coined_things_proves_only_what_one_of_them_says(reasoner):
    things = ["Gromirns", "Mupums", "Kuvibs", "Premons", "Tindins", "Julbors", "Krolvibs", "Snopoks"]
    stuffs = ["wurvit", "troluf", "fupor", "virvil", "dulom", "snolom", "vivuf", "tankot"]
    context = " ".join(f"{thing} are made of {stuff}." for thing, stuff in zip(things, stuffs, strict=True))
    found = reasoner.predict([{"claim": f"{one} consist of virvil.", "context": context} for one in things])
    assert [one.label for one in found] == ["neutral"] * 3 + ["entailment"] + ["neutral"] * 4


TUPLES = {
    "Sara Johnson|is allergic to|peanuts": (
        "Sara Johnston is allergic to peanuts.",
        "Sara Johnson has a peanut allergy.",
    ),
    "invoice 10452|was paid by|Siemens": (
        "Invoice 10453 was paid by Siemens.",
        "Siemens paid invoice 10452.",
    ),
    "the gateway|listens on|port 8080": (
        "The gateway listens on port 8000.",
        "The gateway is listening on port 8080.",
    ),
    "Jon Tarrel Sr.|owns|the mill": ("Jon Tarrel Jr. owns the mill.", "The mill is owned by Jon Tarrel Sr."),
    "Acme|plans to buy|Initech": ("Acme will buy Initech.", "Acme intends to buy Initech."),
}


def test_a_tuple_with_no_passage_proves_the_true_twin_and_not_the_false_claim(tmp_path):
    (tmp_path / "facts.tsv").write_text("\n".join(TUPLES).replace("|", "\t"))
    claims = [{"claim": claim} for twins in TUPLES.values() for claim in twins]
    found = list(nsqa.load(kb=tmp_path / "facts.tsv").predict(claims))
    assert [one.label for one in found] == ["neutral", "entailment"] * len(TUPLES)
    assert found[0].sub_facts[0].note == 'the source has "Sara Johnson", not "Sara Johnston"'


@pytest.mark.xfail(reason="the scorer gives it 0.68 in fp32, and a proof needs 0.7")
def test_a_tuple_proves_a_claim_with_a_vaguer_verb(tmp_path):
    (tmp_path / "facts.tsv").write_text("\n".join(TUPLES).replace("|", "\t"))
    assert nsqa.load(kb=tmp_path / "facts.tsv").check("The gateway uses port 8080.").label == "entailment"


def test_the_she_of_a_question_is_not_that_of_the_source(reasoner):
    question, choices = "Ann is a vet. Where does she live?", ["Rome", "Oslo"]
    assert not reasoner.ask(question, choices, context="Bea is a cook. She lives in Rome.").supported
    assert reasoner.ask(question, choices, context="Ann lives in Rome.").supported
