"""A user's rows in a published layout, as rows with the fields of a pair, a claim or a question."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from nsqa.errors import InputError
from nsqa.formats.datasets.choices import is_choice_column, literal
from nsqa.formats.datasets.fields import Fields, field_value
from nsqa.formats.datasets.published import files
from nsqa.formats.datasets.published.layouts import LAYOUTS, MISFITS, ItemLayout, misfit
from nsqa.formats.datasets.published.questions import squad_items
from nsqa.formats.datasets.published.rows import AcceptedAnswers, PublishedRow, RowKind, as_markdown
from nsqa.formats.datasets.unread_columns import CONTEXT_COLUMNS
from nsqa.formats.names import has
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.json_items import Item
from nsqa.formats.text import Text

_SHOWN = {name: layout for name, layout in LAYOUTS.items() if isinstance(layout, ItemLayout)}
_NESTED = {
    "answers",
    "context",
    "supporting_facts",
    "evidence",
    "cited_doc_ids",
    "labels",
    "hallucination_labels",
}
_ROW_FOR_EACH_EVIDENCE = {"evidence_doc_id", "evidence_wiki_url"}  # Hugging Face's SciFact and FEVER


class Recognised(NamedTuple):
    fields: Fields
    columns: Fields
    """The example's own, as the input has them."""


class Recogniser:
    """For the rows of one file, in their order."""

    def __init__(self, file: str, columns: Columns) -> None:
        self._file, self._beside, self._seen = file, files.Beside(file), set[int]()
        self._drops_context = "context" in columns.rivals and "context" not in columns.places

    def examples(self, fields: Fields, line: int) -> Iterator[Recognised | InputError]:
        """Those that a row holds: none if it repeats one, and the row itself if it is in no such layout."""
        item = {name: _unpacked(value) if name in _NESTED else value for name, value in fields.items()}
        name = next((name for name, layout in _SHOWN.items() if layout.fits(item)), None)
        if name is None or has(item, "premise") or _has_choices(item):
            yield Recognised(fields, fields)
            return
        try:
            for one in _SHOWN[name].flat(item):
                row = _SHOWN[name].row(one, self._beside)
                if not self._repeats(row, one):
                    yield Recognised(self._fields(row, one), fields if one is item else one)
        except MISFITS as error:
            yield InputError(f"the row {misfit(error, name)}", self._file, line)

    def _repeats(self, row: PublishedRow, item: Fields) -> bool:
        if _ROW_FOR_EACH_EVIDENCE.isdisjoint(item):
            return False
        is_seen = hash(row) in self._seen
        self._seen.add(hash(row))
        return is_seen

    def _fields(self, row: PublishedRow, item: Fields) -> Fields:
        """A set that says only whether a text follows from its source is one of pairs.

        A label or a context that the layout does not find is left to be read as any row's is.
        """
        name, text, label = row.id, row.text.strip(), row.label or field_value(item, "verdict")
        if row.two_class:
            return {"id": name, "premise": _context(row), "hypothesis": text, "label": label}
        own = {column: item[column] for column in CONTEXT_COLUMNS if column in item}
        context = {} if self._drops_context else {"context": _context(row)} if row.context else own
        fields = {"id": name, **context}
        if row.kind == RowKind.CLAIM:
            return fields | {"claim": text, "label": label}
        return fields | {"question": text, "answers": AcceptedAnswers(row.answers) if row.labelled else None}


def squad_questions(text: Text) -> Iterator[Item]:
    """SQuAD's file is one long line, so each question has its number for a line."""
    try:
        yield from enumerate(squad_items(files.whole_object(text)), 1)
    except MISFITS as error:
        raise InputError(f"an article {misfit(error, 'squad')}", text.name) from None


def _has_choices(item: Fields) -> bool:
    return has(item, "choices") or sum(map(is_choice_column, item)) > 1


def _unpacked(value: Any) -> Any:
    """A table holds a list or an object as the text of a cell."""
    return parsed if isinstance(value, str) and (parsed := literal(value)) is not None else value


def _context(row: PublishedRow) -> Any:
    """Each page under its title. Several are a list of passages, with their titles as ids."""
    titles = sorted({one.title for one in row.context})
    if not any(titles):
        return row.context[0].text if len(row.context) == 1 else [one.text for one in row.context]
    pages = as_markdown(row.context)
    return (
        pages[0]
        if len(pages) == 1
        else [{"id": title, "text": page} for title, page in zip(titles, pages, strict=True)]
    )
