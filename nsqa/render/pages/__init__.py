"""HTML: an explained example (`example`), what a notebook shows (`notebook`), and the report (`report`)."""
