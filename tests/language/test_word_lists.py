import importlib
import re
from pathlib import Path

import pytest

import nsqa
from nsqa.language import words
from nsqa.language.word_lists import WordLists, entries

PACKAGE = Path(nsqa.__file__).parent
USE = re.compile(r"\b(_?(?:WORDS|CLASSES|ENGLISH|LISTS|VERBS))(?:\.(\w+)\b(?!\()|\[\"(\w+)\"\])")
USERS = [file for file in sorted(PACKAGE.rglob("*.py")) if USE.search(file.read_text("utf-8"))]


def test_a_list_may_hold_classes_and_phrases():
    assert entries("@any_be in_fact @negators") == [
        *["am", "is", "are", "was", "were", "be", "been", "being"],
        *["in fact", "never", "not"],
    ]


@pytest.mark.parametrize("file", USERS, ids=lambda file: str(file.relative_to(PACKAGE)))
def test_every_list_that_a_module_names_exists(file):
    module = importlib.import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
    for table, attribute, key in USE.findall(file.read_text("utf-8")):
        if isinstance(lists := getattr(module, table, None), WordLists):
            assert getattr(lists, attribute or key) == lists[attribute or key]


def test_bases_of_format_1_keep_their_word_index():
    assert words.FINGERPRINT.startswith("1/e7c551ae951236ee")
