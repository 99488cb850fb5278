"""Find the part of a premise that bears on a statement. A long premise is split and searched, never cut."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from nsqa.language.words import content_words
from nsqa.parsing import split_sentences
from nsqa.records import SubFact

WHOLE_UP_TO = 600  # characters: about the longest premise that the neural module is trained on
_PASSAGE_LIMIT = 2500  # characters
_PIECE = 300  # characters; an overlong sentence is searched in overlapping pairs of such pieces
_SENTENCES_PER_SUB_FACT = 3
_REFERS_BACK = re.compile(
    r"(?:it|its|they|their|he|she|this|that|these|those|such|but|however|yet)\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Passage:
    """What the neural module reads of a premise."""

    text: str
    sentences: tuple[tuple[str, ...], ...]
    """For each sub-fact, the sentences of `text` that hold its words."""
    overlap: tuple[float, ...]
    """For each sub-fact, the share of its words found in `text`: the matcher score."""


def find_passage(premise: str, sub_facts: Sequence[SubFact], *, whole: bool = False) -> Passage:
    sentences = _sentences(premise)
    words = [frozenset(content_words(sentence)) for sentence in sentences]
    wanted = [frozenset(content_words(sub_fact.text)) for sub_fact in sub_facts]
    covers = [_cover(needle, words) for needle in wanted]
    # A long hypothesis may need a premise as long as itself.
    if whole or len(premise) <= max(WHOLE_UP_TO, 1.25 * sum(len(sub_fact.text) for sub_fact in sub_facts)):
        chosen, text = list(range(len(sentences))), premise
    else:
        chosen = _choose(covers, [_rank(needle, words) for needle in wanted], sentences)
        text = " ".join(sentences[index] for index in chosen)
    found = frozenset(chain.from_iterable(words[index] for index in chosen))
    return Passage(
        text,
        tuple(tuple(sentences[index] for index in chosen if index in cover) for cover in covers),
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
    return sentences


def _rank(needle: frozenset[str], sentences: Sequence[frozenset[str]]) -> list[int]:
    """The best sentences for one sub-fact: most shared words, then fewest others. Never empty."""
    shared = [len(needle & words) for words in sentences]
    order = sorted(range(len(sentences)), key=lambda index: (-shared[index], len(sentences[index])))
    # A sentence that shares under half of what the best one does is noise to the neural module.
    return [index for index in order[:_SENTENCES_PER_SUB_FACT] if 2 * shared[index] >= shared[order[0]]]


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
    covers: Sequence[Sequence[int]], rankings: Sequence[Sequence[int]], sentences: Sequence[str]
) -> list[int]:
    """Every sub-fact's best sentence; then, while there is room, the rest of its cover and its runners-up."""
    chosen = {cover[0] for cover in covers}
    for index in chain(*zip_longest(*covers), *zip_longest(*rankings)):
        if index is not None:
            more = chosen | _with_context(index, sentences)
            if sum(len(sentences[kept]) for kept in more) <= _PASSAGE_LIMIT:
                chosen = more
    return sorted(chosen)


def _with_context(index: int, sentences: Sequence[str]) -> set[int]:
    """A sentence that opens with "It" needs the one before it, and "That is false." overturns that one."""
    group = {index}
    for later in (index, index + 1):
        if 0 < later < len(sentences) and _REFERS_BACK.match(sentences[later]):
            group |= {later - 1, later}
    return group
