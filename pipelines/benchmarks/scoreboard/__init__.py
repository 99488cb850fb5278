"""nsqa beside the plain peer, on text that other people wrote. docs/figures.md has the method."""
