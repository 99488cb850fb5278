"""The rows of a Parquet file, a few at a time."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from nsqa.errors import InputError, first_line
from nsqa.formats.content import BLOCK_BYTES, Content
from nsqa.formats.limits import check_unpacked
from nsqa.formats.names import NAMES, field_name, shown

_BATCH_ROWS = 32  # a long text that is stored once may stand in every row
_VALUE_BYTES = 8  # so may nothing at all
_CURE = "save it as JSON lines"


def parquet_items(content: Content) -> Iterator[tuple[int, object]]:
    """Each with its number, from 1."""
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    number, unpacked, size = 0, 0, content.size
    try:
        file = ParquetFile(content.open(), buffer_size=BLOCK_BYTES, pre_buffer=False)
        check_unpacked(_stated_size(file.metadata), size, content.name, _CURE)
        classes = _class_names(file.schema_arrow.metadata or {})
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            check_unpacked(unpacked := unpacked + batch.nbytes, size, content.name, _CURE)
            for row in batch.to_pylist():
                number += 1
                yield number, row | {key: names.get(row[key], row[key]) for key, names in classes.items()}
    except InputError:
        raise
    except (ArrowException, OSError, ValueError, OverflowError, KeyError, TypeError) as error:
        raise InputError(f"cannot be read as Parquet: {shown(first_line(error))}", content.name) from error


def _stated_size(metadata: Any) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = (group.column(at) for group in groups for at in range(group.num_columns))
    return sum(max(chunk.total_uncompressed_size, _VALUE_BYTES * chunk.num_values) for chunk in chunks)


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, dict[int, str]]:
    """Hugging Face stores a gold label as a number, and the numbers' meanings beside the table."""
    with suppress(LookupError, ValueError, TypeError, AttributeError):
        return {
            column: dict(enumerate(feature["names"]))
            for column, feature in json.loads(metadata[b"huggingface"])["info"]["features"].items()
            if field_name(column) in NAMES["fields"]["label"] and feature.get("_type") == "ClassLabel"
        }
    return {}
