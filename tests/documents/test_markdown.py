from pathlib import Path

import pytest

from nsqa.documents import read_document
from nsqa.errors import InputError


def test_the_html_inside_is_read_as_it_is_shown():
    found = read_document(Path(__file__).with_name("cases") / "inline-html.md", "a.md").passages
    assert [(passage.source.line, passage.text) for passage in found] == [
        (1, "The price is 60 euros."),
        (3, "The tank holds 10³ litres."),
        (5, "The crate measures 2*3*4 metres."),
        (9, "Eve likes tea"),
        (9, "Max likes coffee"),
    ]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("It is *very* **big**, see [this](http://a.org) ![a photo](a.png).", "It is very big, see this ."),
        ("It is 2*3 by 4*5, or x*y*z, or 2**3**4.", "It is 2*3 by 4*5, or x*y*z, or 2**3**4."),
        ("It costs ~~80~~ ~60 to ~70 euros.", "It costs ~60 to ~70 euros."),
        ("H<sub>2</sub>O boils.[^1]", "H₂O boils."),
        ("It opened in 1998<sup>[2](#note)</sup>.", "It opened in 1998."),
        ("Type <your name> into List<String> or `<s>`.", "Type <your name> into List<String> or <s>."),
        ('It is <span style="display: none">not</span> safe.', "It is safe."),
        ("See <https://a.org/x_y_z> &amp; [[page|the list]].", "See https://a.org/x_y_z & the list."),
        ("> [!NOTE]\n> It is “safe” at 5 µg.", "It is “safe” at 5 µg."),
        ("<del>\n\nIt is on Friday.\n\n</del>\n\nIt is on Monday.", "It is on Monday."),
        ("<!--\n\nIt is on Friday.\n\n-->\nIt is on Monday.", "It is on Monday."),
        ("[^1]: Estimated.", "Estimated."),
        ("- [x] Lisa signed", "Lisa signed"),
    ],
)
def test_markup_goes_and_what_it_shows_stays(bodies, source, shown):
    assert bodies("a.md", source) == [shown]


def test_front_matter_gives_a_title_and_fields(passages):
    source = (
        '---\ntitle: "Kestrel"\nowner: Anna Berg\ntags:\n  - birds\n  - maps\n---\n# Kestrel\nIt is late.'
    )
    assert [(one.source.line, one.headings, one.text) for one in passages("a.md", source)] == [
        (3, ("Kestrel",), "owner: Anna Berg\ntags: birds, maps"),
        (9, ("Kestrel",), "It is late."),
    ]


def test_rules_around_text_that_is_no_yaml_lose_nothing(bodies):
    assert "it rains: often" in " ".join(bodies("a.md", "---\nNote: it rains: often\nIt is wet.\n---\n"))


def test_a_heading_needs_no_space_and_may_be_bold(passages):
    source = "#Pay\n##Salary\nIt is low.\n\n**Bonus**\n\nIt is high.\n\n**It is paid in May.**\n\n#todo #1"
    assert [(one.source.section[1:], one.text) for one in passages("a.md", source)] == [
        (("Salary",), "It is low."),
        (("Salary", "Bonus"), "It is high."),
        (("Salary", "Bonus"), "It is paid in May."),
        (("Salary", "Bonus"), "#todo #1"),
    ]


def test_code_is_a_verbatim_passage_with_its_lead_in(passages):
    _, code = passages("a.md", "To install, run:\n\n```sh\nmake  <all>\n\n  # *twice*\n```\n")
    assert (code.text, code.lead_in, code.is_verbatim) == (
        "make  <all>\n  # *twice*",
        ("To install, run:",),
        True,
    )
    assert [line.line for line in code.sentences] == [4, 6]


def test_text_past_the_limit_of_nesting_is_not_lost_silently(passages):
    with pytest.raises(InputError, match="nested over 32 deep"):
        passages("a.md", "> " * 100 + "It rains.")


@pytest.mark.parametrize(
    "source",
    [
        "%%\nIt is doomed.\n\nTruly.\n%%\nIt ==is late==. ^ab12cd",
        "\n\n\n\n<aside>\nIt is **late**.\n\n</aside>",
        "\n\n\n\n:::tip\nIt is late.\n:::",
    ],
)
def test_comments_and_frames_of_note_programs_are_left_out(passages, source):
    assert [(one.source.line, one.text) for one in passages("a.md", source)] == [(6, "It is late.")]


def test_code_keeps_what_looks_like_a_comment(bodies):
    assert bodies("a.md", "```\n%%\nrules\n%%\n```") == ["%%\nrules\n%%"]


def test_a_to_do_callout_is_not_asserted(passages):
    assert {one.stance for one in passages("a.md", "> [!todo]\n> Al signs the lease.")} == {"not asserted"}


def test_each_marked_line_of_a_paragraph_has_its_own_stance(passages):
    found = passages("a.md", "✅ Al paid\n⬜ Bo paid\n❌ Cy paid\n✔️ Di paid\n\n**[ ] Ed paid**")
    assert [one.text for one in found if one.stance == "asserted"] == ["Al paid", "Di paid"]


def test_a_later_paragraph_of_an_item_stands_under_it(passages):
    found = passages("a.md", "1. Managers\n\n   They get 50 euros.\n2. Interns")
    assert [one.lead_in for one in found] == [(), ("Managers",), ()]


def test_an_empty_heading_ends_no_section(passages):
    assert passages("a.md", "## Myths\n## &nbsp;\nBats are blind.")[-1].stance == "denied"
