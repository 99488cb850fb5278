"""nsqa beside the plain peer, on text that other people wrote. docs/scoreboard.md has the method."""
