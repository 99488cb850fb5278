"""A parsed sentence, and the questions that every edit asks of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.marks import mark
from nsqa.language.clauses.rules import grammar
from nsqa.language.morphology import adjective_lemma, noun_lemma, verb_lemma
from nsqa.parsing import Parser, Tree, Word
from nsqa.parsing.tree import word_at
from nsqa.runtime.batching import chunks

_SUBORDINATE = ("advcl", "acl", "ccomp", "csubj", "parataxis", "appos", "dep")


class ParsedSentence:
    """`body` is the text without its opening capital and full stop, so that it can stand in another."""

    def __init__(self, text: str, tree: Tree) -> None:
        self.tree, self.root = tree, tree.root
        first, last = tree.words[0], tree.words[-1]
        self.ending = last.text if last.text in (".", "!", "?") and last is not first else ""
        self.words = tree.words[:-1] if self.ending else tree.words
        self.body = text[: self.words[-1].end]
        if not first.is_name and (first.text[1:].islower() or first.text == "A"):
            self.body = text[: first.start] + first.text[0].lower() + self.body[first.start + 1 :]
        self.subject = tree.child(self.root, "nsubj")
        self.verb = grammar.finite_verb(tree, self.root)

    def phrase(self, head: Word, *without: str) -> list[Word]:
        """The words under `head` but for the relations `without` and outer punctuation; none if split."""
        below = self.tree.subtree(head, {one.index for one in self.tree.children(head) if one.is_a(*without)})
        indices = [word.index for word in below if not word.is_punctuation]
        run = list(self.words[indices[0] : indices[-1] + 1]) if indices else []
        return run if sum(not word.is_punctuation for word in run) == len(indices) else []

    def text(self, words: Sequence[Word]) -> str:
        return self.body[words[0].start : words[-1].end] if words else ""

    def before(self, word: Word) -> str:
        return self.body[: word.start]

    def after(self, word: Word) -> str:
        return self.body[word.end :]

    def replaced(self, words: Sequence[Word], new: str) -> str:
        return self.before(words[0]) + mark(new) + self.after(words[-1])

    def marked(self, words: Sequence[Word]) -> str:
        return self.replaced(words, self.text(words))

    def neighbour(self, word: Word, step: int) -> str:
        return word_at(self.words, word.index + step)

    def has(self, *classes: str) -> bool:
        """Whether a word of the sentence is in one of the named word classes."""
        return any(word.lower in CLASSES[name] for name in classes for word in self.words)

    def root_has(self, *relations: str) -> bool:
        return self.tree.child(self.root, *relations) is not None

    def in_main_clause(self, word: Word) -> bool:
        while word != self.root and not word.is_a(*_SUBORDINATE):
            word = self.tree.words[word.head]
        return word == self.root

    def determiner(self, noun: Word) -> str:
        found = self.tree.child(noun, "det", "nmod:poss", "nummod")
        return found.lower if found else ""

    def is_plural(self, noun: Word) -> bool:
        return grammar.is_plural(self.tree, noun) or noun.lower in CLASSES.plural_words

    @cached_property
    def subject_words(self) -> list[Word]:
        """The subject of a main clause in the usual order, before its finite verb; else no words."""
        if not self.subject or not self.verb or self.root_has("expl"):
            return []
        words = self.phrase(self.subject)
        return words if words and words[-1].index < self.verb.index else []

    @cached_property
    def is_progressive(self) -> bool:
        if self.subject and lemma(self.subject) in CLASSES.abstractions:  # "One example is cooking a steak"
            return False
        return self.root.tag == "VBG" and self.verb is not None and lemma(self.verb) == "be"

    @cached_property
    def is_scene(self) -> bool:
        """Whether it tells of one event, as a caption does. In other sentences "a dog" may be any dog."""
        actor = self.subject or self.root
        return self.is_progressive or (lemma(actor) in CLASSES.actors and bool(self.determiner(actor)))

    @cached_property
    def is_upward(self) -> bool:
        """Whether leaving out a detail surely gives a weaker statement."""
        ranked = any(word.tag in ("JJS", "RBS", "JJR", "RBR") for word in self.words)
        return not ranked and not self.has("negative", "downward")


class SureParses:
    """Parses a batch at a time, and each text once."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._parsed: dict[str, Tree | None] = {}

    def trees(self, texts: Iterable[str]) -> Iterator[Tree | None]:
        """None for a text of several sentences, and where the parse is a second try."""
        for batch in chunks(texts, 64):
            new = list(dict.fromkeys(text for text in batch if text not in self._parsed))
            for text, trees in zip(new, self._parser.parse(new), strict=True):
                self._parsed[text] = trees[0] if len(trees) == 1 and not trees[0].guessed else None
            yield from (self._parsed[text] for text in batch)


@dataclass(frozen=True, slots=True)
class Seed:
    """A sentence to edit. `premise` is another text that entails it, if there is one."""

    sentence: ParsedSentence
    premise: str | None


def lemma(word: Word) -> str:
    if word.is_verb:
        return verb_lemma(word.lower)
    if word.tag == "NNS":
        return noun_lemma(word.lower) or word.lower
    return adjective_lemma(word.lower) if word.tag in ("JJR", "JJS") else word.lower


def words_of(text: str) -> list[str]:
    return re.findall(r"\d+(?:[.,]\d+)*|[a-z]+(?:['’]t)?", text.lower())


def stems(text: str) -> set[str]:
    """The content words, cut short so that the forms of a word are one."""
    return {word.rstrip("s")[:5] for word in words_of(text) if word not in CLASSES.function_words}


def replaced_once(text: str, old: str, new: str) -> str | None:
    """An unparsed text with a word changed, if it has that word just once."""
    found = list(re.finditer(rf"(?<![\w.,-]){re.escape(old)}(?![\w-]|[.,]\d)", text, re.IGNORECASE))
    if len(found) != 1:
        return None
    return text[: found[0].start()] + mark(new) + text[found[0].end() :]
