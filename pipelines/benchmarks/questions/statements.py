"""Set the statements made from questions against EntailmentBank's, and count the stems that no rule fits.

    NSQA_DATA=... python -m pipelines.benchmarks.questions.statements [--split dev] [--show]

The rules were chosen on the train splits. `--show` lists each statement beside its reference.
"""

import argparse
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.formats.text import stream_lines
from nsqa.language.questions import QuestionKind, read_questions
from nsqa.language.questions.frames import Slot
from nsqa.language.words import all_words, content_words
from nsqa.parsing import Parser, make_parser
from pipelines.benchmarks.entailmentbank import FILES

QUESTION_FILES = {
    "ARC-Easy": "arc/ARC-Easy-{title}.jsonl",
    "ARC-Challenge": "arc/ARC-Challenge-{title}.jsonl",
    "OpenBookQA": "openbookqa/{split}.jsonl",
}


def bigrams(text: str) -> list[str]:
    words = all_words(text)
    return [" ".join(words[at : at + 2]) for at in range(len(words) - 1)]


UNITS: dict[str, Callable[[str], Sequence[str]]] = {
    "token F1": all_words,
    "content-word F1": content_words,
    "bigram F1": bigrams,
}


def f1(found: Sequence[str], wanted: Sequence[str]) -> float:
    shared = (Counter(found) & Counter(wanted)).total()
    return 2 * shared / (len(found) + len(wanted)) if shared else 0.0


def read_references(path: Path) -> list[dict[str, str]]:
    rows = [json.loads(line) for _, line in stream_lines(path)]
    field = re.compile(r"\$(\w+)\$ = (.*?)(?= ; \$|$)")
    return [
        dict(field.findall(f"{row['input']} ; {row['output']}")) if "input" in row else row for row in rows
    ]


def report_references(rows: Sequence[dict[str, str]], parser: Parser, show: bool) -> None:
    pairs = list(zip(rows, read_questions([row["question"] for row in rows], parser), strict=True))
    systems = {
        "question + answer": [f"{row['question']} {row['answer']}" for row in rows],
        "asking sentence + answer": [
            f"{row['question'].replace(form.context, '')} {row['answer']}" for row, form in pairs
        ],
        "statement": [form.statement(row["answer"]) for row, form in pairs],
    }
    references = [row["hypothesis"] for row in rows]
    if show:
        for made, reference in zip(systems["statement"], references, strict=True):
            print(f"{made} | {reference}")
    print(f"EntailmentBank: {len(rows):,} questions")
    print(f"{'':26}{''.join(f'{name:>17}' for name in (*UNITS, 'same words'))}")
    for name, texts in systems.items():
        both = list(zip(texts, references, strict=True))
        scores = [fmean(f1(cut(made), cut(wanted)) for made, wanted in both) for cut in UNITS.values()]
        scores.append(fmean(all_words(made) == all_words(wanted) for made, wanted in both))
        print(f"{name:26}{''.join(f'{100 * score:17.1f}' for score in scores)}")


def report_stems(name: str, path: Path, parser: Parser) -> None:
    forms = read_questions([question.stem for question, _ in read_labelled(path, task=Task.QUESTION)], parser)
    kinds = Counter(form.kind for form in forms)
    unplaced = sum(form.frame.slot is Slot.UNPLACED for form in forms)
    print(
        f"{name}: {len(forms):,} stems; {', '.join(f'{kinds[kind]} {kind}' for kind in QuestionKind)}; "
        f"{sum(form.excepting for form in forms)} excepting; "
        f"{unplaced} fall back ({unplaced / len(forms):.1%})"
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--split", choices=list(FILES), default="train")
    options.add_argument("--show", action="store_true")
    arguments = options.parse_args()
    data, split, parser = Path(os.environ["NSQA_DATA"]), arguments.split, make_parser("spacy")
    report_references(read_references(data / "entailmentbank" / FILES[split]), parser, arguments.show)
    for name, file in QUESTION_FILES.items():
        report_stems(name, data / file.format(split=split, title=split.title()), parser)


if __name__ == "__main__":
    main()
