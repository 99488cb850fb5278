"""Tables as typed columns, queries on them, and English as such queries."""
