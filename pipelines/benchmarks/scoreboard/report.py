"""The scoreboard's figures as a Markdown table, from their JSON; and a run's mistakes, for reading.

python -m pipelines.benchmarks.scoreboard.report [--sample aside]
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from nsqa.formats.datasets.published.rows import PublishedRow, as_markdown
from pipelines import RESULTS
from pipelines.benchmarks.measuring import print_table
from pipelines.benchmarks.scoreboard.grades import Grade, Reply, grade, is_answerable
from pipelines.benchmarks.scoreboard.samples import Sample
from pipelines.benchmarks.scoreboard.split import Share

SAMPLES = (Share.WORKING, Share.ASIDE)

_HEADER = ("set", "rows", "system", "right", "wrong", "unknown", "false supported", "% right", "% precision")
_USUAL = {"f1": "F1", "accuracy": "accuracy", "balanced_accuracy": "balanced"}


def results_file(share: Share) -> Path:
    return RESULTS / f"scoreboard-{share}.json"


def read_results(share: Share) -> dict[str, Any]:
    return dict(json.loads(file.read_text("utf-8"))) if (file := results_file(share)).exists() else {}


def print_figures(results: Mapping[str, Any]) -> None:
    table: list[Sequence[object]] = [(*_HEADER, "other, in %", "seconds: build + answer")]
    for name, result in results.items():
        for system in ("nsqa", "peer"):
            one, seconds = result[system], result[system]["seconds"]
            table.append(
                [
                    *((name, one["rows"]) if system == "nsqa" else ("", "")),
                    system,
                    one["right"],
                    one["wrong"],
                    f"{one['unknown']}" + f" ({one['refused']} refused)" * bool(one["refused"]),
                    one["false_supported"],
                    _percent(one["right_share"]),
                    _percent(one["precision"]),
                    ", ".join(f"{title} {_percent(one[key])}" for key, title in _USUAL.items() if key in one),
                    f"{seconds.get('build', 0):.0f} + {seconds.get('answer', 0):.0f}",
                ]
            )
    print_table(*table)
    for system in ("nsqa", "peer"):
        print(f"{system}:", "; or ".join(sorted({result[system]["hardware"] for result in results.values()})))
    print("commit:", ", ".join(sorted({result["commit"] for result in results.values()})))


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def mistakes(sample: Sample, ours: Sequence[Reply], peers: Sequence[Reply]) -> str:
    """In Markdown: nsqa's wrong results, then the rows that it refused or needlessly left unknown."""
    wrong, missed = [], []
    for row, reply, peer in zip(sample.rows, ours, peers, strict=True):
        if grade(row, reply) == Grade.WRONG:
            wrong.append(_mistake(row, reply, peer))
        elif grade(row, reply) == Grade.UNKNOWN and (is_answerable(row) or reply.refusal):
            missed.append(_mistake(row, reply, peer))
    return "\n".join([f"# Wrong: {len(wrong)}\n", *wrong, f"# Unknown: {len(missed)}\n", *missed])


def _mistake(row: PublishedRow, reply: Reply, peer: Reply) -> str:
    source = "".join(as_markdown(row.context)).splitlines() + [" | ".join(cells) for cells in row.table]
    lines = [
        f"## {row.id}, on {row.document}\n\n{row.text}\n",
        *(f"- {one.label}: {one.text}" for one in row.choices),
        f"- gold: {row.label or ' / '.join(row.answers) or 'no answer'}",
        f"- nsqa: {_said(reply)}",
        f"- peer: {_said(peer)}\n",
        *(f"> {line}" for line in source),
    ]
    return "\n".join(lines) + "\n"


def _said(reply: Reply) -> str:
    if reply.refusal:
        return f"refused: {reply.refusal}"
    return reply.given or (f"unknown, guessing {reply.guess}" if reply.guess else "unknown")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print the scoreboard's figures.")
    parser.add_argument("--sample", type=Share, choices=SAMPLES, default=Share.WORKING)
    if not (found := read_results(sample := parser.parse_args().sample)):
        parser.error(f"there is no {results_file(sample)}. Run `make scoreboard SAMPLE={sample}` first.")
    print_figures(found)
