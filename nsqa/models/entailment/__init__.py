"""The cross-encoder that reads a premise and a hypothesis."""
