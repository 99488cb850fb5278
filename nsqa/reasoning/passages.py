"""Find the part of a premise that bears on a statement. A long premise is split and searched, never cut."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

from nsqa.language.words import content_words
from nsqa.reasoning.sentences import POINTS_BACK, placed_sentences
from nsqa.records import SubFact

WHOLE_UP_TO = 600  # characters: about the longest premise that the neural module is trained on
_PASSAGE_LIMIT = 2500  # characters
_PIECE = 300  # characters; an overlong sentence is searched in overlapping pairs of such pieces
_SENTENCES_PER_SUB_FACT = 3


@dataclass(frozen=True, slots=True)
class PremiseExcerpt:
    """What the neural module reads of a premise."""

    text: str
    sentences: tuple[tuple[str, ...], ...]
    """For each sub-fact, the sentences of `text` that hold its words."""
    overlap: tuple[float, ...]
    """For each sub-fact, the share of its words found in `text`: the matcher score."""


class SplitPremise(NamedTuple):
    sentences: list[str]
    words: list[frozenset[str]]
    contexts: list[set[int]]
    """For each sentence, those that must be read with it, itself among them."""


def find_passage(premise: str, sub_facts: Sequence[SubFact], *, whole: bool = False) -> PremiseExcerpt:
    sentences, words, _ = searched = split_premise(premise)
    wanted = [frozenset(content_words(sub_fact.text)) for sub_fact in sub_facts]
    covers = [_cover(needle, words) for needle in wanted]
    # A long hypothesis may need a premise as long as itself.
    if whole or len(premise) <= max(WHOLE_UP_TO, 1.25 * sum(len(sub_fact.text) for sub_fact in sub_facts)):
        chosen, text = list(range(len(sentences))), premise
    else:
        chosen = _choose(covers, [_rank(needle, words) for needle in wanted], searched)
        text = " ".join(sentences[index] for index in chosen)
    found = frozenset(chain.from_iterable(words[index] for index in chosen))
    return PremiseExcerpt(
        text,
        tuple(tuple(sentences[index] for index in chosen if index in cover) for cover in covers),
        tuple(len(needle & found) / max(len(needle), 1) for needle in wanted),
    )


@lru_cache(maxsize=16)  # each sentence of a statement searches the same premise
def split_premise(premise: str) -> SplitPremise:
    sentences: list[str] = []
    contexts, ends = [], list[int]()
    for (start, end), lead_ins in placed_sentences(premise):
        parts = [premise[start:end]]
        if end - start > WHOLE_UP_TO:
            pieces = textwrap.wrap(" ".join(parts[0].split()), _PIECE, break_on_hyphens=False)
            parts = [" ".join(pieces[index : index + 2]) for index in range(max(len(pieces) - 1, 1))]
        contexts += [{len(sentences) + n, *(ends[at] for at in lead_ins)} for n in range(len(parts))]
        sentences += parts
        ends.append(len(sentences) - 1)
    # A sentence that opens with "It" needs the one before it, and "That is false." overturns that one.
    for index in range(1, len(sentences)):
        if POINTS_BACK.match(sentences[index]):
            contexts[index].add(index - 1)
            contexts[index - 1].add(index)
    return SplitPremise(sentences, [frozenset(content_words(one)) for one in sentences], contexts)


def _rank(needle: frozenset[str], sentences: Sequence[frozenset[str]]) -> list[int]:
    """The best sentences for one sub-fact: most shared words, then fewest others. Never empty."""
    shared = [len(needle & words) for words in sentences]
    order = sorted(range(len(sentences)), key=lambda index: (-shared[index], len(sentences[index])))
    # Noise to the neural module: what shares under half of what the best one does, or less than its twin.
    least = shared[order[0]] / (1 if sentences[order[0]] == needle else 2)
    return [index for index in order[:_SENTENCES_PER_SUB_FACT] if shared[index] >= least]


def _cover(needle: frozenset[str], sentences: Sequence[frozenset[str]]) -> list[int]:
    """The best sentence, then each that adds two or more of the words still missing."""
    cover = _rank(needle, sentences)[:1]
    while needle := needle - sentences[cover[-1]]:
        best = _rank(needle, sentences)[0]
        if len(needle & sentences[best]) < 2:
            break
        cover.append(best)
    return cover


def _choose(
    covers: Sequence[Sequence[int]], rankings: Sequence[Sequence[int]], premise: SplitPremise
) -> list[int]:
    """Every sub-fact's best sentence; then, while there is room, the rest of its cover and its runners-up."""
    chosen = {cover[0] for cover in covers}
    for index in chain(*zip_longest(*covers), *zip_longest(*rankings)):
        if index is not None:
            more = chosen | premise.contexts[index]
            if sum(len(premise.sentences[kept]) for kept in more) <= _PASSAGE_LIMIT:
                chosen = more
    return sorted(chosen)
