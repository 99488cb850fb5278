"""Find the part of a premise that bears on a statement. A long premise is split and searched, never cut."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from nsqa.kb.words import content_words
from nsqa.parsing import split_sentences
from nsqa.records import SubFact

WHOLE_UP_TO = 600  # characters: about the longest premise that the neural module is trained on
_PASSAGE_LIMIT = 1500  # characters
_PIECE = 300  # characters; an overlong sentence is searched in overlapping pairs of such pieces
_SENTENCES_PER_SUB_FACT = 3


@dataclass(frozen=True, slots=True)
class Passage:
    """What the neural module reads of a premise."""

    text: str
    sentences: tuple[str, ...]
    """For each sub-fact, the sentence of `text` that shares most with it."""
    overlap: tuple[float, ...]
    """For each sub-fact, the share of its words found in `text`: the matcher score."""


def find_passage(premise: str, sub_facts: Sequence[SubFact]) -> Passage:
    sentences = _sentences(premise)
    words = [frozenset(content_words(sentence)) for sentence in sentences]
    wanted = [frozenset(content_words(sub_fact.text)) for sub_fact in sub_facts]
    rankings = [_rank(needle, words) for needle in wanted]
    if len(premise) <= WHOLE_UP_TO:
        chosen, text = list(range(len(sentences))), premise
    else:
        chosen = _choose(rankings, sentences)
        text = " ".join(sentences[index] for index in chosen)
    found = frozenset(chain.from_iterable(words[index] for index in chosen))
    return Passage(
        text,
        tuple(sentences[ranking[0]] for ranking in rankings),
        tuple(len(needle & found) / max(len(needle), 1) for needle in wanted),
    )


def _sentences(premise: str) -> list[str]:
    sentences = []
    for start, end in split_sentences(premise) or [(0, len(premise))]:
        if end - start <= WHOLE_UP_TO:
            sentences.append(premise[start:end])
        else:
            pieces = textwrap.wrap(" ".join(premise[start:end].split()), _PIECE, break_on_hyphens=False)
            sentences += [" ".join(pieces[index : index + 2]) for index in range(max(len(pieces) - 1, 1))]
    return list(dict.fromkeys(sentences))


def _rank(needle: frozenset[str], sentences: Sequence[frozenset[str]]) -> list[int]:
    """The best sentences for one sub-fact: most shared words, then fewest others. Never empty."""
    shared = [len(needle & words) for words in sentences]
    order = sorted(range(len(sentences)), key=lambda index: (-shared[index], len(sentences[index])))
    # A sentence that shares under half of what the best one does is noise to the neural module.
    return [index for index in order[:_SENTENCES_PER_SUB_FACT] if 2 * shared[index] >= shared[order[0]]]


def _choose(rankings: Sequence[Sequence[int]], sentences: Sequence[str]) -> list[int]:
    """Every sub-fact's best sentence, then runners-up while there is room, in the premise's order."""
    chosen = {ranking[0] for ranking in rankings}
    for index in chain.from_iterable(zip_longest(*rankings)):
        if index is not None and sum(len(sentences[kept]) for kept in chosen | {index}) <= _PASSAGE_LIMIT:
            chosen.add(index)
    return sorted(chosen)
