"""Tables as typed columns, and queries on them."""
