"""English questions and claims as queries on tables."""
