"""What a base says about itself. The fields are the keys of the JSON output."""

from dataclasses import dataclass

from nsqa.records import Record

RELATIONS = ("is-a", "part-of", "like")


@dataclass(frozen=True, slots=True)
class Change(Record):
    """What a build, add or remove did.

    `merged` counts facts that the base already had. `dropped` names the sources that lost all their facts.
    `unread` names the files that could not be read, each with the cause.
    """

    facts: int
    added: int
    merged: int
    removed: int
    rows: int
    skipped: dict[str, int]
    dropped: tuple[str, ...]
    passages: int
    unread: dict[str, str]


@dataclass(frozen=True, slots=True)
class SourceInfo(Record):
    file: str
    facts: int


@dataclass(frozen=True, slots=True)
class GraphInfo(Record):
    concepts: int
    relations: dict[str, int]


@dataclass(frozen=True, slots=True)
class Info(Record):
    folder: str
    format_version: int
    facts: int
    bytes: int
    encoder: str
    index: str
    graph: GraphInfo
    sources: tuple[SourceInfo, ...]
    passages: int
    unread: dict[str, str]
