"""Decompose a whole file."""

from collections.abc import Iterator

from nsqa.clauses.decomposer import Decomposer
from nsqa.errors import InputError
from nsqa.formats.text import StrPath, display_name, format_suffix, read_lines
from nsqa.parsing.conllu_parser import ConlluParser
from nsqa.progress import progress
from nsqa.records import SubFact

_FEW_TEXTS = 500  # for these, a bar would only count the time that the parser takes to load


def decompose_file(
    path: StrPath, parser: str | None, *, max_sub_facts: int, style: str
) -> Iterator[tuple[str, tuple[SubFact, ...]]]:
    """Each line, or each sentence of a CoNLL-U file, with its sub-facts.

    A blank line has none, and keeps its place so that row N is always line N.
    """
    if parser == "conllu" or (parser is None and format_suffix(path) == ".conllu"):
        trees = ConlluParser(path)
        texts, decomposer = trees.texts, Decomposer(trees, max_sub_facts=max_sub_facts, style=style)
    else:
        decomposer = Decomposer(parser or "spacy", max_sub_facts=max_sub_facts, style=style)
        texts = [line for _, line in read_lines(path)]
    if not any(text.strip() for text in texts):
        raise InputError("has no text. Give a sentence a line.", display_name(path))
    found = decomposer.decompose(text for text in texts if text.strip())
    for text in progress("Decomposing", texts, unit="sentence") if len(texts) > _FEW_TEXTS else texts:
        yield text, next(found) if text.strip() else ()
