"""Neuro-symbolic entailment and question answering, with evidence for every verdict.

Only the names in `__all__` are public. They are imported on first use, so `import nsqa` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nsqa.runtime.libraries import stop_telemetry

if TYPE_CHECKING:
    from nsqa.errors import NsqaError
    from nsqa.evaluation.accuracy import evaluate
    from nsqa.kb import KnowledgeBase
    from nsqa.reasoning.decomposition import decompose
    from nsqa.reasoning.loading import load
    from nsqa.reasoning.reasoner import Reasoner
    from nsqa.records import Answer, SubFact, Verdict
    from nsqa.training.run import train

stop_telemetry()

__all__ = [
    "Answer",
    "KnowledgeBase",
    "NsqaError",
    "Reasoner",
    "SubFact",
    "Verdict",
    "decompose",
    "evaluate",
    "load",
    "train",
]

_HOMES = {
    "Answer": "nsqa.records",
    "KnowledgeBase": "nsqa.kb",
    "NsqaError": "nsqa.errors",
    "Reasoner": "nsqa.reasoning.reasoner",
    "SubFact": "nsqa.records",
    "Verdict": "nsqa.records",
    "decompose": "nsqa.reasoning.decomposition",
    "evaluate": "nsqa.evaluation.accuracy",
    "load": "nsqa.reasoning.loading",
    "train": "nsqa.training.run",
}

if not TYPE_CHECKING:  # a type checker would take every misspelt name for valid

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'nsqa' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
