import pytest

from nsqa.records import Claim, Evidence, Pair, Source, located
from nsqa.records.passages import PASSAGE_BREAK

PASSAGES = {"a": "Ice melts.\n", "b": " Steam rises. Ice\n floats.", "c": "Ice floats."}
LISTED = Pair("1", PASSAGE_BREAK.join(PASSAGES.values()), "Ice floats.", passage_ids=tuple(PASSAGES))


@pytest.mark.parametrize(
    ("quote", "span", "passage", "own"),
    [
        ("Ice melts.", None, "a", (0, 10)),
        ("Ice floats.", None, "b", (14, 26)),
        ("Ice floats.", (43, 54), "c", (0, 11)),
    ],
)
def test_a_span_counts_from_the_start_of_its_own_passage(quote, span, passage, own):
    found = located(Evidence(quote, 1.0, None, span=span), LISTED)
    assert (found.passage, found.span, found.within) == (passage, own, "premise")
    assert PASSAGES[passage][slice(*own)] == found.quote
    assert located(found, LISTED) == found


def test_a_plain_context_has_spans_and_no_passage():
    found = located(Evidence("ice melts", 1.0, None), Claim("1", "x", context="Rice melts, and ice melts."))
    assert (found.passage, found.span, found.within) == (None, (16, 25), "context")


@pytest.mark.parametrize("quote", ["Snow falls.", "melts. Steam"])
def test_words_that_no_passage_holds_get_no_place(quote):
    found = located(Evidence(quote, 1.0, None), LISTED)
    assert (found.passage, found.span) == (None, None)


def test_a_stored_fact_is_left_alone():
    fact = Evidence("Ice melts.", 1.0, Source("notes.md", 1))
    assert located(fact, LISTED) == fact
