"""A user's own triples: subject, predicate and object."""

from collections.abc import Iterator

from nsqa.errors import InputError
from nsqa.formats.text import read_lines
from nsqa.kb.importers.interface import Importer, Row, SourceFile
from nsqa.records import Fact


def _read_tsv(file: SourceFile) -> Iterator[Row]:
    for number, line in read_lines(file.path):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) != 3 or not all(cells[:2]):
            raise InputError("expected subject, predicate and object, with tabs between.", file.path, number)
        text = " ".join(cells).strip()
        negated = bool({"not", "no", "never", "cannot"} & set(text.lower().split()))
        yield [Fact(text, cells[0], cells[1], cells[2], negated, text, file.at(number))]


TSV = Importer("tab-separated triples", _read_tsv, (".tsv",))
