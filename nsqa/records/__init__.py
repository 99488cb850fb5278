"""The data that flows between layers: frozen records whose fields are the keys of the JSON output."""

from nsqa.records.facts import MAX_SUB_FACTS, ClauseType, Fact, Hit, SubFact
from nsqa.records.problems import Choice, Claim, Pair, Question
from nsqa.records.results import (
    Answer,
    Evidence,
    Explained,
    Label,
    ScoredChoice,
    ScoredSubFact,
    Scores,
    Support,
    Verdict,
)
from nsqa.records.text import Record, Source, Span, overlap

__all__ = [
    "MAX_SUB_FACTS",
    "Answer",
    "Choice",
    "Claim",
    "ClauseType",
    "Evidence",
    "Explained",
    "Fact",
    "Hit",
    "Label",
    "Pair",
    "Question",
    "Record",
    "ScoredChoice",
    "ScoredSubFact",
    "Scores",
    "Source",
    "Span",
    "SubFact",
    "Support",
    "Verdict",
    "overlap",
]
