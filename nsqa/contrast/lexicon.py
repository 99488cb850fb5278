"""The word lists in data/."""

from typing import Any

from nsqa.language.word_lists import WordLists, read_beside


def read_data(name: str) -> dict[str, Any]:
    return read_beside(__file__, f"data/{name}")


CLASSES = WordLists(read_data("classes"))
