"""Verdicts and answers for a person to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from rich.tree import Tree

from nsqa.records import Answer, Evidence, Explained, Label, Support, Verdict
from nsqa.records.citations import cited_place, cited_words
from nsqa.records.proof import EdgeRelation, NodeKind
from nsqa.render.proofs.outline import Branch, outline
from nsqa.render.terminal.console import plain_table, printable

_HEADLINES = {
    Label.ENTAILMENT: ("green", "the premise supports the hypothesis"),
    Label.NEUTRAL: ("yellow", "the premise does not settle the hypothesis"),
    Label.CONTRADICTION: ("red", "the premise contradicts the hypothesis"),
}
_CLAIM_HEADLINES = {
    Label.ENTAILMENT: ("SUPPORTED", "green", "{} the claim"),
    Label.NEUTRAL: ("UNKNOWN", "yellow", "the sources do not settle the claim"),
    Label.CONTRADICTION: ("CONTRADICTED", "red", "{} the claim"),
}
_SUPPORT = {
    Support.BOTH: ("green", "premise and fact"),
    Support.PREMISE: ("green", "premise"),
    Support.KNOWLEDGE: ("yellow", "stored fact only"),
    Support.NONE: ("yellow", "none"),
    Support.CONTRADICTED: ("red", "contradicted"),
}
_RELATIONS: dict[str | None, str] = {
    EdgeRelation.SUPPORTS: "green",
    EdgeRelation.NEUTRAL: "yellow",
    EdgeRelation.CONTRADICTS: "red",
}


def render_verdict(verdict: Verdict) -> Group:
    """`entail`'s result, a row for each sub-fact."""
    colour, meaning = _HEADLINES[verdict.label]
    headline = _headline(verdict.label.upper(), colour, verdict, _with_knowledge(verdict) or meaning)
    table = plain_table()
    table.add_column("sub-fact", overflow="fold")
    table.add_column("support", no_wrap=True)
    table.add_column("evidence", overflow="fold")
    for row in verdict.sub_facts:
        colour, support = _SUPPORT[row.support]
        note = [Text(printable(row.note), "dim")] if row.note else []
        evidence = Text("\n").join([*_citations(row.evidence), *note])
        table.add_row(Text(printable(row.text)), Text(support, colour), evidence)
    return Group(headline, *_note(verdict), Text(), table, *_passages(verdict))


def render_check(verdict: Verdict) -> Group:
    word, colour, meaning = _CLAIM_HEADLINES[verdict.label]
    verb = "contradict" if verdict.label == Label.CONTRADICTION else "support"
    headline = _headline(word, colour, verdict, meaning.format(_grounds(verdict, verb)))
    return Group(headline, *_note(verdict), *_proof(verdict), *_passages(verdict))


def render_answer(answer: Answer) -> Group:
    if answer.answer is None:
        headline = Text.assemble(("I don't know", "bold yellow"), ": the sources do not settle the question")
        return Group(headline, *_note(answer), *_proof(answer), *_passages(answer))
    word, colour, basis = (
        ("ANSWER", "green", f"{_grounds(answer, 'support').capitalize()} this answer.")
        if answer.supported
        else ("GUESS", "yellow", "The sources do not support this answer.")
    )
    if tied := [label for label in answer.best if label != answer.answer]:
        basis += f" It ties with {', '.join(tied)}."
    headline = Text.assemble((word, f"bold {colour}"), ": ", printable(answer.wording))
    choices: list[RenderableType] = [Text(), _choices(answer)] if answer.choices else []
    return Group(
        headline, Text(printable(basis)), *_note(answer), *choices, *_proof(answer), *_passages(answer)
    )


def _grounds(result: Explained, verb: str) -> str:
    """What a claim's verdict or an answer rests on, with its verb."""
    if not any(evidence.span for evidence in result.cited):
        return f"stored facts {verb}"
    has_facts = any(evidence.source for evidence in result.cited)
    return f"the context and stored facts {verb}" if has_facts else f"the context {verb}s"


def _note(result: Explained) -> list[Text]:
    return [Text.assemble(("Note", "bold yellow"), f": {printable(result.note)}")] if result.note else []


def _passages(result: Explained) -> list[RenderableType]:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for passage in result.passages:
        table.add_row("-", _cite(passage))
    return [Text(), Text("Nearest passages (no proof):", "bold"), table] if result.passages else []


def _with_knowledge(verdict: Verdict) -> str | None:
    """What a verdict means when it cites stored facts: the premise alone must not get the credit."""
    supports = {row.support for row in verdict.sub_facts}
    if verdict.label == Label.ENTAILMENT and Support.KNOWLEDGE in supports:
        return "the hypothesis is supported, with the help of stored facts"
    if verdict.label == Label.ENTAILMENT and Support.BOTH in supports:
        return "the premise and stored facts support the hypothesis"
    against = [
        one for row in verdict.sub_facts if row.support == Support.CONTRADICTED for one in row.evidence
    ]
    if verdict.label == Label.CONTRADICTION and any(one.source for one in against):
        return "the premise and stored facts contradict the hypothesis"
    return None


def _headline(word: str, colour: str, verdict: Verdict, meaning: str) -> Text:
    chance = verdict.probabilities[verdict.label]
    return Text.assemble((word, f"bold {colour}"), f" ({_percent(chance)}): {meaning}")


def _percent(probability: float) -> str:
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def _citations(cited: Sequence[Evidence]) -> Iterator[Text]:
    for step, neighbours in groupby(cited, lambda evidence: evidence.step):
        group = list(neighbours)
        yield from map(_cite, group)
        if step and len(group) > 1:
            yield Text(f"so {printable(step)}", "dim")


def _cite(evidence: Evidence) -> Text:
    data = evidence.to_dict()
    return Text.assemble(printable(cited_words(data)), (f" [{printable(cited_place(data))}]", "dim"))


def _choices(answer: Answer) -> Table:
    table = Table.grid(Column(justify="right", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for choice in answer.choices:
        text = Text(printable(f"({choice.label}) {choice.text}"))
        table.add_row(
            _percent(choice.probability), text, style="bold" if choice.label == answer.answer else ""
        )
    return table


def _proof(result: Explained) -> list[RenderableType]:
    return [part for root in outline(result.proof) for part in (Text(), _tree(root))]


def _tree(branch: Branch) -> Tree:
    label = Text(branch.text, overflow="fold")
    if branch.caption:
        coloured = branch.kind == NodeKind.SUB_FACT or branch.relation == EdgeRelation.CONTRADICTS
        label.append(f" [{branch.caption}]", _RELATIONS[branch.relation] if coloured else "dim")
    tree = Tree(label)
    tree.children += map(_tree, branch.children)
    return tree
