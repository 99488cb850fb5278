import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import nsqa
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.in_torch import TorchSession
from nsqa.models.entailment.network import WithProbabilities, merged_network
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.models.folder import ModelFolder

THREADS = 4
RECORDS = [
    {"question": "What do owls eat?", "choices": ["mice", "nectar", "grass"]},
    {"claim": "Bees eat flies and mice."},
    {"premise": "ducks never eat fish.", "hypothesis": "ducks eat fish and drink water."},
    {"premise": "A beagle eats 3 berries.", "hypothesis": "A dog eats some berries."},
    {"question": "Do frogs eat flies?"},
    {"premise": "Pip is an owl.", "hypothesis": "Pip eats mice or grass."},
]


@pytest.fixture
def restless():
    """Threads take turns so often that a race shows."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def test_threads_that_share_a_new_reasoner_get_what_one_thread_does(stored_model, format_1, restless):
    nsqa.KnowledgeBase.build(format_1 / "facts.tsv", "kb")
    shared, together = nsqa.load(stored_model, "kb"), threading.Barrier(THREADS, timeout=600)

    def results(reasoner, first=0):
        order = [*range(first, len(RECORDS)), *range(first)]
        return {index: next(reasoner.predict([RECORDS[index]])).to_dict() for index in order}

    def work(first):
        together.wait()  # so that they also meet in loading the parts, and in exporting the scorer
        return results(shared, first)

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(work, range(THREADS)))
    assert found == [results(nsqa.load(stored_model, "kb"))] * THREADS


def test_threads_may_export_different_models_at_once(stored_model, restless):
    model, together = ModelFolder.open(stored_model), threading.Barrier(3, timeout=600)
    parts = [
        (model.config.neural, stored_model / "neural.safetensors"),
        (model.config.neural.expert, stored_model / "expert.safetensors"),
        model.scorer_parts()[:2],
    ]
    pair = SpannedPair.whole("ducks never eat fish.", "ducks eat fish.")

    def read(part):
        together.wait()
        return ExportedModel(*part, batch_size=1, device="cpu", precision="fp32").read([pair])[0][0]

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(read, parts))
    inputs = collate(PairTokenizer(model.config.neural.backbone.fetch())([pair]))
    for part, row in zip(parts, found, strict=True):
        assert row == pytest.approx(
            TorchSession(WithProbabilities(merged_network(*part)), "cpu").run(inputs)[0][0], abs=5e-3
        )
