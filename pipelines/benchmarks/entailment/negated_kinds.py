"""Accuracy on is-a under negation, with WordNet as the base and with no base.

    nsqa kb build /usr/share/wordnet -o wordnet-kb
    python -m pipelines.benchmarks.entailment.negated_kinds /usr/share/wordnet wordnet-kb --split test

The nouns are drawn from WordNet's own files, each in its first sense, and not from the base's graph.
"""

import argparse
import random
import tomllib
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import nsqa
from nsqa.formats.text import stream_lines
from nsqa.language.morphology import indefinite, noun_lemma, noun_plural
from nsqa.records import Label, Verdict

FRAMES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CONCRETE = ("05", "06", "13", "18", "20")  # WordNet's files of animals, artifacts, food, people and plants
LINKS = (1, 2, 3, 4)


class KindPair(NamedTuple):
    construction: str
    links: int
    premise: str
    hypothesis: str
    label: Label


def entries(path: Path) -> Iterator[list[str]]:
    return (line.partition(" | ")[0].split() for _, line in stream_lines(path) if line[:1].strip())


def noun_pairs(wordnet: Path, split: str) -> dict[int, list[tuple[str, str]]]:
    """Narrower and wider nouns, by the links between them. No noun is in both splits."""
    first_sense = {fields[0]: fields[-int(fields[2])] for fields in entries(wordnet / "index.noun")}
    parents, names = {}, {}
    for fields in entries(wordnet / "data.noun"):
        offset, topic, word = fields[0], fields[1], fields[4]
        parents[offset] = [fields[at + 1] for at, symbol in enumerate(fields) if symbol == "@"]
        is_ours = ("dev", "test")[zlib.crc32(word.encode()) % 2] == split
        is_plain = topic in CONCRETE and word.isalpha() and first_sense.get(word) == offset
        if is_ours and is_plain and noun_lemma(word) == word and noun_plural(word) not in (None, word):
            names[offset] = word
    pairs: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for offset, word in names.items():
        level, seen = {offset}, {offset}
        for links in LINKS:
            level = {parent for one in level for parent in parents[one]} - seen
            seen |= level
            pairs[links] += [(word, names[one]) for one in sorted(level) if one in names]
    return pairs


def filled(frame: str, noun: str) -> str:
    return frame.format(a=indefinite(noun), one=noun, many=noun_plural(noun))


def generate(wordnet: Path, split: str, each: int) -> Iterator[KindPair]:
    """`each` noun pairs for every construction and length of path, in both directions."""
    rng, pairs = random.Random(0), noun_pairs(wordnet, split)
    for construction, frames in FRAMES[split].items():
        for links in LINKS:
            for number, nouns in enumerate(rng.sample(pairs[links], each)):
                narrow, wide = (filled(frames[(number + links) % len(frames)], noun) for noun in nouns)
                strong, weak = (narrow, wide) if construction == "upward" else (wide, narrow)
                yield KindPair(construction, links, strong, weak, Label.ENTAILMENT)
                yield KindPair(construction, links, weak, strong, Label.NEUTRAL)


def report(items: Sequence[KindPair], answers: dict[str, list[Label]]) -> None:
    groups: dict[str, Callable[[KindPair], bool]] = {}
    for name in FRAMES["test"]:
        groups[name] = lambda item, name=name: item.construction == name  # type: ignore[misc]
    groups["downward"] = lambda item: item.construction != "upward"
    for links in LINKS:
        groups[f"{links} links"] = lambda item, links=links: item.links == links  # type: ignore[misc]
    directions = {"entailed": {Label.ENTAILMENT}, "reverse": {Label.NEUTRAL}, "both": set(Label)}
    print("", "pairs", *(f"{base}: {direction}" for base in answers for direction in directions), sep=" | ")
    for name, belongs in groups.items():
        scores = [
            mean(
                label == item.label
                for item, label in zip(items, labels, strict=True)
                if belongs(item) and item.label in golds
            )
            for labels in answers.values()
            for golds in directions.values()
        ]
        print(name, sum(map(belongs, items)), *(f"{100 * score:.1f}" for score in scores), sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wordnet", type=Path, help="WordNet's database folder")
    parser.add_argument("kb", help="a base built from it")
    parser.add_argument("--split", choices=FRAMES, default="dev")
    parser.add_argument("--each", type=int, default=9, help="noun pairs for each construction and length")
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    items = list(generate(options.wordnet, options.split, options.each))
    pairs = [(item.premise, item.hypothesis) for item in items]
    answers = {
        name: [one.label for one in nsqa.load(options.model, kb).predict(pairs) if isinstance(one, Verdict)]
        for name, kb in (("WordNet", options.kb), ("no base", None))
    }
    report(items, answers)


if __name__ == "__main__":
    main()
