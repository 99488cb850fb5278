"""The phrases of a fact that could be shown as an answer."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from nsqa.language.morphology import finite_tag
from nsqa.language.questions import spelling
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.lexicon import FUNCTION_WORDS, WORDS
from nsqa.records import Fact

_ADVERBIAL_CLAUSE = re.compile(
    r"\b(because|so(?= that)|when|whenever|while|if|where) ([^,;.]+)", re.IGNORECASE
)
_SPLITTING = WORDS.prepositions - {"of", "than", "per", "about", "up", "down", "out", "off"}


class FactSlot(Enum):
    SUBJECT = auto()
    OBJECT = auto()
    """Or a piece of it."""
    PREDICATE = auto()
    """With its object."""
    CLAUSE = auto()
    RUN = auto()
    """Words that were cut out with no regard to the tuple's own divisions."""


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    part: FactSlot
    preposition: str = ""
    """Or the conjunction of a clause."""


def phrases(fact: Fact, frame: Frame, is_asked: Callable[[str], bool]) -> Iterator[Phrase]:
    """`is_asked` tells the words of the question."""
    if fact.predicate:
        yield Phrase(_subject(fact), FactSlot.SUBJECT)
        yield from _object(fact)
    yield from _runs(fact, is_asked)
    if fact.predicate and frame.slot in (Slot.ACTION, Slot.ENDING):
        action = f"{fact.predicate} {fact.object}".split()
        repeats = action[0] == frame.before.rpartition(" ")[2]
        yield Phrase(" ".join(action[repeats:]), FactSlot.PREDICATE)
    if frame.slot in (Slot.REASON, Slot.TIME, Slot.PLACE):
        for conjunction, clause in _ADVERBIAL_CLAUSE.findall(fact.sentence):
            yield Phrase(clause.strip(), FactSlot.CLAUSE, conjunction.lower())


def _subject(fact: Fact) -> str:
    """Without the capital that it has only for opening a sentence. A plural verb shows a common noun."""
    verb = fact.predicate.partition(" ")[0]
    plural = verb in ("are", "were") or (verb not in WORDS.modals and finite_tag(verb) == "VBP")
    if plural and fact.subject.istitle() and " " not in fact.subject:
        return fact.subject.lower()
    is_lone_name = " " not in fact.subject and not spelling.is_plural_phrase(fact.subject)
    return fact.subject if is_lone_name else spelling.uncapitalised(fact.subject)


def _object(fact: Fact) -> Iterator[Phrase]:
    text = _ADVERBIAL_CLAUSE.split(fact.object)[0]
    last = fact.predicate.rpartition(" ")[2]
    pieces = _pieces(text, last if last in WORDS.prepositions else "")
    for preposition, piece in pieces:
        yield Phrase(piece, FactSlot.OBJECT, preposition)
        if " of " in piece:
            yield Phrase(piece.partition(" of ")[2], FactSlot.OBJECT, "of")
    if len(pieces) > 1:
        whole = " ".join([pieces[0][1], *(word for piece in pieces[1:] for word in piece)])
        defines = fact.predicate in WORDS.be  # "molten rock below the surface"
        yield Phrase(whole, FactSlot.OBJECT if defines else FactSlot.RUN, pieces[0][0])


def _runs(fact: Fact, is_asked: Callable[[str], bool]) -> Iterator[Phrase]:
    """What lies between the question's words, for a sentence that was stored whole or divided wrongly."""

    def divides(word: str) -> bool:
        return is_asked(word) or word in WORDS.auxiliaries or word in WORDS.relatives

    for text in (fact.subject, fact.object):
        words = _ADVERBIAL_CLAUSE.split(text.rstrip("."))[0].split()
        if not any(map(is_asked, words)):
            continue
        runs = [(asked, list(run)) for asked, run in groupby(words, divides)]
        for at, (asked, run) in enumerate(runs, 1):
            modifies = (
                fact.predicate and at < len(runs) and run[-1] not in WORDS.prepositions
            )  # "a young (wug)"
            for preposition, piece in [] if asked or modifies else _pieces(" ".join(run), ""):
                if piece.rpartition(" ")[2].lower() not in FUNCTION_WORDS:
                    yield Phrase(spelling.uncapitalised(piece), FactSlot.RUN, preposition)


def _pieces(text: str, preposition: str) -> list[tuple[str, str]]:
    """Gives "eggs in sand" as "eggs" and "sand", each with the preposition before it."""
    pieces: list[tuple[str, list[str]]] = [(preposition, [])]
    for word in text.split():
        if word in _SPLITTING or (word in WORDS.prepositions - {"about"} and not pieces[-1][1]):
            pieces.append((word, []))
        else:
            pieces[-1][1].append(word)
    return [(preposition, " ".join(words).strip(",")) for preposition, words in pieces if words]
