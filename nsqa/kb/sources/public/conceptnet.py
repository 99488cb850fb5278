"""ConceptNet (Speer et al. 2017): the assertions dump, or rows of relation, head and tail."""

import json
import re
from collections.abc import Iterator, Sequence

from nsqa.formats.text import stream_lines
from nsqa.kb.sources.english import inflected, load_data, templated_fact, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.noise import NOISE, lacks_referent
from nsqa.language.word_classes import WORDS
from nsqa.records import Source
from nsqa.runtime.progress import progress

RELATIONS = load_data("relations")

_ENGLISH = "/c/en/"
_MIN_WEIGHT = 1.0  # one contributor's word; less comes from word games and guesses
_SURFACE_MARKS = re.compile(r"^\*|\[\[|\]\]")


def is_short_row(cells: Sequence[str]) -> bool:
    return len(cells) in (3, 4) and cells[0].strip().removeprefix("/r/") in RELATIONS


def has_signature(head: Sequence[str]) -> bool:
    rows = [line.split("\t") for line in head]
    return head[0].startswith("/a/[/r/") or sum(map(is_short_row, rows)) * 2 > len(rows)


def read(file: SourceFile) -> Iterator[Row]:
    # Nine rows in ten of the dump are skipped, so minutes can pass with no new fact to count.
    for number, line in progress(f"Reading {file.name}", stream_lines(file.path), unit=" rows", delay=20):
        cells = line.split("\t")
        if len(cells) == 5 and line.startswith("/a/"):
            english = cells[2].startswith(_ENGLISH) and cells[3].startswith(_ENGLISH)
            yield _assertion(cells, file.at(number)) if english else Skip("not English")
        elif len(cells) in (3, 4):
            yield _short_row(cells, file.at(number))
        elif line.strip():
            yield Skip("malformed row")


def _assertion(cells: Sequence[str], source: Source) -> Row:
    _, relation, head, tail, details = cells
    try:
        edge = json.loads(details)
        weight = float(edge.get("weight", _MIN_WEIGHT))
    except (ValueError, TypeError, AttributeError):
        return Skip("malformed row")
    if weight < _MIN_WEIGHT:
        return Skip("low confidence")
    sentence = tidy(_SURFACE_MARKS.sub("", edge.get("surfaceText") or ""))
    head, tail = _worded(head, edge.get("surfaceStart")), _worded(tail, edge.get("surfaceEnd"))
    return _edge(relation, head, tail, source, sentence)


def _short_row(cells: Sequence[str], source: Source) -> Row:
    if any(cell.startswith("/c/") and not cell.startswith(_ENGLISH) for cell in cells):
        return Skip("not English")
    # In the completion benchmark's files, a fourth column of 0 marks a made-up edge.
    if cells[3:] and re.fullmatch(r"0(\.0*)?|-.*", cells[3].strip()):
        return Skip("marked as false")
    return _edge(cells[0].strip(), _term(cells[1]), _term(cells[2]), source, "")


def _term(node: str) -> str:
    """The words of a node: "ice cream" for /c/en/ice_cream/n/wn/food."""
    name = node.split("/")[3] if node.startswith(_ENGLISH) else node
    return tidy(name.replace("_", " "))


def _worded(node: str, surface: str | None) -> str:
    """The contributor's own words ("a dog") where they are the node's, because they have articles."""
    term = _term(node)
    return tidy(surface) if surface and surface.lower().endswith(term) else term


def _edge(relation: str, head: str, tail: str, source: Source, sentence: str) -> Row:
    template = RELATIONS.get(relation.removeprefix("/r/"))
    if template is None:
        return Skip("unknown relation")
    if "says" not in template:
        return Skip("relation between words")
    if not head or not tail:
        return Skip("malformed row")
    if head.lower() == tail.lower():
        return Skip("same term on both sides")
    head, tail = inflected(head, template.get("head")), inflected(tail, template.get("tail"))
    if template.get("reversed"):
        head, tail = tail, head
    if lacks_referent(head):  # "this is a violin" described a picture
        return Skip("subject with no referent")
    if NOISE["crude"].search(f"{head} {tail}"):
        return Skip("crude language")
    predicate = template["says"]
    if predicate.endswith(" in") and tail.partition(" ")[0] in WORDS["prepositions"] and " " in tail:
        predicate = predicate.removesuffix(" in")
    return [templated_fact(head, predicate, tail, source, sentence)]
