"""The word lists in data/."""

import tomllib
from pathlib import Path
from typing import Any


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def entries(listed: str) -> list[str]:
    """The entries of a list that is separated by spaces. An underscore is a space within an entry."""
    return [entry.replace("_", " ") for entry in listed.split()]


CLASSES = {name: frozenset(entries(listed)) for name, listed in read_data("classes").items()}
