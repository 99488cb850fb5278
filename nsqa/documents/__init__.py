"""Files as people write them, read into passages: a back end for each kind, and one `Document`."""
