"""Training the scorer, which reads stored facts for `ask` and `check`."""
