"""spaCy, stanza and CoNLL-U into one Universal Dependencies tree."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from nsqa.errors import choose
from nsqa.parsing.conllu_parser import ConlluParser
from nsqa.parsing.sentences import split_sentences
from nsqa.parsing.spacy_parser import SpacyParser
from nsqa.parsing.stanza_parser import StanzaParser
from nsqa.parsing.tree import Tree, Word


class Parser(Protocol):
    def parse(self, texts: Iterable[str]) -> Iterator[Sequence[Tree]]:
        """For each text in order, one tree per sentence, with offsets into that text."""


PARSERS: dict[str, Callable[[str | None], Parser]] = {
    "spacy": SpacyParser,
    "stanza": StanzaParser,
    "conllu": ConlluParser,
}


def make_parser(name: str) -> Parser:
    """A back end from `NAME` or `NAME:MODEL`, such as `spacy:en_core_web_sm` or `stanza:my/models`."""
    back_end, _, model = name.partition(":")
    return choose("parser", back_end, PARSERS)(model or None)


__all__ = ["PARSERS", "Parser", "Tree", "Word", "make_parser", "split_sentences"]
