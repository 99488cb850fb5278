from pathlib import Path

import pytest

import nsqa
from nsqa.errors import InputError
from nsqa.runtime.devices import check_device


@pytest.fixture
def gpus(monkeypatch):
    return lambda count: monkeypatch.setattr("torch.cuda.device_count", lambda: count)


@pytest.mark.parametrize("device", ["cuda", "cuda:0"])
def test_a_gpu_that_is_not_there_is_refused_and_not_swapped_for_the_cpu(gpus, device):
    gpus(0)
    with pytest.raises(InputError, match=r"needs an NVIDIA GPU.*Use --device cpu"):
        nsqa.load(device=device)


def test_gpus_are_counted_from_zero(gpus):
    gpus(2)
    for device in ("cpu", "cuda", "cuda:1"):
        check_device(device)
    with pytest.raises(InputError, match="no cuda:2: the last GPU is cuda:1"):
        check_device("cuda:2")


@pytest.mark.parametrize("device", ["tpu", "gpu", "", "cuda:", "cuda:-1", "CPU"])
def test_an_unknown_device_lists_the_known_ones(device):
    with pytest.raises(InputError, match=r"unknown device.*cpu, cuda, or cuda:N"):
        check_device(device)


@pytest.mark.parametrize(
    "model", ["paper-nsnet", "paper-ensemble", Path(__file__).parent / "allennlp/usual.tar.gz"]
)
def test_a_model_that_cannot_use_a_gpu_says_so(gpus, model):
    gpus(1)
    with pytest.raises(InputError, match="CPU only, not on cuda"):
        nsqa.load(model, None, device="cuda", matcher="word-overlap")
