"""Importers for a user's own triples and glossaries."""
