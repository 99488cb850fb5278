"""HTML: an explained example (`example`), what a notebook shows (`notebook`), and the report (`report`).

It takes records as plain data.
"""
