"""Training the cross-encoder and its NSnet."""
