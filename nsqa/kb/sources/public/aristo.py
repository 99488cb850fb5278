"""The Aristo Tuple KB (Dalvi et al. 2017): a quantifier, a tuple of lemmas and a sentence a row."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from nsqa.formats.text import stream_lines
from nsqa.kb.sources.english import KIND_OF, PART_OF, make_fact, templated_fact, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.records import Fact, Source

_HEADER = ["QStrength", "Quantifier", "Arg1", "Pred", "Arg2", "Sentence"]
_RELATIONS = {"isa": KIND_OF, "has-part": "has", "is-part-of": PART_OF}


def has_signature(head: Sequence[str]) -> bool:
    return head[0].split("\t")[: len(_HEADER)] == _HEADER


def members(folder: Path) -> list[Path]:
    """The release's other files are parts of this one, word lists, and tuples that are false."""
    return sorted(folder.glob("COMBINED-KB.tsv*"))[:1]


def read(file: SourceFile) -> Iterator[Row]:
    if file.path.name.startswith("animal-negatives"):
        raise file.fault("holds Aristo's negative examples, which are false. Give COMBINED-KB.tsv.")
    for number, line in stream_lines(file.path):
        if not line.strip() or has_signature([line]):
            continue
        cells = [tidy(cell) for cell in line.split("\t")[: len(_HEADER)]]
        if len(cells) < len(_HEADER) or not all(cells[2:5]):
            yield Skip("malformed row")
        elif cells[1] not in ("most", "some"):
            yield Skip("no quantifier")
        else:
            quantifier, subject, predicate, object_, sentence = cells[1:]
            yield [_fact(quantifier, subject, predicate, object_, sentence, file.at(number))]


def _fact(quantifier: str, subject: str, predicate: str, object_: str, sentence: str, source: Source) -> Fact:
    if predicate in _RELATIONS:
        # These come from WordNet, where "most" stands for all. "Some" must stay: it is not inherited.
        subject = subject if quantifier == "most" else f"some {subject}"
        return templated_fact(subject, _RELATIONS[predicate], object_, source, sentence)
    subject = f"{quantifier} {subject}"
    text = sentence.removesuffix(".")
    words, verb_start = text.split(), len(subject.split())
    verb_end = verb_start + len(predicate.split())
    if len(words) == verb_end + len(object_.split()):  # the same words, inflected
        subject, predicate, object_ = map(
            " ".join, (words[:verb_start], words[verb_start:verb_end], words[verb_end:])
        )
    return make_fact(subject, predicate, object_, source, text=text, sentence=sentence)
