"""DataFrames and Hugging Face datasets as records, and results as a DataFrame. Neither library is needed."""

import sys
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from nsqa.errors import InputError, NsqaError
from nsqa.formats.content import StrPath
from nsqa.formats.names import listed
from nsqa.formats.read_options import ReadOptions
from nsqa.records import Source

_CLASH = "_nsqa"


def is_table(data: object) -> bool:
    """A dataset that streams has no length, and is an iterable like any other."""
    return _is_frame(data) or (_is_dataset(data) and hasattr(data, "__len__"))


def _is_frame(data: object) -> bool:
    return isinstance(data, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def _is_dataset(data: object) -> bool:
    return hasattr(data, "features") and hasattr(data, "with_format")


def readable(data: Any, reading: ReadOptions) -> StrPath | Iterable[object]:
    """A path as it is; or else the rows of a table or of columns, an iterable's items, or one mapping."""
    if isinstance(data, str | PathLike):
        return data
    if reading.encoding:
        raise InputError("an encoding is for a file. Leave it out.")
    if _is_frame(data):
        return _frame_rows(data)
    if _is_dataset(data):
        return _dataset_rows(data)
    if isinstance(data, Mapping):
        if data and all(_is_frame(one) or _is_dataset(one) for one in data.values()):
            raise InputError(f"this holds several splits: {listed(data)}. Give one of them.")
        columns = [] if list(data) == ["data"] else data.values()  # as in dataset[:9], but not SQuAD's JSON
        if all(isinstance(one, list) for one in columns) and len(set(map(len, columns))) == 1:
            return [dict(zip(data, row, strict=True)) for row in zip(*columns, strict=True)]
        return [data]
    if isinstance(data, bytes) or not isinstance(data, Iterable):
        raise InputError(
            "expected a file's path, a list of records, a pandas DataFrame or a Hugging Face dataset, "
            f"not {type(data).__name__}."
        )
    return data


def _frame_rows(frame: Any) -> Iterable[object]:
    """An index with a name is a column too. Whole numbers that a gap has made floats are whole again."""
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise InputError(f"two columns are called {repeated[0]!r:.60}. Rename one.")
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return list((frame.reset_index(named) if named else frame).convert_dtypes().to_dict("records"))


def _dataset_rows(dataset: Any) -> Iterable[object]:
    """A ClassLabel is a number in the row, and has its name among the features."""
    features = (dataset.features or {}).items()
    classes = {key: dict(enumerate(one.names)) for key, one in features if hasattr(one, "int2str")}
    for row in dataset.with_format(None):
        yield row | {key: names.get(row[key], row[key]) for key, names in classes.items() if key in row}


def kept_table(data: Any) -> object:
    """For `to_frame`: a table or a list of mappings as it stands, whatever is done to it later. Else None."""
    if _is_frame(data) or (isinstance(data, list) and all(isinstance(row, Mapping) for row in data)):
        return data.copy()
    return data if is_table(data) else None


def to_frame(rows: Iterable[tuple[Source | None, Mapping[str, Any], Mapping[str, Any]]], table: Any) -> Any:
    """Each row is a place, the input's columns and the output's. An input's column keeps its name.

    Where each example is a row of `table`, that row is taken, with its own names, types and index.
    """
    pandas = _pandas()  # ahead of the work that `rows` may stand for
    rows = list(rows)
    places = [source.line - 1 for source, _, _ in rows if source]
    if table is None or len(set(places)) < len(rows):
        frame = pandas.DataFrame([dict(inputs) for _, inputs, _ in rows])
    elif _is_frame(table):
        frame = table.iloc[places].copy()
    else:
        taken = table.with_format(None)[places] if is_table(table) else [dict(table[at]) for at in places]
        frame = pandas.DataFrame(taken, index=places)
    for name, column in pandas.DataFrame([outputs for _, _, outputs in rows]).items():
        while name in frame.columns:
            name += _CLASH
        frame[name] = column.array
    return frame


def _pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise NsqaError("to_pandas() needs pandas. Run: pip install pandas") from None
    return pandas
