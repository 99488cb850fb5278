"""The two ways to word and choose sub-facts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    rewords: bool
    """Inflect verbs and nouns, resolve pronouns and repair case, so that a sub-fact reads as English."""
    exhaustive: bool
    """Also give a sub-fact to each embedded clause that the sentence takes for granted."""


STYLES = {
    "english": Style(rewords=True, exhaustive=False),
    "surface": Style(rewords=False, exhaustive=True),
}
