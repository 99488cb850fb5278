"""Read tables and datasets; write predictions."""
