"""The knowledge base: importers, fact store, indexes, matchers and concept graph."""

from nsqa.kb.base import KnowledgeBase

__all__ = ["KnowledgeBase"]
