"""spaCy, stanza and CoNLL-U into one Universal Dependencies tree."""

from nsqa.parsing.parsers import PARSERS, Parser, make_parser
from nsqa.parsing.sentences import split_sentences
from nsqa.parsing.tree import Tree, Word

__all__ = ["PARSERS", "Parser", "Tree", "Word", "make_parser", "split_sentences"]
