"""The items of JSON and Parquet files, each with its line or row."""

import io
import json
import re
from collections.abc import Iterator

from nsqa.errors import InputError, first_line
from nsqa.formats.text import StrPath, open_bytes


def json_lines(text: str, file: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip():
            try:
                value = json.loads(line)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", error)
                raise InputError(
                    f"not valid JSON ({cause}). Write one object a line.", file, number
                ) from None
            yield number, value


def json_array(text: str, file: str) -> Iterator[tuple[int, object]]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise InputError(f"not a valid JSON array ({cause}).", file, getattr(error, "lineno", 1)) from None
    # The parser keeps no positions, so step over the items again to name each one's line.
    position, line, counted = text.index("[") + 1, 1, 0
    separator, decoder = re.compile(r"[\s,]*"), json.JSONDecoder()
    for item in items:
        position = separator.match(text, position).end()  # type: ignore[union-attr]  # it always matches
        line, counted = line + text.count("\n", counted, position), position
        yield line, item
        position = decoder.raw_decode(text, position)[1]


def parquet_rows(path: StrPath) -> Iterator[tuple[int, object]]:
    from pyarrow import ArrowException, BufferReader
    from pyarrow.parquet import ParquetFile

    with open_bytes(path) as stream:
        content = BufferReader(stream.read())
    try:
        items = ParquetFile(content).read(use_threads=False).to_pylist()
    except (ArrowException, OSError, ValueError) as error:
        raise InputError(f"cannot be read as Parquet: {first_line(error)}", path) from error
    return enumerate(items, 1)
