"""The places in a sentence where a narrower value does not make a stronger claim."""

from nsqa.language.morphology import is_plural
from nsqa.language.negation import has_negation
from nsqa.quantities.amounts import Form
from nsqa.quantities.lexicon import MEASURE_STEMS, WORDS, stem
from nsqa.quantities.mentions import QuantityMention, is_content
from nsqa.quantities.units import COUNT, NUMBER, YEAR

_VERBS = WORDS.auxiliaries | (WORDS.measuring - WORDS.prepositions - {"having", "containing"})
_TAILS = WORDS.extent_adjectives | WORDS.measure_tails


def is_asserted(mention: QuantityMention) -> bool:
    """False under negation, in a condition, and where the quantity picks out what is talked about."""
    words = mention.before + mention.after
    if has_negation(" ".join(words)) or not WORDS.negations.isdisjoint(words):
        return False
    if not WORDS.exclusions.isdisjoint(mention.clause):
        return False
    since_comma = mention.before[::-1]
    since_comma = since_comma[: since_comma.index(",")] if "," in since_comma else since_comma
    return WORDS.conditions.isdisjoint(since_comma) and not _is_restrictive(mention)


def _is_restrictive(mention: QuantityMention) -> bool:
    """ "Children over 5 ride free", "Animals that have six legs are insects"."""
    clause = mention.clause
    if not any(map(is_content, clause)) and WORDS.universals.isdisjoint(clause):
        return False
    in_relative_clause = not WORDS.relatives.isdisjoint(clause[1:])
    if not _VERBS.isdisjoint(clause) and not in_relative_clause:
        # "Entry is free for children under 5"
        return not mention.amount.is_point and _follows_plural(mention)
    hangs_on_noun = (
        mention.opener in WORDS.bound_prepositions
        or mention.opener.endswith("er")  # "heavier than"
        or mention.previous in WORDS.restrictors
        or mention.previous.endswith("ing")
    )
    if hangs_on_noun and not mention.amount.is_point and _follows_plural(mention):
        return True
    return (in_relative_clause or hangs_on_noun) and _precedes_verb(mention)


def _follows_plural(mention: QuantityMention) -> bool:
    """Whether the quantity hangs on a plural that follows a preposition or a universal, so is no verb."""
    words = [word for word in mention.clause if word not in ("with", "of", "aged", "the")]
    if len(words) < 2 or stem(words[-1]) in MEASURE_STEMS or not is_plural(words[-1]):
        return False
    return is_content(words[-1]) and (words[-2] in WORDS.prepositions or words[-2] in WORDS.universals)


def _precedes_verb(mention: QuantityMention) -> bool:
    nouns = mention.quantity.nouns
    rest = mention.after[len(nouns[0].modifiers) + 1 :] if nouns else mention.after
    rest = tuple(word for word in rest if word not in _TAILS)
    if rest[:1] in (("of",), ("in",)) and rest[1:] and stem(rest[1]) in MEASURE_STEMS:  # "in weight"
        rest = rest[2:]
    if rest and is_content(rest[0]) and not rest[0].endswith(("ing", "ly")):
        return True
    for word in rest:
        if word in WORDS.relatives or word in WORDS.conditions or word in ("because", "to", "as"):
            break
        if word in WORDS.auxiliaries:
            return True
    return False


def is_threshold(mention: QuantityMention) -> bool:
    """Whether a bound may cover every value in it: "Ice melts above 0 C", but not "It weighs over 5 kg"."""
    if mention.amount.is_point or mention.unit == COUNT:
        return False
    if mention.previous == "at" or "at" in mention.clause[-3:]:  # "at temperatures of 5 C or more"
        return True
    if mention.opener not in WORDS.bound_prepositions or mention.previous in WORDS.measuring:
        return False
    is_scale = mention.unit == YEAR or mention.unit.dimension in ("temperature", "degree", "number")
    return is_scale or mention.opener in ("above", "below", "beyond", "within")


def is_extent(mention: QuantityMention) -> bool:
    """Whether a range names its two ends: "The scale runs from 0 to 14"."""
    names_ends = mention.opener == "from" and mention.previous not in WORDS.having
    return mention.amount.form is Form.RANGE and (
        names_ends or not WORDS.extents.isdisjoint(mention.before + mention.after[:1])
    )


def is_possibility(mention: QuantityMention) -> bool:
    """Whether other values may hold as well: "Some spiders have six eyes"."""
    return not WORDS.possibilities.isdisjoint(mention.clause)


def is_elliptical(mention: QuantityMention) -> bool:
    """Whether a number word stands for things that it does not name: "as many as five"."""
    is_value = WORDS.copulas & {mention.previous, *mention.after[:1]} or mention.previous == "of"
    return mention.unit == NUMBER and mention.written[-1].isalpha() and not is_value


def is_relative(mention: QuantityMention) -> bool:
    """Whether it is measured from something else: "5 m longer", "5 degrees below freezing"."""
    return "than" in mention.after[:2] or not WORDS.comparatives.isdisjoint(mention.after[:1])


def is_difference(mention: QuantityMention) -> bool:
    """Whether it is a change in something, which on a temperature scale converts otherwise."""
    near = {mention.previous, *mention.after[:1], *mention.clause[-2:]}
    is_change = not near.isdisjoint(WORDS.comparatives | WORDS.differences | WORDS.changes)
    return mention.previous == "by" or (is_change and mention.previous not in ("to", "from", "at"))
