"""The report: one page that needs no other file and no network.

The examples are packed with gzip: a list to search, and their explanations in blocks. The browser unpacks a
block only when one of its examples is opened.
"""

import base64
import gzip
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nsqa.records.citations import cited_place, cited_words
from nsqa.records.passages import unbroken
from nsqa.render.pages.example import ExampleView, clipped, example_html
from nsqa.render.pages.templating import digest, render
from nsqa.runtime.batching import chunks

_BLOCK = 100


class Listing(NamedTuple):
    """An example's line in the list. `row` and `column` are its places in the confusion matrix."""

    id: str
    gold: str
    predicted: str
    credit: float
    confidence: float | None
    support: str | None
    row: str
    column: Sequence[str]


def report_html(examples: Iterable[tuple[Listing, ExampleView]], **figures: Any) -> str:
    lines: list[dict[str, Any]] = []
    blocks = []
    for block in chunks(examples, _BLOCK):
        lines += (listing._asdict() | _texts(example) for listing, example in block)
        blocks.append(_packed([example_html(example) for _, example in block]))
    packed = {"lines": _packed(lines), "blocks": blocks, "block_size": _BLOCK}
    return render("report.html", script_source=digest("report.js"), **packed, **figures)


def _texts(example: ExampleView) -> dict[str, str]:
    """What the list shows, and what else its search looks at."""
    choices = "  ".join(f"({choice['label']}) {choice['text']}" for choice in example.choices)
    cited = [*(evidence for row in example.sub_facts for evidence in row["evidence"]), *example.passages]
    facts = (f"{clipped(cited_words(one))} {cited_place(one)}" for one in cited if one["source"])
    return {
        "text": clipped(example.question or example.statement),
        "context": f"{clipped(choices)}  {clipped(unbroken(example.premise or example.context))}".strip(),
        "facts": " ".join(dict.fromkeys(facts)),
    }


def _packed(content: object) -> str:
    """Base64 has no character that could end a script element."""
    return base64.b64encode(gzip.compress(json.dumps(content).encode(), 6, mtime=0)).decode()
