"""In "Can I claim?" or "Is this exempt?", the asker's own case must meet the conditions of the quotes."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nsqa.language.morphology import capitalised
from nsqa.language.negation import ANY_NEGATION, has_negation
from nsqa.language.words import content_words
from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import implications
from nsqa.parsing import Parser
from nsqa.reasoning.alignment.scope import conditions_on
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.selection import Placed
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.rules.applications import CONDITIONAL
from nsqa.reasoning.rules.gathering import MAX_PASSAGES
from nsqa.reasoning.rules.premises import following, items_of, joints_of, own_quotes
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.thresholds import CLEAR_COVERAGE
from nsqa.records import Label, Passage

_ASKER = re.compile(r"\bI\b|\b(?:[Mm]y|me)\b")
_AT_HAND = re.compile(r"\b[Tt]h(?:is|ese)\b")
_OF_THE_CASE = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b|\?|^(?:The|This|It) ")
_AT_WILL = re.compile(
    r"(?i)(?:you(?:'d|’d| would| ever)? (?:want|like|wish|need|prefer|choose|feel)|"
    r"needed|necessary|desired|possible)\b"
)
_GRANTING = re.compile(r"(?i)\b(?:can|could|may|eligible|entitled|qualify|get|claim)\b")
_REQUIREMENT = re.compile(
    r"(?i)(?:(?:in order )?to (?P<aim>[^,:]+?),? you|you(?=.* to (?:qualify|be eligible)| must also ))"
    r"(?: also)? (?:must|need to|have to)(?: also)? ?(?P<what>.*?)(?: to (?:qualify|be eligible).*|\.)?$"
)
_AIMS = frozenset(content_words("qualify eligible entitled get claim apply receive it this benefit program"))
_REACH = 2  # passages
_SUITS = re.compile(r"(?i)\b(?:suitable|right|appropriate|suited) (?:for|to) me\b|\bmy (?:needs|situation)\b")
_WISH = re.compile(r"(?i)\b(?:whether|if|would like|want|hope|tried|wonder\w*)\b")
_RULED_LIST = re.compile(r"(?i)\b(?:if|unless|must|who|provided|long as)\b[^,.]*:")
_WHETHER = re.compile(r"(?i)\b(?:whether|if)\b")
_OF_DENIAL = re.compile(r"(?i)\b(?:unless|except|without|(?:if|who|that)\b[^,.]*(?:\bno|\bnot|n['’]t)\b)")
_IDLE = frozenset(content_words("i you your my it this need any have"))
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


def open_conditions(statement: Statement, found: Derivation, library: Library) -> list[str]:
    """Those that the case is not shown to meet."""
    if not _is_of_case(statement):
        return []
    quoted = [*found.quoted, *_requirements(statement, found, library)]
    for terms in (own for one in quoted for own in _terms(one, statement, library)):
        case = _case(statement, terms.passages, library)
        labels = [_shown(one, statement, case, library) for one in terms.conditions]
        holds, fails = (any, all) if terms.is_any else (all, any)
        is_ruled_out = terms.is_needed and fails(one == Label.CONTRADICTION for one in labels)
        if is_ruled_out and found.label == Label.CONTRADICTION:
            continue
        if not holds(one == Label.ENTAILMENT for one in labels):
            left = [one for one, own in zip(terms.conditions, labels, strict=True) if own != Label.ENTAILMENT]
            return [", or ".join(left)] if terms.is_any else left
    return []


def unmet_by_case(statement: Statement, found: Derivation, library: Library) -> str | None:
    """Why the quotes do not settle this case, though they have no clause of condition."""
    if not (statement.question and _is_of_case(statement) and found.quoted):
        return None
    rules = [one.quote for one in found.quoted if not _is_own(_told(one.quote.passage))]
    case = [one for one in _case(statement, [one.passage for one in rules], library) if _is_own(one)]
    said = " ".join(f"{' '.join(one.passage.lead_in)} {one.text}" for one in rules)
    shared = [one for one in _clauses(case) if _overlaps(one[0], said, statement)]
    denied = [one for one, is_true in shared if not is_true]
    if _SUITS.search(statement.asked) and not shared:
        return "the source does not speak of the asker's own case"
    if not rules:
        told = " ".join(_told(one.quote.passage) for one in found.quoted)
        is_in_dialogue = any(map(_REPLY.fullmatch, case)) and coverage(statement.text, told) < CLEAR_COVERAGE
        is_guess = is_in_dialogue or (_GRANTING.search(statement.asked) and _WISH.search(told))
        return "only the asker's own words bear on it" if is_guess else None
    has_other_way = len(denied) < len(shared) and re.search(r"\bor\b|:", said)
    is_ruled_out = found.label == Label.CONTRADICTION and not has_negation(said)
    if denied and not (has_other_way or is_ruled_out or _OF_DENIAL.search(said)):
        return f'the asker denies a part of what the source says: "{denied[0].strip()}"'
    return None


def _is_of_case(statement: Statement) -> bool:
    asked = f"{statement.text} {statement.question}"
    return bool(_ASKER.search(asked) or (statement.question and _AT_HAND.search(asked)))


def _is_own(told: str) -> bool:
    """Whether the asker says it, or replies to it. In "Can I park here? No." the source replies."""
    return bool(_REPLY.fullmatch(told)) != bool(_ASKER.search(told)) and not re.search(r"\? .{5}", told)


def _told(passage: Passage) -> str:
    return " ".join([*passage.lead_in[-1:], passage.text])


def _clauses(case: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether it is affirmed. Of a denial, only what follows its "not" counts."""
    for told in case:
        if reply := _REPLY.fullmatch(told):
            yield reply[1], (reply[2].lower() == "yes") != has_negation(reply[1])
            continue
        for clause in re.split(r"[.,;] | (?:and|but) ", told):
            denial = re.search(ANY_NEGATION, clause)
            yield clause[denial.end() if denial else 0 :], not denial


def _overlaps(clause: str, said: str, statement: Statement) -> bool:
    """Whether the quotes have most of its words, beyond those of the question."""
    own = set(content_words(clause)) - _IDLE - set(content_words(statement.text))
    return 2 * len(own.intersection(content_words(said))) > len(own)


def _requirements(statement: Statement, found: Derivation, library: Library) -> Iterator[Placed]:
    """ "You can get a grant." may be followed, in its section, by "To qualify, you must ..."."""
    is_granted = found.label == Label.ENTAILMENT and _GRANTING.search(statement.asked)
    for passage in dict.fromkeys(one.quote.passage for one in found.quoted if is_granted):
        shelf = _shelf_of(passage, statement, library)
        near = [*shelf.numbered(passage.id), *islice(following(shelf, passage), _REACH)] if shelf else []
        placed = (Placed(one, at) for one in near for at in own_quotes(one))
        yield from (one for one in placed if _required(one.quote.words, statement) is not None)


def _required(text: str, statement: Statement) -> str | None:
    """What "To qualify, you must ..." demands, if it is for what is asked."""
    found = _REQUIREMENT.match(text) if _GRANTING.search(statement.asked) else None
    aim = set(content_words(found["aim"] or "")) - _AIMS if found else set()
    return found["what"] if found and aim <= set(content_words(statement.text)) else None


def _shelf_of(passage: Passage, statement: Statement, library: Library) -> Shelf | None:
    shelves = library.shelves_for(statement)
    own = (one for one in shelves for each in one.numbered(passage.id) if each.passage.text == passage.text)
    return next(own, None)


def _case(statement: Statement, rules: Sequence[Passage], library: Library) -> list[str]:
    """What the asker tells, and each question of a dialogue with its reply."""
    shelves = (one for one in library.shelves_for(statement) if one.is_given)
    passages = (own.passage for one in shelves for own in one.holding(frozenset(), MAX_PASSAGES))
    told = (_told(one) for one in passages if one not in rules)
    own = (one for one in told if _OF_THE_CASE.search(one) and not one.endswith(("?", ":")))
    return list(filter(None, [statement.given, *own]))


def _terms(placed: Placed, statement: Statement, library: Library) -> Iterator[_Terms]:
    """The items of the list that it opens or stands in, and its own clauses of condition."""
    quote, passage = placed.quote, placed.quote.passage
    lead_in = quote.words if quote.words.endswith(":") else "".join(passage.lead_in[-1:])
    if lead_in.endswith(":"):
        shelf = _shelf_of(passage, statement, library)
        items = [one.passage for one in items_of(shelf, passage, lead_in)] if shelf else []
        texts = [one.text for one in items]
        is_ruled = bool(_RULED_LIST.search(lead_in)) or _required(lead_in, statement) is not None
        asked = set(content_words(statement.text)) - set(content_words(lead_in))
        if texts and all(2 * len(asked.intersection(own)) < len(own) for own in map(content_words, texts)):
            if is_ruled:
                subject = re.search(r"(?i)\b(you|your \w+)(?: must| need to)?:", lead_in)
                own = [f"{subject[1]} {one}" if subject else one for one in texts]
                is_any = "or" in joints_of(lead_in, texts) or "unless" in lead_in
                yield _Terms(own, is_any, bool(_REQUIRING.search(lead_in)), items)
            elif _AT_HAND.search(statement.asked):
                yield _Terms([f"it is {one}" for one in texts], True, passages=items)
            if is_ruled or _AT_HAND.search(statement.asked):
                return
    if (needed := _required(quote.text, statement)) and not needed.endswith(":"):
        own = [f"you {one}" for one in re.split(r",? and (?=be |have |[a-z]+ (?:a|an|the|in) )", needed)]
        yield _Terms(own, is_needed=True, passages=[passage])
    if not _ASKER.search(quote.text) and (own := _selecting(quote.text, library.parser)):
        yield _Terms(own, passages=[passage])
    if CONDITIONAL.search(quote.text) and not _ASKER.search(quote.text):
        trees = next(library.parser.parse([quote.text]))
        clauses = [one for tree in trees for one in conditions_on(quote.text, tree, tree.root)]
        clauses = clauses or re.findall(r"^If ([^,]+),", quote.text)  # a long one misleads the parser
        if own := [one for one in clauses if not _AT_WILL.match(one)]:
            yield _Terms(own, is_needed="only" in quote.text, passages=[passage])


def _selecting(text: str, parser: Parser) -> list[str]:
    """What narrows the subject of a rule, as in "drivers under 18" or "people who rent"."""
    rule = read_sentence(text, parser) if re.search(r"\d| who ", text) and not _WHETHER.search(text) else None
    ways = [one.conditions for one in implications(rule) if one.variables] if rule else []
    narrowing = (
        one
        for one in (ways[0] if ways else ())
        if all(one in own for own in ways) and (one.atom.bound or one.atom.words[0] != "be")
    )
    subject = "you" if re.search(r"\bwho\b|years old|\baged?\b", text) else "it"
    return [subject + worded(one.under({"?x": subject}))[len(subject) :] for one in narrowing]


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
