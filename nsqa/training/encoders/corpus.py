"""What an encoder learns from: paragraphs of sentences, and labelled pairs."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from nsqa.documents.wrapping import paragraph_sentences
from nsqa.encoders.vocabulary import split_words
from nsqa.errors import InputError
from nsqa.formats.content import format_suffix
from nsqa.formats.datasets.labels import known_label
from nsqa.formats.text import read_lines
from nsqa.runtime.batching import chunks
from nsqa.training.encoders.config import EncoderConfig
from nsqa.training.entailment.examples import LabelledPair, read_files

Paragraph = list[str]

_TEXT_SUFFIXES = (".txt", ".md")
_MAX_PARAGRAPH = 20  # sentences


@dataclass(frozen=True)
class TextCorpus:
    paragraphs: list[Paragraph]
    pairs: list[LabelledPair]

    @property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]


def read_corpus(config: EncoderConfig) -> TextCorpus:
    """A premise and its hypotheses make one more paragraph."""
    excluded = {
        _key(cell) for file in config.exclude for _, line in read_lines(file) for cell in line.split("\t")
    }

    def allowed(*texts: str) -> bool:
        return not excluded or excluded.isdisjoint(map(_key, texts))

    pairs = [pair for file in config.pairs for pair in _pairs(file) if allowed(pair.premise, pair.hypothesis)]
    hypotheses = defaultdict(list)
    for pair in pairs:
        hypotheses[pair.premise].append(pair.hypothesis)
    files = [file for source in config.text for file in _files(source)]
    paragraphs = [list(filter(allowed, paragraph)) for file in files for paragraph in _paragraphs(file)]
    paragraphs += [list(dict.fromkeys([premise, *own])) for premise, own in hypotheses.items()]
    rng = random.Random(config.seed)
    rng.shuffle(paragraphs)
    rng.shuffle(pairs)
    limit = config.max_sentences
    return TextCorpus(list(_first(paragraphs, limit)) if limit else paragraphs, pairs[:limit])


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, split_words(text)))


def _first(paragraphs: Iterable[Paragraph], sentences: int) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        if sentences > 0:
            yield paragraph[:sentences]
        sentences -= len(paragraph)


def _files(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]
    files = [
        file
        for file in sorted(source.rglob("*"))
        if format_suffix(file) in _TEXT_SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(source).parts)
    ]
    if not files:
        raise InputError("holds no .txt or .md file to learn from.", source)
    return files


def _paragraphs(file: Path) -> Iterator[Paragraph]:
    """A blank line or a `#` title ends one. A long one is cut, so that shuffling mixes any file."""
    lines = ((number, line.strip()) for number, line in read_lines(file))
    for is_text, block in groupby(lines, key=lambda line: bool(line[1]) and not line[1].startswith("#")):
        if is_text:
            found = (sentence for _, sentence in paragraph_sentences(list(block)) if split_words(sentence))
            yield from chunks(found, _MAX_PARAGRAPH)


def _pairs(file: Path) -> list[LabelledPair]:
    """A file of pairs, or SentEval's labels.SPLIT with s1.SPLIT and s2.SPLIT beside it."""
    if file.stem != "labels" or not file.with_stem("s1").exists():
        return read_files([file])
    first, second, labels = (list(read_lines(file.with_stem(stem))) for stem in ("s1", "s2", "labels"))
    if not len(first) == len(second) == len(labels):
        raise InputError(f"has not as many lines as s1{file.suffix} and s2{file.suffix}.", file)
    pairs = []
    for (_, premise), (_, hypothesis), (line, name) in zip(first, second, labels, strict=True):
        if (label := known_label(name)) is None:
            raise InputError(f"unknown label {name!r:.60}.", file, line)
        pairs.append(LabelledPair(premise.strip(), hypothesis.strip(), label))
    return pairs
