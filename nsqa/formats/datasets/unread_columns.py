"""The warning about columns that are passed over although they look as if they mattered."""

import logging

from nsqa.formats.datasets.choices import LABELLED, in_columns, is_choice_column
from nsqa.formats.datasets.fields import Fields, field_value, filled_name, is_blank
from nsqa.formats.names import NAMES, shown
from nsqa.records import Claim, Pair, Question

log = logging.getLogger(__name__)

_MOST_NAMED = 20
CONTEXT_COLUMNS = NAMES["fields"]["context"] + NAMES["fields"]["context_like"]
_CURES = {
    Pair: "A hypothesis is judged by its premise alone.",
    Claim: "To check a claim against one of them, name it context, with --columns.",
    Question: "If they hold choices, name them A, B, C and so on. A passage must be named context.",
}


class UnreadColumns:
    def __init__(self, *, keyed: bool = False) -> None:
        """Unless the keys are read, a list under a key's name may well be the choices."""
        self._keyed = keyed
        self._names: dict[str, None] = {}
        self._cure = ""

    def note(self, row: Fields, record: Pair | Claim | Question) -> None:
        if isinstance(record, Question):
            names = _beside_question(row, record, self._keyed)
        else:
            read = filled_name(row, "context") if isinstance(record, Claim) else None
            names = [name for name in CONTEXT_COLUMNS if name != read and not is_blank(row.get(name))]
        self._names.update(dict.fromkeys(names[: _MOST_NAMED - len(self._names)]))
        self._cure = _CURES[type(record)]

    def warn(self, file: str) -> None:
        if self._names:
            names = ", ".join(f"{name!r:.60}" for name in self._names)
            log.warning("%s: these columns are ignored: %s. %s", shown(file), names, self._cure)


def _beside_question(row: Fields, question: Question, keyed: bool) -> list[str]:
    """Beside a list of choices, only a second set of them. Otherwise any column may be a choice's."""
    read = {filled_name(row, field) for field in ("id", "question", "context", "choices")}
    filled = [name for name, cell in row.items() if name not in read and not is_blank(cell)]
    if question.choices and (field_value(row, "choices") is not None or not in_columns(row, None)):
        others = [name for name in filled if name in CONTEXT_COLUMNS]
        if field_value(row, "choices") is None:
            return others
        return others + [name for name in filled if len(name) > 1 and is_choice_column(name)]
    if keyed or not isinstance(field_value(row, "key"), list | dict):
        read.add(filled_name(row, "key"))
    labels = {choice.label.lower() for choice in question.choices}
    read.update(name for name in row if (match := LABELLED.fullmatch(name)) and match[2] in labels)
    return [name for name in filled if name not in read]
