"""Configuration files, checked against a pydantic model."""

import tomllib
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.text import read_text


class Settings(BaseModel):
    """A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


S = TypeVar("S", bound=Settings)


def validated(kind: type[S], content: Any, file: StrPath, context: Any = None) -> S:
    try:
        return kind.model_validate(content, context=context)
    except ValidationError as error:
        raise InputError(faults(error), file) from None


def faults(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()) + "."


def read_settings(kind: type[S], path: StrPath, context: Any = None) -> S:
    """A user's TOML file."""
    return validated(kind, read_toml(path), path, context)


def read_toml(path: StrPath) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}.", path) from None
