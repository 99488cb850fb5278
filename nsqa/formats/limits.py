"""How much a file may hold. Each limit is far above real use, and keeps a wrong file from filling memory."""

from nsqa.errors import InputError

MAX_ROW_CHARACTERS = 10_000_000  # JSON may spend six characters on each of a premise's million
MAX_ROW_LINES = 100_000
MAX_COLUMNS = 16_384  # Excel's own
MAX_NESTING = 32
MAX_SHEET_ROWS = 1_048_576  # Excel's own
MAX_CELLS = 20_000_000
MAX_HELD_BYTES = 250_000_000
"""For what cannot be read a row at a time."""
MAX_PIPED_BYTES = 10_000_000_000

_ALWAYS_UNPACKED_BYTES = 100_000_000
_MAX_RATIO = 200  # text packs to between a third and a thirtieth


def check_unpacked(unpacked: int, packed: int, file: str, cure: str = "unpack it first") -> None:
    if unpacked > max(_ALWAYS_UNPACKED_BYTES, _MAX_RATIO * packed):
        raise InputError(
            f"unpacks to over {_ALWAYS_UNPACKED_BYTES // 10**6} MB and over {_MAX_RATIO} times its size, "
            f"which is the limit. If that is its real content, {cure}.",
            file,
        )


def check_held(size: int, file: str, cure: str = "Split it.") -> None:
    if size > MAX_HELD_BYTES:
        raise InputError(
            f"holds over {MAX_HELD_BYTES // 10**6} MB, the limit for a file that is read whole. {cure}", file
        )


def too_long(what: str, file: str, line: int) -> InputError:
    return InputError(
        f"{what} has over {MAX_ROW_CHARACTERS:,} characters, which is the limit. Split it.", file, line
    )
