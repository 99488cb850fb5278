"""Whole results, read back from what `predict` and `--json` write."""

import json
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import NamedTuple

from nsqa.errors import IN_MEMORY, InputError
from nsqa.formats.bad_rows import unfailing
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.fields import Fields, error_at
from nsqa.formats.datasets.in_memory import record_items
from nsqa.formats.predictions.prediction import saved_result
from nsqa.formats.tables.json_items import Item, json_items, opening
from nsqa.formats.text import open_text
from nsqa.records import Answer, Explained, Source, Verdict

_CURE = "Save them with --json, or with predict's --format jsonl."


class SavedResult(NamedTuple):
    result: Verdict | Answer
    fields: Fields
    """As they were saved."""
    line: int


def read_results(data: StrPath | Explained | Iterable[object]) -> Iterator[SavedResult]:
    """From a file, or from results or their dicts."""
    if not isinstance(data, str | PathLike):
        given = [data] if isinstance(data, Explained | dict) else data
        plain = (
            json.loads(json.dumps(one.to_dict())) if isinstance(one, Explained) else one for one in given
        )
        yield from _results(record_items(plain), IN_MEMORY)
        return
    with open_text(data) as text:
        if opening(text)[:1] not in "[{":
            raise InputError(f"holds no results with their proofs. {_CURE}", text.name)
        yield from _results(json_items(text), text.name)


def _results(items: Iterable[Item | InputError], file: str) -> Iterator[SavedResult]:
    line = 0
    for line, fields in unfailing(items):
        source = Source(file, line)
        if not isinstance(fields, dict) or "sub_facts" not in fields:
            raise error_at(f"expected results, each with its `sub_facts`. {_CURE}", source)
        yield SavedResult(
            saved_result(Answer if "answer" in fields else Verdict, fields, source), fields, line
        )
    if not line:
        raise InputError("holds no results.", file)
