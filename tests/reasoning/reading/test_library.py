from types import SimpleNamespace

from nsqa.reasoning.reading.library import Library

QUERY = "Who runs the mill?"
SCORES = {
    "Ada runs the mill.": 5.0,
    "The mill is old.": -2.0,
    "The mill is red, wide and tall.": -3.0,
    "Bo is its manager.": 9.0,
}
CONTEXT = "\n\n".join(SCORES)


def new_library(asked):
    models = SimpleNamespace(relevance=lambda pairs: asked.extend(pairs) or [SCORES[one] for _, one in pairs])
    return Library(models, None, None, None)


def test_a_search_does_not_depend_on_an_earlier_one_and_no_passage_is_scored_twice():
    library = new_library(asked := [])
    search = [(library.shelves(CONTEXT)[0], QUERY)]
    first, thorough, again = (library.nearest(search, is_thorough=one)[0] for one in (False, True, False))
    assert [one.relevance for one in thorough] == [9, 5, -2, -3]
    assert [(one.relevance, one.lead) for one in first] == [(5, 7), (-2, -7)]
    assert (again, len(asked)) == (first, 4)


def test_the_same_passages_are_shown_whatever_was_searched_before():
    fresh, used = new_library([]), new_library([])
    used.nearest([(used.shelves(CONTEXT)[0], QUERY)], is_thorough=True)
    shown = [[one.quote for one in library.shown([(CONTEXT, QUERY)])[0]] for library in (fresh, used)]
    assert shown == [["Bo is its manager.", "Ada runs the mill.", "The mill is old."]] * 2
