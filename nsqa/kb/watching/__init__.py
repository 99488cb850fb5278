"""Keeping what a base serves true to the files that it was read from."""
