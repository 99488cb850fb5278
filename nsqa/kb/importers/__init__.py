"""Files and folders of knowledge, in any known format, as one stream of facts."""

from nsqa.kb.importers.interface import ImportReport, KnowledgeSource
from nsqa.kb.importers.reading import read_facts
from nsqa.kb.importers.sources import IMPORTERS

__all__ = ["IMPORTERS", "ImportReport", "KnowledgeSource", "read_facts"]
