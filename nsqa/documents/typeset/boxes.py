"""Rectangles on a page or a slide. The y axis points down."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar


@dataclass(slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


B = TypeVar("B", bound=Box)


def edges(boxes: Iterable[Box]) -> tuple[float, float, float, float]:
    """Those of the box around them all."""
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def bands(boxes: Iterable[B]) -> list[list[B]]:
    """The groups that horizontal lines can part, from the top."""
    return _parted(boxes, lambda box: (box.top, box.bottom))


def stacks(boxes: Iterable[B]) -> list[list[B]]:
    """The groups that vertical lines can part, from the left."""
    return _parted(boxes, lambda box: (box.left, box.right))


def _parted(boxes: Iterable[B], extent: Callable[[B], tuple[float, float]]) -> list[list[B]]:
    groups: list[list[B]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=extent):
        start, end = extent(box)
        if start + (end - start) / 20 >= reach or not groups:  # a sliver of overlap does not count
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, end)
    return groups
