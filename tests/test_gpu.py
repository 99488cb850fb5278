"""On a real GPU, with tiny models. These need no parser and no download."""

import shutil

import numpy as np
import pytest
import torch

from nsqa.assets.hub import HubModel
from nsqa.models.entailment.config import CrossEncoderConfig
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.folder import ModelFolder
from nsqa.records import Label
from nsqa.training.config import Stage
from nsqa.training.entailment.examples import Example, LabelledPair
from nsqa.training.entailment.tuning import Tuner

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")

ADVERBS = {"often": Label.ENTAILMENT, "perhaps": Label.NEUTRAL, "never": Label.CONTRADICTION}
PAIRS = [
    LabelledPair(f"{animal} {adverb} eat {food}.", f"{animal} eat {food}.", label)
    for animal in ("owls", "foxes", "frogs", "bears", "bees", "cats", "ducks")
    for food in ("mice", "berries", "flies", "fish", "nectar", "grass")
    for adverb, label in ADVERBS.items()
]


@pytest.fixture(autouse=True)
def cache(format_1, tmp_path, monkeypatch):
    shutil.copytree(format_1 / "backbone", tmp_path / "nsqa/hub/nsqa-tests/tiny@main")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.mark.parametrize("device", ["cuda", "cuda:0"])
def test_the_gpu_gives_what_the_cpu_gives(format_1, device):
    folder = ModelFolder.open(format_1 / "model")
    pairs = [SpannedPair.whole(one.premise, one.hypothesis) for one in PAIRS]
    pairs.append(SpannedPair("owls eat mice. " * 900, "owls eat and drink", (((0, 8),), ((0, 4), (13, 18)))))
    on_gpu = folder.neural_module(batch_size=32, device=device).read(pairs)
    on_cpu = folder.neural_module(batch_size=32, device="cpu", precision="fp32").read(pairs)
    assert torch.cuda.max_memory_allocated() > 0
    for one, other in zip(on_gpu, on_cpu, strict=True):
        assert one.pair == pytest.approx(other.pair, abs=0.005)
        assert one.sub_facts == pytest.approx(other.sub_facts, abs=0.005)


def test_so_does_the_scorer(format_1):
    folder, pairs = ModelFolder.open(format_1 / "model"), [(one.premise, one.hypothesis) for one in PAIRS]
    on_gpu, on_cpu = (folder.scorer(batch_size=32, device=name).read(pairs) for name in ("cuda", "cpu"))
    assert on_gpu == pytest.approx(on_cpu, abs=0.03)  # the CPU's is in int8


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_an_adapter_learns_on_the_gpu(precision):
    tuner = Tuner(CrossEncoderConfig(backbone=HubModel("nsqa-tests/tiny"), lora_rank=4), 0, precision)
    train, dev = [Example.whole(one) for one in PAIRS[:-18]], [Example.whole(one) for one in PAIRS[-18:]]
    tuner.tune("Tuning", Stage(epochs=20, learning_rate=0.01, batch_size=16), train, [dev])
    assert next(tuner.network.parameters()).is_cuda
    found = np.argmax(tuner.probabilities([one.pair for one in dev]), axis=1)
    assert found.tolist() == [0, 1, 2] * 6
