"""The symbolic checks on a cross-encoder's verdicts."""
