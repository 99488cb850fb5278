"""Questions and claims, settled by queries on tables."""
