"""DeBERTa's attention for export: the same result, with far less data moved.

The projections of the relative positions are constants, so they are computed once. A token's scores
against every distance are turned into scores against every token by a shift of each row, not by a gather.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.models.deberta_v2.modeling_deberta_v2 import DebertaV2Encoder, DisentangledSelfAttention

_MASKED = -1e4


class FoldedAttention(nn.Module):
    position_keys: Tensor
    position_queries: Tensor

    def __init__(self, source: DisentangledSelfAttention, positions: Tensor) -> None:
        super().__init__()
        self.query, self.key, self.value = source.query_proj, source.key_proj, source.value_proj
        self._heads = source.num_attention_heads
        scale = (3 * source.attention_head_size) ** -0.5  # content, and two kinds of position
        with torch.no_grad():
            for parameter in self.query.parameters():
                parameter.mul_(scale)
            for name, projection in (("position_keys", self.key), ("position_queries", self.query)):
                self.register_buffer(
                    name, self._split(projection(positions)[None])[0]
                )  # (heads, buckets, size)

    def forward(
        self, states: Tensor, attention_mask: Tensor, *_: Any, relative_pos: Tensor, **__: Any
    ) -> Any:
        query, key, value = (self._split(layer(states)) for layer in (self.query, self.key, self.value))
        # The buckets of the distances from length - 1 down to -length; the last is only padding.
        falling = torch.cat([relative_pos[0, -1], relative_pos[0, 0, 1:], relative_pos[0, 0, :1]])
        middle = self.position_keys.size(1) // 2
        keys = self.position_keys.index_select(1, (middle + falling).clamp(0, 2 * middle - 1))
        queries = self.position_queries.index_select(1, (middle - falling).clamp(0, 2 * middle - 1))
        scores = (
            query @ key.transpose(-1, -2)
            + _shifted(query @ keys.transpose(-1, -2))
            + _shifted(key @ queries.transpose(-1, -2)).transpose(-1, -2)
            + (1 - attention_mask[:, :, :1].float()) * _MASKED
        )
        return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2), None

    def _split(self, states: Tensor) -> Tensor:
        """(batch, length, heads * size) to (batch, heads, length, size)."""
        return states.reshape(states.size(0), states.size(1), self._heads, -1).transpose(1, 2)


def _shifted(scores: Tensor) -> Tensor:
    """(batch, heads, n, 2n) to (batch, heads, n, n), whose [i, j] is the input's [i, n - 1 - i + j]."""
    batch, heads, length, _ = scores.shape
    flat = scores.reshape(batch, heads, -1)[:, :, length - 1 : -1]
    return flat.reshape(batch, heads, length, -1)[..., :length]


def fold_attention(model: nn.Module) -> None:
    """Replace the attention of DeBERTa-v3's layers. Other models are left as they are."""
    for encoder in [module for module in model.modules() if isinstance(module, DebertaV2Encoder)]:
        layers: Any = encoder.layer
        for block in (layer.attention for layer in layers):
            own = block.self
            if own.relative_attention and own.share_att_key and set(own.pos_att_type) == {"c2p", "p2c"}:
                block.self = FoldedAttention(own, encoder.get_rel_embedding())
