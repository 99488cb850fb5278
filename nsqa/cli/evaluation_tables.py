"""An evaluation, or a comparison of two, for a person to read."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from nsqa.evaluation.accuracy import AnyEvaluation, Evaluation, QuestionEvaluation
from nsqa.evaluation.comparison import Disagreement, RunComparison
from nsqa.records import Label
from nsqa.render.pages.templating import count_text
from nsqa.render.terminal.console import plain_table, printable

_CONTEXT_SHOWN = 200  # characters
_LEVEL = 0.05


def render_evaluation(result: AnyEvaluation) -> Group:
    details = _confusion(result) if isinstance(result, Evaluation) else _support(result)
    return Group(_accuracy(result), *details)


def _accuracy(result: AnyEvaluation) -> Text:
    low, high = result.interval
    return Text.assemble(
        (f"Accuracy {result.accuracy:.2%}", "bold"),
        f" ({count_text(result.correct)} of {result.count:,}; 95% interval {low:.1%} to {high:.1%})",
    )


def _support(result: QuestionEvaluation) -> list[RenderableType]:
    if result.supported_share is None:
        return []
    if result.supported_accuracy is None:
        return ["No answer is supported."]
    share, accuracy = result.supported_share, result.supported_accuracy
    return [f"Supported: {share:.1%} of the answers, with accuracy {accuracy:.2%}"]


def _confusion(result: Evaluation) -> list[RenderableType]:
    table = plain_table("gold \\ predicted", *(Column(label, justify="right") for label in result.confusion))
    for label, counts in result.confusion.items():
        table.add_row(label, *map(count_text, counts.values()))
    note = Text("\nNo gold label is contradiction, so a predicted one counts as neutral.", "dim")
    return [Text(), table] if Label.CONTRADICTION in result.confusion else [Text(), table, note]


def render_comparison(result: RunComparison, files: tuple[str, str], limit: int | None) -> Group:
    parts: list[RenderableType] = []
    for name, file, evaluation in zip("AB", files, (result.a, result.b), strict=True):
        parts += [Text(f"{name}: {printable(file)}"), Text("   ") + _accuracy(evaluation)]
    if not result.rows:
        return Group(*parts, Text("\nThe two files make the same predictions."))
    shown = result.rows[:limit]
    parts += [Text(), _finding(result), Text(_counts(result)), Text(), _table(shown)]
    if len(shown) < len(result.rows):
        parts.append(Text(f"\nand {len(result.rows) - len(shown):,} more; --all lists them.", "dim"))
    return Group(*parts)


def _finding(result: RunComparison) -> Text:
    """The test counts rows. With ties' fractions, the file that wins more rows may still score less."""
    winner = "A" if result.a_better > result.b_better else "B"
    finding = f"{winner} is significantly better" if result.p_value < _LEVEL else "No significant difference"
    p_value = "p < 0.0001" if result.p_value < 0.0001 else f"p = {result.p_value:.2g}"
    return Text.assemble(
        (finding, "bold"), f" ({p_value}, exact sign test); B - A = {100 * result.difference:+.2f} points"
    )


def _counts(result: RunComparison) -> str:
    return (
        f"They differ on {len(result.rows):,} of {result.count:,} rows: "
        f"A is better on {result.a_better:,}, and B on {result.b_better:,}."
    )


def _table(rows: Sequence[Disagreement]) -> Table:
    names = ("id", "gold", "A", "B", *["text"] * (rows[0].text is not None))
    table = plain_table(*(Column(name, overflow="fold") for name in names))
    for row in rows:
        texts = [Text(printable(row.text))] if row.text is not None else []
        if row.context:
            more = " [...]" * (len(row.context) > _CONTEXT_SHOWN)
            texts[0].append(f"\n{printable(row.context[:_CONTEXT_SHOWN])}{more}", "dim")
        picks = _pick(row.a, row.a_credit), _pick(row.b, row.b_credit)
        table.add_row(Text(printable(row.id)), Text(printable(row.gold)), *picks, *texts)
    return table


def _pick(predicted: str, credit: float) -> Text:
    return Text(printable(predicted), "green" if credit == 1 else "yellow" if credit else "red")
