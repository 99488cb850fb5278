"""What stands outside a proof by rules and takes it back: an exclusion, a change, a fact that ended."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nsqa.language.words import all_words, content_words, is_stop_word
from nsqa.logic.checker.rules import term_words
from nsqa.logic.english.caveats import (
    CUES,
    MAY_BE_CAVEAT,
    MAY_TAKE_BACK,
    TELLS_OF_CHANGE,
    Amendment,
    Ending,
    Exclusion,
    amendment_in,
    ending_in,
    exclusion_in,
    has_amount,
    restated,
    special_rate_in,
)
from nsqa.logic.english.sentences import read_kind, read_sentence
from nsqa.logic.english.tokens import WORDS, tokens_of
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import Atom, Formula, Literal, atoms, is_variable, negation, substituted
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.rules.amendments import is_adjusted, is_restated
from nsqa.reasoning.rules.gathering import PremiseReader, terms_of
from nsqa.reasoning.rules.inquiry import Inquiry
from nsqa.reasoning.rules.premises import GROUPS, Premise
from nsqa.reasoning.rules.rewordings import MAX_READINGS, Judging
from nsqa.reasoning.rules.rows import TableRow
from nsqa.records import Label


def _stems(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(content_words(" ".join(texts)))


_NO_TOPIC = _stems(WORDS.arrangements)
_ASIDES = _NO_TOPIC | GROUPS | _stems(WORDS.asides)
_READERS = _stems(WORDS.readers)
_LASTING = _stems(WORDS.lasting)
_AMOUNTS = _stems(WORDS.thresholds | WORDS.measured)
_GIVING = _stems(["get receive eligible entitled qualify have"])
_PRONOUN = re.compile(r"(?:([^:]+): )?(?:He|She)\b")


class Objection(NamedTuple):
    source: Premise
    conditions: tuple[str, ...] = ()
    """What would remove it, if the sources leave open whether it holds of this case."""


@dataclass(frozen=True)
class Objections:
    """To one proof."""

    used: Sequence[Premise]
    names: Sequence[str]
    """The things that it is about."""
    reader: PremiseReader
    shelves: Sequence[Shelf]

    def gravest(self, conclusion: str, judge: Judging | None) -> Objection | None:
        """Set wordings are known as they stand. `judge` reads the other sentences that deny or change."""
        found = [*self._ended_rows(), *self._in_sentences()] if self._rules else []
        if judge and self._rules and all(one.conditions for one in found):
            jobs = list(self._doubts(conclusion))[:MAX_READINGS]
            labels = judge([(text, doubted) for _, text, doubted in jobs])
            found += (
                Objection(job[0]) for job, one in zip(jobs, labels, strict=True) if one == Label.CONTRADICTION
            )
        return min(found, key=lambda one: bool(one.conditions), default=None)

    @cached_property
    def _rules(self) -> list[Premise]:
        return [one for one in self.used if one.is_rule and one.quotes]

    @cached_property
    def _ruled(self) -> frozenset[str]:
        return _stems(one.text for one in self._rules)

    @cached_property
    def _concluded(self) -> list[Literal]:
        return [own for rule in self._rules for one in rule.implications for own in one.conclusions]

    @cached_property
    def _topic(self) -> frozenset[str]:
        """What the rules grant or demand, and their own headings."""
        headings = _stems(own for one in self._rules for own in one.passage.headings[-1:]) - _ASIDES
        return headings.union(*(terms_of(one.atom) for one in self._concluded)) - _NO_TOPIC

    def _facts(self, name: str) -> list[Atom]:
        """What the proof takes it to be now."""
        said = (own for one in self.used if not one.is_rule for own in one.atoms)
        return [one for one in said if _is_same(one.subject, name) and one.words[0] not in ("was", "did")]

    def _ended_rows(self) -> Iterator[Objection]:
        for one in (one for one in self.used if one.shelf and one.quotes and one.passage.columns):
            ended = one.shelf and TableRow(one.quotes[0].passage, one.shelf).ending
            if ended and self._ruled.isdisjoint(content_words(ended)):
                yield Objection(one)

    def _in_sentences(self) -> Iterator[Objection]:
        for source, text in self._candidates:
            if (ending := ending_in(text)) and any(self._is_ended(ending, one) for one in self.names):
                yield Objection(source)
            elif (exclusion := exclusion_in(text)) and self._bears(exclusion, source):
                yield from self._excluded(exclusion, source) if exclusion.who else [Objection(source)]
            elif self._is_amended(text):
                yield Objection(source)
            elif (rate := special_rate_in(text)) and self._is_rival(rate[1], source):
                yield from self._excluded(Exclusion(rate[0], "", is_denial=True, is_of_others=False), source)

    def _is_near(self, source: Premise) -> bool:
        return any(_section(one) == _section(source) for one in self._rules)

    def _is_rival(self, rate: str, source: Premise) -> bool:
        """Whether it stands beside a rule that gives an amount, and has that rule's verb or its unit."""
        words = tokens_of(rate)
        return self._is_near(source) and any(
            _stems(words[:1]) == _stems(atom.words[:1])
            or any(one.bound and one.bound.against(own) for one in words)
            for atom, _ in self._concluded
            if (own := atom.bound)
        )

    def _is_amended(self, text: str) -> bool:
        newer = read_sentence(own, self.reader.parser) if (own := restated(text)) else None
        if newer and is_restated(self.used, newer):
            return True
        if not (amendment := amendment_in(text)):
            said = _stems([own])  # "Members now need 15 visits to get one"
            granted = frozenset[str]().union(*(terms_of(one.atom) for one in self._concluded)) - _GIVING
            is_on_rule = granted and granted <= said and said & self._ruled - self._topic and has_amount(own)
            return bool(is_on_rule) and is_adjusted(self.used, Amendment(own, True, own))
        spare = (_AMOUNTS | self._ruled) - self._topic
        return self._is_named(amendment.what, spare) and (
            not amendment.is_of_amount or is_adjusted(self.used, amendment)
        )

    def _doubts(self, conclusion: str) -> Iterator[tuple[Premise, str, str]]:
        """Each sentence with its text, and a fact, the conclusion or a rule that it may contradict."""
        for source, text in self._candidates:
            named = [one for one in self.names if source.terms.intersection(content_words(one))]
            if (
                exclusion_in(text)
                or ending_in(text)
                or (not named and (source.is_rule or amendment_in(text)))
            ):
                continue
            if TELLS_OF_CHANGE.search(text):
                facts = {own for one in named for own in self._facts(one)}
                said = (one for one in self.used if facts.intersection(one.atoms))
                yield from ((source, text, one.text) for one in said)
            if MAY_BE_CAVEAT.search(text) and source.terms & self._topic - _GIVING:
                yield from (
                    (source, text, one) for one in ([conclusion] if named else [self._rules[-1].words])
                )

    @cached_property
    def _candidates(self) -> list[tuple[Premise, str]]:
        """Each with its text, in which a name stands for an opening pronoun."""
        found: dict[Premise, str] = {}
        for name in self.names:
            for one in self.reader.about(name, self.shelves):
                opening = _PRONOUN.match(one.text)
                found[one] = (opening[1] or name) + one.text[opening.end() :] if opening else one.text
        for shelf in self.shelves:
            for stem in sorted(self._topic | _stems(CUES)):
                near = self.reader.excerpts(shelf, frozenset([stem]))
                for one in self.reader.of(shelf, near, frozenset(), like=MAY_TAKE_BACK):
                    found.setdefault(one, one.words)
        quoted = {own.quotes[0].words for one in self.used for own in one.quotes}
        return [
            (one, text) for one, text in found.items() if not (one.passage.columns or one.words in quoted)
        ]

    def _is_ended(self, ending: Ending, name: str) -> bool:
        """One who resigns stays a resident, and a rule may be for those who have."""
        facts = self._facts(name) if _is_same(ending.who, name) else []
        if not self._ruled.isdisjoint(content_words(ending.how)):
            return False
        if ending.what:
            named = _stems([ending.what])
            return any(named & terms_of(one) for one in facts)
        posts = (one for one in facts if one.said.startswith(("is a ", "is an ", "does work")))
        return any(_LASTING.isdisjoint(terms_of(one)) for one in posts)

    def _bears(self, exclusion: Exclusion, source: Premise) -> bool:
        """ "From this" means a rule of its own section, or any rule if its section has no topic."""
        if exclusion.is_denial and not any(one.is_true for one in self._concluded):
            return False
        if _topical(exclusion.what):
            return self._is_named(
                exclusion.what, self._ruled - self._topic if not exclusion.who else frozenset()
            )
        heading = _stems(source.passage.headings[-1:]) - _ASIDES
        is_aside = not any(one.isalpha() for one in heading) or bool(heading & self._topic)
        return self._is_near(source) or (is_aside and bool(exclusion.who))

    def _is_named(self, words: str, spare: frozenset[str]) -> bool:
        """Whether they name what the rules grant. The `spare` stems may stand among them."""
        named = tuple(one for one in _topical(words) if one not in spare)
        granted = (content_words(" ".join(one.atom.words[1:])) for one in self._concluded)
        is_narrower = any(own[-1:] == named[-1:] and set(own) - _NO_TOPIC <= {*named} for own in granted)
        return bool(named) and (is_narrower or self._topic >= {*named})

    def _excluded(self, exclusion: Exclusion, source: Premise) -> Iterator[Objection]:
        """A group that is left out must be ruled out. Any other sentence counts where it is shown to hold."""
        kind = read_kind(exclusion.who, self.reader.parser)
        is_group = _stems([exclusion.who]) & (GROUPS | self._ruled - self._topic) or restated(source.text)
        for name in self.names:
            if any(_is_same(one, name) for one in re.split(r",? and |,? or |, ", exclusion.who)):
                yield from [Objection(source)] * (not exclusion.is_of_others)
            elif kind:
                asked = substituted(negation(kind) if exclusion.is_of_others else kind, {"?x": name})
                premises = self.reader.gathered(asked, [], self.shelves)
                inquiry = Inquiry("", asked, premises, is_whole=False)
                is_one, unknown = _truth(inquiry.goal, inquiry)
                if is_one:
                    yield Objection(source)
                elif is_one is None and is_group and not exclusion.is_denial:
                    yield Objection(source, (", or ".join(worded(one.opposite) for one in unknown),))


def _topical(words: str) -> list[str]:
    own = content_words(" ".join(one for one in all_words(words) if not is_stop_word(one)))
    return [one for one in own if one not in _NO_TOPIC]


def _section(premise: Premise) -> tuple[object, ...]:
    return premise.shelf, premise.passage.source.file, premise.passage.source.section


def _is_same(one: str, other: str) -> bool:
    """As "Ada" and "Ada Lopez" may be."""
    few, many = sorted((set(term_words(one)), set(term_words(other))), key=len)
    return few == many or (bool(few) and few < many and one.istitle() and other.istitle())


def _truth(formula: Formula, inquiry: Inquiry) -> tuple[bool | None, list[Literal]]:
    """None if it is open, with the literals that are. Whoever a policy's rule covers counts as its staff."""
    if isinstance(formula, Atom):
        derived, is_reader = inquiry.theory.derived, terms_of(formula) <= _READERS and not formula.bound
        if Literal(formula, False) in derived:
            return False, []
        is_shown = Literal(formula) in derived or is_reader
        return (True, []) if is_shown or any(map(is_variable, formula.words)) else (None, [Literal(formula)])
    own = [_truth(one, inquiry) for one in formula.parts]
    if formula.joint == "not":
        return None if own[0][0] is None else not own[0][0], [one.opposite for one in own[0][1]]
    deciding = formula.joint == "or"
    if any(value is deciding for value, _ in own):
        return deciding, []
    if deciding and terms_of(next(atoms(formula))) < terms_of([*atoms(formula)][-1]):
        own.pop()  # "a clerk in Sales", whole, says the same as its parts
    unknown = [one for _, literals in own for one in literals]
    return None if unknown else not deciding, unknown
