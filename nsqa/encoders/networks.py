"""The trainable encoders, by the `kind` in their settings."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from nsqa.encoders.cbow import CBOW, CbowSettings
from nsqa.encoders.cmow import CMOW, CmowSettings
from nsqa.encoders.hybrid import Hybrid, HybridSettings
from nsqa.encoders.infersent import InferSent, InferSentSettings
from nsqa.encoders.network import Network
from nsqa.encoders.sent2vec import Sent2Vec, Sent2VecSettings
from nsqa.encoders.skip_thought import SkipThought, SkipThoughtSettings
from nsqa.encoders.use_dan import UseDan, UseDanSettings
from nsqa.encoders.use_transformer import UseTransformer, UseTransformerSettings
from nsqa.encoders.vocabulary import Vocabulary

NetworkSettings = Annotated[
    CbowSettings
    | CmowSettings
    | HybridSettings
    | Sent2VecSettings
    | SkipThoughtSettings
    | InferSentSettings
    | UseDanSettings
    | UseTransformerSettings,
    Field(discriminator="kind"),
]

WITH_VOCABULARY: dict[str, Callable[[Any, Vocabulary], Network]] = {
    "cbow": CBOW,
    "cmow": CMOW,
    "hybrid": Hybrid,
    "sent2vec": Sent2Vec,
}
_PRETRAINED_WORDS: dict[str, Callable[[Any], Network]] = {
    "skip-thought": SkipThought,
    "infersent": InferSent,
    "use-dan": UseDan,
    "use-transformer": UseTransformer,
}


def make_network(settings: NetworkSettings, vocabulary: Vocabulary) -> Network:
    if settings.kind in WITH_VOCABULARY:
        return WITH_VOCABULARY[settings.kind](settings, vocabulary)
    return _PRETRAINED_WORDS[settings.kind](settings)
