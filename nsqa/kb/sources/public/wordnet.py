"""WordNet's database folder: the noun hierarchy, parts, substances, members, synonyms and opposites.

Facts are made of words, and a word has many senses. Chaining over all of them makes a beagle a dog, and a
dog an unpleasant person. So a bare word stands for its main sense, and its other common senses are marked,
as in "kite (toy)". Every chain of facts is then a path between synsets in WordNet.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.text import stream_lines
from nsqa.kb.sources.english import KIND_OF, MADE_OF, PART_OF, SYNONYM_OF
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.records import Fact

_UPWARD = {"@": KIND_OF, "@i": "is an instance of"}
_SIDEWAYS = {"#p": PART_OF, "#m": "is a member of", "%s": MADE_OF}
_OTHER_SENSE, _OPPOSITE_OF = "can also mean", "is the opposite of"
# Lexicographer files: the top of the hierarchy, animal, body, natural object, phenomenon, plant, substance.
_NATURE = frozenset({3, 5, 8, 17, 19, 20, 27})
_NATURE_WEIGHT = 2.0
_PEOPLE = 18
_CATEGORY = 10  # kinds below a sense; with so many it is common, whatever its rank
_POSITION_MARK = re.compile(r"\((?:a|p|ip)\)$")


@dataclass(frozen=True, slots=True)
class _Synset:
    line: int
    topic: int
    words: tuple[str, ...]
    pointers: tuple[tuple[str, int, str], ...]  # symbol, offset, and the two words' numbers in hex
    gloss: str

    def targets(self, symbols: Mapping[str, str]) -> list[tuple[str, int]]:
        return [(symbols[symbol], offset) for symbol, offset, _ in self.pointers if symbol in symbols]


def members(folder: Path) -> list[Path]:
    for database in (folder, folder / "dict"):
        if (database / "data.noun").is_file():
            return [path for name in ("data.noun", "data.adj") if (path := database / name).is_file()]
    return []


def read(file: SourceFile) -> Iterator[Row]:
    synsets = _read_synsets(file.path)
    if file.path.name == "data.adj":
        return _opposites(synsets, file)
    return _nouns(synsets, _names(synsets, _sense_ranks(file.path.with_name("index.noun"))), file)


def _entries(path: Path) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in stream_lines(path) if line and not line.startswith(" "))  # the licence


def _read_synsets(path: Path) -> dict[int, _Synset]:
    synsets = {}
    for number, line in _entries(path):
        data, _, gloss = line.partition(" | ")
        try:
            offset, topic, _, count, *fields = data.split()
            end = 2 * int(count, 16)
            words = tuple(_POSITION_MARK.sub("", word).replace("_", " ") for word in fields[:end:2])
            starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            pointers = tuple(
                (fields[at], int(fields[at + 1]), fields[at + 3])
                for at in starts
                if fields[at] in _UPWARD or fields[at] in _SIDEWAYS or fields[at] == "!"
            )
            definition = gloss.partition('; "')[0].strip()
            synsets[int(offset)] = _Synset(number, int(topic), words, pointers, definition)
        except (ValueError, IndexError):
            raise InputError(
                "is not a synset of WordNet's database. Install it again.", path, number
            ) from None
    for synset in synsets.values():
        if any(offset not in synsets for _, offset, _ in synset.pointers):
            raise InputError("points to a synset that the file lacks. Install it again.", path, synset.line)
    return synsets


def _sense_ranks(index: Path) -> dict[tuple[str, int], int]:
    """For a word and a synset, 1 if that is the word's most frequent sense, 2 for the next, and so on."""
    ranks = {}
    for number, line in _entries(index):
        try:
            word, _, count, *fields = line.split()
            attested, *offsets = map(int, fields[-int(count) - 1 :])
            for rank, offset in enumerate(offsets, 1):
                # Senses that were never seen in tagged text stand in no real order.
                ranks[word.replace("_", " "), offset] = rank if rank <= attested else attested + 2
        except ValueError:
            raise InputError("is not a line of WordNet's index. Install it again.", index, number) from None
    return ranks


def _above(offset: int, synsets: Mapping[int, _Synset], is_end: Callable[[int], object]) -> list[int]:
    """A synset's ancestors, nearest first. No path goes on past an end."""
    found = [offset]
    for synset in found:  # it grows meanwhile
        if synset == offset or not is_end(synset):
            found += (parent for _, parent in synsets[synset].targets(_UPWARD) if parent not in found)
    return found[1:]


def _names(synsets: Mapping[int, _Synset], ranks: Mapping[tuple[str, int], int]) -> dict[int, list[str]]:
    """The words whose main sense each synset is, and then, marked, those of which it is a common one.

    WordNet's first sense makes a plant a factory, an oak a wood and a crane a writer, so a sense also
    counts for more when it has many kinds below it, or belongs to nature, and less when it is a name.
    """
    below = Counter(above for offset in synsets for above in _above(offset, synsets, lambda _: False))
    best: dict[str, tuple[float, int, str]] = {}
    for offset, synset in synsets.items():
        weight = (1 + 0.7 * math.log1p(below[offset])) * (_NATURE_WEIGHT if synset.topic in _NATURE else 1)
        for word in synset.words:
            is_name = word[0].isupper()
            score = weight / ranks.get((word.lower(), offset), len(ranks)) / (2 if is_name else 1)
            if score > best.get(word.lower(), (0,))[0]:
                best[word.lower()] = score, offset, word
    names = {
        offset: [word for word in synset.words if best[word.lower()][1:] == (offset, word)]
        for offset, synset in synsets.items()
    }
    places, marked = Counter[str](), set[str]()
    for word, offset in ranks:  # in WordNet's order
        if offset in synsets and word in (synset := synsets[offset]).words:  # a name has a capital there
            places[word] += 1
            is_common, main = places[word] <= 2 or below[offset] >= _CATEGORY, best[word][1]
            if synset.topic == _PEOPLE and places[word] > 1:  # or a man would be a soldier, a pig a person
                is_common = below[offset] >= _CATEGORY and synsets[main].topic != _PEOPLE
            if is_common and offset != main and (parents := synset.targets(_UPWARD)):
                name = f"{word} ({synsets[parents[0][1]].words[0]})"
                names[offset] += {name} - marked
                marked.add(name)
    return names


def _nouns(
    synsets: Mapping[int, _Synset], words: Mapping[int, Sequence[str]], file: SourceFile
) -> Iterator[Row]:
    for offset, synset in synsets.items():
        own = words[offset]
        # A synset that won no word is stepped over, so that the chain through it holds.
        parents = [words[parent][0] for parent in _above(offset, synsets, words.get) if words[parent]]
        upward = next((predicate for predicate, _ in synset.targets(_UPWARD)), KIND_OF)
        triples = [(word, upward, parent) for word in own for parent in parents]
        triples += [(word, SYNONYM_OF, own[0]) for word in own[1:]]
        triples += [
            (own[0], predicate, words[target][0])
            for predicate, target in synset.targets(_SIDEWAYS)
            if own and words[target]
        ]
        if not own and parents:
            triples.append((synset.words[0], _OTHER_SENSE, f"{upward.removeprefix('is ')} {parents[0]}"))
        yield _facts(triples, synset, file)


def _opposites(synsets: Mapping[int, _Synset], file: SourceFile) -> Iterator[Row]:
    for synset in synsets.values():
        triples = [
            (synset.words[int(ends[:2], 16) - 1], _OPPOSITE_OF, synsets[to].words[int(ends[2:], 16) - 1])
            for symbol, to, ends in synset.pointers
            if symbol == "!"
        ]
        yield _facts(triples, synset, file)


def _facts(triples: Sequence[tuple[str, str, str]], synset: _Synset, file: SourceFile) -> Row:
    if not triples:
        return Skip("synset with no link")
    source, sentence = file.at(synset.line), f"{', '.join(synset.words)}: {synset.gloss}"
    # Never negated: "nothing" and "no man's land" are only words here.
    return [Fact(" ".join(triple), *triple, False, sentence, source) for triple in triples]
