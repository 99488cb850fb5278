"""Results for a person to read: in a terminal, as HTML, and as pictures."""
