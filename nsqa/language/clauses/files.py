"""Decompose a whole file."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from nsqa.errors import InputError
from nsqa.formats.content import StrPath, display_name, format_suffix
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.text import open_text
from nsqa.language.clauses.decomposer import Decomposer
from nsqa.parsing.conllu_parser import ConlluParser
from nsqa.records import SubFact
from nsqa.runtime.progress import progress

_FEW_TEXTS = 500  # for these, a bar would only count the time that the parser takes to load


def decompose_file(
    path: StrPath, parser: str | None, *, max_sub_facts: int, style: str, encoding: str | None = None
) -> Iterator[tuple[str, tuple[SubFact, ...]]]:
    """Each line, or each sentence of a CoNLL-U file, with its sub-facts.

    A blank line has none, and keeps its place so that row N is always line N.
    """
    if parser == "conllu" or (parser is None and format_suffix(path) == ".conllu"):
        if encoding:
            raise InputError("CoNLL-U is always UTF-8. Leave out --encoding.", display_name(path))
        trees = ConlluParser(path)
        decomposer = Decomposer(trees, max_sub_facts=max_sub_facts, style=style, per_sentence=True)
        yield from _decomposed(lambda: trees.texts, decomposer, path)
    else:
        decomposer = Decomposer(
            parser or "spacy", max_sub_facts=max_sub_facts, style=style, per_sentence=True
        )
        with open_text(path, ReadOptions(encoding=encoding)) as text:
            yield from _decomposed(lambda: (line for _, line in text.lines()), decomposer, path)


def _decomposed(
    texts: Callable[[], Iterable[str]], decomposer: Decomposer, path: StrPath
) -> Iterator[tuple[str, tuple[SubFact, ...]]]:
    """The texts are read three times, so that none is held: to be counted, to be parsed, and to be given."""
    filled = Counter(bool(text.strip()) for text in texts())
    if not filled[True]:
        raise InputError("has no text. Give a sentence a line.", display_name(path))
    found, given = decomposer.decompose(text for text in texts() if text.strip()), texts()
    if filled.total() > _FEW_TEXTS:
        given = progress("Decomposing", given, total=filled.total(), unit="sentence")
    for text in given:
        yield text, next(found) if text.strip() else ()
