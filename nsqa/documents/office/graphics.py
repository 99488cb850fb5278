"""Charts and SmartArt, which Word and PowerPoint store alike."""

from collections.abc import Iterator

from xlfmt import format_value

from nsqa.documents.blocks import Block, Table
from nsqa.documents.office.drawing_text import drawing_text
from nsqa.documents.office.package import Element, Part, value
from nsqa.documents.typeset.runs import paragraph_at


def graphic_blocks(graphic: Element, part: Part, place: int) -> Iterator[Block]:
    if chart := value(graphic, "chart", "r-id"):
        yield from _chart(part.linked(chart).parse(), place)
    elif diagram := value(graphic, "relIds", "r-dm"):
        yield from _diagram(part.linked(diagram).parse(), place)


def _chart(chart: Element, place: int) -> Iterator[Block]:
    """The values that were saved with it: a row for each category, and a column for each series."""
    series = list(chart.iter("ser"))
    names = [" ".join(name.text or "" for name in one.iterfind("tx//v")) for one in series]
    rows: dict[tuple[int, str], list[str]] = {}
    for column, one in enumerate(series):
        categories = _points(one, "cat") or _points(one, "xVal")
        for at, number in (_points(one, "val") or _points(one, "yVal")).items():
            rows.setdefault((at, categories.get(at, "")), [""] * len(series))[column] = number
    title = _words(chart.find("chart/title"))
    if rows:
        header = [_words(chart.find(".//catAx/title")), *names]
        body = [(place, [category, *numbers]) for (_, category), numbers in sorted(rows.items())]
        caption = ", ".join(filter(None, [title, *map(_words, chart.iterfind(".//valAx/title"))]))
        yield Table([(place, header), *body], 1, caption)
    else:
        yield from paragraph_at(place, title)


def _points(series: Element, name: str) -> dict[int, str]:
    """Categories may have levels, as in "2024 Q1". An outer label is stored with its first point only."""
    pattern = series.findtext(f"{name}//formatCode")
    points, *outer = [
        {int(point.get("idx", 0)): point.findtext("v", "") for point in level.iter("pt")}
        for level in series.findall(f"{name}//lvl") or series.findall(name)
    ] or [{}]
    for level in outer:
        label = ""
        for at in sorted(points):
            label = level.get(at, label)
            points[at] = f"{label} {points[at]}"
    return {at: _shown(text, pattern) for at, text in points.items()} if pattern else points


def _shown(number: str, pattern: str) -> str:
    try:
        return str(format_value(float(number), pattern)).strip()
    except ValueError:  # such as #N/A
        return number


def _diagram(model: Element, place: int) -> Iterator[Block]:
    """A list, nested as the diagram's shapes are."""
    points = {point.get("modelId"): point for point in model.iterfind("ptLst/pt")}
    children: dict[str | None, list[str | None]] = {}
    for link in sorted(model.iterfind("cxnLst/cxn"), key=lambda link: int(link.get("srcOrd", 0))):
        if link.get("type", "parOf") == "parOf":
            children.setdefault(link.get("srcId"), []).append(link.get("destId"))

    def items(key: str | None, depth: int) -> Iterator[Block]:
        yield from paragraph_at(place, _words(points.get(key)), depth)
        for child in children.pop(key, []):
            yield from items(child, depth + 1)

    yield from items(value(model, "ptLst/pt[@type='doc']", "modelId"), 0)


def _words(element: Element | None) -> str:
    lines = [] if element is None else element.iter("p")
    return " ".join(" ".join(map(drawing_text, lines)).split())
