"""A model may apply a general sentence to one case only where the sources show that the case meets it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nsqa.language.morphology import capitalised, noun_lemma
from nsqa.language.negation import ANY_NEGATION, has_negation
from nsqa.language.words import all_words, content_words
from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.formulas import implications, literals
from nsqa.parsing import Parser
from nsqa.reasoning.alignment.scope import conditions_on
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.selection import Placed
from nsqa.reasoning.rules.gathering import MAX_PASSAGES
from nsqa.reasoning.rules.premises import items_of, joints_of
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.thresholds import CLEAR_COVERAGE
from nsqa.records import Label, Passage

_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|unless|except|who|provided|must)\b|^(?:only|some|most|many|not all)\b"
)
_ASKER = re.compile(r"\bI\b|\b(?:[Mm]y|me)\b")
_AT_HAND = re.compile(r"\b[Tt]h(?:is|ese)\b")
_OF_THE_CASE = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b|\?|^(?:The|This|It) ")
_AT_WILL = re.compile(
    r"(?i)(?:you(?:'d|’d| would| ever)? (?:want|like|wish|need|prefer|choose|feel)|"
    r"needed|necessary|desired|possible)\b"
)
_REQUIRING = re.compile(r"(?i)\b(?:must|only|needs? to|have to)\b")
_REPLY = re.compile(r"(.+?)\W+(yes|no)\W*", re.IGNORECASE)
_FIRST_PERSON = {"you are": "I am", "you're": "I am", "you’re": "I am", "your": "my", "you": "I"}
_SECOND_PERSON = re.compile(rf"(?i)\b(?:{'|'.join(_FIRST_PERSON)})\b")


class _Terms(NamedTuple):
    """What a quote asks of a case."""

    conditions: Sequence[str]
    is_any: bool = False
    """Whether one of them is enough."""
    is_needed: bool = False
    """Whether a case that fails them is ruled out."""
    passages: Sequence[Passage] = ()


def unapplied_to(name: str, found: Derivation, parser: Parser) -> str | None:
    """A quote on a kind, or on only some, that was taken for that name though no rule carries it there."""
    own = set(content_words(name))
    is_above = {one.quote.words for one in found.quoted if own & one.excerpt.setting_terms}
    named = [one.text for one in found.cited if own & set(content_words(one.text))]
    wanted = set(content_words(found.text)) - own
    for one in (one for one in found.cited if one.text not in named and one.quote not in is_above):
        plurals = (kind for word in all_words(one.text) if (kind := noun_lemma(word)) and kind != word)
        is_of_kind = any(
            re.search(rf"\b(?:is|was|as) an? (?:[\w-]+ ){{0,3}}{kind}\b", " ".join(named))
            for kind in plurals
            if wanted.isdisjoint(content_words(kind))
        )
        is_of_some = _CONDITIONAL.search(one.text) and wanted and wanted <= set(content_words(one.text))
        is_personal = re.match(r"(?:He|She|His|Her|Its?) ", one.text)
        if (is_of_kind or is_of_some) and not is_personal and not _is_met(one.text, named, parser):
            return one.text
    return None


def _is_met(rule: str, facts: Sequence[str], parser: Parser) -> bool:
    """Whether it is understood, and they state its conditions."""
    said = (read_sentence(one, parser) for one in facts)
    known = {(own.atom.words, own.is_true) for one in said if one for own in literals(one)}
    formula = read_sentence(rule, parser)
    return any(
        one.variables and known >= {(own.atom.words, own.is_true) for own in one.conditions}
        for one in (implications(formula) if formula else ())
    )


def open_conditions(statement: Statement, found: Derivation, library: Library) -> list[str]:
    """Those that the asker's own case is not shown to meet, in "Can I claim?" or "Is this exempt?"."""
    asked = f"{statement.text} {statement.question}"
    if not (_ASKER.search(asked) or (statement.question and _AT_HAND.search(asked))):
        return []
    for terms in (own for one in found.quoted for own in _terms(one, statement, library)):
        case = _case(statement, terms, library)
        labels = [_shown(one, statement, case, library) for one in terms.conditions]
        holds, fails = (any, all) if terms.is_any else (all, any)
        is_ruled_out = terms.is_needed and fails(one == Label.CONTRADICTION for one in labels)
        if is_ruled_out and found.label == Label.CONTRADICTION:
            continue
        if not holds(one == Label.ENTAILMENT for one in labels):
            left = [one for one, own in zip(terms.conditions, labels, strict=True) if own != Label.ENTAILMENT]
            return [", or ".join(left)] if terms.is_any else left
    return []


def _case(statement: Statement, terms: _Terms, library: Library) -> list[str]:
    """What the asker tells, and each question of a dialogue with its reply."""
    shelves = (one for one in library.shelves_for(statement) if one.is_given)
    passages = (own.passage for one in shelves for own in one.holding(frozenset(), MAX_PASSAGES))
    told = (" ".join([*one.lead_in[-1:], one.text]) for one in passages if one not in terms.passages)
    own = (one for one in told if _OF_THE_CASE.search(one) and not one.endswith(("?", ":")))
    return list(filter(None, [statement.given, *own]))


def _terms(placed: Placed, statement: Statement, library: Library) -> Iterator[_Terms]:
    """The items of the list that it opens or stands in, and its own clauses of condition."""
    quote, passage = placed.quote, placed.quote.passage
    lead_in = quote.words if quote.words.endswith(":") else "".join(passage.lead_in[-1:])
    if lead_in.endswith(":") and (_CONDITIONAL.search(lead_in) or _AT_HAND.search(statement.asked)):
        shelves = (one for one in library.shelves_for(statement) if one.numbered(passage.id))
        shelf = next(
            (one for one in shelves if one.numbered(passage.id)[0].passage.text == passage.text), None
        )
        items = [one.passage for one in items_of(shelf, passage, lead_in)] if shelf else []
        texts = [one.text for one in items]
        is_ruled = re.search(r"(?i)\b(?:if|unless|must|who|provided)\b[^,.]*:", lead_in)
        if texts and all(2 * coverage(one, statement.text) < 1 for one in texts):
            if is_ruled:
                subject = re.search(r"(?i)\b(you|your \w+)(?: must)?:", lead_in)
                own = [f"{subject[1]} {one}" if subject else one for one in texts]
                is_any = "or" in joints_of(lead_in, texts) or "unless" in lead_in
                yield _Terms(own, is_any, bool(_REQUIRING.search(lead_in)), items)
            elif _AT_HAND.search(statement.asked):
                yield _Terms([f"it is {one}" for one in texts], True, passages=items)
            return
    if _CONDITIONAL.search(quote.text) and not _ASKER.search(quote.text):
        trees = next(library.parser.parse([quote.text]))
        clauses = [one for tree in trees for one in conditions_on(quote.text, tree, tree.root)]
        clauses = clauses or re.findall(r"^If ([^,]+),", quote.text)  # a long one misleads the parser
        if own := [one for one in clauses if not _AT_WILL.match(one)]:
            yield _Terms(own, is_needed="only" in quote.text, passages=[passage])


def _shown(condition: str, statement: Statement, case: Sequence[str], library: Library) -> Label:
    """By the question itself, by a yes or a no to another, or else by a reading of what the asker tells."""
    if 2 * coverage(condition, statement.text) >= 1:
        return Label.ENTAILMENT
    for reply in filter(None, map(_REPLY.fullmatch, case)):
        if coverage(re.sub(ANY_NEGATION, "", condition), reply[1]) >= CLEAR_COVERAGE:
            is_same = has_negation(condition) == has_negation(reply[1])
            return Label.ENTAILMENT if is_same == (reply[2].lower() == "yes") else Label.CONTRADICTION
    told = " ".join(one for one in case if not _REPLY.fullmatch(one))
    if 2 * coverage(condition, told) <= 1:  # the verifier would guess
        return Label.NEUTRAL
    own = _SECOND_PERSON.sub(lambda one: _FIRST_PERSON[one[0].lower()], condition)
    return library.judge([(told, f"{capitalised(own)}.")])[0].label
