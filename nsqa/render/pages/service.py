"""The page of `nsqa serve`, and the parts that it asks for: a result, and the list of documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from nsqa.records import Answer, Claim, Evidence, Label, Pair, Question, SentenceVerdict, Support, Verdict
from nsqa.records.proof import EdgeRelation, RecordData, under_sentences
from nsqa.render.pages.example import clipped
from nsqa.render.pages.quotations import quotations
from nsqa.render.pages.templating import digest, render
from nsqa.render.proofs.graph import Proof
from nsqa.render.proofs.outline import Branch, outline

if TYPE_CHECKING:
    from nsqa.kb import KnowledgeBase

_SCRIPT, _STYLES = "service/page.js", ("results.css", "frame.css", "service/page.css")
_MOST_QUOTED = 8  # a sum may rest on thousands of rows


class _Mark(NamedTuple):
    sign: str
    word: str
    tone: str


_MARKS = {
    Label.ENTAILMENT: _Mark("✓", "supported", EdgeRelation.SUPPORTS),
    Label.CONTRADICTION: _Mark("✕", "contradicted", EdgeRelation.CONTRADICTS),
    Label.NEUTRAL: _Mark("?", "unknown", EdgeRelation.NEUTRAL),
}
_UNCHECKED = _Mark("–", "not checked", "")


def page_html(*, needs_token: bool) -> str:
    return render("service/page.html", script=_SCRIPT, styles=_STYLES, needs_token=needs_token)


def page_policy() -> str:
    """Its Content-Security-Policy: just its own script and styles, and requests to the service."""
    styles = " ".join(map(digest, _STYLES))
    return (
        f"default-src 'none'; script-src {digest(_SCRIPT)}; style-src {styles}; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def documents_html(knowledge: "KnowledgeBase | None") -> str:
    if not knowledge:
        return render("service/documents.html", used=[], unread={}, note=None)
    knowledge.refresh()
    store = knowledge.finder().revision.store  # `info` would build the whole concept graph
    used = sorted(name for name, _ in store.source_sizes())
    return render("service/documents.html", used=used, unread=store.unread(), note=knowledge.note)


def result_html(
    problem: Pair | Claim | Question, result: Verdict | Answer, knowledge: "KnowledgeBase | None"
) -> str:
    quoted = partial(quotations, problem=problem, knowledge=knowledge)
    show = partial(render, result=result, quoted=quoted, most=_MOST_QUOTED, clipped=clipped)
    data = asdict(result)
    if isinstance(result, Answer):
        return show("service/answer.html", proof=_steps(result.statement, data["sub_facts"]))
    groups = under_sentences(data["sentences"], data["sub_facts"])
    sentences = [
        (one, _mark(one), _deciding(one, result), _steps(one.text, rows))
        for one, (_, rows) in zip(result.sentences, groups, strict=True)
    ]
    counts = Counter(map(_mark, result.sentences))
    tally = ", ".join(f"{counts[one]:,} {one.word}" for one in (*_MARKS.values(), _UNCHECKED) if counts[one])
    return show("service/verdict.html", sentences=sentences, tally=tally)


def _mark(sentence: SentenceVerdict) -> _Mark:
    """A heading or a greeting passes, but nothing supports it."""
    is_aside = sentence.label == Label.ENTAILMENT and sentence.note and not sentence.evidence
    return _UNCHECKED if is_aside else _MARKS[sentence.label]


def _deciding(sentence: SentenceVerdict, verdict: Verdict) -> Sequence[Evidence]:
    """What supports the rest of a contradicted sentence must not be marked as against it."""
    if sentence.label != Label.CONTRADICTION:
        return sentence.evidence
    against = {
        one for row in verdict.sub_facts if row.support == Support.CONTRADICTED for one in row.evidence
    }
    return [one for one in sentence.evidence if one in against]


def _steps(statement: str, rows: Sequence[RecordData]) -> list[Branch]:
    return [step for root in outline(Proof.of(statement, rows)) for step in root.children]
