"""What becomes of a row that cannot be used: it stops the run, or is reported and left out."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from nsqa.errors import InputError
from nsqa.formats.names import shown

log = logging.getLogger(__name__)

T = TypeVar("T")
U = TypeVar("U")


class BadRows:
    """`quiet` is for a file's second reading."""

    def __init__(self, *, skip: bool = False, quiet: bool = False) -> None:
        self.skip, self.quiet, self.count = skip, quiet, 0

    def add(self, fault: InputError) -> None:
        if not self.skip:
            raise fault from None
        self.count += 1
        if not self.quiet:
            log.warning("Skipped %s", shown(str(fault)))

    def kept(self, convert: Callable[[T], U], rows: Iterable[T]) -> Iterator[U]:
        """The rows that `convert` takes. An error from `rows` itself is the whole file's, and stops it."""
        for row in rows:
            try:
                converted = convert(row)
            except InputError as fault:
                self.add(fault)
            else:
                yield converted

    def summarise(self, file: str, good: int) -> None:
        if self.count:
            log.warning(
                "%s: skipped %s of %s rows.", shown(file), f"{self.count:,}", f"{self.count + good:,}"
            )


def unfailing(rows: Iterable[T | InputError]) -> Iterator[T]:
    """For a reader that skips no row."""
    for row in rows:
        if isinstance(row, InputError):
            raise row
        yield row
