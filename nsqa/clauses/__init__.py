"""Statements into clauses, and clauses into sub-facts."""

from nsqa.clauses.decomposer import Decomposer
from nsqa.clauses.styles import STYLES

__all__ = ["STYLES", "Decomposer"]
