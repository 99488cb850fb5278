"""Tune a span reader's adapter on questions whose answers are words of their contexts."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nsqa.errors import InputError
from nsqa.formats.datasets.published.layouts import read_published
from nsqa.models.adapters import trained_weights
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.pair_inputs import PairTokenizer, TokenizedPair, collate
from nsqa.models.reading.networks import untrained_reader
from nsqa.models.reading.passage_model import windows
from nsqa.runtime.batching import length_batches, shuffled_batches
from nsqa.training.checkpoints import DEVICE, work_file
from nsqa.training.config import Stage
from nsqa.training.loop import optimise

_LEFT_OUT = -1e4


class SpanExample(NamedTuple):
    question: str
    text: str
    answer: str
    """Empty if the text has none."""


def read_spans(files: Sequence[Path]) -> list[SpanExample]:
    """From SQuAD's layout."""
    examples = []
    for file in files:
        for row in read_published(file, "squad"):
            examples.append(one := SpanExample(row.text, row.context[0].text, "".join(row.answers[:1])))
            if one.answer not in one.text:
                raise InputError(
                    f"the answer {one.answer!r} to {one.question!r} is not in its context.", file
                )
    return examples


class SpanTuner:
    def __init__(self, adapter: Adapter, seed: int) -> None:
        torch.manual_seed(seed)
        self.network, self._seed = untrained_reader(adapter).to(DEVICE), seed
        self._tokenizer = PairTokenizer(adapter.backbone.fetch())
        self._history = repr((adapter, adapter.backbone.digest(), seed))

    def tune(
        self, title: str, stage: Stage, train: Sequence[SpanExample], dev: Sequence[SpanExample]
    ) -> None:
        inputs, checkpoint = self._inputs(train), work_file(self._history, stage, train, dev)

        def batches(rng: random.Random) -> list[list[int]]:
            lengths = [len(tokens.ids) + rng.randrange(16) for tokens, _ in inputs]
            return shuffled_batches(range(len(inputs)), lengths.__getitem__, stage.batch_size, rng)

        optimise(
            title,
            trained_weights(self.network),
            stage,
            batches=batches,
            loss=lambda rows: -self._likelihoods([inputs[row] for row in rows]).mean(),
            dev_score=lambda: self.chance_of_answer(dev),
            seed=self._seed,
            checkpoint=checkpoint,
        )
        self._history = checkpoint.stem

    @torch.no_grad()
    def chance_of_answer(self, examples: Sequence[SpanExample]) -> float:
        """The mean probability that it gives to the right start, and to the right end."""
        inputs = self._inputs(examples)
        batches = length_batches([len(tokens.ids) for tokens, _ in inputs], 32)
        found = (self._likelihoods([inputs[row] for row in batch]).exp().mean(1) for batch in batches)
        return fmean(chance for chances in found for chance in chances.tolist())

    def _inputs(self, examples: Sequence[SpanExample]) -> list[tuple[TokenizedPair, Tensor]]:
        tokenized = windows(self._tokenizer, [(one.question, one.text) for one in examples])
        return [
            (tokens, _targets(one, tokens))
            for one, own in zip(examples, tokenized, strict=True)
            for tokens in own
        ]

    def _likelihoods(self, batch: Sequence[tuple[TokenizedPair, Tensor]]) -> Tensor:
        """(batch, 2): the log-probability of any right start, and of any right end."""
        arrays = [
            torch.from_numpy(one).to(DEVICE) for one in collate([tokens for tokens, _ in batch]).values()
        ]
        allowed = arrays[3][:, 0] > 0
        allowed[:, 0] = True  # the first token stands for "no answer"
        logs = self.network(*arrays)[0].masked_fill(~allowed[..., None], _LEFT_OUT).log_softmax(1)
        targets = torch.nn.utils.rnn.pad_sequence([own for _, own in batch], batch_first=True).to(DEVICE)
        likelihoods: Tensor = logs.masked_fill(~targets, _LEFT_OUT).logsumexp(1)
        return likelihoods


def _targets(example: SpanExample, tokens: TokenizedPair) -> Tensor:
    """(tokens, 2): where the answer starts and ends, wherever it stands in this window."""
    targets, places = torch.zeros(len(tokens.ids), 2, dtype=torch.bool), np.flatnonzero(tokens.span_mask[0])
    starts, ends = tokens.offsets[places].T
    at = example.text.find(example.answer) if example.answer else -1
    while at >= 0:
        end = at + len(example.answer)
        if len(inside := places[(starts < end) & (ends > at)]) and starts[0] <= at and end <= ends[-1]:
            targets[inside[0], 0] = targets[inside[-1], 1] = True
        at = example.text.find(example.answer, end)
    targets[0] = not targets.any()
    return targets
