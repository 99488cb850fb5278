"""The experiments of the paper's appendix."""
