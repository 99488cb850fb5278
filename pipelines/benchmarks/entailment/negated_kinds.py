"""Accuracy on is-a in real sentences, plain and negated, with WordNet as the base.

    nsqa kb build /usr/share/wordnet -o wordnet-kb
    python -m pipelines.benchmarks.entailment.negated_kinds /usr/share/wordnet wordnet-kb SNLI --split test

One noun of an SNLI caption is replaced by a wider or a narrower one, and the pair is read both ways. The
nouns come from WordNet's own files, not from the base. The labels come from the order of the words, not from
the package's rules of direction.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import nsqa
from nsqa.contrast.edits.negation import denied_by_quantifier, negated
from nsqa.contrast.marks import unmarked
from nsqa.contrast.sentence import ParsedSentence
from nsqa.formats.text import stream_lines
from nsqa.language.morphology import article, capitalised, inflect, noun_lemma
from nsqa.parsing import Tree, Word, make_parser
from nsqa.records import Label, Verdict
from nsqa.runtime.batching import chunks

CONSTRUCTIONS = ("negated as written", "not", "no", "plain")
PEOPLE = "18"
CONCRETE = ("05", "06", "13", PEOPLE, "20")  # WordNet's files of animals, artifacts, food, people and plants
MOST_LINKS = 6
COMMON_SHARE = 0.1  # of a noun's uses in WordNet's tagged text
NEGATION = re.compile(r"\b(?:not|no|never|without)\b|n't\b", re.IGNORECASE)
# With these, the order of the words does not tell the label.
UNCLEAR = re.compile(
    r"\b(?:all|every\w*|each|most|only|few|if|than|nobody|none|nothing|neither|nor|other|another|same)\b|\?",
    re.IGNORECASE,
)
CLAUSE_END = re.compile(r"[,;.]|\b(?:and|but|while|as|because|when|who|that|which|is|are|so)\b")
DEFINITE = re.compile(r"(?:\b(?:the|this|that|these|those|his|her|their|its|my|your|our)|'s)\b")


class KindPair(NamedTuple):
    construction: str
    premise: str
    hypothesis: str
    label: Label


def entries(path: Path) -> Iterator[list[str]]:
    return (line.partition(" | ")[0].split() for _, line in stream_lines(path) if line[:1].strip())


class CommonNouns:
    """A noun is common if WordNet's tagged text or the captions use it.

    Its common senses are the first two, and any with a tenth of its tagged uses. It names a person in one
    sense at most, for "A man sits" does not entail "A serviceman sits".
    """

    def __init__(self, wordnet: Path, captions: Sequence[str]) -> None:
        uses: dict[str, Counter[int]] = defaultdict(Counter)
        for key, sense, count in entries(wordnet / "cntlist.rev"):
            if "%1:" in key:
                uses[key.partition("%")[0]][int(sense)] = int(count)
        used = set(uses) | {word for caption in captions for word in re.findall("[a-z]+", caption)}
        synsets = {fields[0]: fields for fields in entries(wordnet / "data.noun")}
        self.senses: dict[str, list[str]] = defaultdict(list)
        self.words: dict[str, list[str]] = defaultdict(list)
        self.names: set[str] = set()
        for word, _, count, *fields in entries(wordnet / "index.noun"):
            self.names.add(word)
            if word not in used or noun_lemma(last := word.rpartition("_")[2]) != last:
                continue
            for rank, offset in enumerate(fields[-int(count) :], 1):
                is_common = rank <= 2 or uses[word][rank] > COMMON_SHARE * uses[word].total()
                topic = synsets[offset][1]
                is_repeat = topic == PEOPLE and any(synsets[one][1] == PEOPLE for one in self.senses[word])
                if is_common and topic in CONCRETE and word in synsets[offset] and not is_repeat:
                    self.senses[word].append(offset)
                    self.words[offset].append(word)
        self.above: dict[str, set[str]] = defaultdict(set)
        self.below: dict[str, set[str]] = defaultdict(set)
        for offset, words in self.words.items():
            level = {offset}
            for _ in range(MOST_LINKS):
                rows = [synsets[one] for one in level]
                level = {row[at + 1] for row in rows for at, symbol in enumerate(row) if symbol == "@"}
                for wide in (wide for one in level for wide in self.words.get(one, ())):
                    for word in words:
                        self.above[word].add(wide)
                        self.below[wide].add(word)

    def kin(self, noun: str, *, wider: bool) -> list[str]:
        """But for those that stand above it in one sense and below it in another."""
        ours, others = (self.above, self.below) if wider else (self.below, self.above)
        return sorted(word.replace("_", " ") for word in ours[noun] - others[noun])


def read_captions(snli: Path, split: str) -> list[str]:
    lines = {line.strip() for side in ("s1", "s2") for _, line in stream_lines(snli / f"{side}.{split}")}
    return sorted(re.sub(r" (?=[,.;!?]|n't|'s\b)", "", line) for line in lines)


def parsed(texts: Sequence[str]) -> Iterator[tuple[str, Tree]]:
    parser = make_parser("spacy")
    for some in chunks(texts, 32):
        yield from ((text, trees[0]) for text, trees in zip(some, parser.parse(some), strict=True) if trees)


def sentences(captions: Sequence[str], construction: str) -> Iterator[tuple[str, Tree]]:
    negations = construction == "negated as written"
    fit = [one for one in captions if len(NEGATION.findall(one)) == negations and not UNCLEAR.search(one)]
    if construction not in ("not", "no"):
        yield from parsed(fit)
        return
    edit = negated if construction == "not" else denied_by_quantifier
    for some in chunks(fit, 32):
        edited = [edit(ParsedSentence(text, tree)) for text, tree in parsed(some)]
        yield from parsed([capitalised(unmarked(text)) + "." for text in edited if text])


def is_in_scope(text: str, tree: Tree, noun: Word) -> bool | None:
    """Whether a negation governs the noun. None where that is open, as it is for "not ... the dog"."""
    negation = NEGATION.search(text)
    if not negation:
        return False
    if noun.start < negation.start():
        return False if tree.child(noun, "det") else None
    between = text[negation.end() : noun.start]
    is_beyond = negation[0].lower() == "without" and len(between.split()) > 2
    return None if is_beyond or CLAUSE_END.search(between) or DEFINITE.search(between) else True


def replaced(text: str, noun: Word, other: str) -> str:
    words = (inflect(other, "NNS") or other) if noun.is_plural else other
    before = re.sub(r"\b([Aa])n? $", lambda found: f"{found[1]}{article(words)[1:]} ", text[: noun.start])
    return before + (words if before else capitalised(words)) + text[noun.end :]


def swapped(text: str, tree: Tree, nouns: CommonNouns, rng: random.Random) -> tuple[str, str] | None:
    """A sentence, and one that it entails. In a negated sentence, a noun that is governed comes first."""
    options = [
        (scope, word, wider, kin)
        for word in tree.words
        if word.tag in ("NN", "NNS")
        and not word.is_a("compound", "amod")
        # The end of a name that WordNet has, such as "hot dog", is no noun of its own.
        and f"{tree.words[word.index - 1].lower}_{noun_lemma(word.lower)}" not in nouns.names
        and (scope := is_in_scope(text, tree, word)) is not None
        for wider in (True, False)
        if (kin := nouns.kin(noun_lemma(word.lower) or "", wider=wider))
    ]
    if not (options := [one for one in options if one[0]] or options):
        return None
    scope, word, wider, kin = rng.choice(options)
    other = replaced(text, word, rng.choice(kin))
    return (text, other) if wider != scope else (other, text)


def generate(wordnet: Path, snli: Path, split: str, each: int) -> Iterator[KindPair]:
    """`each` sentences for every construction, in both directions."""
    rng, captions = random.Random(0), read_captions(snli, split)
    nouns = CommonNouns(wordnet, captions)
    for construction in CONSTRUCTIONS:
        rng.shuffle(captions)
        pairs = (swapped(text, tree, nouns, rng) for text, tree in sentences(captions, construction))
        for strong, weak in islice(filter(None, pairs), each):
            yield KindPair(construction, strong, weak, Label.ENTAILMENT)
            yield KindPair(construction, weak, strong, Label.NEUTRAL)


def report(items: Sequence[KindPair], labels: Sequence[Label]) -> None:
    print("construction | pairs | entailed | reverse | both | reverse called entailed")
    groups = {name: [name] for name in CONSTRUCTIONS} | {"all": list(CONSTRUCTIONS)}
    for name, members in groups.items():
        results = zip(items, labels, strict=True)
        counts = Counter((item.label, label) for item, label in results if item.construction in members)
        entailed, reverse, false = (
            200 * counts[gold, label] / counts.total()
            for gold, label in [
                [Label.ENTAILMENT] * 2,
                [Label.NEUTRAL] * 2,
                [Label.NEUTRAL, Label.ENTAILMENT],
            ]
        )
        shares = (f"{share:.1f}" for share in (entailed, reverse, (entailed + reverse) / 2, false))
        print(name, counts.total(), *shares, sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wordnet", type=Path, help="WordNet's database folder")
    parser.add_argument("kb", help='a base built from it, or "none"')
    parser.add_argument("snli", type=Path, help="SentEval's SNLI folder, with s1.dev, s2.dev and so on")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--each", type=int, default=40, help="sentences for each construction")
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    items = list(generate(options.wordnet, options.snli, options.split, options.each))
    results = nsqa.load(options.model, options.kb).predict([(one.premise, one.hypothesis) for one in items])
    report(items, [one.label for one in results if isinstance(one, Verdict)])


if __name__ == "__main__":
    main()
