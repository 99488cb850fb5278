"""Verdicts and evaluations for a person to read."""

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from nsqa.cli.output import printable
from nsqa.evaluation.accuracy import Evaluation
from nsqa.records import Evidence, Label, Support, Verdict

_HEADLINES = {
    Label.ENTAILMENT: ("green", "the premise supports the hypothesis"),
    Label.NEUTRAL: ("yellow", "the premise does not settle the hypothesis"),
    Label.CONTRADICTION: ("red", "the premise contradicts the hypothesis"),
}
_SUPPORT = {
    Support.BOTH: ("green", "premise and fact"),
    Support.PREMISE: ("green", "premise"),
    Support.KNOWLEDGE: ("yellow", "stored fact only"),
    Support.NONE: ("yellow", "none"),
    Support.CONTRADICTED: ("red", "contradicted"),
}


def render_verdict(verdict: Verdict) -> Group:
    colour, meaning = _HEADLINES[verdict.label]
    if verdict.label == Label.ENTAILMENT and any(
        row.support == Support.KNOWLEDGE for row in verdict.sub_facts
    ):
        meaning = "the hypothesis is supported, with the help of stored facts"
    chance = verdict.probabilities[verdict.label]
    headline = Text.assemble((verdict.label.upper(), f"bold {colour}"), f" ({_percent(chance)}): {meaning}")
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("sub-fact", overflow="fold")
    table.add_column("support", no_wrap=True)
    table.add_column("evidence", overflow="fold")
    for row in verdict.sub_facts:
        colour, support = _SUPPORT[row.support]
        note = [Text(printable(row.note), "dim")] if row.note else []
        evidence = Text("\n").join([*map(_cite, row.evidence), *note])
        table.add_row(Text(printable(row.text)), Text(support, colour), evidence)
    return Group(headline, Text(), table)


def _percent(probability: float) -> str:
    return ">99%" if probability > 0.99 else f"{probability:.0%}"


def _cite(evidence: Evidence) -> Text:
    source = f"{evidence.source.file}:{evidence.source.line}" if evidence.source else "premise"
    return Text.assemble(printable(evidence.text), (f" [{printable(source)}]", "dim"))


def render_evaluation(result: Evaluation) -> Group:
    low, high = result.interval
    headline = Text.assemble(
        (f"Accuracy {result.accuracy:.2%}", "bold"),
        f" ({result.correct:,} of {result.count:,}; 95% interval {low:.1%} to {high:.1%})",
    )
    table = Table("gold \\ predicted", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for label in result.confusion:
        table.add_column(label, justify="right")
    for label, counts in result.confusion.items():
        table.add_row(label, *(f"{count:,}" for count in counts.values()))
    notes = []
    if Label.CONTRADICTION not in result.confusion:
        notes = [Text("\nNo gold label is contradiction, so a predicted one counts as neutral.", "dim")]
    return Group(headline, Text(), table, *notes)
