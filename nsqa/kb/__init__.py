"""The knowledge base: importers, fact store, indexes, matchers and concept graph."""
