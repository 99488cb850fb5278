"""The sorts, relations and phrases of data/, whose files explain their fields."""

from dataclasses import dataclass, replace
from typing import Any

from nsqa.language.word_lists import read_beside
from nsqa.records import Label

Listing = tuple[str, ...]


@dataclass(frozen=True)
class Sort:
    name: str
    shapes: Listing = ()
    names: Listing = ()
    nouns: Listing = ()
    counted: bool = False
    human: bool = False
    within: str = ""

    @property
    def invented(self) -> bool:
        """Whether a reader can know nothing of such things, so that they may link two facts."""
        return bool(self.nouns) and not self.names


@dataclass(frozen=True)
class WorldRelation:
    name: str
    of: Sort
    to: Sort
    says: Listing
    converse: Listing = ()
    asks: Listing = ()
    opposite: Listing = ()
    details: Listing = ()
    objects: str = "many"
    subjects: str = "many"
    swapped: Label | None = None
    transitive: bool = False
    widens: bool = False

    def inverse(self) -> "WorldRelation":
        return WorldRelation(
            self.name,
            self.to,
            self.of,
            self.converse,
            self.says,
            objects=self.subjects,
            subjects=self.objects,
        )

    def antonym(self) -> "WorldRelation":
        return replace(self, says=self.opposite, converse=())


def _split(table: dict[str, Any]) -> dict[str, Any]:
    single = ("within", "objects", "subjects", "swapped")
    return {
        key: tuple(value.split("; ")) if isinstance(value, str) and key not in single else value
        for key, value in table.items()
    }


def _relations(name: str, fields: dict[str, Any]) -> list[WorldRelation]:
    """One for each pair of sorts. Without `to`, the object is of the subject's sort."""
    subjects, objects = fields.pop("of"), fields.pop("to", None)
    if "swapped" in fields:
        fields["swapped"] = Label(fields["swapped"])
    return [WorldRelation(name, SORTS[of], SORTS[to], **fields) for of in subjects for to in objects or [of]]


PHRASES: dict[str, Listing] = _split(read_beside(__file__, "data/phrases"))
SORTS = {name: Sort(name, **_split(table)) for name, table in read_beside(__file__, "data/sorts").items()}
_ALL = [
    relation
    for name, table in read_beside(__file__, "data/relations").items()
    for relation in _relations(name, _split(table))
]
IS_A = {relation.of: relation for relation in _ALL if relation.name in ("is_a", "is_a_form", "is_one")}
RELATIONS = [relation for relation in _ALL if relation not in IS_A.values()]
WITHIN = {relation.of: relation for relation in RELATIONS if relation.name == relation.of.within}
