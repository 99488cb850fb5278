"""Read GloVe's text format, and word2vec's text and binary (`.bin`) formats."""

import re
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nsqa.errors import InputError
from nsqa.formats.content import format_suffix, open_bytes
from nsqa.formats.text import stream_lines
from nsqa.runtime.progress import progress

_Entry = tuple[str, NDArray[np.float32]]

_HEADER = re.compile(r"\s*(\d+)\s+(\d+)\s*")  # word2vec's: words, dimensions


def read_vector_file(path: Path) -> tuple[dict[str, int], NDArray[np.float32]]:
    """Each word's row, and the table (words, dimensions). A repeated word keeps its first vector."""
    entries = _binary_entries(path) if format_suffix(path) == ".bin" else _text_entries(path)
    rows: dict[str, int] = {}
    values = array("f")  # grows in place, where a list of rows and their stack would double the memory
    for word, vector in progress("Reading word vectors (once)", entries, unit="word"):
        if not np.isfinite(vector).all():
            raise InputError(f"the vector of {word!r} holds a value that is not a finite number.", path)
        if word not in rows:
            rows[word] = len(rows)
            values.frombytes(vector.tobytes())
    if not values:
        raise InputError("holds no word vectors. Give a GloVe or word2vec file.", path)
    return rows, np.frombuffer(values, dtype=np.float32).reshape(len(rows), -1)


def _text_entries(path: Path) -> Iterator[_Entry]:
    size = 0
    for number, line in stream_lines(path):
        fields = line.replace("\t", " ").encode().split()  # as bytes, a no-break space stays in its word
        if not fields:
            continue
        if not size and (header := _HEADER.fullmatch(line)):
            size = int(header[2])
            continue
        size = size or max(len(fields) - 1, 1)
        # A few of GloVe's words hold spaces, so the numbers are counted from the right.
        word, numbers = fields[:-size], fields[-size:]
        try:
            if not word or (len(word) > 1 and re.fullmatch(rb"-?\d+\.\d+(e-?\d+)?", word[-1])):
                raise ValueError
            vector = np.array(numbers, dtype=np.float32)
        except ValueError:
            raise InputError(
                f"expected a word and {size} numbers, as in a GloVe or word2vec text file.", path, number
            ) from None
        yield b" ".join(word).decode(), vector


def _binary_entries(path: Path) -> Iterator[_Entry]:
    with open_bytes(path) as stream:
        header = _HEADER.fullmatch(stream.readline(64).decode("latin-1"))
        if not header:
            raise InputError("is not a binary word2vec file: it does not start with two numbers.", path)
        count, size = int(header[1]), int(header[2])
        for index in range(count):
            word = bytearray()
            while (byte := stream.read(1)) not in (b" ", b""):
                word += byte
            data = stream.read(4 * size)
            if len(data) < 4 * size:
                raise InputError(f"ends after {index} of its {count} words. Copy it again.", path)
            # word2vec cuts long words, at times within a character.
            yield word.decode(errors="replace").strip(), np.frombuffer(data, "<f4").astype(np.float32)
