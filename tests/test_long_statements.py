"""Statements of many sentences, end to end, on the shipped models."""

import json
from functools import cache
from pathlib import Path

import pytest

import nsqa
from nsqa.errors import InputError
from pipelines.benchmarks.entailment.paragraphs import sample, sentences_of

HARBOUR = json.loads(Path(__file__).with_name("invented-sentence.jsonl").read_text())
NOTES = [
    *sentences_of(HARBOUR["premise"]),
    "However, small yachts may moor anywhere.",
    "The chandler sells rope, paint, charts, flares, anchors, oars and lamps.",
    "It closes at noon.",
    "Although the north pier was rebuilt in 1998, ferries still avoid it in winter.",
    "No dogs are allowed on the slipway.",
]
loaded = cache(nsqa.load)


@pytest.fixture(params=["default", "fast"])
def reasoner(request):
    return loaded(request.param)


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harbour")
    (folder / "notes.txt").write_text("\n".join(NOTES))
    return nsqa.load(kb=nsqa.KnowledgeBase.build(folder / "notes.txt", folder / "kb"))


def failed(verdict):
    return [row.text for row in verdict.sub_facts if row.support in ("none", "contradicted")]


def test_an_invented_sentence_among_true_ones_is_named(reasoner):
    verdict = reasoner.entail(HARBOUR["premise"], HARBOUR["hypothesis"])
    assert (verdict.label, failed(verdict)) == ("neutral", ["Zebras play chess"])
    assert len(verdict.sub_facts) == 10
    spanned = [verdict.statement[slice(*span)] for span in verdict.sub_facts[2].spans]
    assert spanned == ["Zebras play chess"]


@pytest.mark.parametrize("marks", ['"{}"', "“{}”", "'{}'", "({})"])
def test_so_is_one_inside_a_quotation(reasoner, marks):
    verdict = reasoner.entail(HARBOUR["premise"], marks.format(HARBOUR["hypothesis"]))
    assert (verdict.label, failed(verdict)) == ("neutral", ["Zebras play chess"])


@pytest.mark.parametrize("layout", ["- {}\n", "{}\r\n", "{}\n\n"])
def test_so_is_one_in_a_list_with_no_full_stops(reasoner, layout):
    items = "".join(layout.format(one.rstrip(".")) for one in sentences_of(HARBOUR["hypothesis"]))
    assert failed(reasoner.entail(HARBOUR["premise"], items)) == ["Zebras play chess"]


@pytest.mark.parametrize("place", range(4))
def test_so_is_one_among_reworded_sentences_wherever_it_stands(place):
    premise = "The club pays 60% of the course fee. Registration is in September. "
    premise += "Partners and children are included."
    sentences = [
        "The club pays 60% of the course fee.",
        "Registration is in September.",
        "Partners are included.",
    ]
    sentences.insert(place, "You must give 14 days' written notice.")
    verdict = loaded("default").entail(premise, " ".join(sentences))
    assert (verdict.label, failed(verdict)) == ("neutral", ["You must give 14 days' written notice"])


def test_a_sentence_with_few_of_the_premises_words_is_not_entailed(reasoner):
    verdict = reasoner.entail("A man naps on a bench.", "Someone is sleeping. Zebras play chess.")
    assert (verdict.label, failed(verdict)) == ("neutral", ["Zebras play chess"])


def test_one_contradicted_sentence_contradicts_the_whole():
    verdict = loaded("default").entail(
        HARBOUR["premise"], "Zebras play chess. The east quay handles no timber."
    )
    assert [row.support for row in verdict.sub_facts] == ["none", "contradicted"]
    assert verdict.label == max(verdict.probabilities, key=verdict.probabilities.get) == "contradiction"


@pytest.mark.parametrize(
    ("premise", "statement", "label"),
    [
        ("Ada founded Acme. Beth lives in Rome.", "Ada founded Acme. She lives in Rome.", "neutral"),
        ("Ada founded Acme. Ada lives in Rome.", "Ada founded Acme. She lives in Rome.", "entailment"),
        ("Tom is a cook. Bob is a vet. He lives in Rome.", "Tom is a cook. He lives in Rome.", "neutral"),
        (
            "Tom bought a car. The car is blue. Bob bought a car too. The car is red.",
            "Tom bought a car. The car is red.",
            "neutral",
        ),
        (
            "Tom moved to Rome. Bob moved to Oslo. Anna was born there.",
            "Tom moved to Rome. Anna was born there.",
            "neutral",
        ),
        ("Shopping:\n- milk\n- eggs", "Shopping:\n- milk\n- eggs", "entailment"),
    ],
)
def test_a_sentence_that_points_back_is_read_with_those_before_it(premise, statement, label):
    assert loaded("default").entail(premise, statement).label == label


@pytest.mark.parametrize("after", ["", "This keeps the quay busy. "])
@pytest.mark.parametrize("place", [0, 1, 2], ids=["first", "middle", "last"])
def test_a_sentence_that_a_long_premise_has_word_for_word_is_entailed(reasoner, place, after):
    sentence = "Blickets glow in the dark."
    near = "Some pilots see a faint glow in the dark water. The lamps glow red in the dark. "
    parts = [(" ".join(NOTES) + " " + near) * 20] * 2
    parts.insert(place, f"{sentence} {after}")
    verdict = reasoner.entail("".join(parts), sentence)
    assert (verdict.label, [one.text for one in verdict.sub_facts[0].evidence]) == ("entailment", [sentence])


@pytest.mark.parametrize(
    ("premise", "is_entailed"),
    [
        ("Owls hunt. Bats  are\nblind. Bees hum.", True),
        ("Bats are blind. That is false.", False),
        ("Tom made a claim. Bats are blind. He was mistaken.", False),
        ("Bats are blind. No, they see well.", False),
        ("Bats are blind. They see well.", False),
        ("Bats are blind. They eat moths.", True),
        ("Bats are blind. This has never been shown.", False),
        ("Bats are blind. That is a myth.", False),
        ("Old beliefs:\n- Bats are blind.", False),
        ("Bats are blind. Bats are not blind.", False),
        ("Some say Bats are blind.", False),
        ("Bats are blind?", False),
    ],
)
@pytest.mark.parametrize("padding", ["", " ".join(NOTES) + "\n\n"], ids=["short", "long"])
def test_a_repeated_sentence_is_entailed_unless_the_premise_takes_it_back(padding, premise, is_entailed):
    assert (
        loaded("default").entail(padding + premise, "Bats are blind.").label == "entailment"
    ) == is_entailed


def test_a_claim_of_many_sentences_that_are_stored_word_for_word_is_supported(checker):
    verdict = checker.check(" ".join(NOTES))
    assert (verdict.label, failed(verdict)) == ("entailment", [])
    lines = {one.source.line for row in verdict.sub_facts for one in row.evidence}
    assert lines == set(range(1, len(NOTES) + 1))


def test_a_stored_pronoun_stands_only_for_what_comes_before_it_in_the_notes(checker):
    assert checker.check(f"{NOTES[9]} It closes at noon.").label == "entailment"
    assert checker.check(f"{NOTES[0]} It closes at noon.").label == "neutral"


def test_a_claim_with_one_invented_sentence_is_unknown(checker):
    verdict = checker.check(" ".join([*NOTES[:6], "Zebras play chess.", *NOTES[6:]]))
    assert (verdict.label, failed(verdict)) == ("neutral", ["Zebras play chess"])


@pytest.mark.parametrize("unit", ["Cranes are inspected every spring. ", "cranes lift timber, ", "x"])
def test_a_statement_may_have_20_000_characters(unit):
    statement = (unit * 20_000)[:20_000]
    rows = loaded("fast").entail("Zebras play chess.", statement).sub_facts
    assert max(end for row in rows for _, end in row.spans) > 19_990
    assert {row.support for row in rows} <= {"none", "contradicted"}


def test_a_longer_one_is_refused(checker):
    for refused in (checker.check, lambda text: checker.entail("Owls hunt.", text)):
        with pytest.raises(InputError, match="20,001 characters; the limit is 20,000"):
            refused("a" * 20_001)


def test_real_paragraphs_entail_their_copies_and_none_with_a_foreign_sentence(reasoner, data):
    pairs = sample(12, seed=1)
    assert {one.label for one in reasoner.predict([(own, own) for own, _ in pairs])} == {"entailment"}
    assert "entailment" not in {one.label for one in reasoner.predict(pairs)}
