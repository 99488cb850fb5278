import zlib

import numpy as np
import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.index import passages

ANIMALS = """\
a beagle\tis\ta dog
a dog\tis\ta mammal
birds\thave\tfeathers
"""
PHYSICS = """\
copper\tconducts\telectricity
ice\tmelts\t
a dog\tis\ta mammal
"""


class Letters:
    """A user's own encoder, which needs no model and notes what it is asked to encode."""

    def __init__(self, name="letters", size=64):
        self.name, self.fingerprint, self.size, self.seen = name, f"{name}/{size}", size, []

    def encode(self, texts):
        self.seen += texts
        vectors = np.zeros((len(texts), self.size), dtype=np.float32)
        for row, text in enumerate(texts):
            for start in range(len(text) - 2):
                vectors[row, zlib.crc32(text[start : start + 3].encode()) % self.size] += 1
        return vectors


@pytest.fixture
def letters():
    return Letters


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the working folder, which is new for each test, and returns its relative path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
        return name

    return write


@pytest.fixture
def kb(write):
    """Five facts in the folder "kb". Both of its sources state that a dog is a mammal."""
    return KnowledgeBase.build([write("animals.tsv", ANIMALS), write("physics.tsv", PHYSICS)], "kb")


@pytest.fixture
def contents():
    """Every fact of a small base, found by searching it: its text, and the place that it cites."""

    def contents(kb):
        kb = kb if isinstance(kb, KnowledgeBase) else KnowledgeBase.open(kb)
        hits = kb.search("thing", 1000, matcher="word-overlap")
        assert len(hits) == len(kb)
        return {hit.fact.text: f"{hit.fact.source.file}:{hit.fact.source.line}" for hit in hits}

    return contents


@pytest.fixture
def passage_encoder(monkeypatch):
    """Stands in for the passages' model."""
    monkeypatch.setattr(passages, "ENCODER", encoder := Letters(size=384))
    return encoder


@pytest.fixture
def parsed(monkeypatch):
    """The sentences that imports give to the parser."""
    from nsqa.kb.store.extraction import Extractor

    seen, decompose = [], Extractor.decompose
    monkeypatch.setattr(
        Extractor, "decompose", lambda self, texts: seen.extend(texts) or decompose(self, texts)
    )
    return seen


@pytest.fixture
def served():
    """All the words that a base can show: of its passages in context, and of its facts."""

    def served(kb):
        facts = [hit.fact for hit in kb.search("thing", 1000)]
        found = [one.passage.in_context for one in kb.passages().search(["the thing"], 1000)[0]]
        return "\n".join([*found, *(f"{fact.text}\n{fact.sentence}" for fact in facts)])

    return served
