"""SkipThought's objective: from a sentence's vector, write the sentence before it and the one after."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from nsqa.encoders.network import padded
from nsqa.encoders.skip_thought import SkipThought
from nsqa.encoders.vocabulary import Vocabulary
from nsqa.training.encoders.corpus import Paragraph
from nsqa.training.encoders.objective import Objective

_MAX_WORDS = 30
_START = "."


class Neighbours(Objective):
    needs = "sentences with another in their paragraph"

    def __init__(self, network: SkipThought, paragraphs: Sequence[Paragraph], vocabulary_size: int) -> None:
        super().__init__()
        self.network = network
        read = [[words[:_MAX_WORDS] for words in network.read(paragraph)] for paragraph in paragraphs]
        self._vocabulary = Vocabulary.count([words for own in read for words in own], vocabulary_size)
        self._examples = [
            (words, own[place - 1] if place else [], own[place + 1] if place + 1 < len(own) else [])
            for own in read
            for place, words in enumerate(own)
            if len(own) > 1
        ]
        self.lengths = [len(example[0]) for example in self._examples]
        size, classes = network.size, len(self._vocabulary)
        self.decoders = nn.ModuleList(nn.GRU(network.INPUT_SIZE + size, size) for _ in ("before", "after"))
        # A full softmax would cost more than the GRUs do.
        self.words = nn.AdaptiveLogSoftmaxWithLoss(size, classes, [classes // 40, classes // 5], div_value=2)

    def forward(self, batch: Sequence[int], rng: np.random.Generator) -> Tensor:
        sentences, *sides = zip(*(self._examples[index] for index in batch), strict=True)
        thoughts, states, targets = self.network(sentences), [], []
        for decoder, side in zip(self.decoders, sides, strict=True):
            if present := sorted(
                (at for at, words in enumerate(side) if words), key=lambda at: -len(side[at])
            ):
                inputs, lengths = self.network.embed([[_START, *side[at][:-1]] for at in present])
                given = torch.cat([inputs, thoughts[present, None].expand(-1, inputs.size(1), -1)], -1)
                wanted = padded([self._vocabulary.rows(side[at]) for at in present], inputs.device)
                states.append(decoder(pack_padded_sequence(given, lengths.cpu(), batch_first=True))[0].data)
                targets.append(pack_padded_sequence(wanted, lengths.cpu(), batch_first=True).data)
        loss: Tensor = self.words(torch.cat(states), torch.cat(targets)).loss
        return loss
