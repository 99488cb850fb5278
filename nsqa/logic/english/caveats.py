"""Sentences that take something back: who is left out of a rule, a repeal, a post that ended."""

import re
from typing import NamedTuple

from nsqa.language.word_lists import ENGLISH, any_of
from nsqa.logic.english.tokens import WORDS

CUES = ("excluded", "exempt", "exception", "apply", "covered", "eligible", "ineligible")
"""By these, an exclusion that does not name its rule is found."""
MAY_BE_CAVEAT = re.compile(
    rf"(?i)\b(?:not?|cannot|never|only|loses?|opted|exclu\w+|exempt\w*|except\w*|ineligible|barred|"
    rf"{any_of(WORDS.repeals)})\b|n['’]t\b"
)

TELLS_OF_CHANGE = re.compile(
    r"(?i)\b(?:now|any ?more|no longer|became|went|moved|switched|changed|transferred|promoted|instead)\b"
)

_OPENING = re.compile(
    r"(?i)(?:(?:however|but|note|please note|note that|exceptions?|update)[,:]? |"
    r"(?:in|on|as of|since|from|last) [^,]{1,25}, )*"
)
_BE = r"(?:is|are|was|were|will be|has been|have been)(?: \w+ly| now| also)?"
_IS_NOT = r"(?:(?:is|are|will)(?: \w+ly)? (?:not|no longer|never)(?: be)?|isn't|aren't)"
_DOES_NOT = r"(?:(?:does|do|will|shall) not|doesn't|don't|won't|cannot|no longer|never)"
_WHEN = r"(?: (?:in|on|as of|from|since|until|at|last|this|because|due)\b.*)?"
_EXCLUSIONS = [
    re.compile(one, re.IGNORECASE)
    for one in (
        rf"(?P<who>.+?) (?:{_BE} (?:excluded|exempt(?:ed)?|barred|(?:an|the|the only) exception)|"
        rf"{_IS_NOT} (?:covered|included))(?: (?:from|by|in|under|to) (?P<what>.+?))?",
        rf"(?P<what>.+?) (?:{_DOES_NOT} (?:appl(?:y|ies) to|extends? to|covers?|includes?)|excludes?|"
        rf"{_IS_NOT} (?:available|open|offered|paid|given) to) (?P<who>.+?)",
        r"(?P<what>.+?) (?P<only>(?:is|are) (?:only (?:for|available to|open to)|limited to|reserved for)|"
        r"only appl(?:y|ies) to|appl(?:y|ies) only to) (?P<who>.+?)",
        rf"(?P<who>.+?) (?P<denial>{_IS_NOT} (?:eligible|entitled)|{_BE} ineligible|loses?|opted out of|"
        rf"{_DOES_NOT} (?:gets?|receives?|qualif(?:y|ies)|claim))(?:(?: for| to)? (?P<what>.+?))?",
        r"(?:every\w+|all(?: \w+)?) (?:except|but|other than) (?P<who>.+?) (?:gets?|receives?) (?P<what>.+)",
        r"(?:(?:we|the \w+) no longer (?:offers?|pays?|provides?)|"
        rf"there (?:is|are|will be) no(?: longer| more)?) (?P<what>.+?){_WHEN}",
        rf"(?P<what>.+?) (?:(?:{_BE} |has |have )?{any_of(WORDS.repeals)}|no longer appl(?:y|ies)|"
        rf"{_IS_NOT} (?:offered|available|valid|in force|in effect)){_WHEN}",
    )
]
_TAIL = re.compile(r"(?i),? (?:because|since|until|as of|during|while|for now|any ?more)\b.*|[,;(].*")
_DATED = rf"(?:(?:in|on|at the end of|as of) (?:\d|{any_of(ENGLISH.months)})|last |earlier this |\w+ \w+ ago)"
_WHO = r"(?P<who>(?-i:[A-Z])[\w-]*(?: (?-i:[A-Z0-9])[\w-]*)*)"
_HAS = r"(?: (?:has|had|was|is|been|recently|since|now|just))*"
_EMPLOYER = rf"(?:(?:the|our|this|his|her) )?{any_of(WORDS.employers)}\b"
_ENDINGS = [
    re.compile(_WHO + one, re.IGNORECASE)
    for one in (
        rf"{_HAS} (?P<how>resigned|retired|stepped down|died|passed away)\b.*",
        r" (?:was|has been) (?:made )?(?P<how>fired|sacked|dismissed|demoted|terminated|laid off|"
        r"redundant)\b.*",
        r"'s (?P<how>last) (?:working )?day\b.*\bwas\b.*",
        rf"{_HAS} (?P<how>left|quit|departed)(?: (?:(?:(?-i:[A-Z])\w+ )?{_DATED}|{_EMPLOYER}).*)?",
        rf" (?:is )?no (?P<how>longer) (?:employed\b|(?:works?(?: for| at| with)?|with) {_EMPLOYER}).*",
        rf"'s {any_of(WORDS.employers)}{_HAS} (?P<how>ended|expired|terminated)\b.*",
        rf"'s (?P<what>[\w ]+?){_HAS} (?P<how>ended|expired|lapsed|revoked|cancell?ed)\b.*",
        rf"{_HAS} (?:an? |no )?(?P<how>left|quit|longer|former|stopped|moved (?:from|out of)) (?P<what>.+)",
    )
]
_RESUMED = re.compile(r"(?i)\b(?:(?:re)?joined|returned|came back|rehired)\b")


class Exclusion(NamedTuple):
    who: str
    """Empty if the rule is repealed for all."""
    what: str
    """The rule, in its words: "the bonus scheme", "this", or nothing."""
    is_denial: bool
    """Whether it denies the rule's conclusion, as "Interns do not get one" does, and not the rule's reach."""
    is_of_others: bool
    """Whether it leaves out all but them, as "It is only for nurses" does."""


class Ending(NamedTuple):
    who: str
    how: str
    what: str
    """Empty for a post, whatever it was."""


def _parts(patterns: list[re.Pattern[str]], sentence: str) -> dict[str, str] | None:
    text = _OPENING.sub("", sentence.replace("’", "'").rstrip(".! "), count=1)
    found = next((own for one in patterns if (own := one.fullmatch(text))), None)
    return found and found.groupdict("")


def exclusion_in(sentence: str) -> Exclusion | None:
    if not (MAY_BE_CAVEAT.search(sentence) and (parts := _parts(_EXCLUSIONS, sentence))):
        return None
    return Exclusion(parts.get("who", ""), _TAIL.sub("", parts["what"]), "denial" in parts, "only" in parts)


def ending_in(sentence: str) -> Ending | None:
    if _RESUMED.search(sentence) or not (parts := _parts(_ENDINGS, sentence)):
        return None
    return Ending(parts["who"], parts["how"], parts.get("what", ""))
