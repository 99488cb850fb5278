"""How evidence is cited for a person: its words, and their place. Every output shares these.

They take evidence as plain data, or a leaf of a proof.
"""

import re
from pathlib import PurePath

from nsqa.records.passages import CELL_SEPARATOR
from nsqa.records.proof import RecordData

_UNITS = {".pdf": "page", ".pptx": "slide"}


def cited_place(evidence: RecordData, *, pages: bool = True) -> str:
    """As "benefits.md:12, Benefits > Referrals". With `pages`, a PDF's or a presentation's says so."""
    if not (source := evidence.get("source")):
        return f"passage {evidence['passage']}" if evidence.get("passage") else given_as(evidence)
    file, line = source["file"], source["line"]
    unit = pages and _UNITS.get(PurePath(re.sub(r"\.(gz|bz2|xz|zst)$", "", file.lower())).suffix)
    place = f"{file}, {unit} {line}" if unit else f"{file}:{line}"
    return f"{place}, {' > '.join(source['section'])}" if source.get("section") else place


def given_as(evidence: RecordData) -> str:
    """The input's field that evidence without a source is from."""
    return evidence.get("within") or ("context" if evidence.get("span") else "premise")


def cited_words(evidence: RecordData) -> str:
    """The quote, and whatever else was read that its place does not show, on one line."""
    source = evidence.get("source") or {}
    text, quote = _flat(evidence["text"]), _flat(evidence.get("quote") or evidence["text"])
    cells = quote.split(CELL_SEPARATOR)
    if text == quote:  # as for a tuple that has no sentence, which is no quotation
        is_quotation = evidence.get("span") or source.get("section") or (source and quote[-1:] in ".!?")
        return f'"{quote}"' if is_quotation else text
    before, found, after = text.rpartition(quote)
    if found:
        return f'{_after_headings(before, source)}"{quote}"{after.removeprefix(".")}'
    read = _after_headings(text, source)
    if len(cells) > 1 and all(cell in read for cell in cells):
        return read
    return read if _words(read) == _words(quote) else f'{read} (from "{quote}")'


def step_words(row: RecordData) -> list[str]:
    """What each rule or operation of a sub-fact's proof concludes, and how."""
    exact = (step for step in row.get("steps", ()) if step["kind"] != "reading")
    return [f"{_flat(step['text'])} [{_flat(step['by'])}]" for step in exact]


def _flat(text: str) -> str:
    return " ".join(text.split())


def _words(text: str) -> list[str]:
    return [word.rstrip(".,;:") for word in text.casefold().split()]


def _after_headings(text: str, source: RecordData) -> str:
    """A passage is read after its title and headings, each with a colon. Its place shows those already."""
    headings = "".join(f"{_flat(heading)}: " for heading in source.get("section", ()))
    if not (match := re.match(rf"(?:([^:;]*): )?{re.escape(headings)}", text)):
        return text
    name = PurePath(source.get("file", "")).stem
    is_shown = re.findall(r"[^\W_]+", (match[1] or name).casefold()) == re.findall(
        r"[^\W_]+", name.casefold()
    )
    return ("" if is_shown else f"{match[1]}: ") + text[match.end() :]
