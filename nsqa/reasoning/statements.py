"""A statement is settled sentence by sentence, and is entailed only if every sentence is.

Read at once, many true sentences drown a false one.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from nsqa.language.clauses.sub_facts import whole
from nsqa.models.aggregator import likeliest
from nsqa.models.neural import Floats
from nsqa.parsing import split_sentences
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.sentences import POINTS_BACK, placed_sentences
from nsqa.reasoning.strategies.judge import Read
from nsqa.records import Label, Span

# A longer "sentence" is a run-on or a table, and the smallest model has no room for it beside a premise.
_PIECE = re.compile(r"\S.{0,999}\Z|\S.{300,998}[;,](?=\s)|\S.{300,999}(?=\s)|\S.{0,999}", re.DOTALL)
_ANAPHOR = re.compile(r"^The [a-z]|\b(?:s?he|him|his|her|its?|they|them|their|then|later)\b| there\W*$")
_ENCLOSING = re.compile(r"[\"“”]|^['‘(\[]|['’)\]]$")  # the splitter sees no sentence's end inside these
_ANTECEDENTS = 2  # sentences


def by_sentence(
    statements: Sequence[str],
    settle: Callable[[list[tuple[int, str]]], Iterable[Derivation]],
    grounds: Callable[[int, str, Sequence[Derivation]], str | None],
    read: Read,
) -> list[Derivation]:
    """`settle` gets each sentence with its statement's index.

    Alone, "She lives in Rome" follows from anyone's living there. So a sentence that leans on earlier ones is
    also `read` together with them, against their `grounds`. That gets the index, the statement from the first
    of them to the last, and their results. It gives None if the source has them together just so.
    """
    divided = [_divided(text) for text in statements]
    spans = [own for own, _ in divided]
    results = iter(settle([(n, statements[n][slice(*span)]) for n, own in enumerate(spans) for span in own]))
    parts = [[next(results).shifted(start) for start, _ in own] for own in spans]
    doubts = []
    for n, own in enumerate(parts):
        for run in divided[n][1]:
            together = [own[at] for at in run]
            if any(one.label != Label.ENTAILMENT for one in together):
                continue
            stretch = statements[n][spans[n][run[0]][0] : spans[n][run[-1]][1]]
            if basis := grounds(n, stretch, together):
                doubts.append((n, run, (basis, " ".join(one.text for one in together))))
    readings = read([pair for *_, pair in doubts]) if doubts else ()
    for (n, run, (_, text)), row in zip(doubts, readings, strict=True):
        if likeliest(row) != Label.ENTAILMENT:
            places, last = [spans[n][at] for at in run], run[-1]
            parts[n][last] = _unsupported_together(parts[n][last], text, places, row)
    return list(map(Derivation.of_parts, statements, parts))


def _divided(text: str) -> tuple[list[Span], list[list[int]]]:
    """Its sentences; and for each that points back or has a lead-in, the indices of all that it leans on."""
    spans: list[Span] = []
    runs, ends, before = [], list[int](), list[int]()
    for sentence in placed_sentences(text):
        start, end = sentence.span
        inner = [(start + a, start + b) for a, b in split_sentences(_ENCLOSING.sub(" ", text[start:end]))]
        stretches = inner if len(inner) > 1 else [sentence.span]
        for piece in chain.from_iterable(_PIECE.finditer(text, *one) for one in stretches):
            leans = POINTS_BACK.match(piece[0]) or _ANAPHOR.search(piece[0])
            before = [*(before[-_ANTECEDENTS:] if leans else ()), len(spans)]
            runs.append(sorted({*(ends[at] for at in sentence.lead_ins), *before}))
            spans.append(piece.span())
        ends.append(len(spans) - 1)
    return spans if len(spans) > 1 else [(0, len(text))], [run for run in runs if len(run) > 1]


def _unsupported_together(last: Derivation, text: str, spans: Sequence[Span], reading: Floats) -> Derivation:
    """With one more row. Its sentences each follow, so their joint reading leaves it open at worst."""
    probabilities = np.array([reading[0], 1 - reading[0], 0], np.float32)
    together = replace(whole(text, (0, len(text))), spans=tuple(spans))
    note = "each of these sentences follows by itself, but they do not follow together"
    row = Derivation(text, probabilities, sub_fact=together, note=note)
    return Derivation(last.text, probabilities, Method.PARTS, parts=(last, row))
