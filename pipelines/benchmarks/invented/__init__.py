"""Reasoning in an invented world."""
