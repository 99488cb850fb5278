"""What a table's rows and columns are for: which rows are totals, and which column names a unit."""

import re
from collections.abc import Sequence

from nsqa.logic.tables.values import is_blank, read_value

_LABEL = re.compile(
    r"(?i)(?:(?:sub|grand|overall)[ -]?)?totals?\W*(?:\(.*\))?|(?:sum|average|mean|overall):?"
)
_CUE = re.compile("total|sum|average|mean|overall")
_SUBTOTAL = re.compile(r"(?i)\bsub-?totals?\b")
_ALL = re.compile(r"All(?: [a-z]+s)?")
_SAYS = re.compile(r"[^\W_]")
_WORD = re.compile(r"(?i)\b(?:sub)?totals?\b")
_UNIT_COLUMN = re.compile(r"(?i)currency(?:[ _]?code)?|ccy|unit(?: of measure)?|uom")
_COUNTED = re.compile(r"(?i)q(?:uanti)?ty|stock|hand|amount|weight|volume|value|result")

UNKNOWN = frozenset({"?", "tbd", "tba", "tbc", "unknown", "#n/a", "#ref!", "#value!"})
"""Such a cell may stand for any value, so it is not known whether its row passes a filter."""


def same_cell(cell: str) -> str:
    """Equal for the cells that say the same."""
    return "" if is_blank(cell) else cell.casefold().strip("* ") or cell


def total_rows(rows: Sequence[Sequence[str]]) -> list[int] | None:
    """Those that sum others up, and are no items. None where that cannot be told, as of "Total revenue"."""
    found = []
    for at, cells in enumerate(rows):
        opening = " ".join(cells[:3]).lower()
        is_last = at == len(rows) - 1
        if not _SAYS.search("".join(cells)):  # a rule or a fence
            found.append(at)
            continue
        if not (is_last or _CUE.search(opening)):
            continue
        words, is_labelled = _words(cells), _LABEL.fullmatch(cells[0]) or _ALL.fullmatch(cells[0])
        if len(words) == 1 and _LABEL.fullmatch(words[0]):
            found.append(at)
        elif len(words) == 1 and _WORD.search(words[0]):
            if not (is_last or _SUBTOTAL.search(words[0])):
                return None
            found.append(at)
        elif is_last and at > 1 and (is_labelled or _is_unlabelled(cells, rows[0], rows[at - 1])):
            if words and len(words) >= len(_words(rows[0])):  # it may be the firm Total
                return None
            found.append(at)
    return found


def unit_columns(header: Sequence[str], column: int) -> list[int]:
    """The columns, such as "Currency", that say what this one's numbers are in."""
    named = ((at, name.lower()) for at, name in enumerate(header) if _UNIT_COLUMN.fullmatch(name))
    own = header[column]
    is_counted = bool(_COUNTED.search(own))
    is_count = bool(re.search(r"(?i)q(?:uanti)?ty|stock|hand", own))
    return [at for at, name in named if (is_counted if name.startswith("u") else not is_count)]


def _words(cells: Sequence[str]) -> list[str]:
    worded = (cell for cell in cells if not is_blank(cell) and any(map(str.isalpha, cell)))
    return [cell for cell in dict.fromkeys(worded) if read_value(cell) is None]


def _is_unlabelled(cells: Sequence[str], *others: Sequence[str]) -> bool:
    return not (cells[0] or _words(cells)) and all(one[0] and _words(one) for one in others)
