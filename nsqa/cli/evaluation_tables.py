"""An evaluation, or a comparison of two, for a person to read."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from nsqa.evaluation.accuracy import AnyEvaluation, Evaluation
from nsqa.evaluation.comparison import Disagreement, RunComparison
from nsqa.evaluation.metrics import TITLES
from nsqa.records import Label
from nsqa.render.pages.templating import count_text
from nsqa.render.terminal.console import console, plain_table, printable

_CONTEXT_SHOWN = 200  # characters
_LEVEL = 0.05
_PIPE_WIDTH = 1000


def render_evaluation(result: AnyEvaluation) -> Group:
    parts: list[RenderableType] = [_accuracy(result)]
    if result.exact_match is not None:
        parts.append(f"Exact match {result.exact_match:.2%}, F1 {result.f1:.2%}")
    if result.macro_f1 is not None:
        parts.append(f"Macro F1 {result.macro_f1:.2%}")
    parts += _support(result)
    if result.classes:
        table = _figures_table("label", "precision", "recall", "F1", "count")
        for label, one in result.classes.items():
            table.add_row(label, *map(_percent, (one.precision, one.recall, one.f1)), f"{one.count:,}")
        parts += [Text(), table]
    return Group(*parts, *(_confusion(result) if isinstance(result, Evaluation) else ()))


def print_sets(files: Sequence[str], results: Sequence[AnyEvaluation]) -> None:
    """A row for each file, and a column for each figure that any has. A pipe gets each row on one line."""
    short = [Path(file).name for file in files]
    names = [name for name in TITLES if any(getattr(one, name) is not None for one in results)]
    table = _figures_table("file", "count", *(TITLES[name].replace(" ", "\n") for name in names))
    for file, one in zip(short if len(set(short)) == len(files) else files, results, strict=True):
        table.add_row(printable(file), f"{one.count:,}", *(_percent(getattr(one, name)) for name in names))
    output = console()
    if not output.is_terminal:
        output.width = _PIPE_WIDTH
    output.print(table)


def _figures_table(first: str, *others: str) -> Table:
    """Where the width is short, a name is folded, and no figure is cut."""
    figures = (Column(name, justify="right", no_wrap=True) for name in others)
    return plain_table(Column(first, overflow="fold"), *figures)


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.2%}"


def _accuracy(result: AnyEvaluation) -> Text:
    low, high = result.interval
    return Text.assemble(
        (f"Accuracy {result.accuracy:.2%}", "bold"),
        f" ({count_text(result.correct)} of {result.count:,}; 95% interval {low:.1%} to {high:.1%})",
    )


def _support(result: AnyEvaluation) -> list[RenderableType]:
    if result.coverage is None:
        return []
    is_verdict = isinstance(result, Evaluation)
    if result.supported_accuracy is None:
        return ["Every verdict is neutral." if is_verdict else "No answer is supported."]
    kind, things = ("Not neutral", "verdicts") if is_verdict else ("Supported", "answers")
    return [f"{kind}: {result.coverage:.1%} of the {things}, with accuracy {result.supported_accuracy:.2%}"]


def _confusion(result: Evaluation) -> list[RenderableType]:
    table = _figures_table("gold \\ predicted", *result.confusion)
    for label, counts in result.confusion.items():
        table.add_row(label, *map(count_text, counts.values()))
    note = Text("\nNo gold label is contradiction, so a predicted one counts as neutral.", "dim")
    return [Text(), table] if Label.CONTRADICTION in result.confusion else [Text(), table, note]


def render_comparison(result: RunComparison, files: tuple[str, str], limit: int | None) -> Group:
    parts: list[RenderableType] = []
    for name, file, evaluation in zip("AB", files, (result.a, result.b), strict=True):
        parts += [Text(f"{name}: {printable(file)}"), Text("   ") + _accuracy(evaluation)]
    if not result.rows:
        parts.append(Text("\nThe two files make the same predictions."))
        if any(one.difference for one in result.differences.values()):
            parts += ["They differ in wording or in support.\n", _differences(result)]
        return Group(*parts)
    shown = result.rows[:limit]
    parts += [Text(), _finding(result), Text(_counts(result))]
    parts += [Text(), _differences(result), Text(), _table(shown)]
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


def _differences(result: RunComparison) -> Table:
    table = _figures_table("figure", "A", "B", "B - A", "95% interval")
    for name, one in result.differences.items():
        gap, low, high = (f"{100 * share:+.2f}" for share in (one.difference, *one.interval))
        shares = (_percent(getattr(evaluation, name)) for evaluation in (result.a, result.b))
        table.add_row(TITLES[name], *shares, gap, f"{low} to {high}")
    return table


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
