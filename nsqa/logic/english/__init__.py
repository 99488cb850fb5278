"""English sentences into formulas, and literals back into English."""
