"""The selector: a small network that says, from word overlap alone, how much a fact speaks for a choice."""

from collections.abc import Mapping

from nsqa.models.nsnet import Array

SELECTOR_FILE = "selector.safetensors"

FEATURES, _HIDDEN_SIZE = 32, 32

SHAPES = {
    "mean": (FEATURES,),
    "spread": (FEATURES,),
    "hidden.weight": (FEATURES, _HIDDEN_SIZE),
    "hidden.bias": (_HIDDEN_SIZE,),
    "output.weight": (_HIDDEN_SIZE,),
    "shares": (2,),  # the scorer's and the selector's, in a choice's logit
}


def relevance(weights: Mapping[str, Array], features: Array) -> Array:
    """(..., features) to (...), in numpy or in torch."""
    hidden = (features - weights["mean"]) / weights["spread"] @ weights["hidden.weight"]
    return (hidden + weights["hidden.bias"]).clip(min=0) @ weights["output.weight"]
