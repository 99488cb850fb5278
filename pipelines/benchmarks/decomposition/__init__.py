"""The quality of sub-facts."""
