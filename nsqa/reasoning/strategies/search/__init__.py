"""Finding the few stored facts that bear on a statement or a choice."""
