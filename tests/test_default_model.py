"""End to end, on the shipped model."""

import csv
import json

import numpy as np
import pytest

import nsqa
from nsqa.formats.datasets.tasks import read_records
from nsqa.models.folder import ModelFolder

FILLER = " ".join(f"The clerk filed report number {n} on a quiet day." for n in range(60))


@pytest.fixture(scope="module")
def reasoner():
    return nsqa.load()


def supports(verdict):
    return {row.text: row.support for row in verdict.sub_facts}


def test_a_paraphrase_is_entailed_with_premise_and_fact_as_evidence(reasoner):
    verdict = reasoner.entail("Mars has a pair of small moons.", "Mars has two moons.")
    [row] = verdict.sub_facts
    premise, fact = row.evidence
    assert (verdict.label, row.support) == ("entailment", "both")
    assert (premise.text, premise.source) == ("Mars has a pair of small moons.", None)
    assert fact.source.file == "starter/space.tsv"


def test_the_unsupported_conjunct_is_named(reasoner):
    verdict = reasoner.entail("Beavers gnaw through trees.", "Beavers gnaw trees and collect stamps.")
    assert verdict.label == "neutral"
    assert supports(verdict) == {"Beavers gnaw trees": "premise", "Beavers collect stamps": "none"}


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Heating a gas increases its pressure.", "Heating a gas decreases its pressure."),
        ("Copper does not attract magnets.", "Copper attracts magnets."),
        ("Water boils at 100 C.", "Water boils at 900 C."),
    ],
)
def test_an_opposite_is_a_contradiction(reasoner, premise, hypothesis):
    verdict = reasoner.entail(premise, hypothesis)
    assert (verdict.label, verdict.sub_facts[0].support) == ("contradiction", "contradicted")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Water boils at 100 C.", "Water boils above 90 C.", "entailment"),
        ("Water boils at 100 C.", "Water boils above 110 C.", "contradiction"),
        ("The trail is 3 km long.", "The trail is 3,000 m long.", "entailment"),
        ("The trail is 3 km long.", "The trail is between 5 and 6 miles long.", "contradiction"),
    ],
)
def test_numbers_ranges_and_units_are_compared_by_value(reasoner, premise, hypothesis, label):
    verdict = reasoner.entail(premise, hypothesis)
    assert verdict.label == label
    assert verdict.sub_facts[0].note.startswith("by value")


def test_no_tree_means_no_oak_and_not_the_reverse(reasoner):
    wide, narrow = "There is no tree here.", "There is no oak here."
    assert [reasoner.entail(wide, narrow).label, reasoner.entail(narrow, wide).label] == [
        "entailment",
        "neutral",
    ]


def test_who_does_what_to_whom_matters(reasoner):
    assert reasoner.entail("Owls eat mice.", "Mice are eaten by owls.").label == "entailment"
    assert reasoner.entail("Owls eat mice.", "Mice eat owls.").label != "entailment"


def test_a_stored_fact_does_not_make_an_unrelated_premise_entail_it(reasoner):
    verdict = reasoner.entail("The library opens on Monday.", "Mars has two moons.")
    assert (verdict.label, verdict.sub_facts[0].support) == ("neutral", "knowledge")


def test_a_similar_fact_that_says_otherwise_is_not_cited(reasoner):
    [row] = reasoner.entail("The library opens on Monday.", "Mars has nine moons.").sub_facts
    assert row.scores.lookup > 0.4
    assert (row.support, row.evidence) == ("none", ())


@pytest.mark.parametrize(
    "text", ["Ice melts.", "A very hot star", "Owls, which hunt at night, eat mice and voles."]
)
def test_the_neural_module_sees_that_a_short_text_entails_itself(reasoner, text):
    assert reasoner.entail(text, text).sub_facts[0].scores.neural > 0.95


def test_a_long_text_entails_itself(reasoner):
    text = FILLER[: FILLER.index("The clerk filed report number 14")]
    assert reasoner.entail(text, text).probabilities["entailment"] > 0.95


def test_only_the_denied_conjunct_is_contradicted(reasoner):
    verdict = reasoner.entail(
        "Beavers gnaw trees, but they do not eat fish.", "Beavers gnaw trees and eat fish."
    )
    assert verdict.label == "contradiction"
    assert supports(verdict) == {"Beavers gnaw trees": "premise", "Beavers eat fish": "contradicted"}


def test_a_verb_that_is_denied_of_one_object_still_holds_of_the_other(reasoner):
    verdict = reasoner.entail("Goats graze on clover but do not eat ferns.", "Goats eat clover and ferns.")
    assert supports(verdict) == {"Goats eat clover": "premise", "Goats eat ferns": "contradicted"}


def test_a_denied_conjunct_does_not_rub_off_on_the_other(reasoner):
    premise = "A magnet picks up iron nails but does not attract copper."
    verdict = reasoner.entail(premise, "A magnet attracts iron and copper.")
    assert [row.support == "contradicted" for row in verdict.sub_facts] == [False, True]


def test_two_bare_words_get_a_verdict(reasoner):
    assert [row.text for row in reasoner.entail("ice", "cold").sub_facts] == ["cold"]


def test_a_pair_scores_the_same_in_a_batch_and_alone(reasoner):
    pair = "Some lizards can regrow a lost tail.", "Reptiles are able to replace body parts."
    alone = reasoner.entail(*pair)
    for verdict in list(reasoner.predict([pair] * 4 + [(FILLER[:300], "A clerk works.")]))[:4]:
        assert verdict.label == alone.label
        assert verdict.probabilities == pytest.approx(alone.probabilities, abs=0.02)


@pytest.mark.parametrize("layout", ["{} " + FILLER, FILLER + " {}"], ids=["first", "last"])
def test_the_one_relevant_sentence_of_a_long_premise_is_found_and_cited(reasoner, layout):
    verdict = reasoner.entail(layout.format("Herons catch fish in the marsh."), "Herons catch fish.")
    assert verdict.label == "entailment"
    assert verdict.sub_facts[0].evidence[0].text == "Herons catch fish in the marsh."


def test_it_is_accurate_and_calibrated_on_the_leaderboards_pairs(data, reasoner):
    result = nsqa.evaluate(reasoner, data / "scitail/leaderboard/test/answers.jsonl")
    assert result.count == 2126
    assert result.accuracy >= 0.945 - 5 / 2126  # rounding in int8 moves a few pairs between processors
    assert result.calibration_error <= 0.03


def test_the_leaderboard_file_is_valid_and_agrees_with_evaluate(data, reasoner, nsqa_command, tmp_path):
    lines = (data / "scitail/leaderboard/dev/answers.jsonl").read_text("utf-8").splitlines()[:100]
    (answers := tmp_path / "answers.jsonl").write_text("\n".join(lines), "utf-8")
    rows = list(csv.reader(nsqa_command("predict", answers, "--format", "leaderboard")[1].splitlines()))
    assert [row[0] for row in rows] == [f"dev_{number}" for number in range(1, 101)]
    assert {row[1] for row in rows} == {"E", "N"}
    right = [label == json.loads(line)["gold_label"] for (_, label), line in zip(rows, lines, strict=True)]
    assert nsqa.evaluate(reasoner, answers).accuracy == pytest.approx(np.mean(right))


def test_int8_gives_fp32s_label_on_dev(data):
    """Rounding can turn only a close call, so the slower fp32 reads the closest quarter of the pairs."""

    def verdicts(precision, pairs):
        neural = ModelFolder.open("default").neural_module(batch_size=32, device="cpu", precision=precision)
        return list(nsqa.load(kb=None, neural=neural).predict(pairs))

    pairs = list(read_records(data / "scitail/scitail_1.0_dev.tsv"))
    quick = verdicts("int8", pairs)
    closest = np.argsort([max(one.probabilities.values()) for one in quick])[: len(pairs) // 4]
    exact = verdicts("fp32", [pairs[n] for n in closest])
    assert sum(quick[n].label != one.label for n, one in zip(closest, exact, strict=True)) <= 0.01 * len(
        pairs
    )
