"""Verdicts and answers for a person to read."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from rich.tree import Tree

from nsqa.records import Answer, Explained, Label, Support, Verdict
from nsqa.records.citations import cited_place, cited_words, step_words
from nsqa.records.proof import EdgeRelation, NodeKind, RecordData, under_sentences
from nsqa.render.conditions import conditions_caption
from nsqa.render.proofs.outline import Branch, outline
from nsqa.render.terminal.console import plain_table, printable

_LINES = Text("\n")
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
    table = plain_table(
        Column("sub-fact", overflow="fold"),
        Column("support", no_wrap=True),
        Column("evidence", overflow="fold"),
    )
    data = asdict(verdict)
    for sentence, rows in under_sentences(data["sentences"], data["sub_facts"]):
        if sentence:
            word = Text(sentence["label"].upper(), _HEADLINES[sentence["label"]][0])
            remarks = _LINES.join([Text(f"score {sentence['score']:.2f}"), *_remarks(sentence, rows)])
            table.add_row(Text(printable(sentence["text"])), word, remarks, style="bold")
        for row in rows:
            colour, support = _SUPPORT[row["support"]]
            table.add_row(Text(printable(row["text"])), Text(support, colour), _LINES.join(_citations(row)))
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
    labels = [one.label for one in result.sentences] if isinstance(result, Verdict) else []
    lines = {conditions_caption(labels): "; ".join(result.conditions), "Note": result.note}
    return [Text.assemble((name, "bold yellow"), f": {printable(one)}") for name, one in lines.items() if one]


def _remarks(sentence: RecordData, rows: Sequence[RecordData]) -> Iterator[Text]:
    """A sentence's note. Its evidence stands in its rows, if it has any."""
    return _citations({**sentence, "evidence": ()} if rows else sentence)


def _passages(result: Explained) -> list[RenderableType]:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for passage in result.passages:
        table.add_row("-", _cite(passage.to_dict()))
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


def _citations(row: RecordData) -> Iterator[Text]:
    for step, neighbours in groupby(row["evidence"], lambda evidence: evidence["step"]):
        group = list(neighbours)
        yield from map(_cite, group)
        if step and len(group) > 1:
            yield Text(f"so {printable(step)}", "dim")
    yield from (Text(f"so {printable(step)}", "dim") for step in step_words(row))
    if row["note"]:
        yield Text(printable(row["note"]), "dim")


def _cite(data: RecordData) -> Text:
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
    """A tree, or one for each sentence."""
    from nsqa.render.proofs.graph import Proof  # imports networkx

    data, parts = asdict(result), list[RenderableType]()
    for sentence, rows in under_sentences(data.get("sentences", ()), data["sub_facts"]):
        for tree in map(_tree, outline(Proof.of(result.statement, rows))):
            if sentence:
                word, colour, _ = _CLAIM_HEADLINES[sentence["label"]]
                text = f" (score {sentence['score']:.2f}): {printable(sentence['text'])}"
                headline = Text.assemble((word, f"bold {colour}"), text)
                tree.label = _LINES.join([headline, *_remarks(sentence, rows)])
            parts += Text(), tree
    return parts


def _tree(branch: Branch) -> Tree:
    label = Text(branch.text, overflow="fold")
    if branch.caption:
        coloured = branch.kind == NodeKind.SUB_FACT or branch.relation == EdgeRelation.CONTRADICTS
        label.append(f" [{branch.caption}]", _RELATIONS[branch.relation] if coloured else "dim")
    tree = Tree(label)
    tree.children += map(_tree, branch.children)
    return tree
