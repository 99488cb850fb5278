import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nsqa.parsing import split_sentences
from nsqa.parsing.sentences import printable, sentence_case


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ice melts.", "Water boils!", "Does it?"],
        ["Dr. Lee grew E. coli for 2.5 hours.", "It died."],
        ["Water boils at 100 C.", "Ice melts at 0 °C.", "Both are changes."],
        ["Adults weigh approx. 2.5 kg.", "Fry eat insects, esp. flies, at a max. depth of 2 m."],
        ["In 1897 J. Thomson found the electron."],
        ["🙂 Ice melts.", "🙂 Water boils."],
        ["A line that was\nwrapped goes on."],
        [
            "Oranges contain vitamin C.",
            "Carrots contain vitamin A.",
            "Kale has vitamins A, C and K.",
            "Eat it.",
        ],
        ["It ended World War I.", "Germany lost.", "John F. Kennedy chose plan B.", "A vote followed."],
        ["They sell pears, etc.", "Apples, plums, etc. are dear."],
        ['The pipe is 5" wide.', 'The rod is 12" long.', "The bar is ½” thick.", "The nut is 2” wide."],
        ['The 27" screen is "model 5".', 'He said "Buy 2. Or 3" and left.', 'The 32" one is not.'],
        ["The ferry leaves at 7 a.m. Tuesday.", "It is back at 5 P.M. EST on Sunday."],
        ["At 7 a.m. Anna opens up.", "She shuts at 5 p.m.", "Monday is busy."],
        ["The ferry leaves at 7 a.m.", "The bus leaves at 9 p.m.", "Anna drives it."],
        ["ICE MELTS.", "WATER BOILS."],
        ["Kestrel is due in May.", "Falcon is due in Dec.", "Heron is due in May.", "12 are late."],
        ["It is in May.", '"Falcon" is in May.', "iPhones come in MAY.", "NASA said no.", "Bo left."],
        ["Tom studies art.", "Bo is ill.", "Ask Ken.", "Ida has the ID.", "Check the pH.", "Soil is sour."],
        [
            "Call me.",
            "Bo is OK.",
            "Ask the rep.",
            "Rep. Lee mines ore.",
            "Gen. Roth needs 2 hr.",
            "Bo waits.",
        ],
        ["Fig. 2, Fig. S1, Art. IV, Sec. B and No. 5 came on Jan. 5 from a Portland, Ore. firm."],
        ["Smith et al. (2020) say no.", "I agree with Roth et al.", "A test followed."],
        ["Open README.md.", "Bo wrote it."],
        ['He said "Come in May. Falcon is late." and left.'],
        ["We met Ms. Lee, Mr. Will Roth and Dr. He in Ft. Worth.", "Bo lives on Elm Dr.", "He is glad."],
    ],
)
def test_sentences_are_found(sentences):
    text = "  " + " ".join(sentences) + "\n"
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_a_blank_line_ends_a_sentence():
    assert split_sentences("A title\n\nIce melts") == [(0, 7), (9, 18)]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.text(st.characters() | st.sampled_from(list('aB. \n\r"“(1C\ud800')), max_size=80))
def test_sentences_are_in_order_and_hold_every_visible_character(text):
    spans = split_sentences(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(start < end for start, end in spans)
    kept = "".join(printable(text)[start:end] for start, end in spans)
    assert "".join(kept.split()) == "".join(printable(text).split())


@pytest.mark.parametrize(
    ("given_text", "read_as"),
    [
        ("ICE MELTS.", "Ice melts."),
        ("ice melts", "Ice melts"),
        ("Plants Need Water And Light", "Plants need water and light"),
        ("pH measures acidity.", "pH measures acidity."),
        ("DNA holds genes.", "DNA holds genes."),
        ("İZMIR IS WARM", "İZMIR IS WARM"),
    ],
)
def test_the_parser_reads_sentence_case_of_the_same_length(given_text, read_as):
    assert sentence_case(given_text) == read_as


def test_splitting_and_making_a_decomposer_import_no_model_library():
    code = (
        "import sys; from nsqa.language.clauses import Decomposer; from nsqa.parsing import split_sentences;"
        "Decomposer(); split_sentences('Ice melts.'); print(*{'spacy', 'torch', 'stanza'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
