"""Plain text."""

from collections.abc import Iterator

from nsqa.formats.text import read_lines
from nsqa.kb.importers.interface import Importer, Row, Sentence, SourceFile


def _read(file: SourceFile) -> Iterator[Row]:
    from nsqa.parsing import split_sentences

    for number, line in read_lines(file.path):
        for start, end in split_sentences(line):
            yield Sentence(line[start:end], file.at(number))


IMPORTER = Importer("notes in plain text", _read, (".txt",))
