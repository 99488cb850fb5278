"""What a table's rows and columns are for: which rows are totals, and which column names a unit."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from nsqa.logic.tables.values import Number, is_blank, is_percentage, read_value

Rows = Sequence[Sequence[str]]

_LABEL = re.compile(
    r"(?i)(?:(?:sub|grand|overall)[ -]?)?totals?\W*(?:\(.*\))?|(?:sum|average|mean|overall):?"
)
_CUE = re.compile(r"total|sum|average|mean|\b(?:over)?all\b")
_SUBTOTAL = re.compile(r"(?i)\bsub-?totals?\b")
_ALL = re.compile(r"All(?: [a-z]+s)?")
_SAYS = re.compile(r"[^\W_]")
_WORD = re.compile(r"(?i)\b(?:sub)?totals?\b")
_RESULT = re.compile(
    r"(?i)(?:gross|net|operating) (?:profit|income|margin|loss|pay|sales|revenue|assets|cash.*)|ebit(?:da)?|"
    r"(?:amount|balance) (?:due|payable)|(?:opening |closing )?balance|.*(?:carried|brought) forward|"
    r"(?:profit|loss|surplus|deficit)(?: (?:before|after) .*)?"
)
_SURCHARGE = re.compile(r"(?i)(?:vat|gst|(?:sales )?tax|shipping|delivery|discount|tip)\b")
_NAME_PARTS = [
    re.compile(rf"(?i)(?:{one})[ _]?name|{other}")
    for one, other in (("first|given|fore", "first"), ("last|family|sur", "last"))
]
_CURRENCY = re.compile(r"(?i)currency(?:[ _]?code)?|ccy")
_MEASURE = re.compile(r"(?i)unit(?: of measure)?|uom")
_RATE = re.compile(
    r"(?i)(?:.*(?:\bper |/ ?))?(?:hour|day|week|month|year|annum)|"
    r"(?:bi-?)?(?:hour|dai|week|month|quarter|year)ly|annual(?:ly)?|salar(?:y|ied)|one-(?:off|time)"
)
_COUNT = re.compile(r"(?i)q(?:uanti)?ty|stock|hand|seats|hours|days|years")
_MEASURED = re.compile(r"(?i)q(?:uanti)?ty|stock|hand|amount|weight|volume|value|result")
_MOST_ADDED = 200  # rows that are added up, to see whether another is their sum
_FEW_UNITS = 12

UNKNOWN = frozenset({"?", "tbd", "tba", "tbc", "unknown", "#n/a", "#ref!", "#value!"})
"""Such a cell may stand for any value, so it is not known whether its row passes a filter."""


class Layout(NamedTuple):
    header: list[str]
    """A first and a last name make one more column, "Name"."""
    items: dict[int, Sequence[str]]
    """The rows, by their numbers, but for those that only sum others up."""
    has_results: bool
    """Whether an item may be worked out from others, as "Net profit" is. Then they make no list."""


def same_cell(cell: str) -> str:
    """Equal for the cells that say the same."""
    return "" if is_blank(cell) else cell.casefold().strip("* ") or cell


def layout_of(header: Sequence[str], rows: Rows) -> Layout:
    totals = {at: kind for at in range(len(rows)) if (kind := _is_total(rows, at)) is not False}
    items = {at: cells for at, cells in enumerate(rows) if not totals.get(at)}
    has_results = None in totals.values() or (
        len(rows) <= _MOST_ADDED
        and (
            _has_parents([*items.values()])
            or any(_is_result(cells, is_below_total=at - 1 in totals) for at, cells in items.items())
        )
    )
    if (parts := name_parts(header)) and "name" not in map(str.lower, header):
        names = {at: " ".join(filter(None, (cells[one] for one in parts))) for at, cells in items.items()}
        return Layout([*header, "Name"], {at: (*items[at], names[at]) for at in items}, has_results)
    return Layout([*header], items, has_results)


def name_parts(header: Sequence[str]) -> list[int]:
    """The columns of a first and of a last name, if it has one of each."""
    found = [[at for at, name in enumerate(header) if one.fullmatch(name)] for one in _NAME_PARTS]
    is_named = any("name" in header[at].lower() for own in found for at in own)
    return [own[0] for own in found] if is_named and all(len(own) == 1 for own in found) else []


def unit_columns(
    header: Sequence[str], cells: Iterable[Iterable[str]], column: int, sample: Number
) -> list[int]:
    """Those that say what this one's numbers are in: a "Currency", a "Unit", or "hourly" and "monthly".

    `cells` has the different cells of each column, and `sample` is one of this one's values.
    """
    name, found = header[column], []
    if is_percentage(sample):
        return []
    for at, own in enumerate(cells):
        few = list(islice(filter(None, own), _FEW_UNITS))
        is_rate = bool(few) and all(map(_RATE.fullmatch, few))
        if _MEASURE.fullmatch(header[at]) and not is_rate:
            found += [at] * bool(_MEASURED.search(name))
        elif is_rate or _CURRENCY.fullmatch(header[at]):
            found += [at] * (not _COUNT.search(name))
    return found


def _is_total(rows: Rows, at: int) -> bool | None:
    """None where that cannot be told, as of "Total revenue"."""
    cells, is_last = rows[at], at == len(rows) - 1
    if not _SAYS.search("".join(cells)):  # a rule or a fence
        return True
    if not (is_last or _CUE.search(" ".join(cells[:3]).lower())):
        return False
    words = _words(cells)
    if len(words) == 1 and (_LABEL.fullmatch(words[0]) or _SUBTOTAL.search(words[0])):
        return True
    if len(words) == 1 and _WORD.search(words[0]):
        return is_last or None
    label, group = "".join(words[-1:]), set(words[:-1])
    is_of_group = at > 0 and bool(group) and group <= set(rows[at - 1])
    if is_of_group and (_WORD.search(label) or _ALL.fullmatch(label) or _LABEL.fullmatch(label)):
        above = takewhile(group.issubset, reversed(rows[max(at - _MOST_ADDED, 0) : at]))
        return any(_sums(cells, [*above])) or (None if _WORD.search(label) else False)
    is_labelled = _LABEL.fullmatch(cells[0]) or _ALL.fullmatch(cells[0])
    if is_last and at > 1 and (is_labelled or _is_unlabelled(cells, rows[0], rows[at - 1])):
        return not words or len(words) < len(_words(rows[0])) or None  # it may be the firm Total
    return bool(at == 0 and is_labelled and len(rows) <= _MOST_ADDED and any(_sums(cells, rows[1:])))


def _is_result(cells: Sequence[str], *, is_below_total: bool) -> bool:
    label = next(filter(None, cells), "")
    is_named = _RESULT.fullmatch(label) or (is_below_total and _SURCHARGE.match(label))
    return bool(is_named) and len(_words(cells)) == 1


def _has_parents(rows: Rows) -> bool:
    """Whether the numbers alone show sums: one of all the other rows, or one above each run of rows."""
    if len(rows) < 4:
        return False
    for own, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        if 2 * sum(sums := _sums(own, others)) > len(sums):
            return True
    return any(_is_outline([_size(cell) for cell in column]) for column in zip(*rows, strict=True))


def _is_outline(sizes: Sequence[Decimal]) -> bool:
    runs: list[int] = []
    while sizes and min(sizes) > 0 and sizes[0] in (sums := list(accumulate(sizes[1:]))):
        runs.append(sums.index(sizes[0]) + 1)
        sizes = sizes[runs[-1] + 1 :]
    return not sizes and sum(run > 1 for run in runs) > 1


def _sums(cells: Sequence[str], others: Rows) -> list[bool]:
    """For each of its amounts, whether it is the sum of theirs."""
    sizes = ((at, size) for at, cell in enumerate(cells) if (size := _size(cell)))
    return [size == sum(_size(row[at]) for row in others) for at, size in sizes]


def _size(cell: str) -> Decimal:
    value = read_value(cell) if any(map(str.isdigit, cell[:5])) else None
    return value.size if isinstance(value, Number) else Decimal()


def _words(cells: Sequence[str]) -> list[str]:
    worded = (cell for cell in cells if not is_blank(cell) and any(map(str.isalpha, cell)))
    return [cell for cell in dict.fromkeys(worded) if read_value(cell) is None]


def _is_unlabelled(cells: Sequence[str], *others: Sequence[str]) -> bool:
    return not (cells[0] or _words(cells)) and all(one[0] and _words(one) for one in others)
