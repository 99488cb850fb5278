"""Statements settled by rules: premises are gathered from the sources, and the solver derives the rest."""
