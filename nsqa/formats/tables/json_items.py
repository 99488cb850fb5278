"""The items of a JSON file, one at a time, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from nsqa.errors import InputError
from nsqa.formats.limits import MAX_NESTING, MAX_ROW_CHARACTERS, too_long
from nsqa.formats.text import Text

Item = tuple[int, object]

_SPACE = re.compile(r"\s*")
TOO_DEEP = f"lists and objects are nested over {MAX_NESTING} deep, which is the limit"
_MARGIN = 16  # a value that ends or fails this near the end of what was read may go on after it


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The json module would keep the last value of a repeated key."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if value is not fields[key] and value != fields[key]:
                raise ValueError(f"the key {key!r:.60} has two values")
    return fields


DECODER = json.JSONDecoder(object_pairs_hook=_object, strict=False)  # a tab in a text is plain enough


def opening(text: Text) -> str:
    """The start of the first line that is not blank."""
    blocks = text.blocks()
    first = next((block for block in blocks if block.strip()), "")
    return (first + next(blocks, "")).lstrip().partition("\n")[0]


def json_items(text: Text) -> Iterator[Item | InputError]:
    """From JSON lines, an array, or indented objects one after another, as jq prints them."""
    first = opening(text).strip()
    return _Scanner(text).items() if first.startswith("[") or first == "{" else _lines(text)


def _lines(text: Text) -> Iterator[Item | InputError]:
    for number, line in text.lines():
        if line := line.strip():
            try:
                value = DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                cause = f"not valid JSON ({_why(error)}). Write one object a line."
                yield InputError(cause, text.name, number)
            else:
                yield _item(value, line, text.name, number)


def _why(error: Exception) -> object:
    return TOO_DEEP if isinstance(error, RecursionError) else getattr(error, "msg", error)


def _item(value: object, written: str, file: str, line: int) -> Item | InputError:
    if written.count("[") + written.count("{") > MAX_NESTING:
        level: list[Any] = [value]
        for _ in range(MAX_NESTING):
            held = (one.values() if isinstance(one, dict) else one for one in level if _nests(one))
            level = [inner for one in held for inner in one if _nests(inner)]
        if level:
            return InputError(f"{TOO_DEEP}.", file, line)
    return line, value


def _nests(value: object) -> bool:
    return isinstance(value, list | dict)


class _Scanner:
    """Values from a window that moves over the text. Past a fault of syntax no next row can be found."""

    def __init__(self, text: Text) -> None:
        self._file, self._blocks = text.name, text.blocks()
        self._window, self._at, self._line = "", 0, 1

    def items(self) -> Iterator[Item | InputError]:
        while mark := self._mark():
            if mark == "[":
                yield from self._array()
            else:
                yield self._value()

    def _array(self) -> Iterator[Item | InputError]:
        self._move(self._at + 1)
        while (mark := self._mark()) != "]":
            if not mark:
                raise self._fault("the file ends before the array does", self._line)
            yield self._value()
            if (mark := self._mark()) == ",":
                self._move(self._at + 1)
            elif mark not in ("]", ""):
                raise self._fault("expected a comma between two items", self._line)
        self._move(self._at + 1)

    def _mark(self) -> str:
        """Move to the next character that is no space, and give it; at the end, nothing."""
        while True:
            self._move(_SPACE.match(self._window, self._at).end())  # type: ignore[union-attr]  # never None
            if self._at < len(self._window) or not self._widen():
                return self._window[self._at : self._at + 1]

    def _value(self) -> Item | InputError:
        while True:
            try:
                value, end = DECODER.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                line = self._line + self._window.count("\n", self._at, error.pos)
                cut = error.msg.startswith("Unterminated") or error.pos > len(self._window) - _MARGIN
                if not (cut and self._widen()):
                    raise self._fault(error.msg, line) from None
            except (ValueError, RecursionError) as error:
                raise self._fault(_why(error), self._line) from None
            else:
                if end - self._at > MAX_ROW_CHARACTERS:
                    raise too_long("the item", self._file, self._line)
                written = self._window[self._at : end]
                if end <= len(self._window) - _MARGIN or not self._widen():
                    item = _item(value, written, self._file, self._line)
                    self._move(self._at + len(written))
                    return item

    def _move(self, to: int) -> None:
        self._line, self._at = self._line + self._window.count("\n", self._at, to), to

    def _widen(self) -> bool:
        """Double what is left of the window, so that a long value is not parsed many times over."""
        left = self._window[self._at :]
        if len(left) > MAX_ROW_CHARACTERS + _MARGIN:
            raise too_long("the item", self._file, self._line)
        more, size = [], 0
        for block in self._blocks:
            more.append(block)
            if (size := size + len(block)) > min(len(left), MAX_ROW_CHARACTERS + _MARGIN - len(left)):
                break
        self._window, self._at = "".join([left, *more]), 0
        return size > 0

    def _fault(self, why: object, line: int) -> InputError:
        return InputError(f"not valid JSON ({why}).", self._file, line)
