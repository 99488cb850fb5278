"""Prediction files: JSON lines, a spreadsheet, and the leaderboards' CSV."""

import csv
import json
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TextIO

from nsqa.records import Answer, Claim, Evidence, Explained, Label, Pair, Question, Support, Verdict
from nsqa.records.citations import cited_place, cited_words, step_words
from nsqa.records.passages import unbroken

ITEM_SEPARATOR = " | "
"""Between the items of one cell."""

Predictions = Iterable[tuple[Pair | Claim | Question, Verdict | Answer]]

# A spreadsheet would run such a cell as a formula. Apostrophes that stand there already count too, so that
# the one which is added can always be taken off again.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")  # CSV is also printed to terminals


def write_jsonl(predictions: Predictions, stream: TextIO, label_order: Sequence[Label] = ()) -> None:
    """With `label_order`, each verdict also has `label_probs`, as AllenNLP's predictor wrote it."""
    for _, result in predictions:
        content = result.to_dict()
        if label_order:
            content["label_probs"] = [content["probabilities"][label] for label in label_order]
        stream.write(json.dumps(content) + "\n")


def write_csv(predictions: Predictions, stream: TextIO) -> None:
    """The predictions must be of one task, whose columns make the header."""
    for number, (record, result) in enumerate(predictions):
        row = {"id": result.id, **_columns(record, result), **_last_columns(record, result)}
        if not number:
            _write_row(row.keys(), stream)
        _write_row([_inert(cell) if isinstance(cell, str) else cell for cell in row.values()], stream)


def _columns(record: Pair | Claim | Question, result: Verdict | Answer) -> dict[str, object]:
    match record, result:
        case Pair() as pair, Verdict() as verdict:
            premise, missing = unbroken(pair.premise), _lacking(verdict, Support.PREMISE)
            texts = {"premise": premise, "hypothesis": pair.hypothesis, "not_in_premise": missing}
        case Claim() as claim, Verdict() as verdict:
            missing = _lacking(verdict, Support.KNOWLEDGE, Support.PREMISE)
            texts = {"claim": claim.text, "not_supported": missing}
        case Question() as question, Answer() as answer:
            return _answer_columns(question, answer)
        case _:
            raise TypeError(f"a {type(result).__name__} is no result of a {type(record).__name__}")
    chances = {label.value: verdict.probabilities[label] for label in Label}
    return {"label": verdict.label, **chances, **texts}


def _answer_columns(question: Question, answer: Answer) -> dict[str, object]:
    best = [choice for choice in answer.choices if choice.label in answer.best]
    return {
        "answer": ";".join(answer.best) or answer.answer or "",
        "choice": ITEM_SEPARATOR.join(choice.text for choice in best),
        "probability": best[0].probability if best else None,
        "supported": "yes" if answer.supported else "no",
        "question": question.stem,
        "statement": answer.statement,
    }


def _lacking(verdict: Verdict, *supports: Support) -> str:
    enough = (*supports, Support.BOTH)
    return ITEM_SEPARATOR.join(row.text for row in verdict.sub_facts if row.support not in enough)


def _last_columns(record: Pair | Claim | Question, result: Explained) -> dict[str, str]:
    """A pair's premise has a column of its own, so only its passages are cited, for their ids."""
    cited = (
        one for one in result.cited if one.source or (one.passage if isinstance(record, Pair) else one.span)
    )
    columns = {"facts": _citations(cited)}
    if isinstance(result, Answer):
        columns["answers"] = "" if result.choices else ITEM_SEPARATOR.join(result.answers)
    if not isinstance(record, Pair):
        columns |= {"nearest_passages": _citations(result.passages), "context": unbroken(record.context)}
    columns |= {"note": result.note or "", "conditions": ITEM_SEPARATOR.join(result.conditions)}
    if isinstance(result, Verdict):
        verdicts = [f"{one.label} ({one.score:.2f}): {one.text}" for one in result.sentences]
        columns["sentences"] = ITEM_SEPARATOR.join(verdicts) if len(verdicts) > 1 else ""
    steps = (step for row in result.sub_facts if row.steps for step in step_words(row.to_dict()))
    return columns | {"steps": ITEM_SEPARATOR.join(steps)}


def _citations(cited: Iterable[Evidence]) -> str:
    texts = (f"{cited_words(one)} ({cited_place(one, pages=False)})" for one in map(Evidence.to_dict, cited))
    return ITEM_SEPARATOR.join(dict.fromkeys(texts))


def write_leaderboard(predictions: Predictions, stream: TextIO) -> None:
    """No header. A question's tie is `A;B`. A pair is E or N: SciTail counts a contradiction as neutral."""
    for _, result in predictions:
        if isinstance(result, Answer):
            _write_row([result.id, ";".join(result.best)], stream)
        else:
            _write_row([result.id, "E" if result.label == Label.ENTAILMENT else "N"], stream)


WRITERS: dict[str, Callable[[Predictions, TextIO], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "leaderboard": write_leaderboard,
}


def _write_row(cells: Collection[object], stream: TextIO) -> None:
    """The csv module may leave a carriage return unquoted, and a spreadsheet would start a new row there."""
    has_return = any("\r" in str(cell) for cell in cells)
    writer = csv.writer(
        stream, lineterminator="\n", quoting=csv.QUOTE_ALL if has_return else csv.QUOTE_MINIMAL
    )
    writer.writerow(cells)


def _inert(text: str) -> str:
    text = _CONTROL.sub(" ", text)
    return f"'{text}" if _FORMULA.match(text) else text


def original_text(cell: str) -> str:
    """The text of a cell that `write_csv` wrote."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
