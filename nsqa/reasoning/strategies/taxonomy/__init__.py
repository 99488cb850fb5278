"""Is-a steps between the nouns of a premise and those of a hypothesis."""
