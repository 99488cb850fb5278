"""Leaf precision and recall of `check` on EntailmentBank, as Markdown rows. Needs NSQA_DATA.

python -m pipelines.benchmarks.questions.proofs SCIENCE_KB [--split train]
"""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

import nsqa
from nsqa.language.clauses import Decomposer
from nsqa.language.words import content_words
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.search.steps import Step
from nsqa.records import Fact, Label, Source
from pipelines.benchmarks.entailmentbank import FILES, GoldProof, read_proofs


def as_steps(sentences: Sequence[str], decomposer: Decomposer) -> tuple[Step, ...]:
    """Each sentence stays one fact, so that a leaf is a gold sentence or is not."""
    return tuple(
        Step.of([Fact(text, part.subject, part.predicate, part.object, part.negated, text, Source("", line))])
        for line, (text, (part, *_)) in enumerate(
            zip(sentences, decomposer.decompose(sentences), strict=True)
        )
    )


def row(name: str, proofs: Sequence[GoldProof], results: Sequence[Derivation]) -> str:
    """A cited fact is a gold leaf if it has the same content words. Leaves are pooled over hypotheses."""
    proved = [
        (
            {content_words(leaf) for leaf in proof.leaves},
            {content_words(evidence.text) for part in result.rows for evidence in part.evidence},
        )
        for proof, result in zip(proofs, results, strict=True)
        if result.label == Label.ENTAILMENT
    ]
    right = sum(len(gold & cited) for gold, cited in proved)
    shares = (
        len(proved) / len(proofs),
        sum(result.label == Label.CONTRADICTION for result in results) / len(proofs),
        right / sum(len(cited) for _, cited in proved),
        right / sum(len(gold) for gold, _ in proved),
        right / sum(len(proof.leaves) for proof in proofs),
    )
    return f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", help="the base that `make science-kb` built")
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", choices=FILES, default="dev")
    parser.add_argument("--count", type=int, help="only the first hypotheses")
    arguments = parser.parse_args()
    proofs = read_proofs(Path(os.environ["NSQA_DATA"]), arguments.split)[: arguments.count]
    prover = nsqa.load(arguments.model, arguments.kb).prover()
    decomposer = prover.decomposer
    print("| facts | proved | contradicted | leaf precision | recall in those proved | recall in all |")
    given = [Statement(proof.hypothesis, steps=as_steps(proof.sentences, decomposer)) for proof in proofs]
    print(row("its 25 sentences", proofs, prover.prove(given)), flush=True)
    print(row("the science base", proofs, prover.prove([Statement(proof.hypothesis) for proof in proofs])))


if __name__ == "__main__":
    main()
