"""A path of is-a or part-of facts leads from the one end that it names to the other."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nsqa.kb.concepts.links import IS_A, PART_OF, SYNONYM, Stated, in_fact, in_sentence
from nsqa.kb.concepts.names import ConceptName, broader
from nsqa.language.morphology import singulars
from nsqa.language.words import all_words
from nsqa.records import Fact

_RELATIONS = {"is a kind of": IS_A, "is part of": PART_OF, "is another name for": SYNONYM}
_PATH = re.compile(rf"(.+?) ({'|'.join(_RELATIONS)}) (.+)")
_ARTICLE = re.compile(r"^(?:an?|the) ")


def leads(path: str, facts: Sequence[Fact]) -> bool:
    """Whether the facts, in this order, say `path`: "a wug is a kind of bird"."""
    if not (said := _PATH.fullmatch(path)):
        return False
    reached, relations = [said[1]], (_RELATIONS[said[2]], SYNONYM)
    for fact in facts:
        links = [(_name(one.start), _name(one.end), one.relation) for one in _links(fact)]
        links += [(end, start, relation) for start, end, relation in links if relation == SYNONYM]
        reached = [
            end
            for start, end, relation in links
            if relation in relations and any(_is_within(one, start) for one in reached)
        ]
    return any(_is_within(one, said[3]) for one in reached)


def _links(fact: Fact) -> Iterator[Stated]:
    """Of a sentence that was not parsed, any word may be the verb."""
    yield from in_sentence(fact.sentence)
    yield from in_fact(fact)
    words = [] if fact.predicate else fact.text.split()
    for at in range(1, len(words)):
        yield from in_fact(replace(fact, subject=" ".join(words[:at]), predicate=" ".join(words[at:])))


def _name(concept: ConceptName) -> str:
    return f"{concept.before} {concept.head} {concept.after}".strip()


def _is_within(narrow: str, wide: str) -> bool:
    """As "small wugs" is in "a wug", and "wug tamer" is not."""
    narrow, wide = _ARTICLE.sub("", narrow), _ARTICLE.sub("", wide)
    ours, theirs = ([{word, *singulars(word)} for word in all_words(one)] for one in (narrow, wide))
    if len(ours) == len(theirs) and all(map(set.intersection, ours, theirs)):
        return True
    above = broader(narrow, defaultdict(lambda: sys.maxsize), has_parents=False)
    return above is not None and _is_within(above, wide)
