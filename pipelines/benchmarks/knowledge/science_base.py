"""Measure the science base: its build, opening time, approximate search and recall of gold facts.

Usage: python -m pipelines.benchmarks.knowledge.science_base DIR [--build] [--split train]
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from nsqa.encoders import make_encoder
from nsqa.kb import KnowledgeBase
from nsqa.kb.index import dense
from nsqa.kb.index.finder import query_parts, rank
from nsqa.kb.index.fusion import fuse
from nsqa.kb.matchers import DEFAULT_MATCHER, MATCHERS, make_matcher
from nsqa.kb.store.migration import open_migrated
from nsqa.kb.store.revision import Revision
from nsqa.language.clauses import Decomposer
from nsqa.runtime.batching import chunks
from pipelines.benchmarks.entailmentbank import FILES, GoldProof, gold_ids, read_proofs, recall

Gold = Sequence[Sequence[set[int]]]

DEPTHS = (10, 25, 100)


def measure_build(folder: Path) -> None:
    start, peak = time.perf_counter(), 0
    build = psutil.Popen([sys.executable, "-m", "pipelines.science_kb", folder])
    while build.poll() is None:
        with suppress(psutil.NoSuchProcess):
            processes = [build, *build.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in processes))
        time.sleep(0.1)
    if build.returncode:
        sys.exit(build.returncode)
    print(
        f"build: {(time.perf_counter() - start) / 60:.1f} minutes, {peak / 1e9:.2f} GB in all its processes"
    )


def measure_opening(folder: Path) -> None:
    """With Python's bytecode cached, as it is after a usual install."""
    with TemporaryDirectory() as bytecode:
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        for title, search in [("open", ""), ("open and search", ".search('ice melts')")]:
            code = f"import nsqa, sys; nsqa.KnowledgeBase.open(sys.argv[1]){search}"
            times = []
            for _ in range(1 + 5):
                start = time.perf_counter()
                subprocess.run([sys.executable, "-c", code, folder], check=True, env=environment)
                times.append(time.perf_counter() - start)
            print(f"{title}, whole process: {statistics.median(times[1:]):.2f} s (median of 5)")


def measure_lookup(folder: Path, hypotheses: Sequence[str]) -> None:
    sub_facts = [one for found in Decomposer().decompose(hypotheses) for one in found]
    kb = KnowledgeBase.open(folder)
    kb.search("ice melts")
    start = time.perf_counter()
    kb.lookup(sub_facts, DEFAULT_MATCHER)
    print(f"lookup: {(time.perf_counter() - start) / len(sub_facts) * 1000:.1f} ms a sub-fact")


def measure_approximation(revision: Revision, queries: dense.Rows, found: Sequence[dense.Ids]) -> None:
    blocks = [(ids, queries @ vectors.astype(np.float32).T) for ids, vectors in revision.dense.contents()]
    ids, cosines = np.concatenate([ids for ids, _ in blocks]), np.hstack([block for _, block in blocks])
    shares = [
        np.isin(ids[np.lexsort((ids, -row))[:100]], nearest).mean()
        for row, nearest in zip(cosines, found, strict=True)
    ]
    print(f"approximate search finds {np.mean(shares):.1%} of brute force's top 100")


def print_recall(title: str, gold: Gold, found: Sequence[Sequence[int]]) -> None:
    print(f"| {title} | " + " | ".join(f"{recall(gold, found, k):.1%}" for k in DEPTHS) + " |")


def measure_recall(revision: Revision, proofs: Sequence[GoldProof], gold: Gold) -> None:
    hypotheses = [proof.hypothesis for proof in proofs]
    queries = dense.encode(make_encoder(revision.manifest.encoder.name), hypotheses)
    nearest = [ids for ids, _ in revision.dense.search(queries, 100)]
    measure_approximation(revision, queries[:200], nearest[:200])
    lexical = [revision.lexical.search(text, 100)[0] for text in hypotheses]
    fused = [fuse(*both, 100) for both in zip(lexical, nearest, strict=True)]
    print(f"recall at {DEPTHS}:")
    print_recall("BM25", gold, [ids.tolist() for ids in lexical])
    print_recall("dense", gold, [ids.tolist() for ids in nearest])
    print_recall("fused", gold, fused)
    facts = revision.store.facts(set().union(*fused))
    id_of = {fact: fact_id for fact_id, fact in facts.items()}
    for name in MATCHERS:
        matcher = make_matcher(name)
        hits = [
            rank(query_parts(text, matcher), [facts[fact] for fact in ids], matcher, 100)
            for text, ids in zip(hypotheses, fused, strict=True)
        ]
        print_recall(f"fused, then {name}", gold, [[id_of[hit.fact] for hit in found] for found in hits])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", metavar="DIR", type=Path, help="the science base")
    parser.add_argument("--build", action="store_true", help="build it first, and measure that")
    parser.add_argument("--split", choices=FILES, default="dev", help="choose settings on train")
    arguments = parser.parse_args()
    if not os.environ.get("NSQA_DATA"):
        parser.error("set NSQA_DATA to the folder of public datasets.")
    proofs = read_proofs(Path(os.environ["NSQA_DATA"]), arguments.split)
    if arguments.build:
        measure_build(arguments.folder)
    measure_lookup(arguments.folder, [proof.hypothesis for proof in proofs])
    measure_opening(arguments.folder)
    revision = open_migrated(arguments.folder)
    store = revision.store
    gold = gold_ids(proofs, (item for ids in chunks(store.ids(), 4096) for item in store.facts(ids).items()))
    leaves = [leaf for leaves in gold for leaf in leaves]
    print(f"{len(store):,} facts in {revision.size / 1e6:,.0f} MB")
    print(
        f"{len(proofs)} hypotheses; the base has {sum(map(bool, leaves))} of their {len(leaves)} gold facts"
    )
    measure_recall(revision, proofs, gold)


if __name__ == "__main__":
    main()
