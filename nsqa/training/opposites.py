"""Pairs that differ in one word.

SciTail has no contradictions, and every hypothesis in it is true. Tuned on it alone, a model learns that
shared words mean entailment, and stops reading "not", "decreases" and numbers.
"""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from importlib.resources import files

from lemminflect import getLemma

from nsqa.records import Label, SubFact
from nsqa.training.examples import LabelledPair

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[a-z]+(?:-[a-z]+)*", re.IGNORECASE)
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AUXILIARIES = ("is", "are", "was", "were", "will", "must")
# Two sentences with one of these can both be true even though a word in them is opposite.
_HEDGE = re.compile(r"\b(some|sometimes|may|might|or|if|not|no|never|about|least)\b|n't|\?", re.IGNORECASE)
_MAX_WORDS = 30


def _read_opposites() -> dict[str, list[str]]:
    table = defaultdict(list)
    for line in (files("nsqa.training") / "opposites.tsv").read_text("utf-8").splitlines()[1:]:
        first, second = line.split("\t")
        table[first].append(second)
        table[second].append(first)
    return dict(table)


_OPPOSITES = _read_opposites()


def opposite_pairs(pairs: Sequence[LabelledPair], count: int, rng: random.Random) -> list[LabelledPair]:
    """At most `count` pairs, made from the entailed pairs and from each premise paired with itself."""
    entailed = [(pair.premise, pair.hypothesis) for pair in pairs if pair.label == Label.ENTAILMENT]
    texts = dict.fromkeys(text for pair in pairs for text in (pair.premise, pair.hypothesis))
    made: list[LabelledPair] = []
    for seeds in (entailed, [(text, text) for text in texts]):
        edited = [
            pair
            for premise, hypothesis in seeds
            if len(premise.split()) <= _MAX_WORDS and not _HEDGE.search(f"{premise} {hypothesis}")
            for pair in _edit(premise, hypothesis, rng)
        ]
        made += rng.sample(edited, min(len(edited), count // 2))
    return made


def denials(sub_fact: SubFact, shared_words: Collection[str], rng: random.Random) -> list[str]:
    """Sentences that contradict the sub-fact: by "not", or by changing a word outside `shared_words`."""
    if _HEDGE.search(sub_fact.text) or not sub_fact.predicate:
        return []
    verb, _, rest = sub_fact.predicate.partition(" ")
    negative = []
    if verb in (*_AUXILIARIES, "can"):
        negative = [f"{verb} not {rest}"]
    elif not rest and not verb.endswith("ing"):
        lemma = getLemma(verb, "VERB")[0]
        negative = [f"{'do' if verb == lemma else 'does' if verb.endswith('s') else 'did'} not {lemma}"]
    return [" ".join(f"{sub_fact.subject} {words} {sub_fact.object}".split()) for words in negative] + [
        _replace(sub_fact.text, word, other)
        for word in _WORD.findall(sub_fact.text.lower())
        if word not in shared_words and word not in _AUXILIARIES
        for other in _replacements(word, rng)
    ]


def _edit(premise: str, hypothesis: str, rng: random.Random) -> Iterator[LabelledPair]:
    """Change one word that each text has once. In one text that contradicts; in both it still entails."""
    in_premise, in_hypothesis = (_WORD.findall(text.lower()) for text in (premise, hypothesis))
    shared = [word for word in in_hypothesis if in_premise.count(word) == in_hypothesis.count(word) == 1]
    edits = [
        (word, other) for word in shared for other in _replacements(word, rng) if other not in in_premise
    ]
    # Nearly every sentence can be negated; leave room for the rarer edits.
    edits = [edit for edit in edits if edit[0] not in _AUXILIARIES or rng.random() < 0.3]
    if not edits:
        return
    word, other = rng.choice(edits)
    new_premise, new_hypothesis = (_replace(text, word, other) for text in (premise, hypothesis))
    # Either side may be the false one, so that the label cannot be told from what is true in the world.
    choices = [
        LabelledPair(premise, new_hypothesis, Label.CONTRADICTION),
        LabelledPair(new_premise, hypothesis, Label.CONTRADICTION),
    ]
    if premise == hypothesis or word not in _AUXILIARIES:  # negation reverses a one-way entailment
        choices.append(LabelledPair(new_premise, new_hypothesis, Label.ENTAILMENT))
    yield rng.choice(choices)


def _replacements(word: str, rng: random.Random) -> list[str]:
    if word in _AUXILIARIES:
        return [f"{word} not"]
    if word in _NUMBER_WORDS:
        return [rng.choice([other for other in _NUMBER_WORDS if other != word])]
    if word.isdecimal() and len(word) < 10:
        return [str(rng.choice([10 * int(word) + 10, 2 * int(word) + 1, int(word) + rng.randint(1, 9)]))]
    return _OPPOSITES.get(word, [])


def _replace(text: str, word: str, other: str) -> str:
    def swap(match: re.Match[str]) -> str:
        if match[0].lower() != word:
            return match[0]
        return other.capitalize() if match[0].istitle() else other

    return _WORD.sub(swap, text)
