"""Accuracy on pairs."""
