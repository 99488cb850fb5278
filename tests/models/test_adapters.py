import torch

from nsqa.models.adapters import in_part


def test_only_a_share_of_what_is_learnt_is_kept():
    network = torch.nn.Linear(1, 1, bias=False)
    network.weight.data.fill_(2)
    with in_part(network, 0.25):
        network.weight.data.fill_(6)
    assert network.weight.item() == 3
