"""The cross-encoder in torch, for training and GPUs: an NLI model, a LoRA adapter and a sub-fact head."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2SelfOutput, DisentangledSelfAttention

from nsqa.models.adapters import fill, pretrained, stored_weights, token_input, trained_weights, with_adapter
from nsqa.models.entailment.config import KEPT, OFFSETS, Adapter, CrossEncoderConfig, head_layer
from nsqa.models.entailment.thinning import drop_neurons
from nsqa.records import Label


class SubFactHead(nn.Module):
    """Scores every sub-fact from the one encoder pass, by pooling the tokens under its spans."""

    def __init__(self, state_size: int, token_size: int, vector_size: int) -> None:
        super().__init__()
        self.token = nn.Linear(state_size, token_size)
        self.vector = nn.Linear(2 * token_size + len(Label), vector_size)
        self.classify = nn.Linear(vector_size, len(Label))

    def forward(self, states: Tensor, span_mask: Tensor, pair_logits: Tensor) -> tuple[Tensor, Tensor]:
        # (batch, sub-facts, tokens, size)
        tokens = self.token(states).relu().unsqueeze(1) * span_mask.unsqueeze(-1)
        mean = tokens.sum(2) / span_mask.sum(2, keepdim=True).clamp(min=1)
        peak = tokens.amax(2)  # one unsupported word is enough to sink a sub-fact
        pair = pair_logits.detach().softmax(-1).unsqueeze(1).expand(-1, span_mask.size(1), -1)
        vectors = nn.functional.gelu(self.vector(torch.cat([mean, peak, pair], -1)))
        return self.classify(vectors), vectors


class CrossEncoderNetwork(nn.Module):
    """With a bare `Adapter` for config, as an expert has, there is no sub-fact head."""

    def __init__(self, config: Adapter) -> None:
        super().__init__()
        backbone = _classifier(config)
        self.class_order = config.class_order(backbone.config.to_dict())
        for module in backbone.modules():
            if isinstance(module, DisentangledSelfAttention) and module.relative_attention:
                module.register_forward_pre_hook(_trim_relative_positions, with_kwargs=True)
        self.backbone: Any = with_adapter(backbone, config)
        if config.new_classifier:
            backbone.classifier.requires_grad_()
        self._thinning: dict[str, Tensor] = {}
        self.head = None
        if isinstance(config, CrossEncoderConfig):
            self.head = SubFactHead(2 * backbone.config.hidden_size, config.token_size, config.vector_size)
        else:
            for module in [one for one in backbone.modules() if isinstance(one, DebertaV2SelfOutput)][-1:]:
                module.register_forward_pre_hook(_keep_first_token)
        self.eval()  # for good: dropout doubles the time of a CPU step, and short LoRA runs do not need it

    def forward(
        self, tokens: Tensor, attention_mask: Tensor, token_type_ids: Tensor, span_mask: Tensor
    ) -> tuple[Tensor, ...]:
        """Pair logits (batch, 3); with a head, also sub-fact logits (batch, sub-facts, 3) and vectors."""
        output = self.backbone(
            **token_input(tokens),
            attention_mask=attention_mask,
            token_type_ids=token_type_ids,
            output_hidden_states=True,
        )
        pair_logits = output.logits[:, self.class_order]
        if self.head is None:
            return (pair_logits,)
        layers = output.hidden_states
        states = torch.cat([layers[head_layer(len(layers) - 1)], layers[-1]], -1)
        return pair_logits, *self.head(states, span_mask, pair_logits)

    def trained_weights(self) -> dict[str, Tensor]:
        return trained_weights(self)

    def stored_weights(self) -> dict[str, Tensor]:
        return self.trained_weights() | self._thinning

    def thin(self, kept: list[Tensor], offsets: Tensor) -> None:
        """`kept` marks, for each layer, those of its present feed-forward neurons that stay."""
        drop_neurons(self.backbone, kept, offsets)
        marks, offsets = torch.cat(kept).cpu(), offsets.cpu()
        if self._thinning:
            earlier = self._thinning[KEPT]
            marks, offsets = earlier.masked_scatter(earlier, marks), offsets + self._thinning[OFFSETS]
        self._thinning = {KEPT: marks.view(len(kept), -1), OFFSETS: offsets}

    def load_trained_weights(self, file: Path) -> None:
        with stored_weights(file) as weights:
            if KEPT in weights:
                self.thin(list(weights[KEPT].bool()), weights[OFFSETS].float())
            fill(self, weights)

    def merge_adapter(self) -> None:
        self.backbone = self.backbone.merge_and_unload()


def merged_network(adapter: Adapter, weights: Path) -> CrossEncoderNetwork:
    network = CrossEncoderNetwork(adapter)
    network.load_trained_weights(weights)
    network.merge_adapter()
    return network


class WithProbabilities(nn.Module):
    """A network as it is run, with probabilities for logits."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = self.network(*inputs)
        return (*(logits.softmax(-1) for logits in outputs[:2]), *outputs[2:])


def _classifier(config: Adapter) -> Any:
    backbone = pretrained(config.backbone, AutoModelForSequenceClassification)
    if config.new_classifier:
        *_, (name, last) = (one for one in backbone.named_modules() if isinstance(one[1], nn.Linear))
        backbone.set_submodule(name, nn.Linear(last.in_features, len(Label)))
        backbone.config.id2label = dict(enumerate(map(str, Label)))
    return backbone


def _keep_first_token(_: nn.Module, states: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    """After the last attention, the classifier reads no other."""
    return tuple(one[:, :1] for one in states)


def _trim_relative_positions(
    attention: DisentangledSelfAttention, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """DeBERTa projects all 512 relative positions in every layer. Those in use give the same result."""
    table = kwargs["rel_embeddings"]
    middle = table.size(0) // 2
    reach = (kwargs["relative_pos"].max() + 1).clamp(max=middle)
    attention.pos_ebd_size = reach
    return args, {**kwargs, "rel_embeddings": table[middle - reach : middle + reach]}
