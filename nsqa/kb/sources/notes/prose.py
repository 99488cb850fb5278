"""Notes as people write them. Every kind of document becomes blocks; blocks become sentences and facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from nsqa.formats.limits import check_held
from nsqa.formats.text import Line
from nsqa.kb.sources.english import WORDS, is_verb, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile, SourceSentence
from nsqa.kb.sources.notes.entries import entry, is_task, marks_untrue, without_label
from nsqa.kb.sources.notes.tables import Table, table_facts
from nsqa.kb.sources.notes.wrapping import paragraph_sentences
from nsqa.kb.sources.tuples.glossary import entry_facts


@dataclass(frozen=True)
class Paragraph:
    """`depth` is 0 for running text, and grows with the nesting of a list item."""

    lines: list[Line]
    depth: int = 0


@dataclass(frozen=True)
class Heading:
    line: int
    text: str


Block = Paragraph | Heading | Table | Skip

BULLET = re.compile(r"(\s*)(?:(?:[-*+–—\x7f\uf0a7\uf0b7]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+|[•◦▪‣●○■]\s*)(?=\S)")
_RULE = re.compile(r"\s*([-=_*~])(?:\s*\1){2,}\s*")
_TABLE_RULE = re.compile(r"[\s|:+=-]+")
_QUESTION = re.compile(r"\?[\"'’”)]*$")
_ADDRESS = re.compile(r"(?:\w+: )?<?(?:https?://|www\.)\S+")
_CONDITION = re.compile(r"(?:if|when|unless) .*:", re.IGNORECASE)
_TOPIC_WORDS = 4
_UNTRUE = "marked as untrue"


def block_rows(blocks: Iterable[Block], file: SourceFile) -> Iterator[Row]:
    """A list item that is no sentence by itself is completed by the text that leads into the list."""
    lead_ins: dict[int, str] = {}
    for block in blocks:
        if isinstance(block, Skip):
            yield block
        elif isinstance(block, Table):
            yield from table_facts(block, file)
        elif isinstance(block, Heading):
            lead_ins = {0: block.text}
            is_sentence = block.text.endswith(".") and " " in block.text
            yield _sentence(block.text, block.line, file) if is_sentence else Skip("heading")
        elif sentences := list(paragraph_sentences(block.lines)):
            lead_ins = {depth: text for depth, text in lead_ins.items() if depth < block.depth}
            is_correction = without_label(sentences[0][1]) != sentences[0][1]  # "Fact: ..."
            if any(map(marks_untrue, lead_ins.values())) and not is_correction:
                yield from (Skip(_UNTRUE) for _ in sentences)
                continue
            if lead_ins:
                sentences[0] = sentences[0][0], _completed(lead_ins[max(lead_ins)], sentences[0][1])
            lead_ins[block.depth] = sentences[-1][1]
            yield from (_sentence(text, line, file) for line, text in sentences)


def _is_open(lead_in: str) -> bool:
    """Whether the text breaks off before its object, as "Mammals have:" does."""
    *before, last = lead_in.removesuffix(":").split() or [""]
    takes_object = is_verb(last) or last in WORDS["prepositions"] or last == "not"
    return lead_in.endswith(":") and bool(before) and takes_object


def _completed(lead_in: str, item: str) -> str:
    stem, words = lead_in.removesuffix(":"), item.split()
    first = words[0].lower()
    item = re.sub(r"[,;](?: and)?$", "", item)
    continued = f"{first}{item[len(first) :]}" if first in WORDS["determiners"] else item
    if _CONDITION.fullmatch(lead_in):
        return f"{stem}, {continued}"
    if _is_open(lead_in) and not WORDS["auxiliaries"] & set(words[1:4]):
        return f"{stem} {continued}"
    is_topic = 0 < len(stem.split()) <= _TOPIC_WORDS and not lead_in.endswith((".", "!", "?"))
    is_auxiliary = first in WORDS["auxiliaries"]
    is_predicate = is_auxiliary or (words[0].islower() and is_verb(first))
    has_own_verb = not is_auxiliary and any(map(is_verb, words[1:2]))  # "leaves absorb light"
    if is_topic and is_predicate and len(words) > 1 and not has_own_verb and not item.endswith("?"):
        return f"{stem} {first}{item[len(first) :]}"
    return item


def _sentence(text: str, line: int, file: SourceFile) -> Row:
    if _QUESTION.search(text):
        return Skip("question")
    if not any(map(str.isalpha, text)) or _ADDRESS.fullmatch(text):
        return Skip("line with no words")
    if _is_open(text) or _CONDITION.fullmatch(text) or (text.endswith(":") and len(text.split()) <= 3):
        return Skip("start of a list")
    label, colon, rest = text.partition(":")
    if colon and len(label.split()) <= _TOPIC_WORDS and marks_untrue(label):
        return Skip(_UNTRUE if rest else "start of a list")
    if is_task(text):
        return Skip("task")
    text = without_label(text)
    if defined := entry(text):
        return list(entry_facts(*defined, file.at(line)))
    return SourceSentence(text.removesuffix(":"), file.at(line))


def text_blocks(lines: Iterable[Line]) -> Iterator[Block]:
    """The blocks of text with no markup but what people type by habit: bullets, `#`, rules and `|` tables."""
    for kind, group in groupby(_classified(lines), key=lambda item: item[0]):
        run = [line for _, line in group]
        if kind == "text":
            yield from _paragraphs(run)
        elif kind == "table":
            rows = [(number, text) for number, text in run if not _TABLE_RULE.fullmatch(text)]
            yield Table(
                [(n, [tidy(cell) for cell in text.strip().strip("|").split("|")]) for n, text in rows]
            )
        elif kind == "heading":  # or a comment, so it is no fact even with a full stop
            yield from (Heading(number, tidy(text).strip("# .")) for number, text in run)
        elif kind == "code":
            yield Skip("code block")


def _classified(lines: Iterable[Line]) -> Iterator[tuple[str, Line]]:
    lines = list(lines)
    fences = [at for at, (_, text) in enumerate(lines) if text.lstrip().startswith("```")]
    code = {at for start, end in zip(fences[::2], fences[1::2], strict=False) for at in range(start, end + 1)}
    for at, (number, text) in enumerate(lines):
        underline = lines[at + 1][1].strip() if at + 1 < len(lines) else ""
        if at in code:
            kind = "code"
        elif not tidy(text) or _RULE.fullmatch(text):
            kind = "blank"
        elif re.match(r"\s*#(?!\d)", text) or _is_underlined(text.strip(), underline):
            kind = "heading"
        else:
            kind = "table" if re.fullmatch(r"\s*(?:\|.*\||\+[-=+]+\+)\s*", text) else "text"
        yield kind, (number, text)


def _is_underlined(text: str, underline: str) -> bool:
    return bool(_RULE.fullmatch(underline)) and abs(len(text) - len(underline)) <= 2 and text[-1] != "."


def _paragraphs(lines: Sequence[Line]) -> Iterator[Paragraph]:
    paragraph = Paragraph([])
    for number, text in lines:
        if bullet := BULLET.match(text):
            yield paragraph
            paragraph, text = Paragraph([], 1 + len(bullet[1].expandtabs())), text[bullet.end() :]
        elif paragraph.depth and text[0].isupper() and paragraph.lines[-1:] and _ends_item(paragraph):
            yield paragraph
            paragraph = Paragraph([])
        if text := tidy(re.sub(r"^\s*(?:> )+", "", text)):
            paragraph.lines.append((number, text))
    yield paragraph


def _ends_item(item: Paragraph) -> bool:
    """After a short or finished item, a capital at the margin starts running text again."""
    last = item.lines[-1][1]
    return len(last) < 40 or last.endswith(".")


def read(file: SourceFile) -> Iterator[Row]:
    with file.open(held=True) as text:
        check_held(text.content.size, text.name)  # if it was opened before
        yield from block_rows(text_blocks(text.lines()), file)
