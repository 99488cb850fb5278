"""Proofs: as a networkx graph (`graph`), as a tree (`outline`) and as a picture.

Nothing is imported here, so that a result's JSON does not wait for networkx or matplotlib.
"""
