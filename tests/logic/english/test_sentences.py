import random
from dataclasses import dataclass, field

import pytest

from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import implications
from nsqa.parsing import Parser, make_parser

WORDS = """if then unless except only either neither both nor or and but not no , , ; ( ) 's is are has may
    to a the every who whose with it they Ada Ada dogs dogs red bark nurse $5"""


@pytest.fixture(scope="module")
def parser():
    return make_parser("spacy")


@pytest.mark.parametrize(
    "text",
    [
        "Rights (and duties), (or perks), and fees apply.",
        "The faiths are Baptist (10%), Quaker (2%), and Methodist (7%).",
        "a) To take all steps that are needed;",
        "It is false that ) either barks bark of",
        "Cats eat fish, ; and , or meat.",
    ],
)
def test_marks_that_leave_a_member_of_a_list_empty_are_not_understood(parser, text):
    assert read_sentence(text, parser) is None


def test_jumbled_words_give_nothing_or_a_formula_of_those_words(parser):
    words, chance = WORDS.split(), random.Random(0)
    texts = ["Dogs are " + " ".join(chance.choices(words, k=chance.randint(1, 7))) for _ in range(300)]
    read = {text: formula for text in texts if (formula := read_sentence(text, parser))}
    assert len(read) > 30
    for text, formula in read.items():
        said = " ".join(worded(own) for one in implications(formula) for side in one for own in side)
        assert ("nurse" in said.lower()) == ("nurse" in text)


@pytest.mark.parametrize(
    "text",
    [
        "Ada was only 15 when she auditioned.",
        "Ada asked if Ben sings.",
        "Dozens of papers are published.",
        "Career | Teams | 2005 season",
    ],
)
def test_a_story_a_question_and_a_heading_are_no_rules(parser, text):
    assert read_sentence(text, parser) is None


@dataclass
class OwnParser:
    """A dataclass has no hash, and equals another whose compared fields are the same."""

    inner: Parser
    seen: list[str] = field(default_factory=list, compare=False)

    def parse(self, texts):
        texts = list(texts)
        self.seen += texts
        return self.inner.parse(texts)


def test_any_object_may_be_the_parser_and_each_reads_a_sentence_once(parser):
    text, first, second = "Night nurses work shifts.", OwnParser(parser), OwnParser(parser)
    read = [read_sentence(text, one) for one in (parser, first, first, second)]
    assert read[0] is not None
    assert read == [read[0]] * 4
    assert first.seen == second.seen == [text]
