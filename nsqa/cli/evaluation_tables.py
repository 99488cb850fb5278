"""An evaluation for a person to read."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from nsqa.evaluation.accuracy import Evaluation, QuestionEvaluation
from nsqa.records import Label


def render_evaluation(result: Evaluation | QuestionEvaluation) -> Group:
    details = _confusion(result) if isinstance(result, Evaluation) else _support(result)
    return Group(accuracy_line(result), *details)


def accuracy_line(result: Evaluation | QuestionEvaluation) -> Text:
    low, high = result.interval
    correct = f"{result.correct:,.2f}".rstrip("0").removesuffix(".")  # a tie earns a fraction
    return Text.assemble(
        (f"Accuracy {result.accuracy:.2%}", "bold"),
        f" ({correct} of {result.count:,}; 95% interval {low:.1%} to {high:.1%})",
    )


def _support(result: QuestionEvaluation) -> list[RenderableType]:
    if result.supported_share is None:
        return []
    if result.supported_accuracy is None:
        return ["No answer is supported by the knowledge base."]
    share, accuracy = result.supported_share, result.supported_accuracy
    return [f"Supported: {share:.1%} of the answers, with accuracy {accuracy:.2%}"]


def _confusion(result: Evaluation) -> list[RenderableType]:
    table = Table("gold \\ predicted", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for label in result.confusion:
        table.add_column(label, justify="right")
    for label, counts in result.confusion.items():
        table.add_row(label, *(f"{count:,}" for count in counts.values()))
    if Label.CONTRADICTION in result.confusion:
        return [Text(), table]
    return [
        Text(),
        table,
        Text("\nNo gold label is contradiction, so a predicted one counts as neutral.", "dim"),
    ]
