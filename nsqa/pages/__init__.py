"""HTML: an explained example (`example`), what a notebook shows (`notebook`), and the report (`report`).

Like the proofs, this layer lies below the records, and takes them as plain data.
"""
