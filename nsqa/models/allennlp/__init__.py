"""Decomposable-attention models that allennlp-models trained, run without that library."""
