"""Pairs, claims and questions, with their gold labels, from the rows of a table."""
