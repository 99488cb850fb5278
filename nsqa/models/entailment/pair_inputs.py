"""Turn pairs and sub-fact spans into the cross-encoder's input arrays, alike in training and inference."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from nsqa.assets.hub import damaged_backbone
from nsqa.errors import TooLongError
from nsqa.models.neural import DecomposedPair
from nsqa.records import Span
from nsqa.runtime.batching import pad, window_starts

MAX_RELATIVE_TOKENS = 2048  # attention's memory grows with the square of this
_LARGE_SIZE, _LARGE_WINDOW = 1024, 512  # a model of that hidden size reads so many tokens at once
_LEAST_WINDOW = 32  # tokens of the premise


@dataclass(frozen=True, slots=True)
class SpannedPair:
    """A pair, and for each sub-fact its spans in the hypothesis."""

    premise: str
    hypothesis: str
    spans: tuple[tuple[Span, ...], ...]

    @classmethod
    def whole(cls, premise: str, hypothesis: str) -> "SpannedPair":
        return cls(premise, hypothesis, (((0, len(hypothesis)),),))

    @classmethod
    def of(cls, pair: DecomposedPair) -> "SpannedPair":
        if not pair.sub_facts:
            return cls.whole(pair.premise, pair.hypothesis)
        return cls(pair.premise, pair.hypothesis, tuple(sub_fact.spans for sub_fact in pair.sub_facts))


@dataclass(frozen=True, slots=True)
class TokenizedPair:
    ids: list[int]
    type_ids: list[int]
    span_mask: NDArray[np.bool_]  # (sub-facts, tokens)
    offsets: NDArray[np.int64]  # (tokens, 2): each one's characters in its own text

    def without(self, places: Sequence[int]) -> "TokenizedPair":
        ids, type_ids = (np.delete(row, places).tolist() for row in (self.ids, self.type_ids))
        mask, offsets = np.delete(self.span_mask, places, axis=1), np.delete(self.offsets, places, axis=0)
        return TokenizedPair(ids, type_ids, mask, offsets)


@lru_cache(maxsize=8)
def _tokenizer(content: bytes) -> Tokenizer:
    """Backbones of one family share it. DeBERTa's takes longer to load than the network does."""
    tokenizer = Tokenizer.from_buffer(content)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # a user's "[SEP]" is text
    return tokenizer


class PairTokenizer:
    def __init__(self, backbone: Path) -> None:
        try:
            self._tokenizer = _tokenizer((backbone / "tokenizer.json").read_bytes())
            shape = json.loads((backbone / "config.json").read_bytes())
        except Exception as error:  # tokenizers raises plain Exception
            raise damaged_backbone(backbone, error) from error
        absolute = shape.get("position_biased_input", True)
        # RoBERTa reserves two of its positions.
        self._max_tokens = shape.get("max_position_embeddings", 512) - 2 if absolute else MAX_RELATIVE_TOKENS
        self.window = _LARGE_WINDOW if shape.get("hidden_size", 0) >= _LARGE_SIZE else MAX_RELATIVE_TOKENS

    def __call__(self, pairs: Sequence[SpannedPair]) -> list[TokenizedPair]:
        """Refuses a pair that is too long for the model."""
        return [tokens for [tokens] in self.windows(pairs, least=math.inf)]

    def windows(
        self,
        pairs: Sequence[SpannedPair],
        least: float = _LEAST_WINDOW,
        side: int = 0,
        most: int = MAX_RELATIVE_TOKENS,
    ) -> list[list[TokenizedPair]]:
        """Each pair; or, if it is too long, its hypothesis under overlapping parts of its premise.

        With `side` 1, it is the second text that is cut into parts. `most` shortens the windows.
        """
        limit, found = min(most, self._max_tokens), []
        for pair, (tokens, places) in zip(pairs, self._whole(pairs, side), strict=True):
            if len(tokens.ids) <= limit:
                found.append([tokens])
            else:
                cuts = outside_windows(len(tokens.ids), places, limit, pair.hypothesis, least)
                found.append(list(map(tokens.without, cuts)))
        return found

    def _whole(self, pairs: Sequence[SpannedPair], side: int) -> list[tuple[TokenizedPair, list[int]]]:
        """With the places of that side's tokens."""
        encodings = self._tokenizer.encode_batch([(pair.premise, pair.hypothesis) for pair in pairs])
        tokenized = []
        for pair, encoding in zip(pairs, encodings, strict=True):
            starts, ends = (offsets := np.array(encoding.offsets)).T
            mask = np.zeros((len(pair.spans), len(encoding)), dtype=bool)
            for row, spans in zip(mask, pair.spans, strict=True):
                for start, end in spans:
                    row |= (starts < end) & (ends > start)
            sides = encoding.sequence_ids
            mask &= np.array([own == 1 for own in sides])
            places = [place for place, own in enumerate(sides) if own == side]
            tokenized.append((TokenizedPair(encoding.ids, encoding.type_ids, mask, offsets), places))
        return tokenized


def outside_windows(
    length: int, places: list[int], limit: int, hypothesis: str, least: float = _LEAST_WINDOW
) -> list[list[int]]:
    """For each window on the tokens at `places`, those to leave out, so that a pair fits in `limit`."""
    room = limit - length + len(places)
    if room < least:
        raise TooLongError(
            f"the pair with the hypothesis {hypothesis[:40]!r} takes {length} tokens, "
            f"and this model reads {limit}. Shorten it."
        )
    return [places[:start] + places[start + room :] for start in window_starts(len(places), room)]


def collate(pairs: Sequence[TokenizedPair]) -> dict[str, NDArray[Any]]:
    """One batch, in the order of `CrossEncoderNetwork.forward`."""
    ids, attention_mask = pad([pair.ids for pair in pairs])
    span_mask = np.zeros((len(pairs), max(len(pair.span_mask) for pair in pairs), ids.shape[1]), np.float32)
    for padded, pair in zip(span_mask, pairs, strict=True):
        padded[: len(pair.span_mask), : len(pair.ids)] = pair.span_mask
    return {
        "tokens": ids,
        "attention_mask": attention_mask,
        "token_type_ids": pad([pair.type_ids for pair in pairs])[0],
        "span_mask": span_mask,
    }
