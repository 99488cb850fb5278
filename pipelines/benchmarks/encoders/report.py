"""Tables and plots for results.py."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from nsqa.evaluation.encoders.bench import Result
from pipelines.benchmarks.measuring import print_row

USE = ("use-dan", "use-transformer")
ENCODERS = (
    *("word-average", "glove-average", "power-means", "sent2vec"),
    *("cbow", "cmow", "cmow-normal", "cmow-glorot", "hybrid", "hybrid-separate"),
    *("skip-thought", "infersent", *USE, "minilm"),
)
COSTED = ("cbow", "cmow", "skip-thought", "infersent", *USE)

Results = Mapping[str, Sequence[Result]]

_ANGULAR = "angular similarity"


def report(folder: Path, models: Sequence[str], plots: Path) -> None:
    def read(part: str, names: Sequence[str] = ENCODERS) -> Results:
        files = {name: folder / f"{name}.{part}.json" for name in names}
        return {name: [Result(**row) for row in json.loads(file.read_text())] for name, file in files.items()}

    both = read("transfer")
    transfer = {name: [one for one in own if one.method != _ANGULAR] for name, own in both.items()}
    probing, triplets = read("probing"), read("triplets", [*ENCODERS, *models])
    retrieval, speed = read("retrieval"), read("speed")
    print_row(
        "encoder", "size", "transfer", "STS-B", "probing", "triplets", "alone", "fused", "fused, 100", "speed"
    )
    for name in ENCODERS:
        found = {(one.method, one.size): one.value for one in retrieval[name]}
        recalls = (found["dense", 10], found["fused", 10], found["fused", 100])
        shares = (
            _mean(transfer[name]),
            both[name][-1].value,
            _mean(probing[name]),
            _mean(triplets[name]),
            *recalls,
        )
        print_row(f"`{name}`", speed[name][0].size, *map(_points, shares), f"{speed[name][0].value:,.0f}")
    print("BM25:", *(f"{_points(one.value)} at {one.size} of {one.count}" for one in retrieval[USE[0]][:2]))
    for table in (
        transfer,
        probing,
        triplets,
        _by_design(read("heads", USE)),
        _by_design(read("curve", USE)),
    ):
        print_table(table)
    _plot_curve(_by_design(read("curve", USE)), plots / "encoder-curve.png")
    _plot_costs(read("resources", COSTED), plots / "encoder-costs.png")
    _plot_order(probing, plots / "encoder-order.png")


def print_table(results: Results) -> None:
    first = next(iter(results.values()))
    print()
    print_row("", *(f"{one.size:,}" if one.size else one.task for one in first))
    print("|---" * (len(first) + 1) + "|")
    for name, own in results.items():
        print_row(name if " " in name else f"`{name}`", *(_points(one.value) for one in own))
    print_row("*examples scored*", *(f"{one.count:,}" for one in first))


def _points(share: float) -> str:
    return f"{100 * share:.1f}"


def _mean(results: Iterable[Result]) -> float:
    return mean(one.value for one in results)


def _by_design(results: Results) -> Results:
    rows: dict[str, list[Result]] = {}
    for name, own in results.items():
        for one in own:
            rows.setdefault(one.method.replace("sentence", name), []).append(one)
    return rows


def _plot_curve(rows: Results, file: Path) -> None:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    for name, own in rows.items():
        if "DNN" not in name and not (name.startswith(USE) and "learnt" in name):
            axes.plot(
                [one.size or 0 for one in own], [100 * one.value for one in own], marker="o", label=name
            )
    axes.set(xscale="log", xlabel="training examples", ylabel="SST-2 test accuracy (%)")
    axes.legend(frameon=False, fontsize="small")
    _save(figure, file)


def _plot_costs(results: Results, file: Path) -> None:
    figure = Figure(figsize=(8, 3.6), layout="constrained")
    panels = figure.subplots(1, 2)
    labels = {"milliseconds": "milliseconds a sentence", "megabytes": "added memory (MB)"}
    for axes, (metric, label) in zip(panels, labels.items(), strict=True):
        for name, own in results.items():
            axes.plot(
                *zip(*((one.size, one.value) for one in own if one.metric == metric), strict=True),
                marker="o",
                label=name,
            )
        axes.set(xscale="log", xlabel="words in a sentence", ylabel=label)
    panels[0].set_yscale("log")
    panels[1].legend(frameon=False, fontsize="small")
    _save(figure, file)


def _plot_order(probing: Results, file: Path) -> None:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (task, chance) in zip(panels, {"BigramShift": 50, "WordContent": 2}.items(), strict=True):
        values = [100 * one.value for own in probing.values() for one in own if one.task == task]
        axes.bar_label(axes.barh(list(probing), values), fmt="%.0f", padding=2)
        axes.axvline(chance, color="black", linestyle=":")
        axes.set(xlim=(0, 108), xlabel=f"{task} accuracy (%); dotted: chance")
    panels[0].invert_yaxis()
    _save(figure, file)


def _save(figure: Figure, file: Path) -> None:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=90)
