"""Train a sentence encoder on text, or on pairs labelled for entailment."""
