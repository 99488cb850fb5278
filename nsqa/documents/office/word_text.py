"""The characters that Word shows for a paragraph, with all tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from nsqa.documents.office.equations import equation_text
from nsqa.documents.office.package import Element, is_on, setting, switch, value
from nsqa.documents.office.word_styles import Styles, is_toggled
from nsqa.documents.typeset.runs import Run, joined
from nsqa.documents.typeset.symbol_fonts import as_drawn

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_MARKS = ("footnoteReference", "endnoteReference")
_DRAWINGS = ("drawing", "pict", "object")
_UNSEEN = ("del", "moveFrom", "pPr", "sdtPr", "rt")
_PAGE_FIELDS = {"PAGE", "NUMPAGES", "SECTIONPAGES"}


class _Look(NamedTuple):
    is_hidden: bool
    is_bold: bool
    is_white: bool
    """With no shading of its own."""
    font: str
    script: str


@dataclass
class _Field:
    code: str = ""
    shows_result: bool = False


@dataclass
class Story:
    """One flow of text, such as the body or a footnote. A field may run over its paragraphs."""

    styles: Styles
    is_body: bool = False
    is_on_white: bool = False
    """Whether nothing can lie behind its text but the shading of that text."""
    is_margin: bool = False
    anchors: list[Element] = field(default_factory=list)
    """The note marks and drawings that were passed."""
    was_bold: bool = False
    """Whether all of the last paragraph was."""
    _fields: list[_Field] = field(default_factory=list)
    _looks: dict[tuple[bytes, ...], _Look] = field(default_factory=dict)

    def text(self, paragraph: Element) -> str:
        self.was_bold = True
        is_prompt = any(map(_is_prompt, paragraph.iterancestors("sdt")))
        return "" if is_prompt else joined(self._runs(paragraph, paragraph))

    def _runs(self, element: Element, paragraph: Element) -> Iterator[Run]:
        for child in element:
            if child.tag == "r":
                yield self._run(child, paragraph)
            elif child.tag in ("oMath", "oMathPara"):
                yield Run(equation_text(child, lambda run: self._run(run, paragraph).text))
            elif child.tag not in _UNSEEN and not _is_prompt(child) and self._is_read(child.get("instr", "")):
                yield from self._runs(child, paragraph)

    def _is_read(self, field_code: str) -> bool:
        name = "".join(field_code.upper().split()[:1])
        is_mark = name == "NOTEREF" and "\\f" in field_code
        return not (is_mark or (self.is_margin and name in _PAGE_FIELDS))

    def _run(self, run: Element, paragraph: Element) -> Run:
        is_hidden, is_bold, is_white, font, script = self._look(run, paragraph)
        is_hidden |= is_white and self.is_on_white and next(run.iterancestors("tc"), None) is None
        text = ""
        for child in run:
            is_shown = not is_hidden and all(f.shows_result and self._is_read(f.code) for f in self._fields)
            if child.tag in ("fldChar", "instrText"):
                text += self._field_part(child)
            elif is_shown and child.tag in (*_NOTE_MARKS, *_DRAWINGS):
                self.anchors.append(child)
                is_hidden = is_on(child.get("customMarkFollows"))
            elif is_shown:
                text += (
                    joined(self._runs(child, paragraph)) if child.tag == "ruby" else _characters(child, font)
                )
        self.was_bold &= is_bold or is_hidden or not text.strip()
        return Run("" if is_hidden else text, script)

    def _field_part(self, part: Element) -> str:
        """Follow a field from its code to its result. A form's check box or list keeps its state here."""
        kind = part.get("fldCharType")
        if kind == "begin":
            self._fields.append(_Field())
            return _form_state(part)
        if self._fields and kind == "end":
            self._fields.pop()
        elif self._fields:
            self._fields[-1].code += part.text or ""
            self._fields[-1].shows_result |= kind == "separate"
        return ""

    def _look(self, run: Element, paragraph: Element) -> _Look:
        holders = [*run.iterfind("rPr"), *paragraph.iterfind("pPr")]
        key = tuple(map(etree.tostring, holders))
        if key not in self._looks:
            chains = self.styles.chain(value(run, "rPr/rStyle")), self.styles.of(paragraph)
            line = [run, *chains[0], *chains[1]]
            is_hidden = any(
                is_toggled(f"rPr/{name}", run, *chains) for name in ("vanish", "strike", "dstrike")
            )
            script = setting(line, "rPr/vertAlign") or ""
            font = setting(line, "rPr/rFonts", "ascii") or ""
            self._looks[key] = _Look(
                is_hidden,
                is_toggled("rPr/b", run, *chains),
                _is_white(line, paragraph),
                font,
                script.replace("baseline", ""),
            )
        return self._looks[key]


def _is_white(line: list[Element], paragraph: Element) -> bool:
    fills = {
        setting(line, "rPr/shd", "fill"),
        setting(line, "rPr/highlight"),
        setting([paragraph, *line], "pPr/shd", "fill"),
    }
    return (setting(line, "rPr/color") or "").upper() == "FFFFFF" and fills <= {
        None,
        "auto",
        "none",
        "FFFFFF",
    }


def _is_prompt(element: Element) -> bool:
    """A content control that nobody has filled in: "Click here to enter text"."""
    return element.tag == "sdt" and bool(switch(element, "sdtPr/showingPlcHdr"))


def _characters(element: Element, font: str) -> str:
    if element.tag == "t":
        return as_drawn(element.text or "", font)
    if element.tag in ("sym", "symEx"):
        return as_drawn(chr(int(element.get("char", "20"), 16)), element.get("font", ""))
    return _CHARACTERS.get(str(element.tag), "")


def _form_state(start: Element) -> str:
    if (box := start.find("ffData/checkBox")) is not None:
        checked = switch(box, "checked")
        return "☒" if (switch(box, "default") if checked is None else checked) else "☐"
    entries = [entry.get("val", "") for entry in start.iterfind("ffData/ddList/listEntry")]
    chosen = int(value(start, "ffData/ddList/result") or value(start, "ffData/ddList/default") or 0)
    return "".join(entries[chosen : chosen + 1])
