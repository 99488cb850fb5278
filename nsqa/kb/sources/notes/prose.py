"""What each sentence of a passage gives: a text for the decomposer, a definition, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nsqa.documents.structure.phrases import breaks_off
from nsqa.documents.structure.stance import announced
from nsqa.kb.sources.english import tidy
from nsqa.kb.sources.interface import Row, Skip, SourceSentence
from nsqa.kb.sources.notes.entries import entry, without_label
from nsqa.kb.sources.tuples.glossary import entry_facts
from nsqa.records import Source
from nsqa.records.passages import Passage

_ASKS = re.compile(r"\?[\"')]*$")
_ADDRESS = re.compile(r"(?:\w+: )?<?(?:https?://|www\.)\S+")


def prose_rows(passage: Passage) -> Iterator[tuple[Row, str]]:
    """Each with the source's own words."""
    for sentence in passage.sentences:
        quote, source = passage.quote(sentence), replace(passage.source, line=sentence.line)
        is_heading = passage.source.section[-1:] == (quote,)
        yield (
            Skip("heading") if is_heading else sentence_row(tidy(sentence.completed or quote), source),
            quote,
        )


def sentence_row(text: str, source: Source) -> Row:
    if _ASKS.search(text):
        return Skip("question")
    if not any(map(str.isalpha, text)) or _ADDRESS.fullmatch(text):
        return Skip("line with no words")
    if breaks_off(text) or (text.endswith(":") and (len(text.split()) <= 3 or announced(text))):
        return Skip("start of a list")
    text = without_label(text)
    if defined := entry(text):
        return list(entry_facts(*defined, source))
    return SourceSentence(text.removesuffix(":"), source)
