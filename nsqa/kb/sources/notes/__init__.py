"""Importers for a user's notes: plain text, Markdown, Word and PDF."""
