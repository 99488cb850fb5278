"""What can go wrong. Every message names the cause and, where there is one, the cure."""

import difflib
import sys
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import TypeVar

T = TypeVar("T")

IN_MEMORY = "<records>"
"""In place of a file's name, for records that come from Python. Their numbers stand for lines."""


class NsqaError(Exception):
    """A fault that the user can put right. The command line prints it and exits with 2."""


class InputError(NsqaError, ValueError):
    """A file, row, text or option that cannot be used."""

    def __init__(self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = (
            f"{file}" if line is None else f"record {line}" if file == IN_MEMORY else f"{file}, line {line}"
        )
        super().__init__(cause if file is None else f"{place}: {cause}")

    def __reduce__(self) -> tuple[type["InputError"], tuple[object, ...]]:
        """So that it comes back whole from another process."""
        return type(self), (self.cause, self.file, self.line)


class TooLongError(InputError):
    """A statement that a model cannot read. Only its tokenizer can tell, so this is found during a run."""


class DownloadError(NsqaError):
    """A model or a knowledge source could not be fetched."""


class StorageError(NsqaError):
    """A stored folder is damaged or of a newer format, or a file cannot be written."""


class MissingExtraError(NsqaError, ModuleNotFoundError):
    """An optional part of nsqa is not installed."""


def first_line(error: BaseException) -> str:
    """The cause in a library's error, without the advice and detail that follow it."""
    return str(error).strip().partition("\n")[0]


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, and those that it was raised from. Libraries wrap a plain cause in a vague one."""
    while error:
        yield error
        error = error.__cause__


def unknown_name(kind: str, name: str, known: Iterable[str], *, also: str = "") -> InputError:
    """The error for a name that is not among `known`; `also` describes what else is accepted."""
    names = list(known)
    close = difflib.get_close_matches(name, names, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    choices = ", ".join(names) + (f", or {also}" if also else "")
    return InputError(f"unknown {kind} {name!r}.{guess} Choose from: {choices}.")


def choose(kind: str, name: str, table: Mapping[str, T]) -> T:
    """Look `name` up in a name-to-class table."""
    if name not in table:
        raise unknown_name(kind, name, table)
    return table[name]


def missing_extra(purpose: str, extra: str) -> MissingExtraError:
    """With this very Python, pip finds the installed nsqa, and adds only what the extra names."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    command = f'{python} -m pip install "nsqa[{extra}]"'
    return MissingExtraError(f"{purpose} needs the {extra!r} extra. Run: {command}")
