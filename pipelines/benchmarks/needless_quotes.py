"""How many proofs fall when any one of their quotes is taken away. Needs NSQA_DATA.

python -m pipelines.benchmarks.needless_quotes [SET ...] [--sample aside]

Each supported claim is checked again from just the quotes that its proof cites, under their headings:
once from all of them, which shows that no step was left out, and once without each.
"""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import nsqa
from nsqa.records import Evidence, Label
from pipelines.benchmarks.scoreboard.product import write_pool
from pipelines.benchmarks.scoreboard.samples import draw
from pipelines.benchmarks.scoreboard.sets import SETS
from pipelines.benchmarks.scoreboard.split import Share


def as_note(cited: Sequence[Evidence]) -> str:
    blocks, before = [], None
    for one in sorted(cited, key=lambda one: (one.source.file, one.source.line) if one.source else ("", 0)):
        section = one.source.section if one.source else ()
        blocks += [f"{'#' * level} {name}" for level, name in enumerate(section, 1) if section != before]
        blocks.append(one.text)
        before = section
    return "\n\n".join(blocks)


def counts(verdicts: Sequence[nsqa.Verdict]) -> dict[str, int]:
    reasoner, found = (
        nsqa.load(kb=None),
        {"proofs": 0, "with several quotes": 0, "stand alone": 0, "need each": 0},
    )
    for verdict in (one for one in verdicts if one.label == Label.ENTAILMENT):
        cited = list({(one.quote, one.source): one for one in verdict.cited}.values())
        trials = [cited, *filter(None, ([one for one in cited if one is not out] for out in cited))]
        rows = [{"claim": verdict.statement, "context": as_note(own)} for own in trials]
        stands, *others = (getattr(one, "label", None) == Label.ENTAILMENT for one in reasoner.predict(rows))
        for name, holds in zip(found, (True, bool(others), stands, not any(others)), strict=True):
            found[name] += holds
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=["probes", "fool-me-twice"])
    parser.add_argument("--sample", type=Share, default=Share.WORKING)
    given = parser.parse_args()
    for name in given.sets:
        sample = draw(SETS[name], SETS[name].read(Path(os.environ["NSQA_DATA"])), given.sample)
        with TemporaryDirectory() as folder:
            base = nsqa.KnowledgeBase.build(write_pool(sample, Path(folder, "pages")), Path(folder, "kb"))
            results = nsqa.load(kb=base).predict([{"claim": row.text} for row in sample.rows])
            print(name, counts([one for one in results if isinstance(one, nsqa.Verdict)]))


if __name__ == "__main__":
    main()
