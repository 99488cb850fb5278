"""A JSON record as passages. An object's short values are a row, and a long text is a paragraph."""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from nsqa.documents.structure.stance import standing_cells, under
from nsqa.documents.structure.tables import grid_rows
from nsqa.parsing import split_sentences
from nsqa.records import Passage, PassageSentence, Source, Span, Stance
from nsqa.records.passages import GridRow

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\s,:\[\]{}"]+')
_FENCED = re.compile(r"\s*+(`{3,}+|~{3,}+)[^\r\n]*+(.*)\1\s*+", re.DOTALL)
_KEY_GAPS = re.compile(r"_+|(?<=[a-z])(?=[A-Z][a-z]{2})")
_WORDS = {"true": "yes", "false": "no", "null": "not known"}
_NAMING = ("name", "title", "id")
_LONGEST_CELL, _SENTENCES = 120, 6  # characters; of a passage


class _Member(NamedTuple):
    key: str
    span: Span
    """From its key to the end of its value."""
    value: "str | list[_Member]"
    start: int
    """Of its value."""
    opening: str


def record_passages(text: str) -> dict[Passage, int]:
    """Each with the place where its text starts; none unless the text is one JSON object or array.

    It may stand in a code fence.
    """
    span = fenced.span(2) if (fenced := _FENCED.fullmatch(text)) else (0, len(text))
    written = text[slice(*span)]
    try:
        is_record = written.lstrip()[:1] in "[{" and bool(json.loads(written, parse_int=str))
        members = _members(text, _TOKEN.finditer(text, *span), is_object=False) if is_record else []
    except (ValueError, RecursionError):
        return {}
    breaks = [one.start() for one in re.finditer(r"\r\n?|\n", text)]
    found = [(start, own) for start, one in _passages(text, breaks, members, ()) for own in _with_stance(one)]
    return {replace(one, id=n): start for n, (start, one) in enumerate(found)}


def _with_stance(passage: Passage) -> Iterator[Passage]:
    """As in a table, only the name and the status hold of a row that is rejected or the like."""
    stance = under(passage.source.section, Stance.ASSERTED, of_list=True)
    kept = standing_cells([*zip(passage.columns, (one.completed for one in passage.sentences), strict=False)])
    if kept is not None and len(kept) < len(passage.columns):
        yield replace(passage, stance=Stance.NOT_ASSERTED)
        sentences, columns = (
            tuple(passage.sentences[at] for at in kept),
            tuple(passage.columns[at] for at in kept),
        )
        passage = replace(passage, sentences=sentences, columns=columns, grid=None)
    if passage.sentences:
        yield replace(passage, stance=stance)


def _members(text: str, tokens: Iterator[re.Match[str]], *, is_object: bool) -> list[_Member]:
    """Up to the closing bracket. A list of short values is one value."""
    members = []
    while (first := next(tokens, None)) and first[0] not in "]}":
        key, token = (_KEY_GAPS.sub(" ", _decoded(first[0])), next(tokens)) if is_object else ("", first)
        value: str | list[_Member] = _decoded(token[0]) if token[0] not in "[{" else ""
        end = token.end()
        if token[0] in "[{":
            value = _members(text, tokens, is_object=token[0] == "{")
            if (
                token[0] == "["
                and all(_is_cell(one) and one.opening != "[" for one in value)
                and len(value) < _LONGEST_CELL // 4
            ):
                end = text.index("]", value[-1].span[1] if value else end) + 1
                value = ", ".join(str(one.value) for one in value) or "none"
        members.append(_Member(key, (first.start(), end), value, token.start(), token[0][0]))
    return members


def _decoded(token: str) -> str:
    return " ".join(json.loads(token, strict=False).split()) if token[0] == '"' else _WORDS.get(token, token)


def _is_cell(member: _Member) -> bool:
    """Any value that is no long text: a number or a list of short values may be long."""
    return isinstance(member.value, str) and (len(member.value) <= _LONGEST_CELL or member.opening != '"')


def _grid(items: list[_Member]) -> Iterator[GridRow]:
    """A list of objects is a table, whose columns are the keys that hold a single value."""
    objects = [
        one.value for one in items if not one.key and one.opening == "{" and isinstance(one.value, list)
    ]
    if len(objects) < max(len(items), 2) or not all(own and _is_cell(own[0]) for own in objects):
        return iter(())
    nested = {one.key for own in objects for one in own if not isinstance(one.value, str)}
    header = list(dict.fromkeys(one.key for own in objects for one in own if one.key not in nested))
    rows = ({one.key: str(one.value) for one in own if one.opening != "n"} for own in objects)
    return grid_rows(header, [tuple(row.get(key, "") for key in header) for row in rows])


def _passages(
    text: str, breaks: list[int], members: list[_Member], path: tuple[str, ...], *, is_item: bool = False
) -> Iterator[tuple[int, Passage]]:
    """What an object holds stands under its name, as under a heading. An item's first value may serve."""
    cells = [one for one in members if one.key and one.value and _is_cell(one) and one.opening not in "tfn"]
    name = next((one for one in cells if one.key.lower() in _NAMING), cells[0] if cells and is_item else None)
    named = (*path, str(name.value)) if name else path
    grid = _grid(members)
    for is_row, group in groupby(members, _is_cell):
        run = [one for one in group if one.value]
        if is_row and run:
            start, line = run[0].span[0], bisect(breaks, run[0].span[0]) + 1
            spans = (
                PassageSentence((one.start - start, one.span[1] - start), line, str(one.value)) for one in run
            )
            source = Source("", line, path if name in run else named)
            yield (
                start,
                Passage(
                    text[start : run[-1].span[1]], source, tuple(spans), columns=tuple(one.key for one in run)
                ),
            )
            continue
        for one in run:
            section = (*named, one.key) if one.key else named
            if isinstance(one.value, list):
                row = next(grid, None)
                for start, own in _passages(text, breaks, one.value, section, is_item=not one.key):
                    yield start, replace(own, grid=row) if row else own
                    row = None
            else:
                source = Source("", bisect(breaks, one.start) + 1, section)
                yield from (
                    (one.start + 1, own) for own in _paragraphs(text[one.start + 1 : one.span[1] - 1], source)
                )


def _paragraphs(written: str, source: Source) -> Iterator[Passage]:
    """Its quotes keep their escapes, and are read without them."""
    spans = split_sentences(re.sub(r'\\[nrt"\\]', "  ", written))
    sentences = [PassageSentence((a, b), source.line, _decoded(f'"{written[a:b]}"')) for a, b in spans]
    for at in range(0, len(sentences), _SENTENCES):
        yield Passage(written, source, tuple(sentences[at : at + _SENTENCES]))
