"""Training the span reader and the verifier."""
