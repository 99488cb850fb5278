"""How open conditions are introduced."""

from collections.abc import Iterable

from nsqa.records import Label


def conditions_caption(sentence_labels: Iterable[str]) -> str:
    """Where several sentences are unknown, meeting the conditions need not settle them all."""
    return "Open conditions" if list(sentence_labels).count(Label.NEUTRAL) > 1 else "It would hold if"
