"""`prove`, which `entail`, `check` and `ask` all call: from statements and their sources to derivations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from nsqa.language.clauses import Decomposer
from nsqa.language.clauses.sub_facts import whole
from nsqa.language.questions.lexicon import FUNCTION_WORDS
from nsqa.language.words import all_words, content_words, is_stop_word
from nsqa.models.neural import read_whole
from nsqa.reasoning.by_sentence import by_sentence
from nsqa.reasoning.derivation import Derivation, Method, deciding
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reading.step import confirmed, read
from nsqa.reasoning.rules.stage import RuleStage
from nsqa.reasoning.sentences import CONJUNCTION
from nsqa.reasoning.sources import Sources
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.from_tuples import by_chains
from nsqa.reasoning.strategies.quick import is_drowned
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.tables.claims import with_tables
from nsqa.reasoning.thresholds import RULED_OUT, SHORT_WORDS
from nsqa.records import MAX_SUB_FACTS, Label, Span, SubFact


@dataclass(frozen=True)
class Prover:
    modules: Modules
    sources: Sources
    rules: RuleStage
    quick: QuickPath | None = None

    @property
    def decomposer(self) -> Decomposer:
        return self.modules.decomposer

    def prove(self, statements: Sequence[Statement]) -> list[Derivation]:
        quick, read_together = self.quick, self.sources.library.models.verify
        if quick and quick.modules.verbatim:
            return self._sentences(statements)
        if quick and not quick.is_for_reader:
            read_together = partial(read_whole, quick.modules.neural)
        settle = self._sentences
        if not quick or quick.is_for_reader:
            settle = partial(with_tables, settle=settle, library=self.sources.library)
        return by_sentence(statements, settle, read_together)

    def _sentences(self, sentences: Sequence[Statement]) -> list[Derivation]:
        """Rules come first. A model of the user's own judges every pair."""
        if self.quick and not self.quick.is_for_reader:
            return self._by_models(sentences)
        ruled = self.rules.findings(sentences)
        found = {n: one.derivation for n, one in ruled.items() if one.unapplied is None}
        rest = [n for n in range(len(sentences)) if n not in found]
        for n, one in zip(rest, self._by_models([sentences[n] for n in rest]) if rest else (), strict=True):
            found[n] = self.rules.reviewed(sentences[n], one)
        return [found[n] for n in range(len(sentences))]

    def _by_models(self, sentences: Sequence[Statement]) -> list[Derivation]:
        quick = self.quick.settled(sentences) if self.quick else {}
        rest = {n: one for n, one in enumerate(sentences) if n not in quick}
        found = quick | self._by_sub_facts(rest)
        if self.quick:
            found = self.quick.finished(found, quick.keys())
        return [found[n] for n in range(len(sentences))]

    def _by_sub_facts(self, sentences: Mapping[int, Statement]) -> dict[int, Derivation]:
        """Each is tried whole. Then its sub-facts are, to show which fails or to find further quotes."""
        parsed = self.modules.sub_facts(one.text for one in sentences.values())
        parts = {n: parsed[one.text] for n, one in sentences.items()}
        wholes = dict(
            zip(
                sentences, self._settled([as_a_whole(sentences[n], parts[n]) for n in sentences]), strict=True
            )
        )
        rows = {n: _within(wholes[n], parts[n]) for n in sentences}
        doubted = [
            (n, at)
            for n, one in wholes.items()
            for at, row in enumerate(rows[n])
            if len(parts[n]) > 1 and _is_doubted(sentences[n], one, row, rows[n])
        ]
        members = self._members(
            [sentences[n].text for n, _ in doubted], [(parts[n], at) for n, at in doubted]
        )
        singly = [
            _part(sentences[n], parts[n][at], text)
            for (n, at), own in zip(doubted, members, strict=True)
            for text in own
        ]
        apart = iter(self._settled(singly))
        for (n, at), own in zip(doubted, members, strict=True):
            row = replace(_joined([next(apart) for _ in own]), sub_fact=parts[n][at])
            if wholes[n].label != Label.ENTAILMENT or row.probabilities[0] < RULED_OUT:
                rows[n][at] = row
        found = {n: Derivation.of_parts(one.text, rows[n]) for n, one in sentences.items()}
        # Apart, "the project" may be two projects, and "because" is lost.
        risen = [
            n for n in found if found[n].label == Label.ENTAILMENT and wholes[n].is_open and found[n].quoted
        ]
        together = confirmed(
            [(as_a_whole(sentences[n], parts[n]), found[n]) for n in risen], self.sources.library
        )
        wholes |= zip(risen, together, strict=True)
        return {n: _overall(found[n], wholes[n]) for n in sentences}

    def _settled(self, statements: Sequence[Statement]) -> list[Derivation]:
        return by_chains(statements, read(statements, self.sources.library), self.sources)

    def _members(
        self, texts: Sequence[str], rows: Sequence[tuple[Sequence[SubFact], int]]
    ) -> list[list[str]]:
        """A row that the cap on sub-facts joined is proved by its members: they are what a base stores."""
        full = list({text for text, (own, _) in zip(texts, rows, strict=True) if len(own) == MAX_SUB_FACTS})
        uncapped = dict(
            zip(full, Decomposer(self.decomposer.parser, max_sub_facts=0).decompose(full), strict=True)
        )
        found = []
        for text, row in zip(texts, (own[at] for own, at in rows), strict=True):
            inside = [
                one.text for one in uncapped.get(text, ()) if all(_is_within(span, row) for span in one.spans)
            ]
            found.append(inside if inside and row.text not in inside else [row.text])
        return found


def _is_within(span: Span, row: SubFact) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in row.spans)


def as_a_whole(sentence: Statement, parts: Sequence[SubFact]) -> Statement:
    """A chain proves "The plant that wugs eat grows in Quon" whole, but a conjunction by its parts."""
    by_chain = len(parts) == 1 or bool(sentence.question) or not CONJUNCTION.search(sentence.text)
    stored = parts[0].text if len(parts) == 1 else ""
    return replace(sentence, subject=_subject(parts[0]), by_chain=by_chain, as_stored=stored)


def _part(sentence: Statement, part: SubFact, text: str) -> Statement:
    """The parts of a conjunction may stand in different places. Others are found where the sentence is."""
    search = "" if CONJUNCTION.search(sentence.text) and not sentence.is_premise else sentence.query
    return replace(sentence, text=text, question="", subject=_subject(part), search=search)


def _subject(part: SubFact) -> str:
    """ "There" and "I" are no subject that a source must name."""
    return " ".join(
        word for word in all_words(part.subject) if not is_stop_word(word) and word not in FUNCTION_WORDS
    )


def _within(found: Derivation, parts: Sequence[SubFact]) -> list[Derivation]:
    """A row for each sub-fact, from what settled them all at once. A quote goes to those that it tells of."""
    if len(parts) == 1:
        return [replace(found, text=parts[0].text, sub_fact=parts[0])]
    words = [set(content_words(part.text)) for part in parts]
    shares = {
        one: [len(own.intersection(content_words(one.text))) / max(len(own), 1) for own in words]
        for one in found.evidence
    }
    note = (
        "; ".join(filter(None, ["read within the whole statement" * bool(found.evidence), found.note]))
        or None
    )
    rows, is_linked = [], found.by not in (Method.READING, Method.QUOTE)
    for at, part in enumerate(parts):
        best = max((own[at] for own in shares.values()), default=0)
        cited = (one for one, own in shares.items() if is_linked or own[at] in (best, max(own)))
        rows.append(replace(found, text=part.text, sub_fact=part, note=note, evidence=tuple(cited)))
    return rows


def _is_doubted(sentence: Statement, found: Derivation, row: Derivation, rows: Sequence[Derivation]) -> bool:
    """In a conjunction, many true words can drown a few false ones, and a quote may be of another subject."""
    if found.label != Label.ENTAILMENT:
        return not (found.conditions or (sentence.question and found.evidence))
    is_conjunction = CONJUNCTION.search(sentence.text) and not sentence.question
    is_pieced = len(found.quotes) > 1 and len(sentence.text.split()) <= 2 * SHORT_WORDS
    return bool(is_conjunction) and (is_pieced or any(is_drowned(row, other) for other in rows))


def _joined(members: Sequence[Derivation]) -> Derivation:
    worst = deciding(members)
    alike = [one for one in members if one.label == worst.label]
    cited = {(one.text, one.source, one.step): one for one in chain(*(one.evidence for one in alike))}
    quotes, by = chain(*(one.quotes for one in alike)), Method.PARTS if alike[1:] else worst.by
    return replace(worst, by=by, evidence=tuple(cited.values()), quotes=tuple(quotes))


def _overall(by_rows: Derivation, at_once: Derivation) -> Derivation:
    """The graver of the two readings stands. One more row carries a verdict that no sub-fact does."""
    is_from_tuples = by_rows.label == Label.ENTAILMENT and not by_rows.quoted and at_once.is_open
    if is_from_tuples or (by_rows.label != at_once.label and deciding([by_rows, at_once]) is by_rows):
        return replace(by_rows, excerpt=by_rows.excerpt or at_once.excerpt)
    rows = by_rows.parts
    if by_rows.label != at_once.label:
        note = "; ".join(filter(None, ["read as a whole", at_once.note]))
        rows = (*rows, replace(at_once, sub_fact=whole(by_rows.text, (0, len(by_rows.text))), note=note))
    return replace(at_once, by=Method.PARTS, evidence=(), parts=rows)
