"""Files and folders of knowledge, in any known format, as one stream of passages and facts."""

from nsqa.kb.sources.discovery import IMPORTERS
from nsqa.kb.sources.importing import read_facts
from nsqa.kb.sources.interface import ImportReport, KnowledgeSource

__all__ = ["IMPORTERS", "ImportReport", "KnowledgeSource", "read_facts"]
