"""Encode a file of texts into a NumPy file."""

from pathlib import Path

import numpy as np
from numpy.lib.format import write_array_header_1_0

from nsqa.encoders import Encoder
from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.output import check_not_input
from nsqa.formats.text import read_lines
from nsqa.runtime.batching import chunks
from nsqa.runtime.files import staged
from nsqa.runtime.progress import progress

_BLOCK = 2048


def encode_file(file: StrPath, encoder: Encoder, output: Path) -> tuple[int, int]:
    """A row of float32 for each line, blank ones too. Gives the shape."""
    if output.suffix.lower() != ".npy" or output.is_dir():
        raise InputError("the vectors are written as a NumPy file. Give a name that ends in .npy.", output)
    check_not_input(output, file)
    lines = [line for _, line in read_lines(file)]
    shape = len(lines), encoder.encode([]).shape[1]
    with staged(output) as draft, draft.open("wb") as stream:
        write_array_header_1_0(stream, {"descr": "<f4", "fortran_order": False, "shape": shape})
        for block in chunks(progress("Encoding", lines, unit="line"), _BLOCK):
            stream.write(np.asarray(encoder.encode(block), "<f4").tobytes())
    return shape
