"""A network with some of its feed-forward neurons dropped. Its weights' file says which are kept."""

import re

import torch
from torch import Tensor, nn

from nsqa.errors import InputError


def feed_forward_layers(backbone: nn.Module) -> list[tuple[nn.Module, nn.Module]]:
    """For each layer, the module that widens and the one that narrows again."""
    modules = dict(backbone.named_modules())
    layers = [
        (module, modules[f"{found[1]}.output.dense"])
        for name, module in modules.items()
        if (found := re.fullmatch(r"(.*\.layer\.\d+)\.intermediate\.dense", name))
    ]
    if not layers:
        raise InputError("only a backbone built as BERT, RoBERTa and DeBERTa are can be thinned.")
    return layers


@torch.no_grad()
def drop_neurons(backbone: nn.Module, kept: list[Tensor], offsets: Tensor) -> None:
    """`kept` marks each layer's neurons. `offsets` (layers, size) stand in for what the others added."""
    for (widen, narrow), marks, offset in zip(feed_forward_layers(backbone), kept, offsets, strict=True):
        for linear in _linears(widen, but="lora_A"):
            linear.weight = _part(linear.weight, linear.weight[marks])
            linear.out_features = len(linear.weight)
            if linear.bias is not None:
                linear.bias = _part(linear.bias, linear.bias[marks])
        for linear in _linears(narrow, but="lora_B"):
            linear.weight = _part(linear.weight, linear.weight[:, marks])
            linear.in_features = linear.weight.size(1)
            if linear.bias is not None:
                linear.bias.add_(offset.to(linear.bias))


def _linears(module: nn.Module, but: str) -> list[nn.Linear]:
    """The module's own matrix, and the half of its adapter that touches the neurons."""
    return [one for name, one in module.named_modules() if isinstance(one, nn.Linear) and but not in name]


def _part(whole: Tensor, values: Tensor) -> nn.Parameter:
    return nn.Parameter(values.contiguous(), whole.requires_grad)
