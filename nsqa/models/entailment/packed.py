"""BERT, RoBERTa and DeBERTa-v3 as they are exported: the same result, with less work.

The tokens of a batch lie end to end, so no product is spent on padding, and the last layer works out only
those that are read. DeBERTa's projections of relative positions are constants, computed once. A token's
scores against every distance become scores against every token by a shift of each row, not by a gather.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from nsqa.models.entailment.network import CrossEncoderNetwork, head_layer
from nsqa.models.entailment.pair_inputs import MAX_RELATIVE_TOKENS

_MASKED = -1e4


class _Layout(NamedTuple):
    """How attention finds a batch among packed tokens."""

    spread: Tensor  # (heads, batch, length): rows of a packed (tokens * heads, size)
    padding: Tensor  # (1, batch, 1, length): added to the scores
    buckets: (
        Tensor | None
    )  # (2, 2 * length): for keys and queries, those of the distances from length - 1 down


class _Layer(nn.Module):
    positions: Tensor | None

    def __init__(self, source: Any, relative: Tensor | None) -> None:
        super().__init__()
        own, self._heads = source.attention.self, source.attention.self.num_attention_heads
        self.query, self.key, self.value = (
            getattr(own, name if relative is None else f"{name}_proj") for name in ("query", "key", "value")
        )
        self.mix, self.mix_norm = source.attention.output.dense, source.attention.output.LayerNorm
        self.widen, self.narrow, self.norm = (
            source.intermediate.dense,
            source.output.dense,
            source.output.LayerNorm,
        )
        self._size = self.query.out_features // self._heads
        for parameter in self.query.parameters():  # DeBERTa scales for content and two kinds of position
            parameter.mul_((self._size * (1 if relative is None else 3)) ** -0.5)
        self.register_buffer("positions", None)
        if relative is not None:  # (2, heads, buckets, size)
            both = torch.stack([self.key(relative), self.query(relative)])
            self.positions = both.unflatten(-1, (self._heads, -1)).transpose(1, 2).contiguous()

    def forward(self, states: Tensor, layout: _Layout, wanted: Tensor, residual: Tensor) -> Tensor:
        """`wanted` (tokens, heads) names rows of attention's result, and `residual` holds those tokens."""
        query, key, value = (
            layer(states).reshape(-1, self._size)[layout.spread]
            for layer in (self.query, self.key, self.value)
        )
        scores = query @ key.transpose(-1, -2) + layout.padding
        if self.positions is not None and layout.buckets is not None:
            keys, queries = (self.positions[side].index_select(1, layout.buckets[side]) for side in (0, 1))
            scores = scores + _by_token(query, keys) + _by_token(key, queries).transpose(-1, -2)
        mixed = (scores.softmax(-1) @ value).reshape(-1, self._size)[wanted]
        states = self.mix_norm(self.mix(mixed.reshape(1, -1, self._heads * self._size)) + residual)
        result: Tensor = self.norm(self.narrow(nn.functional.gelu(self.widen(states))) + states)
        return result


def _by_token(tokens: Tensor, distances: Tensor) -> Tensor:
    """(heads, batch, n, n), whose [i, j] is the score of token i against the distance at n - 1 - i + j."""
    heads, batch, length, size = tokens.shape
    scores = tokens.reshape(heads, -1, size) @ distances.transpose(-1, -2)
    flat = scores.reshape(heads, batch, -1)[:, :, length - 1 : -1]
    return flat.reshape(heads, batch, length, -1)[..., :length]


class PackedLayers(nn.Module):
    """A transformer's embeddings and layers, which it uses up."""

    buckets: Tensor | None

    @torch.no_grad()
    def __init__(self, model: Any) -> None:
        super().__init__()
        base = model.base_model
        self.embeddings, self._heads = base.embeddings, model.config.num_attention_heads
        relative = base.encoder.get_rel_embedding() if model.config.model_type == "deberta-v2" else None
        self.layer = nn.ModuleList(_Layer(layer, relative) for layer in base.encoder.layer)
        self.register_buffer("buckets", None)
        if relative is not None:
            table = base.encoder.get_rel_pos(torch.empty(1, MAX_RELATIVE_TOKENS + 1, 1))[0]
            falling, middle = torch.cat([table[-1], table[0, 1:]]), len(relative) // 2
            self.buckets = torch.stack([middle + falling, middle - falling]).clamp(0, 2 * middle - 1)

    def forward(
        self, tokens: Tensor, attention_mask: Tensor, token_type_ids: Tensor, span_mask: Tensor | None
    ) -> tuple[list[Tensor], Tensor, Tensor, Tensor]:
        """The tokens that are read are each row's first, and those under `span_mask`.

        It gives what entered each layer (1, packed tokens, size); the places there of those that are read;
        their last states (read tokens, size); and for each place of the batch, its row of those.
        """
        batch, length = attention_mask.shape
        heads = torch.arange(self._heads)
        places, back = _packing(attention_mask)
        layout = _Layout(
            back * self._heads + heads[:, None, None],
            (1 - attention_mask[None, :, None].float()) * _MASKED,
            None
            if self.buckets is None
            else self.buckets[:, MAX_RELATIVE_TOKENS + 1 - length : MAX_RELATIVE_TOKENS + 1 + length],
        )
        is_first = (torch.arange(length) == 0).expand(batch, -1)
        read_places, read_back = _packing(
            (is_first if span_mask is None else is_first | (span_mask.sum(1) > 0)).long()
        )
        read = back.flatten()[read_places]
        embedded = self.embeddings(inputs_embeds=tokens, token_type_ids=token_type_ids)
        states = [embedded.flatten(0, 1)[places][None]]
        wanted = places[:, None] + heads * (batch * length)
        *lower, last = self.layer
        for layer in lower:
            states.append(layer(states[-1], layout, wanted, states[-1]))
        return states, read, last(states[-1], layout, wanted[read], states[-1][:, read])[0], read_back


class PackedNetwork(nn.Module):
    """Takes the token table's rows, and gives what `CrossEncoderNetwork` does. It uses up that network."""

    def __init__(self, network: CrossEncoderNetwork) -> None:
        super().__init__()
        model = network.backbone
        self.layers, self.classifier, self.head = PackedLayers(model), model.classifier, network.head
        self.pooler = model.base_model.pooler if model.config.model_type == "bert" else model.pooler
        self._class_order = network.class_order

    def forward(
        self, tokens: Tensor, attention_mask: Tensor, token_type_ids: Tensor, span_mask: Tensor
    ) -> tuple[Tensor, ...]:
        spans = span_mask if self.head else None
        states, read, top, back = self.layers(tokens, attention_mask, token_type_ids, spans)
        logits = self.classifier(self.pooler(top[back[:, :1]]))[:, self._class_order]
        if self.head is None:
            return (logits,)
        early = head_layer(len(states))
        both = torch.cat([states[early][0, read] if early < len(states) else top, top], -1)
        return logits, *self.head.pooled(self.head.token(both)[back], span_mask, logits)


def _packing(mask: Tensor) -> tuple[Tensor, Tensor]:
    """The flat places of the marked tokens; and for each place, the last of those tokens up to it."""
    flat = mask.flatten()
    return flat.nonzero()[:, 0], (flat.cumsum(0) - 1).reshape(mask.shape)


def packed(network: CrossEncoderNetwork) -> nn.Module:
    """For a network whose adapter is merged. One of any other architecture is returned as it is."""
    shape = network.backbone.config
    if shape.model_type == "deberta-v2":
        is_known = (
            shape.relative_attention
            and getattr(shape, "share_att_key", False)
            and set(shape.pos_att_type or ()) == {"c2p", "p2c"}
            and network.backbone.base_model.encoder.conv is None
        )
    else:
        is_known = shape.model_type == "bert"
    return PackedNetwork(network) if is_known and shape.hidden_act == "gelu" else network
