"""The ten probing tasks of Conneau et al. (2018), rebuilt from a Universal Dependencies treebank.

Dependencies stand in for constituents, and there are far fewer examples: scores don't compare with theirs.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from nsqa.errors import InputError
from nsqa.evaluation.encoders.tasks import BenchTask, LabelledTexts
from nsqa.parsing import Tree, Word
from nsqa.parsing.conllu_parser import read_conllu

_LENGTH_BINS = (8, 12, 16, 20, 25, 28)
_SHORTEST = 5
_DEPTHS = range(3, 8)
_CONTENT_WORDS, _SKIPPED_WORDS = 50, 150
_PATTERNS = 9
_MAX_EXAMPLES = 5000
_SPLITS = (0, 0, 0, 0, 0, 0, 1, 2, 2, 2)  # train, dev and test, by the hash of a key
_NUMBERS = {"NN": "singular", "NNS": "plural"}
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}


class Item(NamedTuple):
    words: Sequence[str]
    label: str
    key: str = ""
    """Items with one key share a split, so that a word cannot be learnt by heart. By default, the text."""


def read_trees(folder: Path) -> list[Tree]:
    """The distinct sentences of 5 to 28 words, from all the folder's files."""
    files = sorted(folder.glob("*.conllu*"))
    trees = {tuple(_words(tree)): tree for file in files for _, tree in read_conllu(file)}
    return [tree for words, tree in trees.items() if _SHORTEST <= len(words) <= _LENGTH_BINS[-1]]


def build_task(name: str, trees: Sequence[Tree]) -> BenchTask:
    """In each split, all classes have the same size."""
    rng = random.Random(name)
    splits: list[dict[str, list[LabelledTexts]]] = [defaultdict(list) for _ in range(3)]
    for item in BUILDERS[name](rng.sample(trees, len(trees)), rng):
        text = " ".join(item.words)
        split = _SPLITS[xxh3_64_intdigest((item.key or text).encode()) % len(_SPLITS)]
        splits[split][item.label].append(LabelledTexts((text,), item.label))
    if any(len(classes) < 2 for classes in splits):
        raise InputError(f"the treebank has too few sentences for the probing task {name}.")
    parts = []
    for split, classes in enumerate(splits):
        most = _MAX_EXAMPLES * _SPLITS.count(split) // len(_SPLITS) // len(classes)
        # The words of WordContent are about equally frequent, and too rare to spare any.
        size = most if name == "WordContent" else min(most, *map(len, classes.values()))
        parts.append([example for own in classes.values() for example in own[:size]])
    return BenchTask.of(name, *parts)


def _words(tree: Tree) -> list[str]:
    """In lower case, or a capital would give a moved word away."""
    return [word.lower for word in tree.words]


def _length(trees: Sequence[Tree], _: random.Random) -> Iterator[Item]:
    for tree in trees:
        yield Item(_words(tree), str(next(top for top in _LENGTH_BINS if len(tree.words) <= top)))


def _word_content(trees: Sequence[Tree], _: random.Random) -> Iterator[Item]:
    counts = Counter(word for tree in trees for word in _words(tree) if word.isalpha() and len(word) > 3)
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    targets = set(ranked[_SKIPPED_WORDS : _SKIPPED_WORDS + _CONTENT_WORDS])
    for words in map(_words, trees):
        if len(found := [word for word in words if word in targets]) == 1:
            yield Item(words, found[0])


def _depth(trees: Sequence[Tree], _: random.Random) -> Iterator[Item]:
    def height(tree: Tree, word: Word) -> int:
        return 1 + max((height(tree, child) for child in tree.children(word)), default=0)

    return (Item(_words(tree), str(depth)) for tree in trees if (depth := height(tree, tree.root)) in _DEPTHS)


def _top_constituents(trees: Sequence[Tree], _: random.Random) -> Iterator[Item]:
    """The order of the root and its main dependents: one of the commonest, or another."""
    main = ("nsubj", "obj", "obl", "ccomp", "xcomp", "advcl", "conj", "cop")
    tops = (
        sorted([tree.root, *tree.children(tree.root, *main)], key=lambda word: word.index) for tree in trees
    )
    patterns = [" ".join(word.relation.partition(":")[0] for word in top) for top in tops]
    common = dict(Counter(patterns).most_common(_PATTERNS))
    for tree, pattern in zip(trees, patterns, strict=True):
        yield Item(_words(tree), pattern if pattern in common else "other")


def _bigram_shift(trees: Sequence[Tree], rng: random.Random) -> Iterator[Item]:
    for words in map(_words, trees):
        pairs = ((at, words[at : at + 2]) for at in range(1, len(words) - 1))
        if places := [at for at, pair in pairs if "".join(pair).isalpha() and pair[0] != pair[1]]:
            at = rng.choice(places)
            shifted = Item([*words[:at], words[at + 1], words[at], *words[at + 2 :]], "shifted")
            yield rng.choice([shifted, Item(words, "intact")])


def _tense(trees: Sequence[Tree], _: random.Random) -> Iterator[Item]:
    for tree in trees:
        if tree.root.tag in _TENSES:
            yield Item(_words(tree), _TENSES[tree.root.tag], tree.root.lower)


def _number(relation: str, trees: Sequence[Tree], _: random.Random) -> Iterator[Item]:
    for tree in trees:
        noun = tree.child(tree.root, relation)
        if noun and noun.tag in _NUMBERS and not tree.child(noun, "conj"):
            yield Item(_words(tree), _NUMBERS[noun.tag], noun.lower)


def _odd_man_out(trees: Sequence[Tree], rng: random.Random) -> Iterator[Item]:
    """A noun or verb gives way to another sentence's word of the same tag, so frequencies do not change."""

    def content(tree: Tree) -> list[Word]:
        return [word for word in tree.words if (word.is_noun or word.is_verb) and not word.is_a("aux", "cop")]

    by_tag = defaultdict(list)
    for word in (word for tree in trees for word in content(tree)):
        by_tag[word.tag].append(word.lower)
    for tree in filter(content, trees):
        words, old = _words(tree), rng.choice(content(tree))
        if (new := rng.choice(by_tag[old.tag])) != old.lower:
            changed = Item([*words[: old.index], new, *words[old.index + 1 :]], "changed")
            yield rng.choice([changed, Item(words, "intact")])


def _coordination_inversion(trees: Sequence[Tree], rng: random.Random) -> Iterator[Item]:
    for tree in trees:
        others = tree.children(tree.root, "conj")
        if len(others) != 1 or not all(tree.child(head, "nsubj") for head in (tree.root, others[0])):
            continue
        if joint := tree.child(others[0], "cc"):
            words = _words(tree)
            start = joint.index - tree.words[joint.index - 1].is_punctuation
            end = len(words) - tree.words[-1].is_punctuation
            after = joint.index + 1
            swapped = [*words[after:end], *words[start:after], *words[:start], *words[end:]]
            yield rng.choice([Item(swapped, "inverted"), Item(words, "intact")])


BUILDERS: dict[str, Callable[[Sequence[Tree], random.Random], Iterator[Item]]] = {
    "Length": _length,
    "WordContent": _word_content,
    "Depth": _depth,
    "TopConstituents": _top_constituents,
    "BigramShift": _bigram_shift,
    "Tense": _tense,
    "SubjNum": partial(_number, "nsubj"),
    "ObjNum": partial(_number, "obj"),
    "SOMO": _odd_man_out,
    "CoordinationInversion": _coordination_inversion,
}
