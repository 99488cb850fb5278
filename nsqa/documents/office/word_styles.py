"""The format of a Word paragraph or run: its own, or what it inherits from its styles."""

import re
from dataclasses import dataclass

from nsqa.documents.office.package import Element, Part, switch, value
from nsqa.documents.typeset.symbol_fonts import as_drawn

_BODY_LEVEL = 9
# Word stores its own styles' names in English. Other programs may store what their user sees.
_HEADING = re.compile(
    r"(?:heading|überschrift|titre|título|titolo|kop|rubrik|overskrift|otsikko|nagłówek"
    r"|nadpis|заголовок|标题|見出し) ?([1-9])"
)
_CODE = re.compile(r"(?:source )?code(?: block)?|html preformatted|preformatted text")


@dataclass(frozen=True)
class ParagraphFormat:
    heading_level: int | None
    """0 for the title."""
    depth: int
    has_empty_box: bool
    is_code: bool
    is_contents: bool


class Styles:
    def __init__(self, document: Part) -> None:
        styles, numbering = document.parse_related("styles"), document.parse_related("numbering")
        self._styles = {style.get("styleId"): style for style in styles.iterfind("style")}
        self._default = value(styles, "style[@type='paragraph'][@default='1']", "styleId")
        self._chains: dict[str | None, list[Element]] = {}
        abstracts = {one.get("abstractNumId"): one for one in numbering.iterfind("abstractNum")}
        self._levels = {
            (number.get("numId"), level.get("ilvl")): level
            for number in numbering.iterfind("num")
            for holder in (abstracts.get(value(number, "abstractNumId"), number), number)
            for level in holder.iter("lvl")
        }

    def chain(self, name: str | None) -> list[Element]:
        """The style and those that it is based on, nearest first."""
        if name not in self._chains:
            chain = self._chains[name] = []
            while name and (style := self._styles.get(name)) is not None and style not in chain:
                chain.append(style)
                name = value(style, "basedOn")
            return chain
        return self._chains[name]

    def of(self, paragraph: Element) -> list[Element]:
        return self.chain(value(paragraph, "pPr/pStyle") or self._default)

    def paragraph_format(self, paragraph: Element) -> ParagraphFormat:
        line = [paragraph, *self.of(paragraph)]
        names = [(value(one, "name") or "").lower() for one in line]
        name = "".join(names[1:2])
        list_id, level = setting(line, "pPr/numPr/numId"), setting(line, "pPr/numPr/ilvl") or "0"
        depth = int(level) + 1 if list_id not in (None, "0") else 0
        if list_id != "0" and (
            named := re.fullmatch(r"list(?: bullet| number| continue)?(?: ([1-9]))?", name)
        ):
            depth = max(depth, int(named[1] or 1))
        marker = self._levels.get((list_id, level), paragraph)
        bullet = as_drawn(value(marker, "lvlText") or "", value(marker, "rPr/rFonts", "ascii") or "")
        is_contents = bool(re.fullmatch(r"(?:toc|contents) ?\d|table of figures", name))
        return ParagraphFormat(
            _heading_level(line, names), depth, bullet in ("☐", "□"), bool(_CODE.fullmatch(name)), is_contents
        )


def _heading_level(line: list[Element], names: list[str]) -> int | None:
    for one, name in zip(line, names, strict=True):
        if outline := value(one, "pPr/outlineLvl"):
            return int(outline) + 1 if int(outline) < _BODY_LEVEL else None
        if named := _HEADING.fullmatch(name):
            return int(named[1])
        if name in ("title", "subtitle"):
            return 0 if name == "title" else None
    return None


def setting(line: list[Element], path: str, attribute: str = "val") -> str | None:
    return next(filter(None, (value(one, path, attribute) for one in line)), None)


def is_toggled(path: str, run: Element, *chains: list[Element]) -> bool:
    """A run's own word is final. Otherwise, each kind of style that sets the format turns it over."""
    if (own := switch(run, path)) is not None:
        return own
    states = (next((on for one in chain if (on := switch(one, path)) is not None), False) for chain in chains)
    return sum(states) % 2 == 1
