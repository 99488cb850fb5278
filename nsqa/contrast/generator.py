"""Labelled pairs of each kind, from sentences and from pairs known to be entailed."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from nsqa.contrast.edits.catalogue import Drafter, recipes
from nsqa.contrast.edits.numbers import MEASURE, NUMBER
from nsqa.contrast.pairs import ENTAILED, ContrastPair, Draft, EditKind
from nsqa.contrast.screening import is_firm, is_plain
from nsqa.contrast.sentence import ParsedSentence, Seed, SureParses
from nsqa.errors import choose
from nsqa.parsing import Parser, make_parser

_ENTAILED_SHARE = 0.43
_SLACK = 0.05
_MAX_PAIRS_PER_SEED = 4
_SHORT = re.compile(r"^(?:[^ ,]+ ){2,15}[^ ,]+$")
# What a sentence must look like to be worth parsing for a kind.
_CUES = {
    EditKind.QUANTIFIER_NEGATION: re.compile(r"^[^,]* (?:is|are) \w+ing\b|^(?:\w+ )?\w+s (?!is )[^,]*$"),
    EditKind.CLAUSE_EXTRACTION: re.compile(r"^[^,]*$"),
    EditKind.PASSIVISATION: _SHORT,
    EditKind.ARGUMENT_REORDERING: _SHORT,
    EditKind.NUMBER: NUMBER,
    EditKind.QUANTIFIER: re.compile(r"^(?:\w+ ){0,2}(?:\w+s|\w*men|[Pp]eople|[Cc]hildren) [^,]*$"),
}
# Sentences that allow a kind's rarer edits, and how often each may be used.
_SCARCE = {
    EditKind.NUMBER: (MEASURE, 4),
    EditKind.ARGUMENT_REORDERING: (re.compile(r"er than | from .* to |(?:convert|transform)s? .* into "), 3),
    EditKind.CONJUNCT: (re.compile(r" and "), 1),
}
# Left alone, "man" would be the changed word in a third of these.
_MAX_TOPIC_SHARE = {EditKind.SYNONYM: 0.02, EditKind.WORD_SUBSTITUTION: 0.03}


def contrast_pairs(
    seeds: Sequence[tuple[str, str]],
    counts: Mapping[EditKind, int],
    rng: random.Random,
    parser: Parser | str = "spacy",
) -> list[ContrastPair]:
    """At most `counts[kind]` distinct pairs of each kind.

    A seed is a premise with a hypothesis that it entails; a lone sentence is given as both.
    """
    for kind in counts:
        choose("kind of edit", kind, {known.value: known for known in EditKind})
    cleaned = dict.fromkeys((_tidy(premise), _tidy(hypothesis)) for premise, hypothesis in seeds)
    fit = [seed for seed in cleaned if is_plain(seed[1]) and (seed[0] == seed[1] or is_firm(*seed))]
    rng.shuffle(fit)
    parses = SureParses(make_parser(parser) if isinstance(parser, str) else parser)
    pairs: list[ContrastPair] = []
    for kind, (_, drafter) in recipes().items():
        own_rng = random.Random(rng.getrandbits(64))  # so that one kind's count changes no other kind
        if counts.get(kind, 0) > 0:
            pairs += _Selection(kind, counts[kind], own_rng).fill(_seeds(_queue(kind, fit), parses), drafter)
    return pairs


def _queue(kind: EditKind, seeds: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The seeds that may suit the kind, with every other one of its scarce sort while those last."""
    cued = [seed for seed in seeds if kind not in _CUES or _CUES[kind].search(seed[1])]
    if kind not in _SCARCE:
        return cued
    cue, uses = _SCARCE[kind]
    scarce = [seed for seed in cued if cue.search(seed[1])]
    common = [seed for seed in cued if not cue.search(seed[1])]
    return [seed for both in zip_longest(scarce * uses, common) for seed in both if seed]


def _tidy(text: str) -> str:
    return re.sub(r" (?=[,.](?: |$))", "", " ".join(text.split()))


def _seeds(pairs: Sequence[tuple[str, str]], parses: SureParses) -> Iterator[Seed]:
    for (premise, text), tree in zip(pairs, parses.trees(text for _, text in pairs), strict=True):
        if tree and ((sentence := ParsedSentence(text, tree)).verb or sentence.is_scene):
            yield Seed(sentence, None if premise == text else premise)


class _Selection:
    """Takes drafts so that the labels stay in balance and no word or variant crowds out the rest."""

    def __init__(self, kind: EditKind, count: int, rng: random.Random) -> None:
        self._kind, self._count, self._rng = kind, count, rng
        self._pairs: dict[tuple[str, str], ContrastPair] = {}
        self._entailed = 0
        self._topics: Counter[tuple[str, bool]] = Counter()

    def fill(self, seeds: Iterable[Seed], drafter: Drafter) -> list[ContrastPair]:
        """One pair from each seed; more only if the seeds run out."""
        offers: Iterable[tuple[list[Draft], str]] = (
            (list(drafter(seed, self._rng)), seed.sentence.ending) for seed in seeds
        )
        for _ in range(_MAX_PAIRS_PER_SEED):
            left = []
            for drafts, ending in offers:
                self._take(drafts, ending)
                if len(self._pairs) == self._count:
                    return list(self._pairs.values())
                left.append((drafts, ending))
            offers = left
        return list(self._pairs.values())

    def _take(self, drafts: list[Draft], ending: str) -> None:
        total = len(self._pairs) + 1
        lack = _ENTAILED_SHARE * total - self._entailed - 0.5
        wanted = lack > 0
        # A seed that has only the other label is used while the balance allows.
        allowed = [draft for draft in drafts if (draft.labels == ENTAILED) == wanted]
        allowed = allowed or (list(drafts) if abs(lack) <= 1 + _SLACK * total else [])
        self._rng.shuffle(allowed)
        most = 3 + _MAX_TOPIC_SHARE.get(self._kind, 1) * self._count
        for draft in sorted(allowed, key=lambda draft: self._topics[draft.topic, draft.labels == ENTAILED]):
            if self._topics[draft.topic, draft.labels == ENTAILED] > most:
                return
            pair = draft.finished(self._kind, ending)
            if pair.premise != pair.hypothesis and (pair.premise, pair.hypothesis) not in self._pairs:
                self._pairs[pair.premise, pair.hypothesis] = pair
                self._entailed += pair.labels == ENTAILED
                self._topics[draft.topic, pair.labels == ENTAILED] += 1
                return
