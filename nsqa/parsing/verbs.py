"""The verb classes of verbs.toml."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

REPORTING = frozenset(_LISTS["reporting"].split())
KNOWING = frozenset(_LISTS["knowing"].split())
CAUSATIVE = frozenset(_LISTS["causative"].split())
NOUN_LIKE = frozenset(_LISTS["noun_like"].split())
