"""Neuro-symbolic entailment and question answering, with evidence for every verdict.

Only the names in `__all__` are public. They are imported on first use, so `import nsqa` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nsqa.runtime.extras import explain_missing_extras
from nsqa.runtime.libraries import stop_telemetry

if TYPE_CHECKING:
    from nsqa.errors import NsqaError as NsqaError
    from nsqa.evaluation.accuracy import evaluate as evaluate
    from nsqa.kb import KnowledgeBase as KnowledgeBase
    from nsqa.language.clauses.decomposer import decompose as decompose
    from nsqa.logic.checker.verification import verify as verify
    from nsqa.reasoning.loading import load as load
    from nsqa.reasoning.reasoner import Reasoner as Reasoner
    from nsqa.records import Answer as Answer
    from nsqa.records import SubFact as SubFact
    from nsqa.records import Verdict as Verdict
    from nsqa.training.run import train as train

stop_telemetry()
explain_missing_extras()

_HOMES = {
    "Answer": "nsqa.records",
    "KnowledgeBase": "nsqa.kb",
    "NsqaError": "nsqa.errors",
    "Reasoner": "nsqa.reasoning.reasoner",
    "SubFact": "nsqa.records",
    "Verdict": "nsqa.records",
    "decompose": "nsqa.language.clauses.decomposer",
    "evaluate": "nsqa.evaluation.accuracy",
    "load": "nsqa.reasoning.loading",
    "train": "nsqa.training.run",
    "verify": "nsqa.logic.checker.verification",
}

if not TYPE_CHECKING:  # a type checker would take every misspelt name for valid
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'nsqa' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(_HOMES)
