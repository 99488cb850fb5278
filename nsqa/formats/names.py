"""The names that files give to fields and labels, and how a message quotes them."""

import re
import tomllib
from collections.abc import Collection, Iterable
from importlib.resources import files

NAMES: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files("nsqa.formats") / "fields.toml").read_text("utf-8")
)

_GAP = re.compile(r"[\s-]+")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\xad"))
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MOST_LISTED = 20


def field_name(name: object) -> str:
    text = str(name) if str(name).isascii() else str(name).translate(_INVISIBLE)
    return _GAP.sub("_", text.lower().strip().rstrip(":* ").strip())


def has(names: Collection[str], field: str) -> bool:
    return any(name in names for name in NAMES["fields"][field])


def shown(text: str) -> str:
    """A user's text with nothing that a terminal would obey."""
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def listed(names: Iterable[str]) -> str:
    """Names from a file, for a message."""
    given = [name for name in names if name]
    opening = ", ".join(shown(name[:40]) for name in given[:_MOST_LISTED])
    return opening + ", ..." * (len(given) > _MOST_LISTED) or "none"
