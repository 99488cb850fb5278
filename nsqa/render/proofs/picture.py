"""A proof as boxes and arrows, from the statement on the left to its evidence on the right.

Lengths are in points, and y runs downwards. Each branch has a horizontal band to itself, and each
kind of node a column, so boxes cannot overlap, and no arrow crosses a box.
"""

import logging
import os
import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nsqa.assets.cache import matplotlib_environment
from nsqa.records.proof import EdgeRelation, NodeKind
from nsqa.render.proofs.outline import LEAVES, NO_PROOF, Branch
from nsqa.runtime.libraries import overridden

with overridden(os.environ, **matplotlib_environment()):
    import matplotlib.style
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
    from matplotlib.path import Path as Curve
    from matplotlib.textpath import text_to_path

log = logging.getLogger(__name__)

_TEXT_SIZE, _CAPTION_SIZE, _LEADING = 10.0, 8.0, 1.35
_PADDING, _ROW_GAP, _COLUMN_GAP, _MARGIN = 7.0, 7.0, 40.0, 12.0
_INNER_CHARACTERS, _LEAF_CHARACTERS, _MAX_LINES = 32, 56, 20
_INK, _FAINT_INK = "#1b1f24", "#57606a"
# Fill and line. The captions say the same in words, for those who cannot tell the colours apart.
_COLOURS: dict[str | None, tuple[str, str]] = {
    EdgeRelation.SUPPORTS: ("#e3f4e6", "#2a7d3f"),
    EdgeRelation.CONTRADICTS: ("#fde7e5", "#c0322b"),
    EdgeRelation.NEUTRAL: ("#fff4d6", "#9a6700"),
    None: ("#e8eef7", "#3b5b8c"),
}
# It goes over matplotlib's defaults, not the user's settings, which may turn on text.usetex.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "pdf.fonttype": 42}
_STYLING = threading.Lock()  # matplotlib's settings are global


@dataclass(slots=True)
class _Box:
    branch: Branch
    lines: list[tuple[str, float]]
    """Each line of text with its font size."""
    column: int
    children: list["_Box"]
    height: float
    band: float
    """The height that it needs with everything under it."""
    middle: float = 0.0

    def family(self) -> Iterator["_Box"]:
        yield self
        for child in self.children:
            yield from child.family()


def save_picture(roots: Sequence[Branch], path: Path, file_format: str) -> None:
    with _STYLING, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = draw(roots)
        figure.savefig(path, format=file_format, dpi=144)
        font = get_font(findfont(FontProperties()))
    written = {letter for text in figure.axes[0].texts for letter in text.get_text()}
    if file_format != "svg" and not all(font.get_char_index(ord(letter)) for letter in written):
        log.warning("The picture's font lacks some of the characters. Save it as .svg to keep them.")


def draw(roots: Sequence[Branch]) -> Figure:
    roots = roots or [Branch(NodeKind.STATEMENT, NO_PROOF, "", None, ())]
    last = max(map(_depth, roots))
    trees = [_box(root, 0, last) for root in roots]
    _place(trees, _MARGIN)
    boxes = [box for tree in trees for box in tree.family()]
    columns, left = [], _MARGIN
    for column in range(last + 1):
        lines = [line for box in boxes if box.column == column for line in box.lines]
        right = left + 2 * _PADDING + max((_width(*line) for line in lines), default=0)
        columns.append((left, right))
        left = right + _COLUMN_GAP
    width, height = columns[-1][1] + _MARGIN, _stacked(trees) + 2 * _MARGIN
    figure = Figure(figsize=(width / 72, height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for box in boxes:
        _draw_box(axes, box, *columns[box.column])
        for child in box.children:
            _draw_arrow(axes, box, child, columns[box.column][1], columns[child.column][0])
    return figure


def _depth(branch: Branch) -> int:
    return max((1 + _depth(child) for child in branch.children), default=0)


def _box(branch: Branch, depth: int, last: int) -> _Box:
    is_leaf = branch.kind in LEAVES and not branch.children
    characters = _LEAF_CHARACTERS if is_leaf else _INNER_CHARACTERS
    lines = [
        (line, size)
        for text, size in ((branch.text, _TEXT_SIZE), (branch.caption, _CAPTION_SIZE))
        for line in _wrap(text, round(characters * _TEXT_SIZE / size))
    ]
    children = [_box(child, depth + 1, last) for child in branch.children]
    height = 2 * _PADDING + _LEADING * sum(size for _, size in lines)
    return _Box(branch, lines, last if is_leaf else depth, children, height, max(height, _stacked(children)))


def _wrap(text: str, characters: int) -> list[str]:
    return textwrap.wrap(text[: 2 * characters * _MAX_LINES], characters, max_lines=_MAX_LINES)


def _width(text: str, size: float) -> float:
    return float(text_to_path.get_text_width_height_descent(text, FontProperties(size=size), ismath=False)[0])


def _stacked(boxes: Sequence[_Box]) -> float:
    return sum(box.band + _ROW_GAP for box in boxes) - _ROW_GAP


def _place(boxes: Sequence[_Box], top: float) -> None:
    for box in boxes:
        box.middle = top + box.band / 2
        _place(box.children, box.middle - _stacked(box.children) / 2)
        top += box.band + _ROW_GAP


def _draw_box(axes: Axes, box: _Box, left: float, right: float) -> None:
    fill, line = _COLOURS.get(box.branch.relation, _COLOURS[None])
    top = box.middle - box.height / 2
    axes.add_artist(
        FancyBboxPatch(
            (left, top),
            right - left,
            box.height,
            boxstyle="round,pad=0,rounding_size=4",
            facecolor="white" if box.branch.kind in LEAVES else fill,
            edgecolor=line,
            linestyle="dashed" if box.branch.kind == NodeKind.STEP else "solid",
        )
    )
    top += _PADDING
    for text, size in box.lines:
        axes.text(left + _PADDING, top + size, text, size=size, c=_INK if size == _TEXT_SIZE else _FAINT_INK)
        top += _LEADING * size


def _draw_arrow(axes: Axes, parent: _Box, child: _Box, start: float, end: float) -> None:
    """It reaches the child's band within the first gap, and runs level from there."""
    bend, level = start + 0.4 * _COLUMN_GAP, start + 0.8 * _COLUMN_GAP
    points = [(start, parent.middle), (bend, parent.middle), *((x, child.middle) for x in (bend, level, end))]
    curve = Curve(points, [Curve.MOVETO, *[Curve.CURVE4] * 3, Curve.LINETO])
    colour = _COLOURS.get(child.branch.relation, _COLOURS[None])[1]
    # A filled head would fill the curve too.
    axes.add_artist(FancyArrowPatch(path=curve, arrowstyle="->", mutation_scale=9, color=colour))
