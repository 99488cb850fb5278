"""The plain peer: BM25, then a span reader or an entailment model, in transformers. Nothing is tuned."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import bm25s
import Stemmer
import torch
from transformers import (
    AutoModelForQuestionAnswering,
    AutoModelForSequenceClassification,
    PreTrainedTokenizerFast,
)

from nsqa.formats.datasets.published.rows import PublishedRow, RowKind, TitledText
from nsqa.records import Label
from pipelines.benchmarks.scoreboard.grades import Reply
from pipelines.benchmarks.scoreboard.peer_settings import PEER
from pipelines.benchmarks.scoreboard.samples import Sample
from pipelines.benchmarks.scoreboard.sets import Job
from pipelines.benchmarks.scoreboard.timing import Stopwatch

Search = Callable[[str, int], list[str]]

_YES_NO = re.compile(r"(?i)(is|are|was|were|do|does|did|has|have|had|can)\b(?!.* or )")


def ask_peer(sample: Sample, science_kb: Path, watch: Stopwatch) -> list[Reply]:
    with watch.timing("load"):
        _reader(), _entailment_model()
    with watch.timing("build"):
        shared = _facts(science_kb) if sample.job == Job.EXAMS else paragraphs(sample.pool)
        pooled = index(shared) if shared else None
    with watch.timing("answer"), torch.inference_mode():
        return [
            _reply(row, pooled or index(paragraphs(row.context) + table_rows(row))) for row in sample.rows
        ]


def paragraphs(texts: Iterable[TitledText]) -> list[str]:
    """Each after its title. One that is too long is cut into windows that overlap."""
    found = []
    for one in texts:
        heading = "".join(f"{name}: " for name in (one.title, one.section) if name)
        for words in filter(None, map(str.split, re.split(r"\n\s*\n", one.text))):
            starts = range(
                0, max(len(words) - PEER.overlap_words, 1), PEER.paragraph_words - PEER.overlap_words
            )
            found += [heading + " ".join(words[at : at + PEER.paragraph_words]) for at in starts]
    return found


def table_rows(row: PublishedRow) -> list[str]:
    return ["; ".join(map(": ".join, zip(row.table[0], cells, strict=False))) for cells in row.table[1:]]


def _facts(kb: Path) -> list[str]:
    """The science base has no paragraphs, so its facts stand for them."""
    [file] = kb.absolute().glob("revision-*/facts.sqlite")
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as facts:
        return [text for (text,) in facts.execute("SELECT text FROM facts ORDER BY id")]


def index(texts: Sequence[str]) -> Search:
    """Its search gives the best texts, in the order that they have in the source."""
    stemmer, bm25 = Stemmer.Stemmer("english"), bm25s.BM25()
    bm25.index(bm25s.tokenize(texts, stemmer=stemmer, show_progress=False), show_progress=False)

    def search(query: str, count: int) -> list[str]:
        words = bm25s.tokenize(query, stemmer=stemmer, show_progress=False)
        best, _ = bm25.retrieve(words, k=min(count, len(texts)), show_progress=False)
        return [texts[at] for at in sorted(best[0])]

    return search


def _reply(row: PublishedRow, search: Search) -> Reply:
    if row.kind == RowKind.CHOICE:
        statements = {one.label: f"{row.text} {one.text}" for one in row.choices}
        best = max(statements, key=lambda label: judge(statements[label], search)[Label.ENTAILMENT])
        return Reply(best, guess=best)
    if row.kind == RowKind.OPEN and not _YES_NO.match(row.text):
        return Reply(answer(row.text, search))
    chances = judge(row.text, search)
    if row.kind == RowKind.CLAIM:
        return Reply(max(chances, key=chances.__getitem__))
    return Reply("yes" if chances[Label.ENTAILMENT] > chances[Label.CONTRADICTION] else "no")


def answer(question: str, search: Search) -> str | None:
    return _best_span(question, search(question, PEER.paragraphs_for_question))


def judge(claim: str, search: Search) -> dict[str, float]:
    """The best paragraphs are read together. Where they need several premises, the least neutral decides."""
    tokenizer, model = _entailment_model()
    premises: list[str] = []
    for text in search(claim, PEER.paragraphs_for_claim):
        if premises and len(f"{premises[-1]} {text}".split()) <= PEER.premise_words:
            premises[-1] += f" {text}"
        else:
            premises.append(text)
    readings = []
    for premise in premises:
        inputs = tokenizer(premise, claim, truncation=True, max_length=PEER.pair_tokens, return_tensors="pt")
        chances = model(**inputs).logits[0].softmax(-1).tolist()
        readings.append({model.config.id2label[at]: chance for at, chance in enumerate(chances)})
    return min(readings, key=lambda reading: reading[Label.NEUTRAL])


def _best_span(question: str, texts: Sequence[str]) -> str | None:
    """The span that beats its own paragraph's "no answer" by the most, if any does."""
    tokenizer, model = _reader()
    best, answer = 0.0, None
    for text in texts:
        inputs = tokenizer(question, text, truncation="only_second", max_length=512, return_tensors="pt")
        output, tokens = model(**inputs), inputs.encodings[0]
        scores = output.start_logits[0, :, None] + output.end_logits[0, None, :]  # (start, end)
        inside = torch.tensor([part == 1 for part in tokens.sequence_ids])
        allowed = (inside[:, None] & inside[None, :]).triu().tril(PEER.answer_tokens - 1)
        margins = (scores - scores[0, 0]).masked_fill(~allowed, -torch.inf)
        if margins.max() > best:
            start, end = divmod(int(margins.argmax()), len(inside))
            best, answer = (
                float(margins.max()),
                text[tokens.offsets[start][0] : tokens.offsets[end][1]].strip(),
            )
    return answer


@cache
def _reader() -> tuple[Any, Any]:
    return _load(PEER.reader.fetch(), AutoModelForQuestionAnswering)


@cache
def _entailment_model() -> tuple[Any, Any]:
    return _load(PEER.entailment_model.fetch(), AutoModelForSequenceClassification)


def _load(folder: Path, head: Any) -> tuple[Any, Any]:
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    return tokenizer, head.from_pretrained(folder, dtype=torch.float32).eval()
