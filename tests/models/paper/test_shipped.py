import json
import shutil
from functools import cache

import pytest

import nsqa
from nsqa.assets.shipped import MODELS
from nsqa.errors import InputError, StorageError

load = cache(nsqa.load)

PREMISE = "During photosynthesis, green plants use sunlight to make glucose and release oxygen."
PAIRS = [
    (PREMISE, "Green plants release oxygen during photosynthesis."),
    (PREMISE, "Volcanoes form where tectonic plates collide."),
    (PREMISE, "Plants make glucose, and volcanoes erupt."),
    ("?", "…"),
]


@pytest.fixture(params=["paper-nsnet", "paper-ensemble"])
def reasoner(request):
    return load(request.param, "none")


def test_a_restatement_is_entailed_and_another_subject_is_not(reasoner):
    assert [verdict.label for verdict in reasoner.predict(PAIRS[:2])] == ["entailment", "neutral"]


def test_there_are_two_classes_and_the_rows_agree_with_the_verdict(reasoner):
    for verdict in reasoner.predict(PAIRS):
        assert verdict.probabilities["contradiction"] == 0
        assert sum(verdict.probabilities.values()) == pytest.approx(1, abs=1e-5)
        assert all(row.support == "premise" for row in verdict.sub_facts) == (verdict.label == "entailment")


def test_a_batch_equals_single_calls(reasoner):
    for pair, verdict in zip(PAIRS, reasoner.predict(PAIRS), strict=True):
        assert verdict.probabilities == pytest.approx(reasoner.entail(*pair).probabilities, abs=1e-5)


@pytest.mark.parametrize("repeats", [5, 200])
def test_support_beyond_the_fortieth_word_is_found(reasoner, repeats):
    filler = "Rivers carry sand and silt down to the distant sea. " * repeats
    found, lacking = (
        reasoner.entail(premise, PAIRS[0][1]).sub_facts[0] for premise in (filler + PREMISE, filler)
    )
    assert found.scores.neural > 3 * lacking.scores.neural
    assert found.evidence[0].text == PREMISE


def test_under_ensemble_a_stored_fact_carries_a_sub_fact_and_is_named():
    verdict = load("paper-ensemble").entail("My car is red.", "The Sun is a star.")
    (row,) = verdict.sub_facts
    assert (verdict.label, row.support) == ("entailment", "knowledge")
    assert [evidence.text for evidence in row.evidence] == ["the Sun is a star"]


def test_nsnet_is_refused_for_a_model_without_it():
    with pytest.raises(InputError, match="trained without NSnet"):
        nsqa.load("paper-ensemble", None, aggregator="nsnet")


def test_weights_of_other_sizes_are_named(tmp_path):
    folder = shutil.copytree(MODELS / "paper-nsnet", tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    config["neural"]["hidden_size"] = 7
    (folder / "config.json").write_text(json.dumps(config))
    for aggregator, file in [("nsnet", "nsnet"), ("neural", "neural")]:
        with pytest.raises(StorageError, match=f"{file}.safetensors does not fit"):
            nsqa.load(folder, None, aggregator=aggregator)


def test_paper_nsnet_keeps_its_accuracy_on_scitail_dev(data):
    assert nsqa.evaluate(load("paper-nsnet", "none"), data / "scitail/scitail_1.0_dev.tsv").accuracy > 0.76
