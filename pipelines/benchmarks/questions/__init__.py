"""Accuracy on exam questions, and of their proofs."""
