"""The premise's quantity, worded to stand in the place of the hypothesis's."""

import re

from nsqa.language.morphology import capitalised, is_plural, singular
from nsqa.quantities.lexicon import MEASURE_STEMS, WORDS, search_before, stem
from nsqa.quantities.mentions import QuantityMention
from nsqa.quantities.nouns import CountedNoun
from nsqa.quantities.units import YEAR, read_unit
from nsqa.records import Span

_HYPHENATED_UNIT = re.compile(r"(?<=\w)-(?=[^\W\d]+$)")
_UNIT_NAME = re.compile(r"\s([a-z]{3,})$")
_PREPOSITION = re.compile(r"\b(?:at|in)\s+$", re.IGNORECASE)


def reword(
    given: QuantityMention, claimed: QuantityMention, nouns: tuple[CountedNoun, CountedNoun] | None
) -> tuple[Span, str]:
    """The span of the hypothesis to replace, and its replacement."""
    start, end = claimed.quantity.start, claimed.quantity.end
    wording = given.written
    if wording[:1].isupper() and not wording.isupper():
        wording = wording[0].lower() + wording[1:]
    if nouns:
        ours, theirs = nouns
        # The hypothesis keeps its own modifiers, for the neural module to check.
        is_compound = "-" in (given.text[ours.start - 1], claimed.text[theirs.start - 1])
        noun, inflected = claimed.text[theirs.start : theirs.end], given.text[ours.start : ours.end]
        is_new = given.amount.stated != claimed.amount.stated
        if is_new and not is_compound and is_plural(noun) != is_plural(inflected):
            noun = inflected
        wording += claimed.text[end : theirs.start] + noun
        end = theirs.end
    else:
        wording = _with_unit_form(wording, given, claimed)
        if _is_prepositional(given):
            if (own := search_before(_PREPOSITION, claimed.text, start)) and not _is_prepositional(claimed):
                start = own.start()  # "in 1850" becomes "before 1900"
        elif _is_prepositional(claimed):
            wording = f"{_preposition(given, claimed)} {wording}".lstrip()
        elif claimed.opener.endswith("er") and not given.opener.endswith("er"):
            # "faster than" and "older than" also say what is measured, as "at" and "old" do.
            tail = [word for word in given.after[:1] if word in WORDS.extent_adjectives]
            tail = [] if claimed.after[:1] == given.after[:1] else tail
            wording = " ".join([_preposition(given, claimed), wording, *tail]).lstrip()
    if start == claimed.sentence[0] and not claimed.text[start].islower():
        wording = capitalised(wording)
    return (start, end), wording


def _is_prepositional(mention: QuantityMention) -> bool:
    return mention.opener in WORDS.bound_prepositions and not mention.amount.is_point


def _preposition(given: QuantityMention, claimed: QuantityMention) -> str:
    """What takes the place of a bound that was the phrase's preposition too: "boils above 90 C"."""
    if claimed.previous in WORDS.prepositions:
        return ""
    if given.unit == YEAR:
        return "in"
    if stem(claimed.previous) in MEASURE_STEMS:
        return "of"
    if claimed.previous in WORDS.copulas or claimed.previous in WORDS.having:
        return ""
    if given.previous in ("at", "in", "for", "to", "by") and claimed.previous:
        return given.previous
    is_level = given.unit.dimension in ("temperature", "degree")
    return "at" if is_level and claimed.previous not in WORDS.measuring else ""


def _with_unit_form(wording: str, given: QuantityMention, claimed: QuantityMention) -> str:
    """ "11 years" as in "an 11-year cycle", and the reverse."""
    ours, theirs = _is_compound(given), _is_compound(claimed)
    if theirs and not ours and (name := _UNIT_NAME.search(wording)):
        return f"{wording[: name.start()]}-{singular(name[1])}"
    if ours and not theirs:
        wording = _HYPHENATED_UNIT.sub(" ", wording)
        is_one = given.amount.is_point and given.amount.stated.low == 1
        if not is_one and given.unit == claimed.unit:
            plural = _UNIT_NAME.search(claimed.written)
            return _UNIT_NAME.sub(plural[0], wording) if plural else wording
    return wording


def _is_compound(mention: QuantityMention) -> bool:
    found = _HYPHENATED_UNIT.search(mention.written)
    return bool(found and read_unit(mention.written, found.start()))
