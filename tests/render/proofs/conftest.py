import pytest


def evidence(text, line=None, step=None, score=0.9):
    source = {"file": "notes.txt", "line": line} if line else None
    return {"text": text, "score": score, "source": source, "step": step}


def row(text, support, *cited, score=0.9, note=None):
    return {"text": text, "support": support, "scores": {"neural": score}, "evidence": cited, "note": note}


@pytest.fixture(name="evidence")
def evidence_fixture():
    return evidence


@pytest.fixture(name="row")
def row_fixture():
    return row


@pytest.fixture
def wug():
    """A statement and its rows: one inherited along two links, one contradicted, one unknown."""
    link = evidence("a wug is a finch", 1, "a wug is a bird")
    return "A wug lays eggs, swims and hums.", [
        row(
            "A wug lays eggs",
            "knowledge",
            link,
            evidence("a finch is a bird", 2, "a wug is a bird"),
            evidence("birds lay eggs", 7),
            score=0.97,
        ),
        row("A wug swims", "contradicted", link | {"step": None}, evidence("no finch swims", 9), score=0.01),
        row("A wug hums", "none", score=0.1),
    ]
