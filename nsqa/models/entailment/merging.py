"""A backbone's tensors with its trained weights merged in: the adapter, the thinning and any new head."""

import re
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from nsqa.assets.checkpoint import Checkpoint, base_name
from nsqa.models.entailment.config import KEPT, OFFSETS, Adapter, fitting
from nsqa.models.neural import Floats


class MergedWeights:
    def __init__(self, backbone: Checkpoint, adapter: Adapter, file: Path) -> None:
        self._backbone, self._adapter = backbone, adapter
        with fitting(file):
            self._trained = {base_name(name): one.astype(np.float32) for name, one in load_file(file).items()}

    def __call__(self, name: str) -> Floats:
        """Call it where `fitting` reports a failure."""
        if name.startswith("head.") or (self._adapter.new_classifier and name.startswith("classifier.")):
            return self._trained[name]
        tensor = self._backbone.tensor(name)
        if not (found := re.fullmatch(r"encoder\.layer\.(\d+)\.(.+)", name)):
            return tensor
        layer = int(found[1])
        if KEPT in self._trained:
            tensor = self._thinned(tensor, layer, found[2])
        if tensor.ndim == 1:
            return tensor
        sides = [name.replace(".weight", f".lora_{side}.weight") for side in "AB"]
        if layer < self._adapter.frozen_layers:
            if sides[0] in self._trained:
                raise ValueError(f"it adapts layer {layer}, which is frozen")
            return tensor
        down, up = (self._trained[one] for one in sides)
        if len(down) != self._adapter.lora_rank:
            raise ValueError(f"its adapter has rank {len(down)}")
        return np.asarray(tensor + np.einsum("or,ri->oi", up, down))  # BLAS would round by the processor

    def _thinned(self, tensor: Floats, layer: int, part: str) -> Floats:
        kept = self._trained[KEPT][layer].astype(bool)
        if part.startswith("intermediate.dense."):
            tensor = tensor[kept]
        elif part == "output.dense.weight":
            tensor = tensor[:, kept]
        elif part == "output.dense.bias":
            tensor = tensor + self._trained[OFFSETS][layer]
        return tensor
