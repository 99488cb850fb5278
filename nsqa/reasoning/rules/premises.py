"""The sentences of a passage as premises, in the light of its headings, its list and what follows them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, takewhile

from nsqa.language.morphology import is_plural
from nsqa.language.word_lists import any_of
from nsqa.language.words import all_words, content_words
from nsqa.logic.english.caveats import exclusion_in
from nsqa.logic.english.sentences import read_kind, read_sentence
from nsqa.logic.english.tokens import WORDS
from nsqa.logic.formulas import (
    Atom,
    Formula,
    Implication,
    atoms,
    conditional,
    implications,
    mapped,
    substituted,
    variables,
)
from nsqa.parsing import Parser
from nsqa.reasoning.alignment.names import is_common
from nsqa.reasoning.reading.excerpts import Excerpt, Quote
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.sentences import POINTS_BACK, QUALIFIES
from nsqa.records import Evidence, Passage

_PRONOUNS = frozenset({"he", "she", "it", "they"})
_WEATHER = {("rain",), ("snow",), ("be", "raining"), ("be", "snowing"), ("be", "sunny")}
_CONDITIONS = re.compile(
    rf"(?P<main>.*\b{any_of(WORDS.conditions | WORDS.exceptions)}\b(?: (?:you|they))?|.*\bmust|.*\bwho)"
    r"(?P<pointer>(?: (?:meets?|satisfy))?"
    r"(?: (?:all|both|any|either|(?:at least )?one(?: or more)?))?(?: of)?"
    r"(?: the following| these)?(?: (?:conditions|criteria|requirements))?"
    r"(?: (?:apply|applies|(?:is|are) (?:met|true)))?):(?P<items>.*)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?i)(?:the )?(?:facts?|rules?|premises?|context|theory|notes?|given|polic(?:y|ies)|rule \d+): ?"
)
_CAVEAT = re.compile(
    r"(?i)\b(?:not appl(?:y|icable)|n't apply|exclu[ds]\w+|exempt\w*|exceptions?|waived?|suspended|repealed|"
    r"withdrawn|superseded|discontinued|no longer (?:appl|in |valid)\w*)\b|^\W*(?:this|that|it|these)\b.*"
    r"\b(?:only|unless|except|subject to|requires?|"
    r"until|depends?|provided|if|ended|expired|starts?|begins?)\b|"
    r"^(?:prior |written )*(?:approval|permission|consent)\b.*\bis (?:required|needed)"
    r"(?: first| in advance)?\.?$"
)
_NOT_FOR = re.compile(r"(?i)(?:however, )?(?:this|that|it)(?: \w+)? does(?: not|n't) apply to (.+?)\.?")
_REQUIREMENT = re.compile(r"(?i)\b(?:only|must)\b")
_TITLES = frozenset(
    content_words("handbook policy rule guide manual terms conditions regulations faq overview")
)
GROUPS = frozenset(
    content_words("""staff employee worker contractor intern manager member customer student child adult
    senior guest visitor volunteer resident applicant office branch region store site plan tier weekend
    summer winter""")
)
"""Stems that name whom a rule may be for, or where and when."""
_NUMBERING = re.compile(rf"(?i)^{any_of(WORDS.divisions)} (?:\d[\d.]*[a-z]?|[IVX]+|[A-Z])\b\W*")
_PROVISIONAL = re.compile(rf"(?i)\b{any_of(WORDS.provisional)}\b")


@dataclass(frozen=True, eq=False)
class Premise:
    text: str
    formula: Formula | None
    """None for a row, and for a sentence that is not understood."""
    shelf: Shelf | None = None
    quotes: tuple[Excerpt, ...] = ()
    """Each has one quote. The first are its `antecedents`."""
    antecedents: int = 0
    is_judged: bool = False
    """Whether it was taken to follow from its quotes, which say it in other words."""

    @property
    def passage(self) -> Passage:
        return self.quotes[-1].passage

    @property
    def words(self) -> str:
        """The source's own, of its main sentence."""
        return self.quotes[self.antecedents].quotes[0].words

    def mentions(self, name: str) -> bool:
        """In its sentence or above it. A rule on orders does not name order 17."""
        name = " ".join(re.findall(r"\S*\d\S*", name)) or name
        return not (self.terms | self.quotes[0].setting_terms).isdisjoint(content_words(name))

    @cached_property
    def evidence(self) -> list[Evidence]:
        return [one for own in self.quotes if self.shelf for one in self.shelf.cited(own, 1.0)]

    @cached_property
    def implications(self) -> list[Implication]:
        return implications(self.formula) if self.formula else []

    @cached_property
    def atoms(self) -> list[Atom]:
        return list(atoms(self.formula)) if self.formula else []

    @cached_property
    def is_rule(self) -> bool:
        return any(one.conditions or one.conclusions[1:] or one.variables for one in self.implications)

    @property
    def is_requirement(self) -> bool:
        """Whether it says what is needed, so that what fails it is ruled out."""
        return bool(_REQUIREMENT.search(self.text))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(content_words(self.text))


def own_quotes(excerpt: Excerpt) -> list[int]:
    """Those that assert something, and are of its own passage."""
    own = (at for at, one in enumerate(excerpt.quotes) if one.passage.id == excerpt.passage.id)
    is_said = excerpt.is_asserted and not excerpt.passage.is_verbatim
    return [at for at in own if is_said and not excerpt.quotes[at].is_question]


def premise_of(shelf: Shelf, excerpt: Excerpt, at: int, parser: Parser) -> Premise:
    quote, passage = excerpt.quotes[at], excerpt.passage
    found = Premise(quote.text, None, shelf, (excerpt.only(at),))
    if passage.columns or _is_taken_back(excerpt, at, parser):
        return found
    lead_in = " ".join(passage.lead_in)
    is_whole = quote.sentence.completed and not (_CONDITIONS.search(lead_in) or passage.lead_in[1:])
    if lead_in and not (is_whole or _LABEL.fullmatch(lead_in)):
        return found
    found = _with_list(found, shelf) if ":" in quote.text else found
    if not (formula := read_sentence(found.text.removeprefix(_label(found.text)), parser)):
        return found
    found = replace(found, formula=formula)
    if not _PRONOUNS.isdisjoint(one.subject for one in atoms(formula)):
        return _resolved(found, excerpt, at, parser)
    return _under_headings(_with_caveats(found, shelf, parser), parser) if found.is_rule else found


def _label(text: str) -> str:
    return found[0] if (found := _LABEL.match(text)) else ""


def _is_taken_back(excerpt: Excerpt, at: int, parser: Parser) -> bool:
    """As by "Not true." after it, or "This is a myth." before it. "Wugs aren't shy." takes nothing back."""
    near = [excerpt.quotes[one] for one in excerpt.bound_to(at) if one > at]
    doubts = (
        one
        for one in near
        if one.is_correction or POINTS_BACK.match(one.text) or not read_sentence(one.text, parser)
    )
    before = excerpt.quotes[at - 1].text if at else ""
    is_opened = bool(
        re.search(r"(?i)\b(?:following|next|imagine|suppose)\b", before) and QUALIFIES.search(before)
    )
    return is_opened or any(not _NOT_FOR.fullmatch(one.text) and not _is_personal(one) for one in doubts)


def _is_personal(quote: Quote) -> bool:
    return quote.text.startswith(("He ", "She ")) and not re.search("wrong|mistak|lie|lying|jok", quote.text)


def following(shelf: Shelf, passage: Passage) -> Iterator[Excerpt]:
    """The passages after it in its section."""
    later = chain.from_iterable(takewhile(bool, map(shelf.numbered, count(passage.id + 1))))
    return takewhile(lambda one: one.passage.source.section == passage.source.section, later)


def items_of(shelf: Shelf, passage: Passage, lead_in: str) -> list[Excerpt]:
    """Of the list that the passage opens or stands in."""

    def is_item(one: Excerpt) -> bool:
        return any(own.endswith(lead_in) for own in one.passage.lead_in)

    earlier = chain.from_iterable(takewhile(bool, map(shelf.numbered, range(passage.id, -1, -1))))
    return [*list(takewhile(is_item, earlier))[::-1], *takewhile(is_item, following(shelf, passage))]


def joints_of(pointer: str, items: Sequence[str]) -> set[str]:
    """The "and" and "or" that a list's items have between them, or that its lead-in implies."""
    found = (one or other for item in items for one, other in re.findall(r"^(and|or) |\b(and|or)$", item))
    return {*found, *("or" for _ in re.findall(r"\b(?:any|either|one)\b", pointer))}


def _with_list(found: Premise, shelf: Shelf) -> Premise:
    """ "You can claim if:" with its items, as one sentence. All are needed, unless one says "or"."""
    if not (opening := _CONDITIONS.fullmatch(found.text)):
        return found
    lead_in, items = found.text, re.split(r"; ?", opening["items"].strip())
    if not items[0]:
        listed = items_of(shelf, found.passage, lead_in)
        if not listed or any(
            one.passage.lead_in[1:] or own_quotes(one)[1:] or not own_quotes(one) for one in listed
        ):
            return found
        own = tuple(one.only(*own_quotes(one)) for one in listed)
        items, found = [one.quotes[0].words for one in own], replace(found, quotes=found.quotes + own)
    joints = joints_of(opening["pointer"], items)
    items = [re.sub(r"^(?:and|or) |[,;.]?(?: (?:and|or))?$", "", one) for one in items]
    items = [one[0].lower() + one[1:] if one and is_common(one.split()[0].lower()) else one for one in items]
    main = (
        re.sub(r" (?:you|they)$", "", opening["main"])
        if items[0].startswith(("you ", "they "))
        else opening["main"]
    )
    joint = f", {min(joints, default='and')} "
    return found if len(joints) > 1 else replace(found, text=f"{main} {joint.join(items)}.")


def _resolved(found: Premise, excerpt: Excerpt, at: int, parser: Parser) -> Premise:
    """A pronoun stands for the subject of the sentence before, if that names nobody else."""
    earlier = (
        premise_of(found.shelf, excerpt, at - 1, parser)
        if found.shelf and at and at - 1 in own_quotes(excerpt)
        else None
    )
    if found.formula and earlier and earlier.formula and not earlier.is_rule:
        names = {one.subject for one in earlier.atoms}
        pronouns = {one.subject for one in atoms(found.formula)} & _PRONOUNS
        said = " ".join(re.sub(r"^(?:is|was) an? ", "", one.said) for one in earlier.atoms)
        rivals = re.search(r"\b(?:an?|the|his|her|their) |(?<!\bin )(?<!\bat )\b[A-Z]", said)
        if len(names) == len(pronouns) == 1 and not rivals and min(names)[0].isupper() | ("it" in pronouns):
            formula = substituted(found.formula, {min(pronouns): min(names)})
            quotes = earlier.quotes + found.quotes
            return Premise(f"{min(names)}: {found.text}", formula, found.shelf, quotes, len(earlier.quotes))
    is_weather = {one.words for one in found.atoms if one.subject in _PRONOUNS} <= _WEATHER
    return found if is_weather else replace(found, formula=None)


def _with_caveats(found: Premise, shelf: Shelf, parser: Parser) -> Premise:
    """A sentence soon after it may make an exception. One that is not understood is an open condition."""
    own = found.quotes[0]
    later = chain(
        shelf.numbered(own.passage.id),
        list(takewhile(lambda one: one.passage.id <= found.passage.id + 2, following(shelf, own.passage))),
    )
    place = own.passage.id, own.quotes[0].sentence.span
    for excerpt, at in ((one, at) for one in later for at in own_quotes(one) if not one.passage.columns):
        quote = excerpt.quotes[at]
        if (
            (quote.passage.id, quote.sentence.span) <= place
            or quote.words in found.text
            or not _CAVEAT.search(quote.text)
        ):
            continue
        if (left_out := _NOT_FOR.fullmatch(quote.text)) and found.formula:
            text = f"{found.text.rstrip('.')}, except {left_out[1]}."
            if formula := read_sentence(text, parser):
                quotes = (excerpt.only(at), *found.quotes)
                found = Premise(text, formula, shelf, quotes, found.antecedents + 1)
                continue
        exclusion = exclusion_in(quote.text)
        if not (
            exclusion and not exclusion.is_of_others and _names_whom(exclusion.who, parser)
        ):  # the objections to a proof see to those
            found = _limited(found, "is outside", quote.text)
    return found


def _names_whom(words: str, parser: Parser) -> bool:
    is_name = words.istitle() and not any(map(is_common, all_words(words))) and not words.endswith("s")
    return is_name or bool(GROUPS.intersection(content_words(words)) and read_kind(words, parser))


def _under_headings(found: Premise, parser: Parser) -> Premise:
    """A heading may say whom a rule is for, what for, or that it is only a draft."""
    for heading in found.passage.headings:
        if (word := _PROVISIONAL.search(heading)) and found.terms.isdisjoint(content_words(word[0])):
            return _limited(found, "is approved under", heading)
    headings = [name for one in found.passage.source.section if (name := _NUMBERING.sub("", one))]
    for heading in headings:
        own = frozenset(content_words(heading))
        is_named = any(not is_common(word) and word.isalpha() for word in all_words(heading))
        if (
            own.isdisjoint(_TITLES)
            and own - found.terms
            and (is_named or content_words(heading)[-1] in GROUPS)
        ):
            is_class = is_plural(all_words(heading)[-1]) or heading.lower().endswith("staff")
            kind = read_kind(heading.lower(), parser) if is_class else None
            if kind and found.formula and "?x" in variables(found.formula):
                found = replace(
                    found, text=f"{heading}: {found.text}", formula=conditional([kind], found.formula)
                )
            else:
                found = _limited(found, "is under", heading)
    topics = [
        one for one in headings if _TITLES.isdisjoint(content_words(one)) and "eligib" not in one.lower()
    ]
    is_unsaid = topics and not found.text.startswith(topics[-1])
    is_elliptic = any(one.words[-1] in WORDS.elliptic for one in found.atoms)
    topic = is_unsaid and is_elliptic and read_sentence(f"It is for {topics[-1].lower()}", parser)
    if not (isinstance(topic, Atom) and found.formula):
        return found

    def completed(atom: Atom) -> Atom:
        at = 1 + (atom.words[-1] == "claim")
        whole = replace(
            atom, words=atom.words + topic.words[at:], said=f"{atom.said} {topic.said.split(' ', at)[at]}"
        )
        return whole if atom.words[-1] in WORDS.elliptic else atom

    return replace(found, text=f"{topics[-1]}: {found.text}", formula=mapped(found.formula, completed))


def _limited(found: Premise, verb: str, words: str) -> Premise:
    """With one more condition, which nothing but a reading can meet."""
    if not found.formula:
        return found
    subject, limit = next(atoms(found.formula)).subject, f"{verb} “{words.rstrip('.')}”"
    condition = Atom(subject, ("be", *re.findall(r"[^\W_]+", limit.lower())[1:]), said=limit)
    return replace(
        found, text=f"Where it {limit}: {found.text}", formula=conditional([condition], found.formula)
    )
