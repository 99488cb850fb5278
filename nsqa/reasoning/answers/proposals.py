"""Answers that the span reader proposes from passages, and how far each can be trusted."""

import math
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from nsqa.language.questions import QuestionForm
from nsqa.language.questions.spelling import is_sentence
from nsqa.language.word_lists import ENGLISH
from nsqa.language.words import content_words
from nsqa.models.neural import Floats
from nsqa.models.reading import PassageModels
from nsqa.reasoning.alignment import Alignment, align
from nsqa.reasoning.reading.excerpts import Excerpt, coverage
from nsqa.reasoning.reading.library import Found
from nsqa.reasoning.sentences import FORETELLS
from nsqa.records import Span

CALIBRATION = Path(__file__).with_name("calibration.toml")
_WEIGHTS = tomllib.loads(CALIBRATION.read_text("utf-8"))
_CLEAR_LEAD = 5.0
_LEAST_UPDATE = -6.0  # the reader's margin; below this a span is seldom of the kind that is asked for
_LEAST_ENTAILMENT = 0.25  # the verifier's, before it is calibrated; below this few answers are right
_OVER_DENIAL = 3  # times its probability of a contradiction
_SMALL_WORDS = ENGLISH.prepositions | ENGLISH.articles
_PRONOUNS = ENGLISH.subject_pronouns | ENGLISH.object_pronouns
_EDGES = " \n,;:—–-"
_PAIRED = dict(zip('([“"', ')]”"', strict=True))


@dataclass(frozen=True)
class Proposal:
    form: QuestionForm
    found: Found
    span: Span
    """In the text of the found excerpt."""
    margin: float
    """The reader's, over "no answer"."""
    behind: float = 0.0
    """How far that is below the best margin in the same passage."""
    is_update: bool = False
    """Whether it may have overtaken the reader's best, whose margin it then has."""

    @cached_property
    def answer(self) -> str:
        return trimmed(self.found.excerpt.text, self.span)

    @cached_property
    def anchors(self) -> list[int]:
        """The quotes that hold it. For words of a heading or a lead-in, the one nearest to the question."""
        return self.found.excerpt.at(self.span) or [self.found.excerpt.nearest(self.form.asking)]

    @cached_property
    def excerpt(self) -> Excerpt:
        statement = self.form.posed(self.answer)
        return self.found.excerpt.on(statement).narrow(statement, self.anchors)

    @cached_property
    def pair(self) -> tuple[str, str]:
        """What the verifier reads: the excerpt, with any quotes that put it in doubt."""
        statement, cited = self.form.posed(self.answer), self.excerpt
        whole = self.found.excerpt.on(statement)
        read = whole.only(*{*map(whole.quotes.index, cited.quotes), *whole.doubts(cited, self.form.asking)})
        return f"{self.form.context} {read.text}".strip(), statement

    @cached_property
    def alignment(self) -> Alignment:
        """Of the question alone: the answer is the source's own words."""
        return align(self.form.asking, self.found.excerpt.only(*self.anchors).text, self.pair[0])

    @property
    def fault(self) -> str | None:
        if all(self.found.excerpt.quotes[at].is_question for at in self.anchors):
            return "the source only asks that"
        if update := self.found.excerpt.overtaker(max(self.anchors), self.form.statement(self.answer)):
            return f'the source goes on: "{update}"'
        rest = self.excerpt.text.replace(self.answer, "")
        if is_sentence(self.answer) and not coverage(self.form.asking, rest):
            return "the source says something else of that"
        return None if self.assumed else self.alignment.fault

    @cached_property
    def assumed(self) -> list[str]:
        """Names that a given context does not mention, but is taken to be about: "Warsaw" for "the city"."""
        is_unsaid = self.found.shelf.is_given and not any(
            self.found.shelf.holding(frozenset(content_words(name)), 1) for name in self.alignment.unnamed
        )
        return self.alignment.unnamed if is_unsaid else []

    def signals(self, probabilities: Floats) -> dict[str, float]:
        """What its confidence is worked out from. `probabilities` are the verifier's."""
        entailment = min(max(float(probabilities[0]), 1e-4), 1 - 1e-4)
        return {
            "margin": self.margin,
            "behind": self.behind,
            "relevance": self.found.relevance,
            "entailment": math.log(entailment / (1 - entailment)),
            "lead": min(max(self.found.lead, -_CLEAR_LEAD), _CLEAR_LEAD),
            "length": math.log(len(self.answer.split())),
            "coverage": coverage(self.form.asking, self.excerpt.text),
            "names": min(len(self.alignment.entities) - len(self.assumed), 2),
            "assumed": len(self.assumed),
        }

    def confidence(self, probabilities: Floats) -> float:
        """The chance that it is right, by a logistic regression: pipelines/reading/calibrate.py fits it."""
        weights = _WEIGHTS["given" if self.found.shelf.is_given else "found"]
        logit = weights["bias"] + sum(
            weights[name] * value for name, value in self.signals(probabilities).items()
        )
        return 1 / (1 + math.exp(-logit))


def is_tenable(probabilities: Floats) -> bool:
    """Whether the verifier's reading lets an answer stand. No other signal makes up for one that does not."""
    return bool(probabilities[0] >= max(_LEAST_ENTAILMENT, _OVER_DENIAL * probabilities[2]))


def propose(jobs: Sequence[tuple[QuestionForm, Found]], models: PassageModels) -> list[list[Proposal]]:
    """For each, the best few, best first. Words that only repeat the question are no answer."""
    read = models.spans([(form.query, found.excerpt.text) for form, found in jobs])
    proposals = (
        [
            Proposal(
                form, found, _within_field(found.excerpt, one.span), one.margin, spans[0].margin - one.margin
            )
            for one in spans
        ]
        for (form, found), spans in zip(jobs, read, strict=True)
    )
    return [_latest_first([one for one in own if is_news(one.answer, one.form)]) for own in proposals]


def _latest_first(proposals: list[Proposal]) -> list[Proposal]:
    """The reader prefers the question's own words, as in "The rent was £900. It was raised to £1,150."."""
    if len(proposals) < 2:
        return proposals
    best, excerpt = proposals[0], proposals[0].found.excerpt
    sequel = excerpt.sequel(max(best.anchors), best.form.asking)
    done = [at for at in sequel if not FORETELLS.search(excerpt.quotes[at].text)]
    later = (one for one in proposals[1:] if one.margin > _LEAST_UPDATE and min(one.anchors) in done)
    if last := max(later, key=lambda one: min(one.anchors), default=None):
        update = replace(last, span=_last_value(last), margin=best.margin, behind=best.behind, is_update=True)
        return [update, *(own for own in proposals if own is not last)]
    return proposals


def _last_value(update: Proposal) -> Span:
    """A span may run on from one change into the next: "£1,000. It was then raised to £1,150"."""
    (start, end), text = update.span, update.found.excerpt.text
    _, to, value = text[start:end].rpartition(" to ")
    return (end - len(value), end) if to and len(update.anchors) > 1 else update.span


def is_news(answer: str, form: QuestionForm) -> bool:
    offers_options = " or " in form.asking
    if answer in _SMALL_WORDS and not offers_options:
        return False
    split = content_words if answer.islower() else surface_words  # "Williams" is not "William"
    words = set(split(answer)) - {"the"} - (set() if answer.isupper() and len(answer) > 1 else _PRONOUNS)
    return bool(words) and (offers_options or not words <= set(split(form.asking)))


def surface_words(text: str) -> list[str]:
    return re.findall(r"\w+[+#]*", text.casefold())


def _within_field(excerpt: Excerpt, span: Span) -> Span:
    """Without the heading, lead-in or label that it runs on from, and the cells that it runs into."""
    start, end = span
    if start < len(excerpt.setting) < end:
        start = len(excerpt.setting)
    labels = "|".join(map(re.escape, filter(None, excerpt.passage.columns))) or r"[A-Z][\w ]{1,30}"
    opens_field = excerpt.passage.columns or "\n" in excerpt.passage.text or excerpt.lead_in
    if opens_field and (label := re.compile(rf"(?:{labels}): (?=\S)").match(excerpt.text, start, end)):
        start = label.end()
    following = re.compile(rf"[;.] (?:{labels}):").search(excerpt.text, start)
    return start, min(end, following.start()) if following else end


def trimmed(text: str, span: Span) -> str:
    """Whole words, without the punctuation around them, and with no bracket left open."""
    start, end = span
    while start > 0 and text[start - 1 : start + 1].isalnum() and text[start - 1].isascii():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum() and text[end].isascii():
        end += 1
    answer = re.sub(
        r"(?<![.\s]\w)(?<!\b(?:Jr|Sr|Co))(?<!\b(?:Inc|Ltd|etc))\.$", "", text[start:end].strip(_EDGES)
    )
    for opening, closing in _PAIRED.items():
        is_open = (
            answer.count(opening) % 2 if opening == closing else answer.count(opening) > answer.count(closing)
        )
        if is_open and text[end : end + 1] == closing:
            answer += closing
        elif is_open or answer.count(closing) > answer.count(opening):
            answer = answer.strip(opening + closing)
    return answer.strip(_EDGES)
