"""Score nsqa and the plain peer on the same rows. Needs NSQA_DATA.

python -m pipelines.benchmarks.scoreboard.run [SET ...] [--sample aside] [--science-kb DIR] [--limit N]

With no SET, it runs every set that has no figures for this commit yet.
"""

import argparse
import hashlib
import json
import logging
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nsqa
from nsqa.errors import InputError, choose
from nsqa.formats.datasets.published.rows import as_markdown
from nsqa.formats.output import open_output
from pipelines import PIPELINES
from pipelines.benchmarks.measuring import hardware
from pipelines.benchmarks.scoreboard.grades import Reply, figures
from pipelines.benchmarks.scoreboard.peer import PEER, ask_peer
from pipelines.benchmarks.scoreboard.product import ask_nsqa
from pipelines.benchmarks.scoreboard.report import (
    SAMPLES,
    mistakes,
    print_figures,
    read_results,
    results_file,
)
from pipelines.benchmarks.scoreboard.samples import Sample, draw
from pipelines.benchmarks.scoreboard.sets import SETS, Job
from pipelines.benchmarks.scoreboard.split import Share
from pipelines.benchmarks.scoreboard.timing import Stopwatch

RUNS = PIPELINES.parent / "runs"
_CHANGED = "+changes"


def score(name: str, sample: Sample, share: Share, science_kb: Path, runs: Path) -> dict[str, Any]:
    """The figures of one set. Of a sample that is set aside, nothing else is written."""
    watch = Stopwatch()
    replies = ask_nsqa(sample, science_kb, watch)
    peer, peer_replies = _peer(name, sample, share, science_kb, runs)
    if share == Share.WORKING:
        _write(runs / "mistakes" / f"{name}.md", mistakes(sample, replies, peer_replies))
        if sample.pool:
            _write(runs / "pools" / f"{name}.md", "\n".join(as_markdown(sample.pool)))
    return {
        "job": sample.job,
        "digest": _digest(sample),
        "pooled_words": sum(len(one.text.split()) for one in sample.pool),
        "nsqa": figures(sample.rows, replies) | _cost(watch),
        "peer": peer,
    }


def _peer(
    name: str, sample: Sample, share: Share, science_kb: Path, runs: Path
) -> tuple[dict[str, Any], list[Reply]]:
    """Its figures, and its replies to a working sample. It runs only once on the same rows."""
    facts = len(nsqa.KnowledgeBase.open(science_kb)) if sample.job == Job.EXAMS else 0
    file = runs / "peer" / f"{name}-{_digest((sample, PEER, facts))}.json"
    if not (was_kept := file.exists()):
        watch = Stopwatch()
        replies = ask_peer(sample, science_kb, watch)
        made = {"replies": replies} if share == Share.WORKING else {"figures": figures(sample.rows, replies)}
        _write(file, json.dumps(made | {"cost": _cost(watch)}))
    kept = json.loads(file.read_text("utf-8"))
    replies = [Reply(*reply) for reply in kept.get("replies", ())]
    return (kept.get("figures") or figures(sample.rows, replies)) | kept["cost"] | {"kept": was_kept}, replies


def _cost(watch: Stopwatch) -> dict[str, Any]:
    return {
        "seconds": {stage: round(time, 1) for stage, time in watch.seconds.items()},
        "hardware": hardware(),
    }


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _write(file: Path, text: str) -> None:
    with open_output(file) as stream:
        stream.write(text)


def _commit() -> str:
    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=PIPELINES.parent, text=True).strip()

    changes = git("status", "--porcelain", "nsqa", "knowledge", "pipelines/benchmarks/scoreboard")
    return git("rev-parse", "--short", "HEAD") + _CHANGED * bool(changes)


def run(
    names: Sequence[str], share: Share, data: Path, science_kb: Path, limit: int | None
) -> dict[str, Any]:
    """The results file is written again after each set, so a run that is stopped loses one set at most."""
    chosen, commit = {name: choose("set", name, SETS) for name in names or SETS}, _commit()
    if any(one.job == Job.EXAMS for one in chosen.values()) and not science_kb.is_dir():
        raise InputError(f"the exams need the science base. Run: make science-kb KB={science_kb}")
    results, runs = ({}, RUNS / "scoreboard-trial") if limit else (read_results(share), RUNS / "scoreboard")
    for name, scored in chosen.items():
        if not names and results.get(name, {}).get("commit") == commit and not commit.endswith(_CHANGED):
            continue
        print(f"{name}: {scored.job}", file=sys.stderr)
        sample = draw(scored, scored.read(data), share, limit)
        results[name] = {"commit": commit} | score(name, sample, share, science_kb, runs)
        if limit:
            _write(runs / "results.json", json.dumps(results, indent=1) + "\n")
        else:
            ordered = {known: results[known] for known in SETS if known in results}
            _write(results_file(share), json.dumps(ordered, indent=1) + "\n")
    if share == Share.WORKING:
        print(f"The mistakes are in {runs / 'mistakes'}", file=sys.stderr)
    return {name: results[name] for name in chosen}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(SETS))
    parser.add_argument("--sample", type=Share, choices=SAMPLES, default=Share.WORKING)
    parser.add_argument("--science-kb", type=Path, default=RUNS / "science-kb", metavar="DIR")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="a trial on N rows, which leaves the results alone"
    )
    given = parser.parse_args()
    if not os.environ.get("NSQA_DATA"):
        parser.error("set NSQA_DATA to the folder of public datasets.")
    if given.limit is not None and (given.limit < 1 or given.sample == Share.ASIDE):
        parser.error("--limit takes 1 or more rows, of the working sample.")
    logging.getLogger("nsqa").setLevel(logging.ERROR)  # a warning may quote a row
    try:
        print_figures(
            run(given.sets, given.sample, Path(os.environ["NSQA_DATA"]), given.science_kb, given.limit)
        )
    except nsqa.NsqaError as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
