"""Ways to reach a statement from stored facts."""
