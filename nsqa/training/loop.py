"""The optimisation loop of every stage: seeded, resumable, and keeping the best check on dev."""

import logging
import math
import random
from collections.abc import Callable, Mapping
from itertools import count, islice
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn.utils import clip_grad_norm_

from nsqa.errors import InputError
from nsqa.runtime.files import staged
from nsqa.runtime.progress import progress
from nsqa.training.checkpoints import read_work
from nsqa.training.config import Stage

log = logging.getLogger(__name__)

_SAVE_EVERY = 50  # steps
_WARM_UP = 0.06  # share of the steps


def optimise(
    title: str,
    weights: Mapping[str, Tensor],
    stage: Stage,
    *,
    batches: Callable[[random.Random], list[list[int]]],
    loss: Callable[[list[int]], Tensor],
    dev_score: Callable[[], float],
    seed: int,
    checkpoint: Path | None,
    save_every: int = _SAVE_EVERY,
    sparse: bool = False,
    paces: Mapping[str, float] | None = None,
) -> None:
    """Train `weights` in place. `batches` gives an epoch's example indices; a higher `dev_score` wins.

    With `sparse`, all weights are tables whose gradients name a few rows, and only those rows are updated.
    `paces` multiplies the learning rate of the weights that it names.
    """
    steps = max(1, math.ceil(stage.epochs * len(batches(random.Random(seed)))))
    checks = {math.ceil(steps * check / stage.checks) for check in range(1, stage.checks + 1)}
    state = _State(weights, paces or {}, sparse)
    if checkpoint and (saved := read_work(checkpoint, load_file)):
        state.load(saved)
        log.info("%s: %d of %d steps are done already", title, state.step, steps)
    epochs = (batch for epoch in count() for batch in batches(random.Random(seed + epoch)))
    with progress(title, total=steps, initial=state.step, unit="step") as bar:
        for batch in islice(epochs, state.step, steps):
            rate = min((state.step + 1) / max(1.0, _WARM_UP * steps), 1 - state.step / steps)
            for group in state.optimizer.param_groups:
                group["lr"] = stage.learning_rate * rate * group["pace"]
            state.optimizer.zero_grad()
            (cost := loss(batch)).backward()
            if not (
                cost if sparse else clip_grad_norm_(weights.values(), stage.max_gradient_norm)
            ).isfinite():
                raise InputError(f"{title} diverged at step {state.step + 1}. Lower its learning_rate.")
            state.optimizer.step()
            state.step += 1
            if state.step in checks:
                with torch.no_grad():
                    score = dev_score()
                state.keep_if_best(score)
                bar.set_postfix(dev=f"{score:.4f}", best=f"{state.best_score:.4f}")
            if checkpoint and (state.step in checks or state.step % save_every == 0):
                state.save(checkpoint)
            bar.update()
    with torch.no_grad():
        for name, weight in weights.items():
            weight.copy_(state.best[name])


class _State:
    """All that a killed run needs to go on as if unbroken."""

    def __init__(self, weights: Mapping[str, Tensor], paces: Mapping[str, float], sparse: bool) -> None:
        self.weights, self._sparse = weights, sparse
        groups = [{"params": [weight], "pace": paces.get(name, 1.0)} for name, weight in weights.items()]
        self.optimizer: torch.optim.Optimizer = (
            torch.optim.SparseAdam(groups) if sparse else torch.optim.AdamW(groups, fused=True)
        )
        self.step = 0
        self.best_score = -math.inf
        self.best: dict[str, Tensor] = {}

    def keep_if_best(self, score: float) -> None:
        if score >= self.best_score:
            self.best_score = score
            self.best = {name: weight.detach().clone() for name, weight in self.weights.items()}

    def save(self, path: Path) -> None:
        tensors = {"progress": torch.tensor([self.step, self.best_score], dtype=torch.float64)}
        tensors |= {f"best/{name}": weight for name, weight in self.best.items()}
        for name, weight in self.weights.items():
            tensors[f"current/{name}"] = weight.detach()
            for key, value in self.optimizer.state[weight].items():
                tensors[f"{key}/{name}"] = torch.as_tensor(value)
        with staged(path) as draft:
            draft.write_bytes(save(tensors))

    def load(self, tensors: dict[str, Tensor]) -> None:
        step, self.best_score = tensors.pop("progress").tolist()
        self.step = int(step)
        for key, tensor in tensors.items():
            part, _, name = key.partition("/")
            weight = self.weights[name]
            if part == "current":
                weight.detach().copy_(tensor)
            elif part == "best":
                self.best[name] = tensor.to(weight.device, copy=True)
            elif part == "step" and self._sparse:
                self.optimizer.state[weight][part] = int(tensor)
            else:
                self.optimizer.state[weight][part] = tensor.to(weight.device, copy=True)
