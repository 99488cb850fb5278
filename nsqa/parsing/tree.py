"""A sentence as a Universal Dependencies tree."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field

ROOT = -1
_PUNCTUATION = ".,;:!?()[]{}\"'`“”‘’-–—…"


@dataclass(frozen=True, slots=True)
class Word:
    """`start` and `end` are offsets into the parsed text, and `head` is an index into the tree's words.

    `end` may also take in a remark in brackets after the word, which then has no words of its own.
    """

    index: int
    text: str
    start: int
    end: int
    tag: str
    """The Penn Treebank tag."""
    head: int
    relation: str
    """The Universal Dependencies relation to the head, with its subtype: `nsubj:pass`."""

    @property
    def lower(self) -> str:
        return self.text.lower().replace("’", "'")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_finite(self) -> bool:
        return self.tag in ("VBZ", "VBP", "VBD", "MD")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP")

    @property
    def is_punctuation(self) -> bool:
        # By spelling, because parsers also give `punct` to "+" and to words that they cannot place.
        return not self.text.strip(_PUNCTUATION) and self.tag != "POS"

    def is_a(self, *relations: str) -> bool:
        """Whether the word has one of the relations; `nsubj` includes `nsubj:pass`."""
        return self.relation in relations or self.relation.partition(":")[0] in relations


@dataclass(frozen=True, slots=True)
class Tree:
    """The words of one sentence in order. Exactly one has the head `ROOT`."""

    words: Sequence[Word]
    guessed: bool = False
    """Whether the first parse was wrong, and this is a second try."""
    _children: dict[int, list[Word]] = field(init=False, repr=False, compare=False, default_factory=dict)

    def __post_init__(self) -> None:
        for word in self.words:
            self._children.setdefault(word.head, []).append(word)

    @property
    def root(self) -> Word:
        return self._children[ROOT][0]

    @property
    def is_well_formed(self) -> bool:
        return len(self._children.get(ROOT, ())) == 1 and len(self.subtree(self.root)) == len(self.words)

    def children(self, word: Word, *relations: str) -> list[Word]:
        """The dependents of `word` in order: all, or those with one of the relations."""
        found = self._children.get(word.index, ())
        return [child for child in found if not relations or child.is_a(*relations)]

    def child(self, word: Word, *relations: str) -> Word | None:
        for child in self._children.get(word.index, ()):
            if child.is_a(*relations):
                return child
        return None

    def subtree(self, word: Word, without: Container[int] = ()) -> list[Word]:
        """`word` and all below it in order, but for the branches whose index is in `without`."""
        found = [word]
        for parent in found:
            for child in self._children.get(parent.index, ()):
                if child.index not in without:
                    found.append(child)
        return sorted(found, key=lambda word: word.index)

    def covered(self, *heads: Word) -> set[int]:
        """The indices of the heads and of all below them."""
        return {word.index for head in heads for word in self.subtree(head)}


def indices(words: Iterable[Word]) -> set[int]:
    return {word.index for word in words}


def word_at(words: Sequence[Word], index: int) -> str:
    """In lower case; nothing beyond either end."""
    return words[index].lower if 0 <= index < len(words) else ""


def dependents(words: Sequence[Word], head: Word, *relations: str) -> list[Word]:
    """`Tree.children`, for words that are no tree yet."""
    return [word for word in words if word.head == head.index and (not relations or word.is_a(*relations))]


def root_of(words: Sequence[Word]) -> Word:
    return next(word for word in words if word.head == ROOT)
