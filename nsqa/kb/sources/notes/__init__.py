"""From the passages of a document to tuples."""
