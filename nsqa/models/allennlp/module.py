"""An archive's network as a Reasoner's neural module."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.models.allennlp.archive import Archive
from nsqa.models.allennlp.config import Activation, FeedForward, Model, Tokenizer
from nsqa.models.neural import DecomposedPair, Floats, NeuralScores, one_by_one
from nsqa.models.paper.attention import DecomposableAttention, number_words
from nsqa.records import Label
from nsqa.runtime.batching import length_batches


class ArchiveModule:
    """Raises ValueError, with the cause, if the parts of the archive do not fit together."""

    def __init__(self, archive: Archive, batch_size: int) -> None:
        config, words, labels = archive.config, archive.words, archive.labels
        self._tokenizer, self._indexer, self._batch_size = config.tokenizer, config.indexer, batch_size
        self._split = _splitter(config.tokenizer)
        self._columns = [list(Label).index(label) for label in labels]
        self._rows = {word: row for row, word in enumerate(words, 1)}
        try:
            self._unknown = self._rows[config.vocabulary.oov_token or "@@UNKNOWN@@"]
        except KeyError as error:
            raise ValueError(f"its vocabulary lacks {error}.") from None
        tensors = _tensors(archive.weights)
        try:
            self._table, self._network = _network(config.model, tensors)
            classes = self._logits([([self._unknown], [self._unknown])]).shape[1]
        except (KeyError, IndexError, TypeError, ValueError, RuntimeError) as error:
            raise ValueError(f"its weights do not fit config.json ({error}).") from error
        if tensors:
            raise ValueError(f"its weights do not fit config.json ({next(iter(tensors))} has no place).")
        if (len(self._table), classes) != (1 + len(words), len(labels)):
            raise ValueError("its weights are for another vocabulary.")

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        return one_by_one(self._read, pairs)

    def _read(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        index = cache(self._index)  # a premise comes again with each sub-fact
        texts = [(index(premise), index(hypothesis)) for premise, hypothesis in pairs]
        chances: Floats = np.zeros((len(texts), len(Label)), np.float32)
        for batch in length_batches([len(premise) for premise, _ in texts], self._batch_size):
            logits = self._logits([texts[row] for row in batch])
            chances[np.ix_(batch, self._columns)] = logits.softmax(1).numpy()
        return chances

    def _index(self, text: str) -> list[int]:
        words = self._split(text)
        for part in (self._tokenizer, self._indexer):
            words = [*(part.start_tokens or ()), *words, *(part.end_tokens or ())]
        lower = self._indexer.lowercase_tokens
        return [self._rows.get(word.lower() if lower else word, self._unknown) for word in words]

    @torch.inference_mode()
    def _logits(self, pairs: Sequence[tuple[list[int], list[int]]]) -> Tensor:
        rows, numbered = number_words([text for pair in pairs for text in pair])
        logits: Tensor = self._network(self._table[rows], numbered[::2], numbered[1::2])[0]
        return logits


def _splitter(tokenizer: Tokenizer) -> Callable[[str], list[str]]:
    if tokenizer.type == "letters_digits":
        return re.compile(r"[^\W\d_]+|\d+|\S").findall
    if tokenizer.type != "spacy":
        return str.split
    if tokenizer.split_on_spaces:
        return lambda text: [word for word in text.split(" ") if word.strip()]
    import spacy

    tokenize = spacy.blank("en").tokenizer  # all English pipelines have these rules
    return lambda text: [token.text for token in tokenize(text) if not token.is_space]


def _tensors(weights: bytes) -> dict[str, Tensor]:
    try:
        content = torch.load(io.BytesIO(weights), map_location="cpu", weights_only=True)
    except Exception as error:  # its errors share no base class, and their text advises an unsafe load
        raise ValueError(
            "its weights are damaged, or hold objects other than tensors, which are never run."
        ) from error
    if not isinstance(content, Mapping) or not all(isinstance(value, Tensor) for value in content.values()):
        raise ValueError("its weights are not a table of tensors.")
    if not all(tensor.isfinite().all() for tensor in content.values()):
        raise ValueError("its weights are not all finite.")
    return {name: tensor.detach().float() for name, tensor in content.items()}


def _network(model: Model, tensors: dict[str, Tensor]) -> tuple[Tensor, DecomposableAttention]:
    """The embedding table and the rest. Each tensor that is used is taken out of `tensors`."""

    def linear(name: str) -> nn.Linear:
        weights = {part: tensors.pop(f"{name}.{part}") for part in ("weight", "bias")}
        outputs, inputs = weights["weight"].shape
        layer = nn.Linear(inputs, outputs, device="meta")
        layer.load_state_dict(weights, assign=True)
        return layer

    def feed_forward(name: str, config: FeedForward) -> nn.Sequential:
        steps = nn.Sequential()
        for index in range(config.num_layers):
            chosen = config.activations[index] if isinstance(config.activations, list) else config.activations
            steps.append(linear(f"{name}._linear_layers.{index}"))
            steps.append(getattr(nn, Activation.KNOWN[chosen.type])(**(chosen.model_extra or {})))
        return steps

    ((key, embedder),) = model.text_field_embedder.token_embedders.items()
    prefix = f"_text_field_embedder.token_embedder_{key}"
    table = tensors.pop(f"{prefix}.weight")
    if embedder.max_norm is not None:
        table = table.renorm(embedder.norm_type, 0, embedder.max_norm)
    attend = feed_forward("_attend_feedforward._module", model.attend_feedforward)
    projection = f"{prefix}._projection"
    return table, DecomposableAttention(
        project=linear(projection) if f"{projection}.weight" in tensors else nn.Identity(),
        attend=attend.append(_Scale(model.matrix_attention.type)),
        compare=feed_forward("_compare_feedforward._module", model.compare_feedforward),
        aggregate=feed_forward("_aggregate_feedforward", model.aggregate_feedforward),
    )


class _Scale(nn.Module):
    """Scales vectors so that their dot product is the archive's kind of matrix attention."""

    def __init__(self, attention: str) -> None:
        super().__init__()
        self._attention = attention

    def forward(self, keys: Tensor) -> Tensor:
        if self._attention == "cosine":
            return nn.functional.normalize(keys, dim=-1)
        return keys / float(keys.shape[-1] ** 0.25) if self._attention == "scaled_dot_product" else keys
