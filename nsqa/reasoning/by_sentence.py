"""A statement is settled sentence by sentence, and is entailed only if every sentence is.

Read at once, many true sentences drown a false one.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from nsqa.documents.structure.phrases import completed
from nsqa.language.clauses.sub_facts import whole
from nsqa.models.neural import CERTAIN
from nsqa.parsing import split_sentences
from nsqa.reasoning.asides import is_aside
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.layout import Layout
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.reading.selection import Selection
from nsqa.reasoning.sentences import OPENING_PRONOUN, POINTS_BACK, placed_sentences
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import Read
from nsqa.reasoning.thresholds import TOGETHER
from nsqa.records import Label, Span

# A longer "sentence" is a run-on or a table, and the smallest model has no room for it beside a premise.
_PIECE = re.compile(r"\S.{0,999}\Z|\S.{300,998}[;,](?=\s)|\S.{300,999}(?=\s)|\S.{0,999}", re.DOTALL)
_ANAPHOR = re.compile(r"^The [a-z]|\b(?:s?he|him|his|her|its?|they|them|their|then|later)\b| there\W*$")
_ENCLOSING = re.compile(r"[\"“”]|^['‘(\[]|['’)\]]$")  # the splitter sees no sentence's end inside these
_OWNS = "'s"
_ANTECEDENTS = 2  # sentences
_ASIDE, _LEAD_IN = "it claims nothing, so it was not checked", "it is checked with each of its items"
_HEADING = "it is a heading, and is read with what stands under it"


@dataclass
class _Sentence:
    span: Span
    words: str
    leans_on: list[int]
    """The sentences that it points back to, or its lead-ins."""
    completed: str = ""
    """What it says together with its headings, its list's lead-in or its table's header."""
    unchecked: str = ""
    """Why it is not checked by itself."""


def by_sentence(
    statements: Sequence[Statement], settle: Callable[[list[Statement]], Iterable[Derivation]], read: Read
) -> list[Derivation]:
    """Alone, "She lives in Rome" follows from anyone's living there.

    So a sentence that leans on earlier ones is also `read` in their light, against what all were read in.
    """
    divided = list(map(_divided, statements))
    checked = [[one for one in own if not one.unchecked] for own in divided]
    asked = [
        replace(
            statement, text=one.completed or one.words, within=statement.text, is_one_of_several=len(own) > 1
        )
        for statement, own in zip(statements, checked, strict=True)
        for one in own
    ]
    results = iter(settle(asked))
    parts = [
        [
            _placed(
                Derivation(one.words, CERTAIN, Method.ASIDE, note=one.unchecked)
                if one.unchecked
                else next(results),
                one,
            )
            for one in own
        ]
        for own in divided
    ]
    joints = {
        (n, at): joint
        for n, own in enumerate(divided)
        for at, one in enumerate(own)
        if (joint := _joint([parts[n][earlier] for earlier in (*one.leans_on, at)]))
    }
    meanings, least = {at: _meanings(joint) for at, joint in joints.items()}, TOGETHER
    chances = dict.fromkeys(joints, 0.0)  # of those that have not passed
    while tried := {at: meanings[at].pop(0) for at in chances if meanings[at]}:
        rows = read([(joints[at].excerpt, text) for at, text in tried.items()])
        chances |= {at: row[0] for at, row in zip(tried, rows, strict=True)}
        chances = {at: chance for at, chance in chances.items() if at not in tried or chance < least}
        least = 0.5  # a less likely meaning must be entailed outright
    for (n, at), chance in chances.items():
        parts[n][at] = _unsupported_together(parts[n][at], joints[n, at], chance)
    ordered = (sorted(own, key=lambda one: one.start) for own in parts)
    return [Derivation.of_parts(one.text, own) for one, own in zip(statements, ordered, strict=True)]


def _divided(statement: Statement) -> list[_Sentence]:
    text, layout = statement.text, Layout(statement.text, statement.context)
    found = _in_prose(layout.prose, statement.context) if layout.prose.strip() else []
    found += (_Sentence(span, text[slice(*span)], [], body) for span, body in layout.rows.items())
    for one in (one for one in found if not one.unchecked):
        if setting := layout.setting(one.span[0], one.completed or one.words):
            one.completed = f"{setting}{one.completed or one.words}"
            opened = max((start for start, _ in layout.headings if start < one.span[0]), default=0)
            one.leans_on = [at for at in one.leans_on if found[at].span[0] > opened]
    found += (_Sentence(span, text[slice(*span)], [], unchecked=_HEADING) for span in layout.headings)
    is_whole = len(found) < 2 and not any(one.completed for one in found)
    return [_Sentence((0, len(text)), text, [])] if is_whole or all(one.unchecked for one in found) else found


def _in_prose(text: str, source: str) -> list[_Sentence]:
    found, ends, before = list[_Sentence](), list[int](), list[int]()
    items: list[tuple[_Sentence, _Sentence]] = []
    for sentence in placed_sentences(text):
        start, end = sentence.span
        inner = [(start + a, start + b) for a, b in split_sentences(_ENCLOSING.sub(" ", text[start:end]))]
        stretches = inner if len(inner) > 1 else [sentence.span]
        for piece in chain.from_iterable(_PIECE.finditer(text, *one) for one in stretches):
            leans = POINTS_BACK.match(piece[0]) or _ANAPHOR.search(piece[0])
            before, lead_ins = before[-_ANTECEDENTS:] if leans else [], [ends[at] for at in sentence.lead_ins]
            own = _Sentence(piece.span(), piece[0], sorted({*lead_ins, *before}))
            own.unchecked = _ASIDE * is_aside(own.words, source)
            if lead_ins and (lead_in := found[lead_ins[-1]]).unchecked != _ASIDE and lead_in.words[-1] == ":":
                own.completed = completed(lead_in.words, own.words) * (len(stretches) == 1)
                lead_in.unchecked = lead_in.unchecked or _LEAD_IN * bool(own.completed)
                items.append((lead_in, own))
            before.append(len(found))
            found.append(own)
        ends.append(len(found) - 1)
    for lead_in, own in items:
        if lead_in.unchecked and not own.completed:
            own.completed = f"{lead_in.completed or lead_in.words} {own.words}"
    return found


def _placed(found: Derivation, sentence: _Sentence) -> Derivation:
    if not sentence.completed:
        return found.shifted(sentence.span[0])
    rows = (
        replace(one, sub_fact=one.sub_fact and replace(one.sub_fact, spans=(sentence.span,)))
        for one in found.parts
    )
    return replace(found, text=sentence.words, parts=tuple(rows), start=sentence.span[0])


def _joint(run: Sequence[Derivation]) -> Derivation | None:
    """Sentences that each follow, as one. None if there is no doubt, as where the source has them just so."""
    together = [one for one in run if one.by != Method.ASIDE]
    if len(together) < 2 or together[-1] is not run[-1] or any(one.label != Label.ENTAILMENT for one in run):
        return None
    joint = Derivation.of_parts(" ".join(one.text for one in together), together)
    if all(one.quoted for one in together):
        joint = replace(joint, excerpt=Selection(joint.quoted).in_context)
    return None if joint.text in joint.excerpt else joint


def _meanings(joint: Derivation) -> list[str]:
    """The last sentence with each thing that its opening pronoun may stand for; or else all as they stand."""
    *earlier, last = joint.parts
    definite = re.match(r"The ([a-z]+)", last.text)
    if definite or last.text.rstrip(".").endswith(" there"):
        introduced = re.compile(rf"\b[Aa]n? {definite[1]}\b" if definite else r"\b(?:in|to|at) [A-Z]").findall
        if 0 < len(introduced(joint.text)) < len(introduced(joint.excerpt)):
            return []  # the source has brought in another one
    pronoun = OPENING_PRONOUN.match(last.text)
    subjects = [row.subject for one in earlier for row in one.rows[:1]]
    things = [own for one in earlier[::-1] for row in one.rows[:1] for own in (row.subject, row.object)]
    named = [one for one in dict.fromkeys(things) if one and not OPENING_PRONOUN.match(f"{one} is")]
    named = [
        one for one in named if one in subjects or one[0].isupper() or last.text.startswith(("It", "The"))
    ]
    if not (pronoun and named):
        return [joint.text]
    own = Selection(last.quoted).in_context
    if last.text in own and not OPENING_PRONOUN.match(own) and not any(coverage(one, own) for one in named):
        return []  # in the source, the same pronoun stands for something else
    return [f"{one}{_OWNS * bool(pronoun[1])} {last.text[pronoun.end() :]}" for one in named]


def _unsupported_together(last: Derivation, joint: Derivation, chance: float) -> Derivation:
    """With one more row. Its sentences each follow, so their joint reading leaves it open at worst."""
    probabilities, text = np.array([chance, 1 - chance, 0], np.float32), joint.text
    spans = tuple((one.start, one.start + len(one.text)) for one in joint.parts)
    note = "each of these sentences follows by itself, but they do not follow together"
    row = Derivation(
        text, probabilities, sub_fact=replace(whole(text, (0, len(text))), spans=spans), note=note
    )
    return Derivation(last.text, probabilities, Method.PARTS, parts=(last, row), note=note, start=last.start)
