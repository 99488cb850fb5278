import random
from functools import cache

import pytest

from nsqa.contrast import EDITS, contrast_pairs
from nsqa.parsing import make_parser


class RememberingParser:
    def __init__(self):
        self.tree_list = cache(lambda text: next(make_parser("spacy").parse([text])))

    def parse(self, texts):
        return map(self.tree_list, texts)


@pytest.fixture(scope="session")
def remembering_parser():
    return RememberingParser()


@pytest.fixture(scope="session")
def edited(remembering_parser):
    """All that an edit makes of a sentence, over many random choices."""

    def run(name, text):
        (tree,) = remembering_parser.tree_list(text)
        return {EDITS[name](text, tree, random.Random(seed)) for seed in range(60)}

    return run


@pytest.fixture(scope="session")
def pairs_from(remembering_parser):
    """The pairs that a kind makes of one seed, over many random choices, by premise and hypothesis."""

    @cache
    def run(kind, hypothesis, premise=None):
        seeds = [(premise or hypothesis, hypothesis)]
        return {
            (pair.premise, pair.hypothesis): pair
            for seed in range(150)
            for pair in contrast_pairs(seeds, {kind: 4}, random.Random(seed), remembering_parser)
        }

    return run
