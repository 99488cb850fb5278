"""A comparison for a person to read."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nsqa.cli.evaluation_tables import accuracy_line
from nsqa.evaluation.comparison import Disagreement, RunComparison
from nsqa.render.terminal.console import printable

_LEVEL = 0.05


def render_comparison(result: RunComparison, files: tuple[str, str], limit: int | None) -> Group:
    parts: list[RenderableType] = []
    for name, file, evaluation in zip("AB", files, (result.a, result.b), strict=True):
        parts += [Text(f"{name}: {printable(file)}"), Text("   ") + accuracy_line(evaluation)]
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
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in ("id", "gold", "A", "B", *["text"] * (rows[0].text is not None)):
        table.add_column(name, overflow="fold")
    for row in rows:
        texts = [Text(printable(row.text))] if row.text is not None else []
        picks = _pick(row.a, row.a_credit), _pick(row.b, row.b_credit)
        table.add_row(Text(printable(row.id)), Text(printable(row.gold)), *picks, *texts)
    return table


def _pick(predicted: str, credit: float) -> Text:
    return Text(printable(predicted), "green" if credit == 1 else "yellow" if credit else "red")
