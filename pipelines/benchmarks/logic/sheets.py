"""Ask 120 model-written questions of three model-written sheets, each with a page of rules.

    python -m pipelines.benchmarks.logic.sheets

The questions were fixed before the first run: never change one. An empty key means that the sources do not
settle the question, so that "I don't know" is right. An unsupported answer counts as "I don't know".
"""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import nsqa

OFFICE = Path(__file__).parent / "office"


def values(items: Iterable[str]) -> set[str | float]:
    """The items as they are compared: numbers to two places and without their units, texts in lower case."""
    found: set[str | float] = set()
    for item in items:
        try:
            found.add(round(float(item.strip("$£%").removesuffix(" days").replace(",", "")), 2))
        except ValueError:
            found.add(item.casefold())
    return found


def main() -> None:
    lines = (OFFICE / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    questions = [json.loads(line) for line in lines]
    totals: Counter[str] = Counter()
    for sheet in ("staff", "orders", "stock"):
        rows = [row for row in questions if row["sheet"] == sheet]
        asked = [{"id": row["id"], "question": row["question"]} for row in rows]
        results = list(nsqa.load(kb=OFFICE / sheet).predict(asked))
        for row, result in zip(rows, results, strict=True):
            assert isinstance(result, nsqa.Answer)
            given = result.answers if result.supported else ()
            outcome = "right" if values(given) == values(row["key"]) else "wrong" if given else "unknown"
            totals[outcome] += 1
            if outcome != "right":
                print(f"{outcome} {row['id']}: {row['question']} {list(given)}, key {row['key']}")
        checked = nsqa.verify(results, kb=OFFICE / sheet)
        print(f"{sheet}: verify", "holds" if checked else f"fails: {checked.faults}")
    print(", ".join(f"{totals[outcome]} {outcome}" for outcome in ("right", "wrong", "unknown")))


if __name__ == "__main__":
    main()
