import gzip
import re
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nsqa.documents import read_document, text_document
from nsqa.errors import InputError


def places(passages):
    return [(one.line, passage.quote(one)) for passage in passages for one in passage.sentences]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_text_in_memory_is_read_as_people_paste_it(end):
    text = """\
        # Kestrel

        The project is led by Anna Berg, who joined the firm in the
        spring. It’s 5 µm × ½ m³.

        The team has:
        - a van

        | City | Year |
        |---|---|
        | Oslo | 2020 |
        """
    found = text_document(textwrap.dedent(text).replace("\n", end), "context").passages
    assert [(one.id, one.source.line, one.in_context) for one in found] == [
        (
            0,
            3,
            "Kestrel: The project is led by Anna Berg, who joined the firm in the spring. It’s 5 µm × ½ m³.",
        ),
        (1, 6, "Kestrel: The team has:"),
        (2, 7, "Kestrel: The team has: a van"),
        (3, 11, "Kestrel: City: Oslo; Year: 2020"),
    ]
    assert places(found)[1] == (4, "It’s 5 µm × ½ m³.")


@pytest.mark.parametrize("text", ["", " \n\n", "\u200b", "---", "#", "| |"])
def test_a_text_with_nothing_to_see_has_no_passage(text):
    assert text_document(text).passages == ()


def test_reading_a_text_loads_no_model_and_no_document_library():
    code = (
        "import sys; from nsqa.documents import text_document; text_document('Al:\\n- manages the team');"
        "print(*{'spacy', 'torch', '_lemminflect', 'selectolax', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.parametrize(
    ("name", "content", "headings"),
    [
        ("parental-leave.md", "It lasts long.", [("parental leave",)]),
        ("At-Will Policy.txt", "It lasts long.", [("At-Will Policy",)]),
        ("notes_2024-05-01.txt", "It lasts long.", [("notes 2024-05-01",)]),
        ("0042.md", "It lasts long.", [()]),
        ("a.md", "# Leave\nIt is paid.\n## Length\nIt is long.", [("Leave",), ("Leave", "Length")]),
        ("hr.md", "## Length\nIt is long.", [("hr", "Length")]),
        ("pay.md", "# Pay\nIt is low.\n# Bonus\nIt is high.", [("Pay",), ("pay", "Bonus")]),
    ],
)
def test_the_files_name_is_the_title_where_the_document_has_none(passages, name, content, headings):
    assert [passage.headings for passage in passages(name, content)] == headings


def test_a_compressed_document_is_read(passages):
    [passage] = passages("leave.md.gz", gzip.compress(b"It is **paid**."))
    assert passage.in_context == "leave: It is paid."


def test_an_unknown_ending_is_refused_with_the_known_ones(passages):
    with pytest.raises(InputError, match=r"a\.odt: its ending names no kind of document: \.txt"):
        passages("a.odt", "Owls eat mice.")


WORDS = ["Owl", "eats", "Mice.", "Myths", "Fact:", "Owner:", "why?", "1999", "have:", "µ³", "“so”"]
MARKS = [
    " ",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n## ",
    "\n- [ ] ",
    " | ",
    "\n---\n",
    "\n```\n",
]


@pytest.mark.parametrize("name", ["1.txt", "1.md", "1.html", "1.csv"])
@settings(
    deadline=None, derandomize=True, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(MARKS)), max_size=25))
def test_no_word_is_lost_and_every_sentence_has_a_true_place(passages, name, pieces):
    text = "".join(word + mark for word, mark in pieces).replace(" | ", " " if name == "1.csv" else " | ")
    found = passages(name, text)
    kept = " ".join(passage.in_context for passage in found)
    assert all(re.sub(r"[.:]", "", word) in kept for word, _ in pieces)
    assert [passage.id for passage in found] == list(range(len(found)))
    lines = text.split("\n")
    assert all(quote.split()[0].rstrip(":") in lines[line - 1] for line, quote in places(found))


def test_the_handbook_reads_right(data):
    folder = data / "reading/handbook"
    read = {path.stem: read_document(path, path.name).passages for path in folder.rglob("*.md")}
    holidays = read["Holiday List"][0]
    assert [len(holidays.quote(one).split(": ")) for one in holidays.sentences] == [2] * 12
    salaries = [passage for passage in read["Salary and Equity Compensation"] if passage.columns]
    assert [(len(row.columns), row.source.section[-1]) for row in salaries] == [(3, "Salary")] * 2
    doubted = [one.text for passages in read.values() for one in passages if one.stance != "asserted"]
    assert all(text.rstrip('"”)').endswith("?") for text in doubted)


def test_a_saved_wikipedia_page_reads_right(data):
    found = read_document(data / "documents/wiki_duck.html", "wiki_duck.html").passages
    sections = {passage.source.section for passage in found}
    assert {("Duck",), ("Duck", "Etymology"), ("Duck", "Behaviour", "Feeding")} <= sections
    assert not any(re.search(r"\[(?:\d+|edit)\]|mw-parser|Main menu", one.in_context) for one in found)
    assert any("Kingdom: Animalia\nPhylum: Chordata" in passage.text for passage in found)
