"""Statements into clauses, and clauses into sub-facts."""

from nsqa.language.clauses.decomposer import Decomposer
from nsqa.language.clauses.styles import STYLES

__all__ = ["STYLES", "Decomposer"]
