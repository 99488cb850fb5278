"""Open questions from passages: the reader proposes, and an answer stands only if its statement is proved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from nsqa.language.questions import QuestionForm
from nsqa.language.questions.frames import Slot
from nsqa.language.words import content_words
from nsqa.models.aggregator import likeliest
from nsqa.models.neural import CERTAIN, Floats
from nsqa.reasoning.alignment import misreadings
from nsqa.reasoning.answers.proposals import Proposal, is_tenable, propose, surface_words
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.excerpts import Excerpt, coverage
from nsqa.reasoning.reading.library import Found, Library, worth_reading
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.sentences import is_of_past
from nsqa.records import Label, overlap

# Chosen on the scoreboard's working samples.
_PASSAGES = 3  # that the reader reads at each look
_BEHIND_THE_BEST = (2.0, 7.0)  # at the first look and the second, in the reranker's logits
_LEAST_MARGIN = -10.0
_TRIES = 2  # proposals that the verifier reads
_CLOSE = 0.8  # a runner-up is read too if, read as well, it would have this share of the confidence
_CONFIDENT, _CONFIDENT_OF_ANOTHER = 0.5, 0.75
MOST_ITEMS = 100
"""How many passages are looked through for further answers."""

_EXPLAINING = (Slot.REASON, Slot.MANNER, Slot.ACTION)


class OpenQuestion(NamedTuple):
    form: QuestionForm
    context: str = ""


class ProvedAnswer(NamedTuple):
    answer: str
    reading: Derivation


def from_passages(questions: Sequence[OpenQuestion], library: Library) -> list[list[ProvedAnswer]]:
    """For each, all the answers that are proved, from the first of its shelves that has any."""
    answers: list[list[ProvedAnswer]] = [[] for _ in questions]
    shelves = [library.shelves(one.context, one.form.context) for one in questions]
    for turn, is_second in product(range(max(map(len, shelves), default=0)), (False, True)):
        jobs = {n: own[turn] for n, own in enumerate(shelves) if turn < len(own) and not answers[n]}
        proposals = proposed(
            [(questions[n], shelf) for n, shelf in jobs.items()], library, is_second=is_second
        )
        firsts = {n: one for n, one in zip(jobs, _first(proposals, library, _CONFIDENT), strict=True) if one}
        others = _others([proposal for proposal, _ in firsts.values()], library)
        for (n, first), (more, is_cut) in zip(firsts.items(), others, strict=True):
            answers[n] = _distinct([first, *more])
            if is_cut and len(answers[n]) > 1:
                note = f"only the first {MOST_ITEMS} passages on this were read, so there may be more answers"
                answers[n][-1] = answers[n][-1]._replace(reading=replace(answers[n][-1].reading, note=note))
    return answers


def proposed(
    jobs: Sequence[tuple[OpenQuestion, Shelf]], library: Library, *, is_second: bool = False
) -> list[list[Proposal]]:
    """For each, what the reader finds in the best passages; or, at a second look, in the next best."""
    searches = [(shelf, question.form.query) for question, shelf in jobs]
    looked = [_best(found, _BEHIND_THE_BEST[0]) for found in library.nearest(searches)]
    if is_second:
        further = zip(library.nearest(searches, is_thorough=True), looked, strict=True)
        looked = [_best(found, _BEHIND_THE_BEST[1], first) for found, first in further]
    read = [[(question.form, one) for one in own] for (question, _), own in zip(jobs, looked, strict=True)]
    spans = iter(propose(list(chain(*read)), library.models))
    return [[one for _ in own for one in next(spans)] for own in read]


def _best(found: Sequence[Found], behind: float, read: Sequence[Found] = ()) -> list[Found]:
    worthy, known = worth_reading(found), [one.excerpt for one in read]
    near = (one for one in worthy if one.relevance >= worthy[0].relevance - behind)
    return [one for one in near if one.excerpt not in known][:_PASSAGES]


_Confirmed = tuple[Proposal, Floats]


def _first(
    proposals: Sequence[Sequence[Proposal]], library: Library, least: float
) -> list[_Confirmed | None]:
    """Of each list, the likeliest that is proved. Each round is one batch for the verifier."""
    queues = [
        sorted(
            (
                one
                for one in own
                if one.margin > _LEAST_MARGIN and one.confidence(CERTAIN) >= least and not one.fault
            ),
            key=lambda one: -(_overtaken(one, own) if one.is_update else one).confidence(CERTAIN),
        )
        for own in proposals
    ]
    proved: list[list[_Confirmed]] = [[] for _ in queues]
    for turn in range(_TRIES):
        tried = {
            n: own[turn]
            for n, own in enumerate(queues)
            if turn < len(own)
            and not any(one.is_update for one, _ in proved[n])
            and all(own[turn].confidence(row) > _CLOSE * one.confidence(row) for one, row in proved[n])
        }
        for (n, one), row in zip(
            tried.items(), library.models.verify([one.pair for one in tried.values()]), strict=True
        ):
            if is_tenable(row) and one.confidence(row) > least:
                said = one.form.statement(one.answer), [quote.text for quote in one.excerpt.quotes]
                proved[n] += [] if misreadings([said], library.parser)[0] else [(one, row)]
            elif likeliest(row) == Label.CONTRADICTION and not one.is_update:
                # As an ended state is. Its runner-up takes its place.
                others = (own for own in proposals[n] if own.found is one.found and own.margin < one.margin)
                apart = (own for own in others if not overlap([own.span], [one.span]) and not own.fault)
                queues[n][turn + 1 : turn + 1] = [
                    replace(own, margin=one.margin, behind=one.behind) for own in islice(apart, 1)
                ]
    return [max(own, key=lambda one: one[0].confidence(one[1]), default=None) for own in proved]


def _overtaken(update: Proposal, proposals: Sequence[Proposal]) -> Proposal:
    return next(one for one in proposals if one.found is update.found and not one.is_update)


def _others(firsts: Sequence[Proposal], library: Library) -> list[tuple[list[_Confirmed], bool]]:
    """The answers in other sentences that say the same of something else; and whether there may be more."""
    parallel = list(map(_parallel, firsts))
    jobs = [(first.form, one) for first, (own, _) in zip(firsts, parallel, strict=True) for one in own]
    proposals = [own[: 1 + any(one.is_update for one in own)] for own in propose(jobs, library.models)]
    confirmed = iter(_first(proposals, library, _CONFIDENT_OF_ANOTHER))
    return [([one for _ in own if (one := next(confirmed))], is_cut) for own, is_cut in parallel]


def _parallel(first: Proposal) -> tuple[list[Found], bool]:
    """The other sentences, items and rows that have all the words of the question which the first one has.

    In prose, those must be all its words: a sentence that has fewer is seldom about the same thing.
    """
    form, found, main = first.form, first.found, first.found.excerpt.only(*first.anchors)
    asked = frozenset(content_words(form.asking))
    shared = asked.intersection(content_words(main.text))
    is_listed = bool(main.passage.columns or main.passage.lead_in)
    is_whole = len(shared) > 1 and asked - shared <= set(content_words(form.frame.noun))
    if form.frame.slot in _EXPLAINING or not shared or not (is_listed or is_whole):
        return [], False
    holding = found.shelf.holding(shared, MOST_ITEMS + 1)
    parallel = [
        found._replace(excerpt=excerpt.only(at, *excerpt.bound_to(at)))
        for excerpt in holding[:MOST_ITEMS]
        if excerpt.is_asserted and (is_whole or _is_sibling(excerpt, main))
        for at, quote in enumerate(excerpt.quotes)
        if quote not in main.quotes and shared.issubset(content_words(excerpt.only(at).text))
        if is_of_past(form.asking) or not excerpt.overtaker(at, quote.text)
        # A word that only a heading supplies may be of another thing there, as in "Heron II".
        if excerpt.passage.headings == main.passage.headings or shared.issubset(content_words(quote.text))
    ]
    return parallel, len(holding) > MOST_ITEMS


def _is_sibling(one: Excerpt, other: Excerpt) -> bool:
    ours, theirs = one.passage, other.passage
    return (ours.columns, ours.lead_in, ours.headings) == (theirs.columns, theirs.lead_in, theirs.headings)


def _distinct(confirmed: Sequence[_Confirmed]) -> list[ProvedAnswer]:
    """Without those that another says again, in the order of the source."""
    kept: list[_Confirmed] = []
    for proposal, row in confirmed:
        if not any(_repeats(proposal, one) for one, _ in kept):
            kept.append((proposal, row))
    kept.sort(key=lambda one: (one[0].excerpt.passage.id, one[0].excerpt.quotes[-1].sentence.span))
    return [_proved(*one) for one in kept]


def _proved(proposal: Proposal, probabilities: Floats) -> ProvedAnswer:
    form, excerpt, assumed = proposal.form, proposal.excerpt, " and ".join(proposal.assumed)
    note = f"takes for granted that the context is about {assumed}" if assumed else None
    chance = proposal.confidence(probabilities)
    reading = Derivation(
        form.statement(proposal.answer),
        np.array([chance, 1 - chance, 0], np.float32),
        evidence=proposal.found.shelf.cited(excerpt, chance),
        note=note,
        lookup=coverage(form.asking, excerpt.text),
    )
    return ProvedAnswer(proposal.answer, reading)


def _repeats(one: Proposal, other: Proposal) -> bool:
    """In prose "Berg" repeats "Anna Berg", but in a list "React" does not repeat "React Native"."""
    few, more = sorted((set(surface_words(own.answer)) - {"the", "an"} for own in (one, other)), key=len)
    return few == more or (few <= more and not (one.excerpt.passage.lead_in or one.excerpt.passage.columns))
