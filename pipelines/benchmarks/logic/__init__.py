"""Benchmarks of exact reasoning."""
