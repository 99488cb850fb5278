import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from nsqa.contrast import EditKind, contrast_pairs
from nsqa.contrast.lexicon import read_data
from nsqa.errors import InputError
from nsqa.language.word_lists import entries
from nsqa.records import Label

TEXTS = [
    f"{who} {does} {where}."
    for who in ("A tall man is", "Two women are", "Three boys are", "The girl is")
    for does in ("washing a red car", "slicing an onion", "carrying a big box", "feeding a horse and a goat")
    for where in ("in a garage", "near a lake")
] + ["Large glaciers grind rocks.", "Large glaciers store fresh water.", "The tunnel is 300 meters long."]
SEEDS = [(text, text) for text in TEXTS]
COUNTS = dict.fromkeys(EditKind, 20)


@pytest.fixture(scope="module")
def pairs(remembering_parser):
    return contrast_pairs(SEEDS, COUNTS, random.Random(0), remembering_parser)


def test_each_kind_gets_its_count_of_distinct_pairs(pairs):
    assert Counter(pair.kind for pair in set(pairs)) == COUNTS


@pytest.mark.parametrize("kind", EditKind)
def test_each_kind_is_partly_entailed(pairs, kind):
    assert 7 <= sum(pair.labels == (Label.ENTAILMENT,) for pair in pairs if pair.kind == kind) <= 10


def test_only_unsupported_hypotheses_have_faults(pairs):
    for pair in pairs:
        assert bool(pair.faults) == (Label.ENTAILMENT not in pair.labels)
        assert all(0 <= start < end <= len(pair.hypothesis) for start, end in pair.faults)
        assert (pair.premise + pair.hypothesis).isascii()


def test_one_kinds_count_changes_no_other_kind(pairs, remembering_parser):
    alone = contrast_pairs(SEEDS, {EditKind.CONJUNCT: 20}, random.Random(0), remembering_parser)
    assert alone == [pair for pair in pairs if pair.kind == EditKind.CONJUNCT]


def test_the_hash_seed_changes_nothing(pairs):
    script = (
        "import random; from nsqa.contrast import *\n"
        f"for pair in contrast_pairs({SEEDS}, dict.fromkeys(EditKind, 20), random.Random(0)): print(pair)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines() == [str(pair) for pair in pairs]


class ListingParser:
    def __init__(self, parser):
        self.parser, self.texts = parser, []

    def parse(self, texts):
        self.texts += texts
        return self.parser.parse(texts)


def test_a_sentence_is_parsed_once(remembering_parser):
    parser = ListingParser(remembering_parser)
    contrast_pairs([*SEEDS, *((f"Today, {text}", text) for text in TEXTS)], COUNTS, random.Random(0), parser)
    assert sorted(parser.texts) == sorted(TEXTS)


def test_a_rare_kind_parses_only_what_could_suit_it(remembering_parser):
    parser = ListingParser(remembering_parser)
    contrast_pairs(SEEDS, {EditKind.NUMBER: 500}, random.Random(0), parser)
    assert set(parser.texts) == {text for text in TEXTS if text.startswith(("Two", "Three", "The tunnel"))}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Do owls eat mice?",
        "Owls may eat mice.",
        "Owls eat eat mice.",
        "Diet The owl eats mice.",
        "owl | mice",
    ],
)
def test_hedged_or_noisy_text_is_not_even_parsed(remembering_parser, text):
    parser = ListingParser(remembering_parser)
    assert contrast_pairs([(text, text)], COUNTS, random.Random(0), parser) == parser.texts == []


def test_an_unknown_kind_is_named():
    with pytest.raises(InputError, match="Did you mean 'number'"):
        contrast_pairs(SEEDS, {"numbers": 5}, random.Random(0))


def test_no_pair_of_words_is_both_alike_and_opposite():
    alike, opposite = (
        {
            frozenset(entry.replace(">", "=").split("="))
            for text in read_data(name).values()
            for entry in entries(text)
        }
        for name in ("synonyms", "opposites")
    )
    assert {len(pair) for pair in alike | opposite} == {2}
    assert not alike & opposite
