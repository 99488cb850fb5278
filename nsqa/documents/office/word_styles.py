"""The format of a Word paragraph or run: its own, or what it inherits from its styles."""

import re
from dataclasses import dataclass

from nsqa.documents.office.package import Element, Part, setting, switch, value
from nsqa.documents.typeset.numbers import numeral
from nsqa.documents.typeset.runs import telling
from nsqa.documents.typeset.symbol_fonts import as_drawn

_BODY_LEVEL = 9
# Word stores its own styles' names in English. Other programs may store what their user sees.
_HEADING = re.compile(
    r"(?:heading|überschrift|titre|título|titolo|kop|rubrik|overskrift|otsikko|nagłówek"
    r"|nadpis|заголовок|标题|見出し) ?([1-9])"
)
_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}
_CODE = re.compile(r"(?:source )?code(?: block)?|html preformatted|preformatted text")


@dataclass(frozen=True)
class ParagraphFormat:
    heading_level: int | None
    """0 for the title."""
    depth: int
    marker: str
    """Its number, or a bullet that says something."""
    is_code: bool
    is_contents: bool


class _Lists:
    """Counts paragraphs as Word does. Lists of one definition share their count, unless one starts anew."""

    def __init__(self, numbering: Element) -> None:
        abstracts = {one.get("abstractNumId"): one for one in numbering.iterfind("abstractNum")}
        linked = {name: one for one in abstracts.values() if (name := value(one, "styleLink"))}
        self._lists: dict[str | None, tuple[dict[int, Element], dict[int, int], dict[int, int]]] = {}
        counts: dict[Element, dict[int, int]] = {}
        for own in numbering.iterfind("num"):
            shared = abstracts.get(value(own, "abstractNumId"), own)
            shared = linked.get(value(shared, "numStyleLink") or "", shared)
            levels = {int(one.get("ilvl", 0)): one for holder in (shared, own) for one in holder.iter("lvl")}
            restarts = {
                int(one.get("ilvl", 0)): int(start)
                for one in own.iterfind("lvlOverride")
                if (start := value(one, "startOverride"))
            }
            self._lists[own.get("numId")] = levels, restarts, counts.setdefault(shared, {})

    def next_marker(self, name: str | None, at: int) -> str:
        levels, restarts, counts = self._lists.get(name, ({}, {}, {}))
        if (level := levels.get(at)) is None:
            return ""
        starts = {one: int(value(levels[one], "start") or 0) for one in levels}
        counts[at] = restarts.pop(at, counts.get(at, starts[at] - 1) + 1)
        for other, own in levels.items():
            if other < at:
                counts.setdefault(other, starts[other])
            elif other > at and at < int(value(own, "lvlRestart") or other):
                counts.pop(other, None)

        def written(place: re.Match[str]) -> str:
            form = value(levels.get(shown := int(place[1]) - 1, level), "numFmt") or ""
            form = "decimal" if switch(level, "isLgl") else form
            return "" if form in ("none", "bullet") else numeral(counts.get(shown, 1), _FORMS.get(form, "1"))

        pattern = value(level, "lvlText") or ""
        if "%" in pattern:
            return re.sub(r"%(\d)", written, pattern).strip()
        return telling(as_drawn(pattern, value(level, "rPr/rFonts", "ascii") or ""))


class Styles:
    def __init__(self, document: Part) -> None:
        styles, self._lists = document.parse_related("styles"), _Lists(document.parse_related("numbering"))
        self._styles = {style.get("styleId"): style for style in styles.iterfind("style")}
        self._default = value(styles, "style[@type='paragraph'][@default='1']", "styleId")

    def chain(self, name: str | None) -> list[Element]:
        """The style and those that it is based on, nearest first."""
        chain: list[Element] = []
        while name and (style := self._styles.get(name)) is not None and style not in chain:
            chain.append(style)
            name = value(style, "basedOn")
        return chain

    def of(self, paragraph: Element) -> list[Element]:
        return self.chain(value(paragraph, "pPr/pStyle") or self._default)

    def paragraph_format(self, paragraph: Element) -> ParagraphFormat:
        """Ask once for each paragraph, in order: it is counted."""
        line = [paragraph, *self.of(paragraph)]
        names = [(value(one, "name") or "").lower() for one in line]
        name = "".join(names[1:2])
        list_id, level = setting(line, "pPr/numPr/numId"), setting(line, "pPr/numPr/ilvl") or "0"
        depth = int(level) + 1 if list_id not in (None, "0") else 0
        if list_id != "0" and (
            named := re.fullmatch(r"list(?: bullet| number| continue)?(?: ([1-9]))?", name)
        ):
            depth = max(depth, int(named[1] or 1))
        marker = self._lists.next_marker(list_id, int(level))
        is_contents = bool(re.fullmatch(r"(?:toc|contents) ?\d|table of figures", name))
        return ParagraphFormat(
            _heading_level(line, names), depth, marker, bool(_CODE.fullmatch(name)), is_contents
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


def is_toggled(path: str, run: Element, *chains: list[Element]) -> bool:
    """A run's own word is final. Otherwise, each kind of style that sets the format turns it over."""
    if (own := switch(run, path)) is not None:
        return own
    states = (next((on for one in chain if (on := switch(one, path)) is not None), False) for chain in chains)
    return sum(states) % 2 == 1
