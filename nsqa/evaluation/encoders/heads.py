"""The transfer models of Cer et al. (2018): a DNN or CNN over words, a sentence's vector, or both."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import count, islice
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.encoders.network import padded
from nsqa.encoders.vocabulary import PADDING, split_words
from nsqa.encoders.word_vectors import spacy_vectors, unit_length
from nsqa.evaluation.encoders.tasks import BenchTask, Examples, FrozenVectors, Score
from nsqa.runtime.batching import length_batches, shuffled_batches

_LEARNT_SIZE, _HIDDEN_SIZE, _FILTERS, _WIDTHS = 64, 128, 48, (2, 3, 4)
_BATCH_SIZE, _EPOCHS, _MIN_STEPS, _MAX_STEPS, _CHECKS = 64, 4, 160, 1100, 4
_LEARNING_RATE, _DROPOUT = 4e-3, 0.3


class Design(NamedTuple):
    sentence: bool
    """Whether the encoder's vector is an input."""
    words: Literal["learnt", "pretrained", None] = None
    head: Literal["DNN", "CNN"] = "DNN"

    @property
    def name(self) -> str:
        parts = ["sentence"] * self.sentence + [f"{self.head}, {self.words} words"] * bool(self.words)
        return " + ".join(parts)


WORD_DESIGNS = (
    Design(False, "learnt", "DNN"),
    Design(False, "learnt", "CNN"),
    Design(False, "pretrained", "DNN"),
    Design(False, "pretrained", "CNN"),
)
SENTENCE_DESIGNS = (Design(True), *(design._replace(sentence=True) for design in WORD_DESIGNS))


class TransferModel(nn.Module):
    def __init__(self, design: Design, words: Sequence[str], sentence_size: int, classes: int) -> None:
        """Word `i` has row `i + 1`. Pretrained vectors stay as they are."""
        super().__init__()
        self._design = design
        table = 0.1 * torch.randn(1 + len(words), _LEARNT_SIZE)
        if design.words == "pretrained":
            table = torch.from_numpy(4 * unit_length(spacy_vectors().embed(["", *words])))
        table[PADDING] = 0
        self.words = nn.Embedding.from_pretrained(table, freeze=design.words != "learnt", padding_idx=PADDING)
        widths = _WIDTHS if design.head == "CNN" else ()
        self.filters = nn.ModuleList(
            nn.Conv1d(table.size(1), _FILTERS, width, padding=width - 1) for width in widths
        )
        size = sentence_size + bool(design.words) * (_FILTERS * len(widths) or table.size(1))
        self.classify = nn.Sequential(
            nn.Dropout(_DROPOUT), nn.Linear(size, _HIDDEN_SIZE), nn.ReLU(), nn.Linear(_HIDDEN_SIZE, classes)
        )

    def forward(self, words: Tensor, sentences: Tensor) -> Tensor:
        features = [sentences]
        if self._design.words:
            vectors, lengths = self.words(words), (words != PADDING).sum(1, keepdim=True).clamp(min=1)
            peaks = [layer(vectors.transpose(1, 2)).max(2).values.relu() for layer in self.filters]
            features += peaks or [vectors.sum(1) / lengths]
        logits: Tensor = self.classify(torch.cat(features, 1))
        return logits


def head_score(task: BenchTask, design: Design, vectors: FrozenVectors) -> Score:
    """Of the first fold, if the task has several. The best of a few checks on dev is kept."""
    train, test = next(task.folds())
    examples = [*train, *task.dev, *test]
    fitted, dev = range(len(train)), range(len(train), len(examples) - len(test))
    words, rows = _numbered(examples, None if design.words == "pretrained" else len(train))
    classes, targets = np.unique([one.label for one in examples], return_inverse=True)
    labels, sentences = torch.from_numpy(targets), torch.zeros(len(examples), 0)
    if design.sentence:
        sentences = torch.from_numpy(vectors(one.texts[0] for one in examples))
        sentences = 8 * (sentences - sentences[: len(train)].mean(0))

    def logits(batch: list[int]) -> Tensor:
        found: Tensor = model(padded([rows[at] for at in batch], labels.device), sentences[batch])
        return found

    @torch.no_grad()
    def accuracy(places: range) -> float:
        model.eval()
        by_length = length_batches([len(rows[at]) for at in places], _BATCH_SIZE)
        batches = ([places[at] for at in batch] for batch in by_length)
        right = sum(int((logits(batch).argmax(1) == labels[batch]).sum()) for batch in batches)
        model.train()
        return right / len(places)

    steps = int(np.clip(_EPOCHS * len(train) // _BATCH_SIZE, _MIN_STEPS, _MAX_STEPS))
    epoch = partial(shuffled_batches, fitted, lambda at: len(rows[at]), _BATCH_SIZE)
    batches, best = (batch for seed in count() for batch in epoch(random.Random(seed))), (-1.0, 0.0)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        model = TransferModel(design, words, sentences.size(1), len(classes))
        optimizer = torch.optim.Adam(
            [one for one in model.parameters() if one.requires_grad], _LEARNING_RATE, fused=True
        )
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
        for _ in range(_CHECKS):
            for batch in islice(batches, steps // _CHECKS):
                optimizer.zero_grad()
                nn.functional.cross_entropy(logits(batch), labels[batch]).backward()
                optimizer.step()
                schedule.step()
            if (score := accuracy(dev)) > best[0]:
                best = score, accuracy(range(dev.stop, len(examples)))
    return Score(best[1], len(test))


def _numbered(examples: Examples, known: int | None) -> tuple[list[str], list[list[int]]]:
    """The words of the first `known` examples, and every example's rows of them."""
    sentences = [split_words(one.texts[0]) for one in examples]
    words = list(dict.fromkeys(word for own in sentences[:known] for word in own))
    rows = {word: row for row, word in enumerate(words, 1)}
    return words, [[rows[word] for word in own if word in rows] or [PADDING] for own in sentences]
