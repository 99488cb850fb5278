import pytest

from nsqa.documents import text_document

FEE, WIN = "The fee is £180.", "The club won the cup."


def asserted(text, name=""):
    passages = text_document(text, name).passages
    return [one.quote(own) for one in passages if one.stance == "asserted" for own in one.sentences]


@pytest.mark.parametrize(
    "heading",
    ["Archive", "Old newsletter", "Past minutes", "Archived notices", "Fees (archived)", "Fees (revoked)"],
)
def test_an_old_section_keeps_its_past_and_loses_its_present(heading):
    text = f"## {heading}\n### Spring\n{FEE} {WIN}\n## Bar\nThe bar is open."
    assert asserted(text) == [WIN, "The bar is open."]


def test_a_files_name_can_date_it():
    assert asserted(f"{FEE} {WIN}", "old-newsletter.md") == [WIN]


@pytest.mark.parametrize(
    "heading", ["Newsletter", "Old Town", "Internet Archive", "Archive policy", "Minutes"]
)
def test_a_like_heading_dates_nothing(heading):
    assert asserted(f"## {heading}\n{FEE}") == [FEE]


def test_a_text_about_archives_is_no_archive():
    assert len(asserted("## Archives\nHer papers are held at Yale.\n\nEntry is free.")) == 2


@pytest.mark.parametrize(
    ("sentence", "holds"),
    [
        ("The committee agreed that the roof is sound.", True),
        ("Members voted to buy a shed.", True),
        ("Al has joined the board.", True),
        ("The 2019 champion is Al.", True),
        ("Present: Al, Bo", True),
        ("The club has 64 members.", False),
        ("The revised fee is £2000.", False),
        ("The gym opens at 6 am.", False),
        ("Al will book the hall.", False),
    ],
)
def test_archived_minutes_keep_what_happened_and_what_is_dated(sentence, holds):
    assert (sentence in asserted(f"# Archive\n## May 2021\n{sentence}")) is holds


@pytest.mark.parametrize(
    "notice",
    [
        "This policy was revoked on 1 May.",
        "These rules no longer apply.",
        "This policy was replaced by the Code in 2025.",
        "## Note\nThis policy has been rescinded.",
        "## Parking\nThis document is obsolete.",
    ],
)
def test_a_notice_revokes_the_text_before_it(notice):
    found = asserted(f"# Guests\n{FEE} {WIN}\n\n{notice}\n# Bar\nThe bar is open.")
    assert found == [WIN, notice.split("\n")[-1], "The bar is open."]


@pytest.mark.parametrize("opening", ["**REVOKED - do not use**", "REVOKED on 1 May.", "Status: revoked"])
def test_a_banner_revokes_all_the_parts_below_it(passages, opening):
    found = passages("a.md", f"# Lockers\n\n{opening}\n\n## Fees\n\n{FEE}")
    assert found[-1].stance == "not asserted"


def test_a_sentence_that_opens_like_a_banner_is_none():
    assert FEE in asserted(f"# Engine\nWithdrawn in 1965, the engine is now in York.\n\n{FEE}")


def test_a_revoked_table_cannot_be_counted_but_an_archived_one_can():
    table = "| Boat | Fee |\n|-|-|\n| Pike | 5 |\n| Teal | 7 |"
    revoked = text_document(f"# Fees\n{table}\n\nThis policy was revoked.").passages[0]
    archived = text_document(f"# Archive\n{table}").passages[0]
    assert (revoked.stance, revoked.grid) == ("not asserted", None)
    assert (archived.stance, archived.grid.size) == ("asserted", 2)


@pytest.mark.parametrize(
    "other",
    [
        "This policy replaces the old rules, which were revoked.",
        "This agreement is revoked if the holder moves.",
        "This policy was revoked in 2020 but reinstated in 2021.",
        "Dogs were once banned. This policy was revoked in 2015.",
        "## Dogs\nThis policy was revoked in 2015.",
    ],
)
def test_a_revocation_of_something_else_leaves_the_section(other):
    assert FEE in asserted(f"# Guests\n{FEE}\n\n{other}")


@pytest.mark.parametrize(
    ("heading", "text", "holds"),
    [
        ("Example", "Jane Doe rows in the eight.", False),
        ("Example 2", "Priya has a locker. She pays for it.", False),
        ("Worked example", "Suppose a member joins in May. The fee is £90.", False),
        ("Email template", "Dear member, your fee is £60.", False),
        ("Advice (declined)", "Two trustees sign every cheque.", False),
        ("Examples", "Mount Fuji is a stratovolcano.", True),
        ("Example", "An oar is a lever.", True),
        ("Example", "Galileo built a telescope. He saw four moons.", True),
        ("Members", "Jane Doe rows in the eight.", True),
    ],
)
def test_only_an_invented_example_is_not_asserted(heading, text, holds):
    assert " ".join(asserted(f"## {heading}\n{text}")) == text * holds
