"""Writing predictions, and reading them back to be scored."""
