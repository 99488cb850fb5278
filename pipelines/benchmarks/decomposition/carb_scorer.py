"""CaRB (Bhardwaj, Aggarwal and Mausam, 2019): Open IE tuples scored word by word against gold tuples."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.text import read_lines
from nsqa.records import Record, SubFact

_BE = frozenset({"be", "is", "am", "are", "was", "were", "been", "being"})
_SAYING = ("said", "told", "added", "adds", "says")
_TREEBANK_BRACKET = re.compile(r"-[LR][RSC]B-")


@dataclass(frozen=True)
class Extraction:
    """A binary tuple: every argument after the first is part of `object`."""

    subject: str
    predicate: str
    object: str
    confidence: float = 1.0

    @classmethod
    def of(cls, sub_fact: SubFact) -> "Extraction":
        return cls(sub_fact.subject, sub_fact.predicate, sub_fact.object, sub_fact.confidence)


Extractions = Mapping[str, Sequence[Extraction]]
"""By sentence."""


@dataclass(frozen=True)
class CarbScore(Record):
    """The figures for the tuples whose confidence is `threshold` or more."""

    threshold: float
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def read_gold(path: StrPath) -> dict[str, list[Extraction]]:
    """Rows of sentence, relation and arguments. A context argument (`C: he said`) is not scored."""
    gold = defaultdict(list)
    for number, line in read_lines(path):
        if not line.strip():
            continue
        fields = [field.strip() for field in line.split("\t")]
        arguments = [field for field in fields[2:] if "C: " not in field]
        if not arguments:
            raise InputError("a gold row needs a sentence, a relation and an argument.", path, number)
        gold[fields[0]].append(Extraction(arguments[0], fields[1], " ".join(arguments[1:])))
    return dict(gold)


def read_clausie(path: StrPath) -> dict[str, list[Extraction]]:
    """ClausIE's output: a sentence, then its numbered tuples. CaRB drops those without an object."""
    found: dict[str, list[Extraction]] = {}
    tuples: list[Extraction] = []
    for number, line in read_lines(path):
        fields = line.strip().split("\t")
        if len(fields) == 1:
            tuples = found.setdefault(fields[0], [])
        elif len(fields) == 5:
            subject, predicate, target = (field[1:-1] for field in fields[1:4])
            try:
                tuples.append(Extraction(subject, predicate, target, float(fields[4])))
            except ValueError:
                raise InputError(f"the confidence {fields[4]!r} is not a number.", path, number) from None
    return found


def match(gold: Extraction, found: Extraction) -> tuple[float, float]:
    """The precision and recall of `found`'s words. The arguments of "said" may come in either order."""
    straight = _match_slots(gold, found.subject, found.predicate, found.object)
    if not any(verb in gold.predicate for verb in _SAYING):
        return straight
    return max(straight, _match_slots(gold, found.object, found.predicate, found.subject))


def _match_slots(gold: Extraction, subject: str, predicate: str, target: str) -> tuple[float, float]:
    wanted = [Counter(slot.split()) for slot in (gold.predicate, gold.subject, gold.object)]
    # Against a gold tuple with one argument, CaRB does not count the second.
    given = [Counter(slot.split()) for slot in (predicate, subject, target if gold.object else "")]
    shared = [(ours & theirs).total() for ours, theirs in zip(given, wanted, strict=True)]
    shared[0] += (given[0] - wanted[0])["be"] > 0 and not _BE.isdisjoint(wanted[0])
    if not shared[0]:
        return 0.0, 0.0
    return sum(shared) / sum(map(Counter.total, given)), sum(shared) / sum(map(Counter.total, wanted))


def credits(gold: Sequence[Extraction], found: Sequence[Extraction]) -> tuple[list[float], float]:
    """For one sentence: each found tuple's precision, matched greedily one to one; and the summed recall."""
    table = [[match(wanted, given) for given in found] for wanted in gold]
    cells = [(row, column) for row in range(len(gold)) for column in range(len(found))]
    rows: set[int] = set()
    precision: dict[int, float] = {}
    for row, column in sorted(cells, key=lambda cell: -table[cell[0]][cell[1]][0]):
        if row not in rows and column not in precision:
            rows.add(row)
            precision[column] = table[row][column][0]
    recall = sum(max((cell[1] for cell in row), default=0.0) for row in table)
    return [precision.get(column, 0.0) for column in range(len(found))], recall


def sentence_key(sentence: str) -> str:
    """CaRB's files spell the same sentence with different spaces and punctuation."""
    return re.sub(r"[\W_]+", "", _TREEBANK_BRACKET.sub("", sentence))


def among(tuples: Extractions, sentences: Iterable[str]) -> Extractions:
    """The tuples of those sentences only."""
    keys = set(map(sentence_key, sentences))
    return {sentence: found for sentence, found in tuples.items() if sentence_key(sentence) in keys}


def curve(gold: Extractions, found: Extractions) -> list[CarbScore]:
    """The score at each confidence, from the highest down. Sentences without gold tuples are not scored."""
    by_key = {sentence_key(sentence): tuples for sentence, tuples in found.items()}
    wanted = {sentence_key(sentence): tuples for sentence, tuples in gold.items()}
    steps = [step for key, tuples in wanted.items() for step in _steps(tuples, by_key.get(key, ()))]
    gold_count = sum(map(len, wanted.values()))
    scores = []
    count = precision = recall = 0.0
    for threshold, group in groupby(sorted(steps, reverse=True), key=lambda step: step[0]):
        for _, more, more_precision, more_recall in group:
            count, precision, recall = count + more, precision + more_precision, recall + more_recall
        scores.append(CarbScore(threshold, precision / count, recall / gold_count))
    return scores


def _steps(
    gold: Sequence[Extraction], found: Sequence[Extraction]
) -> Iterable[tuple[float, int, float, float]]:
    """What a sentence adds at each confidence: tuples, summed precision and summed recall."""
    count, precision, recall = 0, 0.0, 0.0
    for threshold in sorted({one.confidence for one in found}, reverse=True):
        precisions, new_recall = credits(gold, [one for one in found if one.confidence >= threshold])
        yield threshold, len(precisions) - count, sum(precisions) - precision, new_recall - recall
        count, precision, recall = len(precisions), sum(precisions), new_recall


def best_score(gold: Extractions, found: Extractions) -> CarbScore:
    """The point of the curve with the highest F1, as CaRB reports it."""
    return max(curve(gold, found), key=lambda score: score.f1, default=CarbScore(0.0, 0.0, 0.0))
