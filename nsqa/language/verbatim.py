"""What counts as word for word."""

from nsqa.formats.datasets.fields import straight


def wording(text: str) -> list[str]:
    """Alike for texts that differ only in spaces, curly quotes, a full stop, and the first capital."""
    return straight(text[:1].lower() + text[1:]).rstrip(". ").split()
