import gzip
from dataclasses import dataclass

import pytest

from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.records import ClauseType, Fact, SubFact


class Echo:
    """Gives each text back in one piece, so that a test sees what the importer sent to be parsed."""

    def __init__(self):
        self.texts = []

    def decompose(self, texts):
        for text in texts:
            self.texts.append(text)
            yield (SubFact(text, text, "", "", False, 0.1, ((0, len(text)),), ClauseType.WHOLE),)


@dataclass
class Imported:
    facts: list
    skipped: dict
    rows: int
    parsed: list
    passages: list
    unread: dict

    @property
    def triples(self):
        return [(fact.subject, fact.predicate, fact.object) for fact in self.facts]

    @property
    def texts(self):
        return [fact.text for fact in self.facts]

    @property
    def lines(self):
        return [(fact.source.line, fact.text) for fact in self.facts]


@pytest.fixture(scope="session")
def load():
    def load(path, format=None, name=None):
        echo, report = Echo(), ImportReport()
        found = list(read_facts([KnowledgeSource(path, format, name)], echo, report))
        facts = [one for one in found if isinstance(one, Fact)]
        passages = [one for one in found if not isinstance(one, Fact)]
        return Imported(facts, dict(report.skipped), report.rows, echo.texts, passages, report.unread)

    return load


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return write


@pytest.fixture
def read(load, write):
    return lambda name, content, format=None: load(write(name, content), format)
