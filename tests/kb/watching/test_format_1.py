"""Each sentence is worded as the first release stored it from such a file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nsqa.kb import KnowledgeBase
from nsqa.kb.store.facts import UNDIGESTED, Origin
from nsqa.kb.store.holdings import Holdings, Mention
from nsqa.kb.watching.comparison import still_held
from nsqa.runtime.files import checksum

STAFF = (
    "| # | Name | Role | Notes |\n|-|-|-|-|\n| 1 | Anna | engineer | Anna likes tea. She hates coffee. |\n"
    "| 2 | Tom | lead | |\n"
)
HOLIDAYS = (
    "<table>\n<tr><td>Labor Day</td><td>First Monday in September</td></tr>\n"
    "<tr><td>Veterans Day</td><td>November 11</td></tr>\n"
    "<tr><td>Christmas</td><td>December 25</td></tr></table>"
)


def is_held(name, sentence):
    origin = Origin(1, name, name, f"{UNDIGESTED}0", None, None)  # the file is newer than its base
    mention = Mention(1, 1, 0, sentence, None, sentence, sentence, "", "", False)
    return bool(still_held(origin, Holdings([], [mention])).mentions)


@pytest.mark.parametrize(
    ("content", "sentence", "old", "new"),
    [
        ("Note: ice floats on water.", "ice floats on water.", "Note", "Myth"),
        ("A beagle is a dog.", "A beagle is a dog.", "A beagle", "It is false that a beagle"),
        ("Dana manages Kestrel.", "Dana manages Kestrel.", "Kestrel", "Kestrel's rival"),
        ("Dana manages Kestrel.", "Dana manages Kestrel.", ".", "?"),
        ("The fee is 5.50 euros.", "The fee is 5.50 euros.", "5.50", "550"),
        ("The low is -5 degrees.", "The low is -5 degrees.", "-5", "5"),
        ("She says: “We meet. It helps.”", 'It helps."', "helps", "~~helps~~"),
        ("Talon: a claw of a bird", "Talon: a claw of a bird", "bird", "cat"),
        ("## Water boils at 100 degrees.\n\nIt is hot.", "Water boils at 100 degrees.", "100", "90"),
        ("## Mammals\n\n- have hair\n- can swim", "Mammals can swim", "Mammals", "Fish"),
        ("If it rains:\n\n- we stay home; and\n- we read", "If it rains, we stay home", "rains", "snows"),
        ("Do this to let us know:\n\n* Call Tom", "Do this to let us know Call Tom", "* ", "Never:\n\n* "),
        ("## Proposals\n\n- [ ] Anna buys a printer.", "Anna buys a printer.", "Anna", "Tom"),
        (STAFF, "Anna | Role: engineer", "| Anna |", "| Eve |"),
        (STAFF, "Tom | Role: lead", "Role", "Former"),
        (STAFF, "She hates coffee.", "hates", "loves"),
        (HOLIDAYS, "First Monday in September", "First", "Last"),
    ],
)
def test_a_sentence_stands_until_its_words_are_edited(write, content, sentence, old, new):
    assert is_held(write("a.md", content), sentence)
    assert not is_held(write("a.md", content.replace(old, new)), sentence)


def test_a_pdfs_lines_may_have_been_read_across_its_columns(write):
    name = shutil.copy(Path(__file__).parents[2] / "documents/pdf/files/two-columns.pdf", "a.pdf")
    sentence = "The northern orchard grows The southern orchard grows apples for the cider press."
    assert is_held(name, sentence)
    assert not is_held(name, sentence.replace("apples", "pears"))


def test_a_fact_stands_after_another_of_its_sentence_is_removed(write, served):
    sentence = "Plants absorb water and release oxygen."
    KnowledgeBase.build(write("a.md", sentence), "kb")
    [file], manifest = Path("kb").glob("*/facts.sqlite"), Path("kb/nsqa-kb.json")
    old = checksum(file)
    with closing(sqlite3.connect(file)) as connection, connection:  # as the migration leaves it
        connection.execute("UPDATE mentions SET basis = 0, passage = NULL")
        connection.execute("UPDATE sources SET digest = ?", [f"{UNDIGESTED}0"])
        connection.execute("DELETE FROM passages")
    manifest.write_text(manifest.read_text().replace(old, checksum(file)))
    kb = KnowledgeBase.open("kb")
    kb.remove(facts="Plants release oxygen")
    assert (set(served(kb).splitlines()), kb.note) == ({"Plants absorb water"}, None)
    write("a.md", sentence.replace("water", "light"))
    kb.refresh()
    assert served(kb) == ""
