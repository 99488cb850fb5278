"""A base's folder: its revisions, their facts in SQLite, and every way to change them."""
