"""Neuro-symbolic entailment with evidence for every verdict."""
