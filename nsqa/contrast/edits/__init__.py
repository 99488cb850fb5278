"""A module for each family of edits."""
