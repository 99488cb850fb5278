"""Importers for public knowledge sources, each in its own layout."""
