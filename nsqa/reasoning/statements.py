"""A statement is settled sentence by sentence, and is entailed only if every sentence is.

Read at once, many true sentences drown a false one.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from nsqa.language.clauses.sub_facts import whole
from nsqa.models.neural import CERTAIN
from nsqa.parsing import split_sentences
from nsqa.reasoning.asides import is_aside
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.reading.selection import Selection
from nsqa.reasoning.sentences import POINTS_BACK, placed_sentences
from nsqa.reasoning.strategies.judge import Read
from nsqa.reasoning.strategies.search.steps import Chain
from nsqa.reasoning.thresholds import TOGETHER
from nsqa.records import Label, Span

# A longer "sentence" is a run-on or a table, and the smallest model has no room for it beside a premise.
_PIECE = re.compile(r"\S.{0,999}\Z|\S.{300,998}[;,](?=\s)|\S.{300,999}(?=\s)|\S.{0,999}", re.DOTALL)
_ANAPHOR = re.compile(r"^The [a-z]|\b(?:s?he|him|his|her|its?|they|them|their|then|later)\b| there\W*$")
_ENCLOSING = re.compile(r"[\"“”]|^['‘(\[]|['’)\]]$")  # the splitter sees no sentence's end inside these
_ANTECEDENTS = 2  # sentences
_ASIDE = "it claims nothing, so it was not checked"


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    context: str = ""
    is_premise: bool = False
    """Whether its context is a premise: the only source, from which stored facts may bridge."""
    setting: str = ""
    """What a question says besides asking."""
    question: str = ""
    """The yes/no question that it was made from. The verifier reads that in its place."""
    subject: str = ""
    """What it is about. A model is apt to take any other thing for that."""
    search: str = ""
    """What its passages are found by, if not by itself. The choices of a question share one search."""
    within: str = ""
    """Of a sentence, its whole statement."""
    is_one_of_several: bool = False
    by_reading: bool = True
    """False where passages have been read already, so that only a chain is left to try."""
    by_chain: bool = True
    steps: Chain | None = None
    """The stored facts to prove it from; by default the base is searched."""
    refutable: bool = True
    """Whether a chain that contradicts it is looked for where there is no proof."""
    as_stored: str = ""
    """Its text as a base would store it: "However, ice floats." is "ice floats"."""

    @property
    def asked(self) -> str:
        return self.question or self.text

    @property
    def given(self) -> str:
        """What is taken for granted. A choice's own question does not prove it."""
        return self.setting if self.steps is None else ""

    @property
    def query(self) -> str:
        return self.search or f"{self.given} {self.asked}".strip()


def by_sentence(
    statements: Sequence[Statement], settle: Callable[[list[Statement]], Iterable[Derivation]], read: Read
) -> list[Derivation]:
    """Alone, "She lives in Rome" follows from anyone's living there.

    So a sentence that leans on earlier ones is also `read` together with them, against what each was read in.
    """
    divided = [_divided(one.text) for one in statements]
    texts = [
        [one.text[slice(*span)] for span in spans]
        for one, (spans, _) in zip(statements, divided, strict=True)
    ]
    asides = [
        {text for text in own if is_aside(text, one.context)}
        for one, own in zip(statements, texts, strict=True)
    ]
    asides = [
        set() if skipped.issuperset(own) else skipped for own, skipped in zip(texts, asides, strict=True)
    ]
    sentences = [
        replace(one, text=text, within=one.text, is_one_of_several=len(own) - len(skipped) > 1)
        for one, own, skipped in zip(statements, texts, asides, strict=True)
        for text in own
        if text not in skipped
    ]
    results = iter(settle(sentences))
    parts = [
        [
            (
                Derivation(text, CERTAIN, Method.ASIDE, note=_ASIDE) if text in skipped else next(results)
            ).shifted(start)
            for text, (start, _) in zip(own, spans, strict=True)
        ]
        for own, skipped, (spans, _) in zip(texts, asides, divided, strict=True)
    ]
    doubts = []
    for n, own in enumerate(parts):
        for run in divided[n][1]:
            together = [own[at] for at in run if own[at].by != Method.ASIDE]
            joint = Derivation.of_parts(" ".join(one.text for one in together), together or own)
            if all(one.quoted for one in together):
                joint = replace(joint, excerpt=Selection(joint.quoted).in_context)
            if len(together) > 1 and joint.label == Label.ENTAILMENT and joint.text not in joint.excerpt:
                doubts.append((n, run[-1], joint))
    readings = read([(joint.excerpt, joint.text) for *_, joint in doubts]) if doubts else ()
    for (n, last, joint), row in zip(doubts, readings, strict=True):
        if row[0] < TOGETHER:
            parts[n][last] = _unsupported_together(parts[n][last], joint, row[0])
    return [Derivation.of_parts(one.text, own) for one, own in zip(statements, parts, strict=True)]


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


def _unsupported_together(last: Derivation, joint: Derivation, chance: float) -> Derivation:
    """With one more row. Its sentences each follow, so their joint reading leaves it open at worst."""
    probabilities, text = np.array([chance, 1 - chance, 0], np.float32), joint.text
    spans = tuple((one.start, one.start + len(one.text)) for one in joint.parts)
    note = "each of these sentences follows by itself, but they do not follow together"
    row = Derivation(
        text, probabilities, sub_fact=replace(whole(text, (0, len(text))), spans=spans), note=note
    )
    return Derivation(last.text, probabilities, Method.PARTS, parts=(last, row), note=note, start=last.start)
