from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.index import dense, passages
from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.language.clauses import Decomposer
from nsqa.language.words import content_words
from nsqa.records import Passage

HANDBOOK = """\
# Benefits

## Referrals

The referral bonus is $5,000. It is paid after ninety days.

The kit contains:

- a torch
- a compass

## Offices

| City | Desks |
|---|---|
| Leeds | 12 |
| York | 30 |

## Myths

Interns get a company car.
"""


@pytest.fixture
def handbook(write):
    return [write("handbook.md", HANDBOOK), write("ferry.md", "The ferry leaves at seven.\n")]


def stored(kb):
    return sorted((one.passage for one in kb.passages().search(["the"], 100)[0]), key=lambda one: one.id)


def test_passages_come_back_as_they_were_read(handbook, passage_encoder):
    read = read_facts([KnowledgeSource(Path(file)) for file in handbook], Decomposer(), ImportReport())
    expected = [replace(one, id=0) for one in read if isinstance(one, Passage)]
    change = KnowledgeBase.build(handbook, "kb").last_change
    kb = KnowledgeBase.open("kb")
    found = stored(kb)
    assert [replace(one, id=0) for one in found] == expected
    assert len(kb.passages()) == kb.info().passages == change.passages == len(expected)
    assert [kb.passages().numbered(one.id - 1) for one in found] == [None, *found[:-2], None]


def test_a_fact_points_at_its_passage(handbook, passage_encoder):
    kb = KnowledgeBase.build(handbook[::-1], "kb")
    fact = kb.search("the referral bonus is $5,000")[0].fact
    [passage] = kb.passages().holding(content_words("referral bonus"), 5)
    assert (fact.passage, fact.source.section) == (passage.id, ("Benefits", "Referrals"))
    assert fact.sentence == "The referral bonus is $5,000."


def test_a_passage_is_found_by_its_meaning_or_its_heading(handbook):
    finder = KnowledgeBase.build(handbook, "kb").passages()
    boat, office = (found[0] for found in finder.search(["When does a boat depart?", "York office"], 3))
    assert (boat.passage.text, boat.lexical) == ("The ferry leaves at seven.", 0)
    assert (office.passage.text, office.lexical > 0) == ("York | 30", True)


def test_holding_needs_every_stem(handbook, passage_encoder):
    finder = KnowledgeBase.build(handbook, "kb").passages()
    texts = lambda words, limit=9: [one.text for one in finder.holding(content_words(words), limit)]  # noqa: E731
    assert (texts("offices desks"), texts("desks", 1)) == (["Leeds | 12", "York | 30"], ["Leeds | 12"])
    assert texts("York torch") == texts("York zorble") == []


@pytest.mark.parametrize("exact_limit", [20_000, 50])
def test_every_result_has_its_true_cosine_in_any_thread(write, passage_encoder, monkeypatch, exact_limit):
    monkeypatch.setattr(dense, "EXACT_LIMIT", exact_limit)
    monkeypatch.setattr(passages, "CANDIDATES", 1)
    rows = "".join(f"| room {number} | {number * 7} |\n" for number in range(200))
    finder = KnowledgeBase.build(write("rooms.md", f"| Room | Seats |\n|-|-|\n{rows}"), "kb").passages()
    [found] = finder.search(["room 35"], 6)
    query, *vectors = dense.encode(passage_encoder, ["room 35", *(one.passage.in_context for one in found)])
    assert [one.cosine for one in found] == pytest.approx(np.array(vectors) @ query, abs=2e-3)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: finder.search(["room 35"], 6), range(8))) == [[found]] * 8


def test_only_new_words_are_encoded_and_only_changed_files_parsed(handbook, write, passage_encoder, parsed):
    kb = KnowledgeBase.build(handbook, "kb")
    write("handbook.md", HANDBOOK.replace("| 30 |", "| 31 |"))
    passage_encoder.seen.clear(), parsed.clear()
    change = kb.add(handbook)
    assert passage_encoder.seen == ["Benefits: Offices: City: York; Desks: 31"]
    assert "The ferry leaves at seven." not in parsed
    assert (change.added, change.removed, change.merged) == (1, 1, len(kb) - 1)


def test_a_base_of_tuples_never_uses_the_passages_model(passage_encoder, kb):
    finder = kb.passages()
    assert (len(finder), finder.search(["dog"], 3), finder.holding(["dog"], 3)) == (0, [[]], [])
    assert passage_encoder.seen == []


def test_a_document_that_can_no_longer_be_read_is_named_and_proves_nothing(write, passage_encoder, served):
    import docx

    write("notes/ferry.md", "The ferry leaves at seven.\n")
    document = docx.Document()
    document.add_paragraph("Owls hunt mice.")
    document.save("notes/owls.docx")
    kb = KnowledgeBase.build("notes", "kb")
    write("notes/owls.docx", "PK, and no more")
    assert "mice" not in served(KnowledgeBase.open("kb"))
    assert list(kb.add("notes").unread) == list(kb.add("notes").unread) == ["notes/owls.docx"]
    assert list(kb.info().unread) == ["notes/owls.docx"]
    assert "mice" not in served(kb)
