"""Proofs from the own words of a source: finding passages, choosing quotes, and reading them."""
