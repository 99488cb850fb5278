"""What follows from a chain by rule, spelled out for the scorer, which is unsure with unfamiliar words."""

import re
from collections.abc import Iterator
from itertools import permutations

from nsqa.kb.concepts import plural
from nsqa.kb.importers.english import is_plural
from nsqa.kb.words import stem
from nsqa.reasoning.search.soundness import shared_things
from nsqa.reasoning.search.steps import Chain, Step, as_premise, held_terms, kind_in, terms_of
from nsqa.reasoning.search.vocabulary import FILLERS, Terms, denies, unmatched

_OF_THE_WHOLE_KIND = re.compile(
    r"(?:(?:an?|all|any|each|every|no) )?(?!some |most |many |few )", re.IGNORECASE
)
_DESCRIPTION = re.compile(
    r"\bthe (\w+) (?:that|which|who|where|\w+(?:ed|en|wn|de) (?:by|in|at|on|from))\b", re.I
)


def argued(chain: Chain, statement: str) -> str:
    """The chain as a premise."""
    inferred = [*_inherited(chain), *_described(chain, statement)]
    return " ".join([as_premise(chain), *(f"{text.rstrip('. ')}." for text in inferred)])


def _inherited(chain: Chain) -> Iterator[str]:
    """From "a dax is a wug" and "wugs glow": "daxes glow"."""
    for path, step in permutations(chain, 2):
        if path.kind and len(step.facts) == 1 and not step.kind:
            subject = step.slots.subject
            opening = _OF_THE_WHOLE_KIND.match(subject)
            if (
                opening
                and step.text.startswith(subject)
                and _are_same(terms_of(subject) - FILLERS, path.kind.upper)
            ):
                name = plural(path.kind.name) if is_plural(subject) else path.kind.name
                yield f"{opening[0]}{name}{step.text[len(subject) :]}"


def _described(chain: Chain, statement: str) -> Iterator[str]:
    """A statement about "the resin that wugs eat" takes it for granted that what they eat is a resin."""
    nouns = [noun for noun in _DESCRIPTION.findall(statement) if stem(noun.lower()) not in held_terms(chain)]
    if len(nouns) == 1 and len(links := set(_links(chain, terms_of(statement)))) == 1:
        yield f"{links.pop()} is the {nouns[0]}"


def _links(chain: Chain, wanted: Terms) -> Iterator[str]:
    for one, other in permutations((step for step in chain if not step.kind), 2):
        shared = shared_things(one, other) - wanted
        slots = (one.slots.subject, one.slots.object)
        yield from (slot.capitalize() for slot in slots if shared and terms_of(slot) == shared)


def restates(step: Step, statement: str) -> bool:
    """Whether the statement says only that the step's narrower kind is its wider one."""
    said = step.kind and not denies(statement) and kind_in(statement)
    return bool(
        step.kind
        and said
        and _are_same(said.lower, step.kind.lower)
        and _are_same(said.upper, step.kind.upper)
    )


def _are_same(some: Terms, others: Terms) -> bool:
    return not unmatched(some, others) and not unmatched(others, some)
