"""Finding facts: BM25, FAISS, and the two fused."""
