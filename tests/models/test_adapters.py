import torch
from peft import LoraConfig, get_peft_model

from nsqa.models.adapters import weaken


def test_a_weakened_adapter_makes_that_share_of_its_change():
    plain, row = torch.nn.Sequential(torch.nn.Linear(4, 3)), torch.ones(4)
    before = plain(row)
    network = get_peft_model(plain, LoraConfig(r=2, target_modules=["0"], init_lora_weights=False))
    change = network(row) - before
    weaken(network, 0.25)
    assert change.abs().sum() > 0
    assert torch.allclose(network(row) - before, change / 4, atol=1e-6)
