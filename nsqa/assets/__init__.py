"""Fetch, verify and cache models and data."""
