"""What must agree between a statement and its quotes, whatever a model makes of them."""

from dataclasses import dataclass

from nsqa.reasoning.alignment.amounts import YEAR_WORDS, amount_gaps, is_ruled_out
from nsqa.reasoning.alignment.conditions import open_condition
from nsqa.reasoning.alignment.entities import EntityGap, entity_gaps
from nsqa.reasoning.alignment.names import is_coined


@dataclass(frozen=True, slots=True)
class Alignment:
    entities: list[str]
    """All those of the statement."""
    gaps: list[EntityGap]
    amounts: list[str]
    """Those that the quotes lack."""
    has_rival_amount: bool
    """Whether the main sentence has an amount that rules one of the statement's out."""
    condition: str | None
    """One that the main sentence depends on, and the statement leaves out."""

    @property
    def fault(self) -> str | None:
        """Why the quotes cannot support the statement."""
        if rival := next((gap for gap in self.gaps if gap.rival), None):
            return f'the source has "{rival.rival}", not "{rival.name}"'
        if self.condition:
            return f"the source makes it depend on a condition: {self.condition}"
        missing = [*(gap.name for gap in self.gaps), *self.amounts]
        return f'the source does not have "{missing[0]}" there' if missing else None

    @property
    def unnamed(self) -> list[str]:
        """The names that the quotes lack, if that is the only fault, and nothing displaces them."""
        is_harmless = (
            not self.amounts
            and not self.condition
            and not any(gap.rival or gap.is_displaced for gap in self.gaps)
        )
        return [gap.name for gap in self.gaps] if is_harmless else []

    @property
    def has_subject(self) -> bool:
        """Whether the quotes are about the same thing, as a denial must be: the first that is named."""
        return not any(gap.rival or gap.name == self.entities[0] for gap in self.gaps)

    @property
    def lacks_year(self) -> bool:
        return any(map(YEAR_WORDS.fullmatch, self.amounts))

    @property
    def has_coined_words(self) -> bool:
        return any(is_coined(name) for name in self.entities)


def align(statement: str, main: str, quotes: str) -> Alignment:
    """`main` is the part of `quotes` that makes the point: one sentence, with its headings."""
    gaps, entities = entity_gaps(statement, main, quotes)
    return Alignment(
        entities,
        gaps,
        amount_gaps(statement, quotes),
        is_ruled_out(statement, main),
        open_condition(statement, main),
    )
