"""A comparison by value holds between an amount of the quotes and one of the statement."""

from collections.abc import Iterator, Sequence

from nsqa.quantities.amounts import are_equal, relate
from nsqa.quantities.finder import Quantity, find_quantities
from nsqa.quantities.units import conversion
from nsqa.records import Label


def relations(given: str, quotes: Sequence[str], claimed: str, statement: str) -> Iterator[Label | None]:
    """What the amount `given`, if a quote has it, says of the statement's amount `claimed`."""
    values = [one.amount.stated for one in _within(given)]
    ours = [one for quote in quotes for one in _within(quote) if one.amount.stated in values]
    for theirs in find_quantities(statement):
        if statement[theirs.start : theirs.end].casefold() in claimed.casefold():
            yield from (label for one in ours for label in _relations(one, theirs))


def _within(text: str) -> list[Quantity]:
    """A number that opens a text may be taken for an item's."""
    return [*find_quantities(text), *find_quantities(f"it is {text}")]


def _relations(given: Quantity, claimed: Quantity) -> Iterator[Label | None]:
    """A number may be taken as rounded, or else exactly, as an identifier is."""
    if given.unit.dimension == claimed.unit.dimension and (scale := conversion(given.unit, claimed.unit)):
        amount = given.amount.mapped(*scale)
        yield Label.ENTAILMENT if are_equal(amount, claimed.amount) else relate(amount, claimed.amount)
        yield None if amount.stated.meets(claimed.amount.stated) else Label.CONTRADICTION
