"""The science base and its sources."""
