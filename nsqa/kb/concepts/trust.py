"""Which links may be chained. In web text, "a body is an organization" follows "a lake is a body"."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import IntEnum

from nsqa.kb.concepts.links import IS_A, PART_OF, SYNONYM

Triple = tuple[str, str, str]
"""Start, end and relation."""

_MOST_PARENTS = 5
_LOOSE_FROM = 100  # links of one file that start at crowded concepts
_TABLE_SHARE = 0.7


class Trust(IntEnum):
    ALONE = 0
    """It is a path by itself, and no step of a longer one."""
    OPENING = 1
    """It may be a path's first step."""
    CONFIRMED = 2
    """A path may have a few such steps."""
    FIRM = 3
    """A path may have any number, up to its first step that is not firm."""


def trust_in(
    files: Mapping[Triple, Collection[str]], sizes: Mapping[str, int], dictionaries: Collection[str]
) -> dict[Triple, Trust]:
    """`files` are those that state each link, and `sizes` their numbers of facts.

    A concept with many parents is crowded: its spelling joins several senses, or much is said of it loosely.
    A file is loose if many of its links start at such concepts. A link of any other file is firm, unless a
    loose file speaks of its start too. The rest need a second file, or a table of little but such links.
    """
    chained = [link for link in files if link[2] in (IS_A, PART_OF, SYNONYM)]
    parents = Counter(link[0] for link in chained if any(file not in dictionaries for file in files[link]))
    stated = Counter(file for link in chained for file in files[link])
    crowded = Counter(file for link in chained if parents[link[0]] > _MOST_PARENTS for file in files[link])
    loose = {file for file, count in crowded.items() if count >= _LOOSE_FROM and file not in dictionaries}
    tables = {file for file, count in stated.items() if count >= _TABLE_SHARE * sizes[file]}
    contested = {link[0] for link in chained if not loose.isdisjoint(files[link])}
    trust = dict.fromkeys(files, Trust.ALONE)
    for link in chained:
        start, _, relation = link
        if start not in contested or any(file in dictionaries for file in files[link]):
            trust[link] = Trust.FIRM
        elif relation != SYNONYM and (len(files[link]) > 1 or tables.issuperset(files[link])):
            trust[link] = Trust.CONFIRMED
        elif parents[start] <= _MOST_PARENTS:
            trust[link] = Trust.OPENING
    return trust
