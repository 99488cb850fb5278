"""The concept graph: is-a, part-of and synonym links between noun phrases."""
