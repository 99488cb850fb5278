"""Tables and plots for experiments.py."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from pipelines.benchmarks.paper.systems import SystemScores

Row = list[SystemScores]
"""One outcome for each seed."""

_RESAMPLES = 5000
_COLOURS = {"symbolic only": "#d55e00", "NSnet": "#0072b2"}


class Sampler:
    """95% bootstrap intervals. Hypotheses are resampled, for the pairs that share one are not independent."""

    def __init__(self, hypotheses: Sequence[Hashable]) -> None:
        numbers = {hypothesis: number for number, hypothesis in enumerate(dict.fromkeys(hypotheses))}
        self._groups = np.array([numbers[hypothesis] for hypothesis in hypotheses])
        self._draws = np.random.default_rng(0).integers(len(numbers), size=(_RESAMPLES, len(numbers)))

    def interval(self, values: NDArray[np.float64]) -> tuple[float, float]:
        sums, sizes = np.bincount(self._groups, values), np.bincount(self._groups)
        low, high = np.quantile(sums[self._draws].sum(1) / sizes[self._draws].sum(1), [0.025, 0.975])
        return low, high


def _points(row: Row) -> NDArray[np.float64]:
    """For each test pair, the percentage of seeds that got it right."""
    return np.asarray(100 * np.mean([outcome.test for outcome in row], 0))


def print_table(title: str, rows: Mapping[str, Row], sampler: Sampler) -> None:
    print(f"\n| {title} | dev | test | 95% interval | test, by seed |\n|---|---|---|---|---|")
    for name, row in rows.items():
        dev = 100 * np.mean([outcome.dev for outcome in row])
        low, high = sampler.interval(_points(row))
        seeds = ", ".join(f"{100 * outcome.test.mean():.1f}" for outcome in row) if len(row) > 1 else ""
        print(
            f"| {name} | {dev:.1f} | {_points(row).mean():.1f} | {low:.1f} to {high:.1f} | {seeds} |",
            flush=True,
        )


def print_gains(title: str, pairs: Mapping[str, tuple[Row, Row]], sampler: Sampler) -> None:
    print(f"\n| {title} | points | 95% interval |\n|---|---|---|")
    for name, (one, other) in pairs.items():
        gains = _points(one) - _points(other)
        low, high = sampler.interval(gains)
        print(f"| {name} | {gains.mean():+.1f} | {low:+.1f} to {high:+.1f} |", flush=True)


def bar_plot(groups: Mapping[str, Mapping[str, Row]], sampler: Sampler, file: Path) -> None:
    """Test accuracy of each system in each group, with its interval."""
    systems = list(next(iter(groups.values())))
    figure = Figure(figsize=(7, 1.1 + 0.3 * len(groups) * len(systems)), layout="constrained")
    axes, height = figure.subplots(), 0.8 / len(systems)
    for place, system in enumerate(systems):
        points = [_points(group[system]) for group in groups.values()]
        means = np.mean(points, 1)
        reach = np.abs(np.transpose([sampler.interval(values) for values in points]) - means)
        centres = np.arange(len(groups)) + height * (place + 0.5) - 0.4
        bars = axes.barh(centres, means, height, xerr=reach, color=_COLOURS[system], label=system)
        axes.bar_label(bars, fmt="%.1f", label_type="center", color="white")
    axes.set(xlim=(0, 100), xlabel="SciTail test accuracy (%), with 95% interval")
    axes.set_yticks(range(len(groups)), list(groups))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=len(systems), frameon=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=90)
