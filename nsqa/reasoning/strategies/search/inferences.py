"""What follows from a chain by rule, spelled out for the scorer, which is unsure with unfamiliar words."""

import re
from collections.abc import Iterator
from itertools import permutations

from nsqa.kb.sources.english import is_plural
from nsqa.language.morphology import plural, singulars
from nsqa.language.words import all_words, stem
from nsqa.reasoning.strategies.search.soundness import shared_things
from nsqa.reasoning.strategies.search.steps import Chain, Step, as_premise, held_terms, kind_in, terms_of
from nsqa.reasoning.strategies.search.vocabulary import Terms, coined_terms, denies, described_nouns

_OF_THE_WHOLE_KIND = re.compile(
    r"((?:(?:an?|the|all the|all|any|each|every|no) )?)(.*)", re.IGNORECASE | re.DOTALL
)
_ANOTHER_TIME = frozenset({"was", "were", "will"})


def argued(chain: Chain, statement: str) -> str:
    """The chain as a premise."""
    inferred = [*_inherited(chain), *presupposed(chain, statement)]
    return " ".join([as_premise(chain), *(f"{text.rstrip('. ')}." for text in inferred)])


def _inherited(chain: Chain) -> Iterator[str]:
    """From "a dax is a wug" and "wugs glow": "daxes glow"."""
    for path, step in permutations(chain, 2):
        subject = step.slots.subject
        if path.kind and not step.kind and not step.is_particular and step.text.startswith(subject):
            (lower, upper), said = path.kind.names, _OF_THE_WHOLE_KIND.match(subject)
            if said and _is_same_noun(said[2], upper):
                yield f"{said[1]}{plural(lower) if is_plural(subject) else lower}{step.text[len(subject) :]}"


def presupposed(chain: Chain, statement: str) -> Iterator[str]:
    """A statement about "the resin that wugs eat" takes it for granted that what they eat is a resin."""
    nouns = [noun for noun in described_nouns(statement) if stem(noun.lower()) not in held_terms(chain)]
    if len(nouns) == 1 and len(links := set(_links(chain, terms_of(statement)))) == 1:
        yield f"{links.pop()} is the {nouns[0]}"


def _links(chain: Chain, wanted: Terms) -> Iterator[str]:
    for one, other in permutations((step for step in chain if not step.kind), 2):
        shared = shared_things(one, other) - wanted
        slots = (one.slots.subject, one.slots.object)
        yield from (slot.capitalize() for slot in slots if shared and terms_of(slot) == shared)


def restates(step: Step, statement: str) -> bool:
    """Whether the statement says only that the step's narrower kind is its wider one, with a coined word."""
    if not (step.kind and coined_terms(statement)) or denies(statement):
        return False
    said = kind_in(statement)
    is_present = _ANOTHER_TIME.isdisjoint(all_words(f"{step.text} {statement}"))
    return bool(said and is_present and all(map(_is_same_noun, said.names, step.kind.names)))


def _is_same_noun(one: str, other: str) -> bool:
    """In any number. Stems would not do: "Louis" and "Louise" share theirs."""
    words, others = all_words(one), all_words(other)
    return len(words) == len(others) and all(
        a == b
        or a in singulars(b)
        or b in singulars(a)
        or (plural(a) == plural(b) and coined_terms(f"{a} {b}"))
        for a, b in zip(words, others, strict=True)
    )
