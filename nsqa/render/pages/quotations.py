"""Evidence within its passages. A result holds only the quotes, so the passages are looked up again."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from nsqa.language.words import content_words
from nsqa.records import Claim, Evidence, Pair, Passage, Question, Source, Span, Stance
from nsqa.records.citations import cited_place, cited_words
from nsqa.records.passages import PASSAGE_BREAK
from nsqa.render.pages.example import Piece, highlighted

if TYPE_CHECKING:
    from nsqa.kb import KnowledgeBase

_AROUND = 400  # characters that are shown on each side of the quotes
_CANDIDATES = 500  # passages that have all of a quote's words
_STANCES = {Stance.DENIED: "given as false", Stance.NOT_ASSERTED: "not stated as a fact"}


class _Setting(NamedTuple):
    """A passage as it is shown. Two quotes of one passage have equal settings."""

    text: str
    key: object = None
    lead_in: tuple[str, ...] = ()
    warning: str = ""


@dataclass
class Quotation:
    setting: _Setting
    place: str
    spans: list[Span] = field(default_factory=list)

    def pieces(self, tone: str) -> list[Piece]:
        text = self.setting.text
        start = max(0, min(start for start, _ in self.spans) - _AROUND)
        end = max(end for _, end in self.spans) + _AROUND
        marks = (([at - start for at in span], tone) for span in self.spans)
        return [
            ("… " * bool(start), None),
            *highlighted(text[start:end], marks),
            (" …" * (end < len(text)), None),
        ]


def quotations(
    cited: Iterable[Evidence], problem: Pair | Claim | Question, knowledge: "KnowledgeBase | None"
) -> list[Quotation]:
    """One for each passage. A stored tuple, or a quote whose passage has changed since, stands alone."""
    found: dict[_Setting, Quotation] = {}
    for one in cited:
        data = one.to_dict()
        placed = _in_base(one.quote, one.source, knowledge) if one.source else _in_given(one, problem)
        words = one.quote if one.quote == one.text else cited_words(data)
        setting, span = placed or (_Setting(words, one.source), (0, len(words)))
        place = cited_place(data) if one.source or one.passage else "the pasted source"
        found.setdefault(setting, Quotation(setting, place)).spans.append(span)
    return list(found.values())


def _in_given(cited: Evidence, problem: Pair | Claim | Question) -> tuple[_Setting, Span] | None:
    """Within its paragraph."""
    if not cited.span:
        return None
    text = problem.premise if isinstance(problem, Pair) else problem.context
    if cited.passage:
        text = text.split(PASSAGE_BREAK)[problem.passage_ids.index(cited.passage)]
    start, end = cited.span
    before, after = text[:start].rpartition("\n\n")[2], text[end:].partition("\n\n")[0]
    setting = _Setting(before + text[start:end] + after, (cited.passage, start - len(before)))
    return setting, (len(before), len(before) + end - start)


def _in_base(quote: str, source: Source, knowledge: "KnowledgeBase | None") -> tuple[_Setting, Span] | None:
    terms = content_words(" ".join([*source.section, quote]))
    for passage in knowledge.passages().holding(terms, _CANDIDATES) if knowledge else ():
        if passage.source.file == source.file and (span := _span(quote, source.line, passage)):
            return _Setting(passage.body, passage.id, passage.lead_in, _STANCES.get(passage.stance, "")), span
    return None


def _span(quote: str, line: int, passage: Passage) -> Span | None:
    """A row is shown with its headers, and marked whole."""
    starts = [one.span[0] for one in passage.sentences if one.line == line]
    if not starts and passage.source.line != line:
        return None
    if (start := passage.text.find(quote, min(starts, default=0))) < 0:
        return None
    return (0, len(passage.body)) if passage.columns else (start, start + len(quote))
