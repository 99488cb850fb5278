import pytest

from nsqa.kb import KnowledgeBase
from nsqa.records import Claim, Evidence, Pair, Source
from nsqa.records.passages import PASSAGE_BREAK
from nsqa.render.pages.quotations import quotations
from nsqa.render.pages.service import documents_html

NOTE = """# Shops

Oslo is new. It opens at nine.

Leeds is old. It opens at nine.

## Myths

- Oslo is shut.
"""


def shown(cited, problem=None, knowledge=None):
    found = quotations(cited, problem or Claim("1", "It opens."), knowledge)
    return ["".join(f"[{text}]" if tone else text for text, tone in one.pieces("supports")) for one in found]


@pytest.fixture(scope="module", params=["a file", "a built base"])
def knowledge(request, tmp_path_factory):
    (note := tmp_path_factory.mktemp("notes") / "shops.md").write_text(NOTE)
    if request.param == "a file":
        return KnowledgeBase.open(note)
    return KnowledgeBase.build(note, note.parent / "kb", workers=1)


def stored(knowledge, quote, line, *section):
    return Evidence(quote, 1, Source(knowledge.info().sources[0].file, line, ("Shops", *section)))


def test_a_quote_that_two_passages_hold_is_shown_in_the_one_that_is_cited(knowledge):
    cited = [stored(knowledge, "It opens at nine.", 5), stored(knowledge, "Oslo is new.", 3)]
    cited.append(stored(knowledge, "Leeds is old.", 5))
    expected = ["[Leeds is old.] [It opens at nine.]", "[Oslo is new.] It opens at nine."]
    assert shown(cited, knowledge=knowledge) == expected


def test_a_quote_whose_passage_is_gone_stands_alone(knowledge):
    assert shown([stored(knowledge, "It opens at ten.", 3)], knowledge=knowledge) == ["[It opens at ten.]"]


def test_a_myth_is_shown_as_one(knowledge):
    (myth,) = quotations([stored(knowledge, "Oslo is shut.", 9, "Myths")], Claim("1", "Oslo."), knowledge)
    assert myth.setting.warning == "given as false"


def test_the_document_is_listed(knowledge):
    listed = documents_html(knowledge)
    assert ("1 document in use" in listed, "shops.md</bdi>" in listed) == (True, True)


def test_a_long_paragraph_is_cut_around_the_quote():
    pair = Pair("1", "x" * 9000 + "Ice melts." + "y" * 9000, "Ice melts.")
    cited = Evidence("Ice melts.", 1, None, span=(9000, 9010))
    assert shown([cited], pair) == [f"… {'x' * 400}[Ice melts.]{'y' * 400} …"]


def test_a_span_counts_from_the_start_of_its_own_passage():
    pair = Pair("1", f"Salt is white.{PASSAGE_BREAK}Look. Ice melts.", "Ice melts.", passage_ids=("a", "b"))
    assert shown([Evidence("Ice melts.", 1, None, span=(6, 16), passage="b")], pair) == ["Look. [Ice melts.]"]
