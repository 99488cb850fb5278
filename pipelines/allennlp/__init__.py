"""The comparison with the real allennlp-models."""
