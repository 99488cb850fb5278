"""Later sentences that overtake an earlier one. A model that finds a statement's very words misses them."""

import re

from nsqa.documents.structure.standing import is_of_event
from nsqa.language.negation import has_negation
from nsqa.language.word_lists import any_of, entries
from nsqa.language.words import content_words

_OPENING = r"(?:(?:Update|However|But|Sadly|Unfortunately)[,:]? )?(?P<subject>(?:[\w'’-]+ ){1,5}?)"
_DONE = r"(?:(?:has|have|was|were|is|are|been|now|since|just) )"
_CHANGED = re.compile(
    rf"{_OPENING}{_DONE}*(?:moved|relocated|changed|switched|raised|lowered|increased|reduced|extended|"
    r"postponed|rescheduled|brought forward|put back)(?: from [^,]+?)? (?:to|until) (?P<value>.+)"
)
_CALLED_OFF = re.compile(rf"{_OPENING}{_DONE}+(?:cancell?ed|called off|postponed)\b")
_GONE = re.compile(
    rf"{_OPENING}{_DONE}*(?:resigned|retired|stepped down|stood down|"
    r"left(?= (?:us|the (?:club|company|firm|team))\b|\.))"
)
_SUCCEEDED = re.compile(
    rf"(?:[A-Z]\w+ ){{1,3}}{_DONE}*(?:(?:taken|took) over from|replaced) (?P<subject>[A-Z]\w+)"
)
_POST = re.compile(r"\b(?:is (?:the|our) (\w+)|(coaches|manages|leads|runs|chairs|heads|teaches|works))\b")
_UNREAL = re.compile(r"(?i)\b(?:if|when|unless|may|might|could|would|will|can|must|should|often|every)\b")
_LONG_AGO = re.compile(r"\b(?:in|during) (?:\w+ )?(?:1\d|20)\d\d\b|\b(?:once|twice|before|earlier|back)\b")
_SUBJECT = re.compile(r"(?:The |Our )?(.+?)(?: (?:is|are|will|has|have)\b|(?<= )[a-z]+s |$)")
_PRONOUNS = ("it", "they", "he", "she")

_TIME = rf"(?:\d\d?(?:st|nd|rd|th)? )?{any_of(map(str.title, entries('@months @weekdays')))}\b(?: \d\d?\b)?"
_VALUE = re.compile(
    rf"(?P<day>{_TIME})|(?P<hour>\d[\d:.]* ?[ap]m\b|\d\d?:\d\d)|(?P<money>[£$€]\d[\d,.]*)"
    r"|(?P<number>\d[\d,.]*)"
    rf"|(?:^|\b(?:at|in|on) )(?:the )?(?!{_TIME})(?P<place>[A-Z][\w'’]+(?: [A-Z][\w'’]+)*)"
)

_OFFER = re.compile(
    r"\b(?:offered|proposed|suggested|recommended|(?:invited|asked|advised|urged) [^,;]+? to) ([^,;]+)"
)
_OF_OFFERS = re.compile(
    r"(?i)\b(?:offer|invit|ask|advi[sc]|urg|propos|suggest|recommend|want|declin|refus|turn)"
)
_REFUSAL = re.compile(
    r"(?:[\w']+,? ){1,3}(?:declined|refused|said no|(?:declined|refused|rejected) (?:it|the \w+)|"
    r"turned (?:it|this|the \w+) down|decided against it)\."
)


def overtakes(later: str, earlier: str, statement: str, *, is_next: bool) -> bool:
    """Whether, after `later`, the sentence `earlier` no longer shows the statement.

    Only in the very next sentence is a pronoun taken for its subject.
    """
    said = set(content_words(statement))
    if is_next and _REFUSAL.fullmatch(later) and (offer := _OFFER.search(earlier)):
        is_taken = not (_OF_OFFERS.search(statement) or has_negation(statement))
        offered = set(content_words(offer[1]))
        return is_taken and len(said & offered) > (len(offered) > 1)
    found = _CHANGED.match(later) or _CALLED_OFF.match(later) or _GONE.match(later) or _SUCCEEDED.match(later)
    if not found or _UNREAL.search(later) or _LONG_AGO.search(later) or has_negation(found[0]):
        return False
    if is_of_event(statement) or is_of_event(earlier) or has_negation(statement):
        return False
    subject = {*content_words(found["subject"])}
    is_pronoun = found["subject"].strip().lower() in _PRONOUNS
    if not (is_next if is_pronoun else subject and subject <= _subject(earlier)):
        return False
    if found.re in (_GONE, _SUCCEEDED):
        post = _POST.search(earlier)
        return bool(post and said.issuperset(content_words(post[1] or post[2])) and said & _subject(earlier))
    if " moved " in found[0] and " works " in earlier:  # it may be a change of home
        return False
    kinds = {"day", "hour"}
    if found.re is _CHANGED:
        new = _VALUE.search(found["value"])
        if not new or _words(new) <= set(content_words(earlier)):
            return False
        kinds = {str(new.lastgroup)}
    old = (one for one in _VALUE.finditer(earlier, 1) if one.lastgroup in kinds)
    return any(_words(one) <= said for one in old)


def _subject(sentence: str) -> set[str]:
    return {word for found in _SUBJECT.findall(sentence)[:1] for word in content_words(found)}


def _words(value: re.Match[str]) -> set[str]:
    return set(content_words(value[str(value.lastgroup)]))
