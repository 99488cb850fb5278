"""Score the decomposer and ClausIE on CaRB dev.

    NSQA_DATA=... python -m pipelines.benchmarks.decomposition.carb [--parser spacy:en_core_web_sm] [--fit]

The rules and the confidence weights were chosen on the even-numbered sentences, counting from 0.
`--fit` fits the weights again on that half, and rewrites nsqa/language/clauses/confidence.toml.
"""

import argparse
import os
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from nsqa.formats.text import read_lines
from nsqa.language.clauses import STYLES, Decomposer, confidence
from nsqa.language.clauses.confidence import cues
from nsqa.language.clauses.sub_facts import propositions, sub_fact
from nsqa.language.clauses.wording import Wording
from nsqa.parsing import make_parser
from pipelines.benchmarks.decomposition import carb_scorer as carb

PENALTY = 1.0
WEIGHTS_FILE = Path(confidence.__file__).with_suffix(".toml")


def report(gold: carb.Extractions, sentences: list[str], systems: dict[str, carb.Extractions]) -> None:
    parts = {"tuning half": sentences[::2], "other half": sentences[1::2], "all": sentences}
    print(f"{'system':16}{'sentences':13}  best F1: P, R, F1, threshold    no threshold: P, R, F1")
    for name, found in systems.items():
        for part, chosen in parts.items():
            wanted = carb.among(gold, chosen)
            best, last = carb.best_score(wanted, found), carb.curve(wanted, found)[-1]
            print(
                f"{name:16}{part:13}  {best.precision:.3f} {best.recall:.3f} {best.f1:.3f} "
                f"{best.threshold:9.3f}     {last.precision:.3f} {last.recall:.3f} {last.f1:.3f}"
            )


def fit(gold: carb.Extractions, sentences: list[str], parser: str) -> None:
    """Logistic regression from each tuple's cues to the precision that CaRB credits it with."""
    by_key = {carb.sentence_key(text): tuples for text, tuples in gold.items()}
    scored = [text for text in sentences if carb.sentence_key(text) in by_key]
    rows, targets = [], []
    for text, trees in zip(scored, make_parser(parser).parse(scored), strict=True):
        found = [(tree, one) for tree in trees for one in propositions(tree, STYLES["surface"])]
        tuples = [
            carb.Extraction.of(sub_fact(Wording(text, tree, recase=False), tree, one)) for tree, one in found
        ]
        rows += [cues(tree, one) for tree, one in found]
        targets += carb.credits(by_key[carb.sentence_key(text)], tuples)[0]
    inputs, wanted = np.array([list(row.values()) for row in rows]), np.array(targets)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = inputs @ weights
        value = (np.logaddexp(0, logits) - wanted * logits).sum() + PENALTY * weights @ weights
        return value, inputs.T @ (expit(logits) - wanted) + 2 * PENALTY * weights

    weights = minimize(loss, np.zeros(inputs.shape[1]), jac=True).x
    lines = [f"{name} = {weight:.2f}\n" for name, weight in zip(rows[0], weights, strict=True)]
    WEIGHTS_FILE.write_text(
        "# Written by `python -m pipelines.benchmarks.decomposition.carb --fit`.\n" + "".join(lines)
    )
    print(f"Fitted {len(lines)} weights on {len(rows)} tuples, and wrote {WEIGHTS_FILE}")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("--parser", default="spacy")
    arguments.add_argument("--fit", action="store_true")
    chosen = arguments.parse_args()
    if not os.environ.get("NSQA_DATA"):
        arguments.error("set NSQA_DATA to the folder that holds carb/")
    folder = Path(os.environ["NSQA_DATA"]) / "carb"
    gold = carb.read_gold(folder / "dev_gold.tsv")
    sentences = [line for _, line in read_lines(folder / "dev.txt")]
    if chosen.fit:
        fit(gold, sentences[::2], chosen.parser)
        return
    systems: dict[str, carb.Extractions] = {"ClausIE": carb.read_clausie(folder / "dev_clausie_output.txt")}
    for style in STYLES:
        found = Decomposer(chosen.parser, max_sub_facts=0, style=style).decompose(sentences)
        systems[f"nsqa {style}"] = {
            text: [carb.Extraction.of(one) for one in sub_facts]
            for text, sub_facts in zip(sentences, found, strict=True)
        }
    report(gold, sentences, systems)


if __name__ == "__main__":
    main()
