import json

import pytest

from nsqa.records import (
    Answer,
    Claim,
    ClauseType,
    Evidence,
    Label,
    Pair,
    ScoredChoice,
    ScoredSubFact,
    Scores,
    Source,
    Support,
    Verdict,
)


class Literalist:
    """Splits a statement at "and". It believes the parts that the premise holds, or that mention ice."""

    def __init__(self, notes="notes.txt"):
        self.fact = Evidence("ice is frozen water", 0.9, Source(notes, 7))

    def predict(self, records):
        for record in records:
            if isinstance(record, Pair):
                yield self.judge(record.id, record.hypothesis, record.premise)
            else:
                yield self.judge(record.id, record.text) if isinstance(record, Claim) else self.ask(record)

    def judge(self, name, statement, premise=""):
        rows = tuple(self.part(text, statement, premise) for text in statement.rstrip(".").split(" and "))
        believed = all(row.evidence for row in rows)
        label, chances = (Label.ENTAILMENT, (0.9, 0.1, 0)) if believed else (Label.NEUTRAL, (0.3, 0.6, 0.1))
        return Verdict(name, statement, rows, label, dict(zip(map(str, Label), chances, strict=True)))

    def part(self, text, statement, premise):
        support, cited = Support.NONE, ()
        if text in premise:
            support, cited = Support.PREMISE, (Evidence(text, 0.9, None),)
        elif "ice" in text.lower().split():
            support, cited = Support.KNOWLEDGE, (self.fact,)
        span = statement.index(text), statement.index(text) + len(text)
        scores = Scores(0.5, 0, 0)
        return ScoredSubFact(text, text, "", "", False, 1, (span,), ClauseType.WHOLE, scores, support, cited)

    def ask(self, question):
        if not question.choices:
            return Answer(question.id, "", (), "ice" if "melts" in question.stem else None, False, ())
        best = [one for one in question.choices if "ice" in one.text] or question.choices
        choices = [
            ScoredChoice(one.label, one.text, (one in best) / len(best), ()) for one in question.choices
        ]
        row = self.part(best[0].text, best[0].text, "")
        return Answer(question.id, row.text, (row,), best[0].label, bool(row.evidence), tuple(choices))


@pytest.fixture
def literalist():
    return Literalist


@pytest.fixture
def labelled(tmp_path):
    def write(rows, name="dev.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write


@pytest.fixture
def visit(browser):
    """Open a file. The test fails if the page asks for any other, or reports an error."""
    page, faults, requests, opened = browser.new_page(), [], [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def go(path):
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield go
    page.close()
    assert (faults, requests) == ([], opened)
