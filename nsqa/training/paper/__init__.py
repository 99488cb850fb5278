"""Training of the paper's systems."""
