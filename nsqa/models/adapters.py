"""A hub model in torch, and the LoRA adapter over it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers.utils import logging as transformers_logging

from nsqa.assets.hub import HubModel, damaged_backbone
from nsqa.errors import InputError
from nsqa.models.entailment.config import Adapter, fitting


def pretrained(model: HubModel, kind: Any) -> Any:
    """`kind` is one of transformers' auto classes."""
    return pretrained_in(model.fetch(), kind)


def pretrained_in(folder: Path, kind: Any, **options: Any) -> Any:
    """No code in the folder is run, whether it stands in a file of its own or in a pickle."""
    transformers_logging.disable_progress_bar()
    safely = {"trust_remote_code": False, "weights_only": True, "local_files_only": True}
    try:
        return kind.from_pretrained(folder, dtype=torch.float32, **safely, **options)
    except UnpicklingError as error:  # its text advises an unsafe load
        cause = ValueError("its weights are damaged, or hold objects other than tensors, which are never run")
        raise damaged_backbone(folder, cause) from error
    except Exception as error:  # its errors share no base class
        raise damaged_backbone(folder, error) from error


def token_input(tokens: Tensor) -> dict[str, Tensor]:
    """The backbone's argument for tokens' ids, or for their rows of the token table."""
    return {"inputs_embeds" if tokens.is_floating_point() else "input_ids": tokens}


def with_adapter(backbone: Any, config: Adapter) -> Any:
    adapted = [
        name
        for name, module in backbone.named_modules()
        if isinstance(module, nn.Linear)
        and (layer := re.search(r"\.layer\.(\d+)\.", name))
        and int(layer[1]) >= config.frozen_layers
    ]
    if not adapted:
        raise InputError(f"frozen_layers = {config.frozen_layers} leaves no layer to train. Lower it.")
    return get_peft_model(
        backbone, LoraConfig(r=config.lora_rank, lora_alpha=config.lora_rank, target_modules=adapted)
    )


def trained_weights(network: nn.Module) -> dict[str, Tensor]:
    """The adapter and any head, under names that do not depend on how peft wraps a model."""
    return {
        name.replace("backbone.base_model.model.", "").replace(".default.", "."): parameter
        for name, parameter in network.named_parameters()
        if parameter.requires_grad
    }


@contextmanager
def stored_weights(file: Path) -> Iterator[dict[str, Tensor]]:
    """Whatever goes wrong with them in the block is put down to the file."""
    with fitting(file):
        yield load_file(file)


@torch.no_grad()
def fill(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    for name, parameter in trained_weights(network).items():
        parameter.copy_(weights[name])


@contextmanager
def in_part(network: nn.Module, strength: float) -> Iterator[None]:
    """Keep only that share of the change that training makes within the block (Wortsman et al., 2022)."""
    before = {name: weight.detach().clone() for name, weight in trained_weights(network).items()}
    yield
    for name, weight in trained_weights(network).items():
        weight.data.copy_(before[name].lerp(weight.data, strength))
