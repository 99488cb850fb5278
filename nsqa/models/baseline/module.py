"""A baseline as a Reasoner's neural module: transformers' own tokenizer and network, in fp32."""

import logging
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from nsqa.assets.hub import damaged_backbone
from nsqa.models.adapters import pretrained_in
from nsqa.models.entailment.in_torch import TorchSession
from nsqa.models.entailment.pair_inputs import MAX_RELATIVE_TOKENS, outside_windows
from nsqa.models.neural import DecomposedPair, Floats, NeuralScores, one_by_one
from nsqa.models.transformer import least_neutral
from nsqa.records import Label
from nsqa.records.passages import PASSAGE_BREAK
from nsqa.runtime.batching import length_batches
from nsqa.runtime.threads import once

log = logging.getLogger(__name__)

_Inputs = NDArray[np.int64]  # (the tokenizer's kinds of input, tokens); ids come first
_WINDOWED = "A pair is longer than the %d tokens that this model reads, so its premise is read in windows."


class BaselineModule:
    def __init__(self, folder: Path, labels: Sequence[Label], batch_size: int, device: str) -> None:
        # Left to the config, attention could be a kernel from the hub.
        model, loading = pretrained_in(
            folder, AutoModelForSequenceClassification, attn_implementation="eager", output_loading_info=True
        )
        if missing := loading["missing_keys"]:  # transformers has filled them at random
            raise damaged_backbone(folder, ValueError(f"its weights lack {min(missing)}"))
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(
                folder, trust_remote_code=False, local_files_only=True
            )
        except Exception as error:  # its errors share no base class
            raise damaged_backbone(folder, error) from error
        self._session = TorchSession(_Classifier(model, self._tokenizer.model_input_names, labels), device)
        self._batch_size = 1 if model.config.pad_token_id is None else batch_size  # as a decoder demands
        positions, declared = (
            max(getattr(model.config, "max_position_embeddings", 0), 0) or MAX_RELATIVE_TOKENS,
            self._tokenizer.model_max_length,
        )
        self._window = declared if declared <= positions else positions - 2  # RoBERTa reserves two
        self._warn = once(partial(log.warning, _WINDOWED, self._window))
        self._lock = threading.Lock()  # the tokenizer cannot serve two threads

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        return one_by_one(self._read, pairs)

    def _read(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        with self._lock:
            windows = [self._windows(premise.replace(PASSAGE_BREAK, "\n"), text) for premise, text in pairs]
        return np.array([row for (row,) in least_neutral(lambda inputs: zip(self._run(inputs)), windows)])

    def _windows(self, premise: str, hypothesis: str) -> list[_Inputs]:
        tokens = self._tokenizer(premise, hypothesis, return_special_tokens_mask=True, verbose=False)
        inputs = np.array([tokens[name] for name in self._tokenizer.model_input_names], np.int64)
        if inputs.shape[1] <= self._window:
            return [inputs]
        count = len(self._tokenizer.encode(premise, add_special_tokens=False, verbose=False))
        places = [at for at, is_added in enumerate(tokens["special_tokens_mask"]) if not is_added][:count]
        cuts = outside_windows(inputs.shape[1], places, self._window, hypothesis)
        self._warn()
        return [np.delete(inputs, cut, axis=1) for cut in cuts]

    def _run(self, inputs: Sequence[_Inputs]) -> Floats:
        """No batch is padded, since models differ in how. BART also needs its rows' end marks to agree."""
        alike = defaultdict(list)
        for at, own in enumerate(inputs):
            alike[own.shape[1], np.sum(own[0] == self._tokenizer.eos_token_id)].append(at)
        found = np.zeros((len(inputs), len(Label)), np.float32)
        for (length, _), rows in alike.items():
            for batch in length_batches([length] * len(rows), self._batch_size):
                chosen = [rows[at] for at in batch]
                [found[chosen]] = self._session.run({"inputs": np.stack([inputs[at] for at in chosen], 1)})
        return found


class _Classifier(nn.Module):
    """Gives probabilities in the order of `Label`."""

    def __init__(self, model: Any, input_names: Sequence[str], labels: Sequence[Label]) -> None:
        super().__init__()
        self.model, self._names, self._order = model, input_names, [labels.index(label) for label in Label]

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        return (self.model(**dict(zip(self._names, inputs, strict=True))).logits[:, self._order].softmax(-1),)
