"""Public sources with one sentence a line: OpenBookQA's facts and OpenStax's textbooks."""

from collections.abc import Iterator, Sequence

from nsqa.formats.text import read_lines, stream_lines
from nsqa.kb.sources.english import tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile, SourceSentence
from nsqa.kb.sources.noise import NOISE


def _is_quoted(line: str) -> bool:
    return len(line) > 2 and line.startswith('"') and line.endswith('"')


def all_quoted(head: Sequence[str]) -> bool:
    return all(_is_quoted(line.strip()) and "\t" not in line and ". " not in line for line in head)


def read_open_book(file: SourceFile) -> Iterator[Row]:
    for number, line in read_lines(file.path, file.reading):
        line = tidy(line)
        if fact := line[1:-1].strip() if _is_quoted(line) else line:
            yield SourceSentence(fact, file.at(number))


def read_textbook(file: SourceFile) -> Iterator[Row]:
    for number, line in stream_lines(file.path):
        if not (sentence := tidy(line)):
            continue
        if sentence.startswith("#"):
            yield Skip("heading")
        elif "<math>" in sentence:
            yield Skip("formula left out of the text")
        elif NOISE["quiz"].search(sentence):
            yield Skip("question")
        elif NOISE["aside"].search(sentence):
            yield Skip("remark to the reader")
        else:
            yield SourceSentence(sentence, file.at(number))
