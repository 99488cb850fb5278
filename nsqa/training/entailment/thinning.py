"""Make a tuned network quicker: drop the feed-forward neurons that matter least, and learn to do without.

The dropped neurons are replaced by their means. The adapter then learns to give what the whole network gave,
layer by layer as well as at the top, which takes far fewer pairs than the labels alone would.
"""

import copy
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.models.entailment.network import CrossEncoderNetwork
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.entailment.thinning import feed_forward_layers
from nsqa.models.neural import Floats
from nsqa.runtime.progress import progress
from nsqa.training.config import Thinning
from nsqa.training.entailment.tuning import Batch, Tuner

_MEASURED, _DEV = 1000, 300  # pairs
_TEMPERATURE = 2.0  # so that the pairs that the network is sure of count too
_STATES_WEIGHT = 2.0
_GROUP = 16  # neurons; matrix products are quickest on multiples of this
_LAST_LAYER_COST = 0.4  # it works out only the tokens that are read


def thin(
    title: str, tuner: Tuner, settings: Thinning, pairs: Sequence[SpannedPair], dev: Sequence[SpannedPair]
) -> None:
    whole = copy.deepcopy(tuner.network)
    whole.merge_adapter()
    rng = random.Random(0)
    measured, dev = (
        rng.sample(some, min(count, len(some))) for some, count in ((pairs, _MEASURED), (dev, _DEV))
    )
    found = tuner.remembered(
        lambda: _measure(f"{title}, weighing neurons", whole, tuner.batches(measured)), measured
    )
    worth, means = torch.tensor(found, device=next(whole.parameters()).device)
    narrows = [narrow.get_parameter("weight") for _, narrow in feed_forward_layers(whole.backbone)]
    widths = [narrow.size(1) for narrow in narrows]
    kept = chosen_neurons(worth.split(widths), settings.share)
    offsets = [
        narrow @ (mean * ~marks)
        for narrow, mean, marks in zip(narrows, means.split(widths), kept, strict=True)
    ]
    tuner.network.thin(kept, torch.stack(offsets).detach())

    def loss(_: list[int], batch: Batch) -> Tensor:
        with tuner.autocast():
            return _imitation_loss(tuner.network, whole, batch)

    def dev_score() -> float:
        return -fmean(float(loss([], batch)) for batch in tuner.batches(dev))

    tuner.fit(title, settings.stage, [[pair] for pair in pairs], loss, dev_score, (pairs, dev, settings))


def chosen_neurons(worth: Sequence[Tensor], share: float) -> list[Tensor]:
    """For each layer, marks on those to keep, so that `share` of the work on neurons is saved."""
    costs = [1.0] * (len(worth) - 1) + [_LAST_LAYER_COST]
    prices = torch.cat([torch.full_like(own, cost) for own, cost in zip(worth, costs, strict=True)])
    order = (torch.cat(list(worth)) / prices).argsort(stable=True)
    stays = torch.empty_like(prices, dtype=torch.bool)
    stays[order] = prices[order].cumsum(0) > share * prices.sum()
    kept = []
    for own, marks in zip(worth, stays.split([len(own) for own in worth]), strict=True):
        count = _GROUP * max(1, round(int(marks.sum()) / _GROUP))
        kept.append(own.argsort(descending=True, stable=True).argsort() < count)
    return kept


def _measure(title: str, network: CrossEncoderNetwork, batches: Sequence[Batch]) -> Floats:
    """(2, neurons): how far verdicts move, to first order, with each held at its mean; and that mean."""
    torch.manual_seed(0)
    network.requires_grad_(False).backbone.get_input_embeddings().register_forward_hook(_tracked)
    found: list[list[Tensor]] = []
    for batch in progress(title, batches, unit="batch"):
        with _recorded([narrow for _, narrow in feed_forward_layers(network.backbone)]) as records:
            logits = network(**batch)[0]
        neurons = [inputs for inputs, _ in records]
        # A random direction whose variance is the Fisher information of the softened verdict.
        chances = (logits.detach() / _TEMPERATURE).softmax(-1)
        noise = torch.randn_like(chances).sign() * chances.sqrt()
        slopes = torch.autograd.grad(logits, neurons, noise - chances * noise.sum(-1, keepdim=True))
        sums = []
        for values, slope in zip((one.detach() for one in neurons), slopes, strict=True):
            weight = slope.norm(dim=-1, keepdim=True).expand_as(values)  # of a token; none for padding
            sums.append(torch.stack([one.sum(1) for one in (values * slope, slope, values * weight, weight)]))
        found.append(sums)
    moved, slopes_, weighted, weights = torch.cat([torch.cat(sums, -1) for sums in found], 1)
    means = weighted.sum(0) / weights.sum(0).clamp(min=1e-30)
    return np.asarray(torch.stack([(moved - slopes_ * means).abs().mean(0), means]).cpu(), np.float32)


def _tracked(_: nn.Module, __: object, output: Tensor) -> Tensor:
    return output.requires_grad_(torch.is_grad_enabled())


def _imitation_loss(student: CrossEncoderNetwork, whole: CrossEncoderNetwork, batch: Batch) -> Tensor:
    with torch.no_grad():
        wanted, wanted_states = _read(whole, batch)
    given, states = _read(student, batch)
    loss = _divergence(given[0], wanted[0])
    if student.head:
        real = batch["span_mask"].sum(-1) > 0
        loss = loss + 0.5 * _divergence(given[1][real], wanted[1][real])
    for ours, theirs in zip(states, wanted_states, strict=True):
        real = batch["attention_mask"][:, : ours.size(1)] > 0
        error = (ours - theirs)[real].float().square().mean() / theirs[real].float().var()
        loss = loss + _STATES_WEIGHT * error / len(states)
    return loss


def _read(network: CrossEncoderNetwork, batch: Batch) -> tuple[tuple[Tensor, ...], list[Tensor]]:
    """Its outputs, and the states after each layer."""
    layers = [one for name, one in network.named_modules() if re.search(r"\.layer\.\d+\.output$", name)]
    with _recorded(layers) as records:
        return network(**batch), [output for _, output in records]


def _divergence(logits: Tensor, wanted: Tensor) -> Tensor:
    ours, theirs = ((one.float() / _TEMPERATURE).log_softmax(-1) for one in (logits, wanted))
    return _TEMPERATURE**2 * (theirs.exp() * (theirs - ours)).sum() / max(1, len(ours))


@contextmanager
def _recorded(modules: Sequence[nn.Module]) -> Iterator[list[tuple[Tensor, Tensor]]]:
    """The input and output of each, as they run."""
    records: list[tuple[Tensor, Tensor]] = []
    with ExitStack() as hooks:
        for module in modules:
            hooks.enter_context(
                module.register_forward_hook(lambda _, inputs, output: records.append((inputs[0], output)))
            )
        yield records
