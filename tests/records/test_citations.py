import pytest

from nsqa.records import Evidence, Source
from nsqa.records.citations import cited_place, cited_words

SECTION = ("Kit", "Gloves")


@pytest.mark.parametrize(
    ("text", "quote", "section", "shown"),
    [
        ("They are blue.", "", (), '"They are blue."'),
        ("Kit: Gloves: They are blue.", "They are\nblue.", SECTION, '"They are blue."'),
        ("First aid: Kit: Gloves: They are blue.", "They are blue.", SECTION, '"They are blue."'),
        ("Safety: Kit: Gloves: They are blue.", "They are blue.", SECTION, 'Safety: "They are blue."'),
        ("Kit: Gloves: They have no: latex", "latex", SECTION, 'They have no: "latex"'),
        ("The kit has no latex.", "latex", (), 'The kit has no "latex"'),
        ("Kit: Gloves: Size: M; Pairs: 4", "M | 4", SECTION, "Size: M; Pairs: 4"),
        ("first_aid: Size: M; Pairs: 4", "M | 4", (), "Size: M; Pairs: 4"),
        ("Size: M; Pairs: 4", "M | 4", (), "Size: M; Pairs: 4"),
        ("Size: M", "M", (), 'Size: "M"'),
        ("gloves are blue", "", (), "gloves are blue"),
        ("gloves are blue", "Gloves are blue.", (), "gloves are blue"),
        ("gloves are blue", "Gloves are blue?", (), 'gloves are blue (from "Gloves are blue?")'),
        ("gloves are blue", "New gloves are blue.", (), 'gloves are blue (from "New gloves are blue.")'),
        ("it is 5", "It is -5.", (), 'it is 5 (from "It is -5.")'),
    ],
)
def test_the_quote_and_what_was_read_with_it_are_each_shown_once(text, quote, section, shown):
    evidence = Evidence(text, 1, Source("notes/first-aid.md", 3, section), quote=quote)
    assert cited_words(evidence.to_dict()) == shown


@pytest.mark.parametrize(
    ("source", "span", "place"),
    [
        (Source("kit.md", 3, SECTION), None, "kit.md:3, Kit > Gloves"),
        (Source("Kit.PDF", 3, SECTION), None, "Kit.PDF, page 3, Kit > Gloves"),
        (Source("kit.pptx", 3), None, "kit.pptx, slide 3"),
        (Source("kit.pdf.gz", 3), None, "kit.pdf.gz, page 3"),
        (Source("kit.pdf.txt", 3), None, "kit.pdf.txt:3"),
        (None, (0, 4), "context"),
        (None, None, "premise"),
    ],
)
def test_a_place_names_its_unit_and_its_section(source, span, place):
    assert cited_place(Evidence("Blue", 1, source, span=span).to_dict()) == place
