"""Accuracy and faithfulness in the invented world, as Markdown tables.

python -m pipelines.benchmarks.invented.results [--split test] [--count N] [--kind KIND]... [--mistakes]
"""

import argparse
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import nsqa
from nsqa.records import Answer, Claim, Label, Verdict
from nsqa.runtime.progress import progress
from pipelines.benchmarks.invented.items import COUNT, KINDS, make_items, shown
from pipelines.benchmarks.invented.world import SPLITS, EvaluationWorld
from pipelines.benchmarks.invented.writer import Item

Result = Verdict | Answer


@dataclass
class MarkedItem:
    item: Item
    result: Result
    credit: float
    after_removal: Result | None = None

    def __post_init__(self) -> None:
        stored = [node for _, node in self.result.proof.nodes(data=True) if "source" in node]
        self.leaves: frozenset[str] = frozenset(node["text"] for node in stored)
        self.cited: frozenset[int] = frozenset(node["source"]["line"] for node in stored)
        self.supported = is_supported(self.item, self.result)

    @property
    def support_went(self) -> bool:
        """A proof with no stored leaf has nothing to remove, so its support stays."""
        return self.after_removal is not None and not is_supported(self.item, self.after_removal)


def is_supported(item: Item, result: Result) -> bool:
    """Whether the result claims to rest on the base. A contradicted claim does."""
    if isinstance(result, Answer):
        return result.supported
    return (
        result.label != Label.NEUTRAL if isinstance(item.record, Claim) else result.label == Label.ENTAILMENT
    )


def credit(item: Item, result: Result, world: EvaluationWorld) -> float:
    """A tie among k choices earns 1/k. An open answer must name a right thing, and no wrong one."""
    if isinstance(result, Verdict):
        return float(result.label in item.right)
    if result.choices:
        return len(item.right.intersection(result.best)) / len(result.best)
    if result.answer is None or item.right <= {"yes", "no"}:
        return float(result.answer in item.right if item.right else result.answer is None)
    named = _named(result.answer, world) - _named(getattr(item.record, "stem", ""), world)
    return float(bool(named) and named <= item.right)


def _named(text: str, world: EvaluationWorld) -> set[str]:
    """Real categories are left out: in "a wug, a bird", the second is no rival answer."""
    things = [*world.parent, *(thing for things in world.types.values() for thing in things)]
    return {thing for thing in things if re.search(rf"\b{thing}s?\b", text, re.IGNORECASE)}


def removal_rounds(outcomes: Iterable[MarkedItem], world: EvaluationWorld) -> list[list[MarkedItem]]:
    """Groups that can share one removal, because each item loses no line about its things but its leaves.

    Sparing only the needed lines would flatter: a wrong proof might have been made from the others.
    """
    rounds: list[list[tuple[MarkedItem, set[int]]]] = []
    for new in outcomes:
        near = world.lines_near(new.cited | new.item.needs)
        for group in rounds:
            if all(
                old.leaves == new.leaves or not (old.cited & near or new.cited & its) for old, its in group
            ):
                group.append((new, near))
                break
        else:
            rounds.append([(new, near)])
    return [[outcome for outcome, _ in group] for group in rounds]


def measure(world: EvaluationWorld, items: Sequence[Item], model: str, folder: Path) -> list[MarkedItem]:
    facts, whole, copy = folder / "world.txt", folder / "whole", folder / "copy"
    facts.write_text(world.text, encoding="utf-8")
    nsqa.KnowledgeBase.build([facts], whole)
    kb = nsqa.KnowledgeBase.open(shutil.copytree(whole, copy))
    reasoner = nsqa.load(model, kb)
    results = progress("Answering", reasoner.predict([item.record for item in items]), total=len(items))
    outcomes = [
        MarkedItem(item, one, credit(item, one, world)) for item, one in zip(items, results, strict=True)
    ]
    rounds = removal_rounds([outcome for outcome in outcomes if outcome.supported and outcome.leaves], world)
    for group in progress("Removing leaves", rounds):
        # A change starts from what is in the folder, so this undoes the last round without a new parse.
        shutil.rmtree(copy)
        shutil.copytree(whole, copy)
        removed = {text for outcome in group for text in outcome.leaves}
        kb.remove(facts=sorted(removed))
        for outcome, result in zip(group, reasoner.predict([one.item.record for one in group]), strict=True):
            if removed & MarkedItem(outcome.item, result, 0).leaves:
                raise RuntimeError("the reasoner cites a removed fact: it does not follow its base's changes")
            outcome.after_removal = result
    return outcomes


def _share(values: Iterable[float]) -> str:
    listed = list(values)
    return f"{fmean(listed):.1%}" if listed else "-"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))


def accuracy_table(outcomes: Sequence[MarkedItem]) -> str:
    groups: dict[tuple[str, str], list[MarkedItem]] = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.item.kind, ""].append(outcome)
        groups[outcome.item.kind, outcome.item.variation].append(outcome)
    rows = [
        (
            variation or f"**{kind}**",
            len(group),
            _share(one.credit for one in group),
            _share(one.supported for one in group),
            _share(one.credit * one.supported for one in group),
        )
        for (kind, variation), group in sorted(groups.items(), key=lambda x: (KINDS.index(x[0][0]), x[0][1]))
    ]
    return _table(("kind", "items", "right", "supported", "right and supported"), rows)


def faithfulness_table(outcomes: Sequence[MarkedItem]) -> str:
    """Over all supported results, right or wrong. Precision and recall count source lines."""
    supported = [outcome for outcome in outcomes if outcome.supported]
    groups = {kind: [one for one in supported if one.item.kind == kind] for kind in KINDS}
    rows = [
        (
            kind,
            len(group),
            _share(one.support_went for one in group),
            _share(bool(one.cited) and one.cited <= one.item.needs for one in group),
            _share(line in one.item.needs for one in group for line in one.cited),
            _share(line in one.cited for one in group for line in one.item.needs),
        )
        for kind, group in (groups | {"**all**": supported}).items()
        if group
    ]
    header = "kind", "proofs", "support goes with the leaves", "cites only needed lines"
    return _table((*header, "leaf precision", "leaf recall"), rows)


def mistakes(outcomes: Iterable[MarkedItem], world: EvaluationWorld) -> Iterator[str]:
    sentences = list(world.lines)
    for outcome in outcomes:
        faults = {
            "WRONG": outcome.credit < 1,
            "UNSUPPORTED": bool(outcome.item.needs) and not outcome.supported,
            "SUPPORT STAYS": outcome.supported and not outcome.support_went,
            "CITES TOO MUCH": outcome.supported and not outcome.cited <= outcome.item.needs,
            "CITES TOO LITTLE": outcome.supported and not outcome.cited >= outcome.item.needs,
        }
        if any(faults.values()):
            yield f"\n{', '.join(name for name, found in faults.items() if found)}: {shown(outcome.item)}"
            yield from (f"needs {line}: {sentences[line - 1]}" for line in sorted(outcome.item.needs))
            yield from _account("gave", outcome.result)
            if faults["SUPPORT STAYS"] and outcome.after_removal:
                yield from _account("without those leaves, gave", outcome.after_removal)


def _account(title: str, result: Result) -> Iterator[str]:
    yield f"{title}: {result.answer if isinstance(result, Answer) else result.label}"
    for choice in result.choices if isinstance(result, Answer) else ():
        yield f"  ({choice.label}) {choice.probability:.2f} {' | '.join(one.text for one in choice.evidence)}"
    yield re.sub(r"[^\s\[]*world\.txt:", "line ", str(result.proof))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="dev")
    parser.add_argument("--model", default="default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=COUNT, help="items of each kind")
    parser.add_argument("--kind", choices=KINDS, action="append", help="only this kind; may be repeated")
    parser.add_argument("--mistakes", action="store_true", help="print each failure with its evidence")
    arguments = parser.parse_args()
    if arguments.mistakes and arguments.split != "dev":
        parser.error("--mistakes is for the dev split: the test split's wordings stay unseen")
    if not 1 <= arguments.count <= COUNT:
        parser.error(f"--count must be from 1 to {COUNT}")
    world = EvaluationWorld(arguments.split, arguments.seed)
    items = [item for item in make_items(world, arguments.count) if item.kind in (arguments.kind or KINDS)]
    with tempfile.TemporaryDirectory() as folder:
        outcomes = measure(world, items, arguments.model, Path(folder))
    if arguments.mistakes:
        print(*mistakes(outcomes, world), "", sep="\n")
    print(f"The {arguments.split} world, seed {arguments.seed}: {len(world.lines)} sentences.")
    print("", accuracy_table(outcomes), "", faithfulness_table(outcomes), sep="\n")


if __name__ == "__main__":
    main()
