"""Sentences that take something back: who is left out of a rule, a repeal, an amendment, an ended post."""

import re
from typing import NamedTuple

from nsqa.language.word_lists import ENGLISH, any_of
from nsqa.logic.english.tokens import WORDS, tokens_of

CUES = ("excluded", "exempt", "exception", "apply", "covered", "eligible", "ineligible")
"""By these, an exclusion that does not name its rule is found."""
MAY_BE_CAVEAT = re.compile(
    rf"(?i)\b(?:not?|cannot|never|only|loses?|opted|exclu\w+|exempt\w*|except\w*|ineligible|barred|instead|"
    r"banned|prohibited|disqualified|nothing|declined|waived|forfeit\w*|"
    rf"ends|expires|until|take effect|{any_of(WORDS.repeals | WORDS.repealing)})\b|"
    r"n['’]t\b"
)
_NEWLY = (
    r"(?:as of|from|since|effective|starting|with effect from) "
    rf"(?=[^,]*\b(?:\d{{4}}|now|today|next|{any_of(ENGLISH.months)})\b)[^,]{{1,25}}(?:, \d{{4}})?, |"
    rf"[^,]{{1,40}} {any_of(WORDS.revisions | {'changed'})} so that "
)
_RATE = r"half|double|an? (?:reduced|lower|higher|special)"
MAY_TAKE_BACK = re.compile(
    rf"{MAY_BE_CAVEAT.pattern}|^(?:{_NEWLY}|for )|\b(?:now|{_RATE}|"
    rf"{any_of(WORDS.adjustments | WORDS.revisions)})\b"
)

TELLS_OF_CHANGE = re.compile(
    r"(?i)\b(?:now|any ?more|no longer|became|went|moved|switched|changed|transferred|promoted|instead)\b"
)

_OPENING = re.compile(
    r"(?i)(?:(?:however|but|note|please note|note that|exceptions?|update)[,:]? |"
    r"notwithstanding (?:[^,:]+[,:]|the above|the foregoing) |"
    rf"{_NEWLY}|(?:in|on|as of|since|from|last) [^,]{{1,25}}, )*"
)
_ADVERB = r"(?: \w+ly| now| also| since)?"
_BE = rf"(?:is|are|was|were|will be|ha(?:s|ve){_ADVERB} been){_ADVERB}"
_IS_NOT = r"(?:(?:is|are|will)(?: \w+ly)? (?:not|no longer|never)(?: be)?|isn't|aren't)"
_DOES_NOT = r"(?:(?:does|do|will|shall) not|doesn't|don't|won't|cannot|no longer|never)"
_WHEN = r"(?: (?:in|on|as of|from|since|until|at|last|this|because|due)\b.*)?"
_DATED = rf"(?:(?:in|on|at the end of|as of) (?:\d|{any_of(ENGLISH.months)})|last |earlier this |\w+ \w+ ago)"
_BODY = r"(?:we|management|the \w+)(?: has| have| will)?(?: (?:voted|agreed|decided|resolved) to)?"
_EXCLUSIONS = [
    re.compile(one, re.IGNORECASE)
    for one in (
        rf"(?P<who>.+?) (?:{_BE} (?:excluded|exempt(?:ed)?|barred|banned|prohibited|disqualified|"
        r"(?:an|the|the only) exception)|"
        rf"{_IS_NOT} (?:covered|included))(?: (?:from|by|in|under|to) (?P<what>.+?))?",
        rf"(?P<what>.+?) (?:{_DOES_NOT} (?:appl(?:y|ies) to|extends? to|covers?|includes?)|excludes?|"
        rf"{_IS_NOT} (?:available|open|offered|paid|given) to) (?P<who>.+?)",
        r"(?P<what>.+?) (?P<only>(?:is|are) (?:only (?:for|available to|open to)|limited to|reserved for)|"
        r"only appl(?:y|ies) to|appl(?:y|ies) only to) (?P<who>.+?)",
        rf"(?P<who>.+?) (?P<denial>{_IS_NOT} (?:eligible|entitled)|{_BE} ineligible|loses?|opted out of|"
        rf"{_DOES_NOT} (?:gets?|receives?|qualif(?:y|ies)|claim))(?:(?: for| to)? (?P<what>.+?))?",
        r"(?P<who>.+?) (?:has )?(?P<denial>declined|waived|forfeit(?:s|ed)?) (?P<what>.+)",
        r"(?P<who>.+?) (?P<denial>gets?|receives?) nothing(?P<what>)",
        r"(?P<denial>no) (?P<what>.+?) (?:is|are|will be) (?:paid|given|granted|offered) to (?P<who>.+)",
        r"(?P<who>.+?) (?P<denial>gets?|receives?) .+ instead(?: of (?P<what>.+))?",
        r"(?:every\w+|all(?: \w+)?) (?:except|but|other than) (?P<who>.+?) (?:gets?|receives?) (?P<what>.+)",
        r"(?:(?:we|the \w+) no longer (?:offers?|pays?|provides?)|"
        rf"there (?:is|are|will be) no(?: longer| more)?) (?P<what>.+?){_WHEN}",
        rf"(?P<what>.+?) (?:(?:{_BE} |has |have )?{any_of(WORDS.repeals)}|no longer appl(?:y|ies)|"
        rf"{_IS_NOT} (?:offered|available|valid|in force|in effect)){_WHEN}",
        rf"{_BODY} {any_of(WORDS.repeals | WORDS.repealing)} (?P<what>.+?){_WHEN}",
        rf"(?P<what>.+?) (?:(?:ends|expires) {_DATED}.*\b\d{{4}}|will take effect\b.*|"
        r"(?:applied|(?:was|were) (?:valid|in force|in effect))\b.* until .*)",
    )
]
_ONLY = re.compile(
    r"(?i)(?P<only>only) (?P<who>.+?) (?:(?:will )?(?:gets?|receives?)|may|can|(?:is|are) eligible for) "
    r"(?P<what>.+)"
)
_RATES = [
    re.compile(one, re.IGNORECASE)
    for one in (r"for (?P<who>[^,]+), (?P<rate>.+)", rf"(?P<who>.+?) (?P<rate>\w+ (?:only )?(?:{_RATE})\b.*)")
]
_ADJUSTED = rf"(?P<adjusted>{any_of(WORDS.adjustments)})"
_TO = r"(?: (?:from [^,]+? )?to (?P<to>.+)| (?:by|in|on|as of|last|this) .*)"
_AMENDMENTS = [
    re.compile(one, re.IGNORECASE)
    for one in (
        rf"{_BODY} {_ADJUSTED} (?P<what>the .+?){_TO}",
        rf"(?P<what>.+?) (?:{_BE} |has |have |will )?{_ADJUSTED}{_TO}",
        r"(?P<what>.+?) (?P<adjusted>is|are) (?P<now>now) (?P<to>.+)",
        rf"(?P<what>.+?) {_BE} {any_of(WORDS.revisions)}\b.*",
    )
]
_TAIL = re.compile(r"(?i),? (?:because|since|until|as of|during|while|for now|any ?more)\b.*|[,;(].*")
_WHO = r"(?P<who>(?-i:[A-Z])[\w-]*(?: (?-i:[A-Z0-9])[\w-]*)*)"
_HAS = r"(?: (?:has|had|was|is|been|recently|since|now|just))*"
_EMPLOYER = rf"(?:(?:the|our|this|his|her) )?{any_of(WORDS.employers)}\b"
_ENDINGS = [
    re.compile(_WHO + one, re.IGNORECASE)
    for one in (
        rf"{_HAS} (?P<how>resigned|retired|stepped down|died|passed away)\b.*",
        rf" (?!will){_BE} (?:made )?(?P<how>fired(?! up)|sacked|dismissed|demoted|terminated|laid off|"
        r"redundant|expelled|suspended)\b.*",
        r"'s (?P<how>last) (?:working )?day\b.*\bwas\b.*",
        rf"{_HAS} (?P<how>left|quit|departed)(?: (?:(?:(?-i:[A-Z])\w+ )?{_DATED}|{_EMPLOYER}).*)?",
        rf" (?:is )?no (?P<how>longer) (?:employed\b|(?:works?(?: for| at| with)?|with) {_EMPLOYER}).*",
        rf"'s {any_of(WORDS.employers)}{_HAS} (?P<how>ended|expired|terminated)\b.*",
        rf"'s (?P<what>[\w ]+?){_HAS} (?P<how>ended|expired|lapsed|revoked|cancell?ed)\b.*",
        rf"{_HAS} (?:an? |no )?(?P<how>left|quit|longer|former|stopped|moved (?:from|out of)) (?P<what>.+)",
    )
]
_RESUMED = re.compile(
    r"(?i)(?P<denial>(?:\b(?:not|cannot|never)|n['’]t)(?: yet| since| be| been)* )?"
    r"\b(?:(?:re)?joined|returned|came back|rehired|reinstated)\b"
)


class Exclusion(NamedTuple):
    who: str
    """Empty if the rule is repealed for all."""
    what: str
    """The rule, in its words: "the bonus scheme", "this", or nothing."""
    is_denial: bool
    """Whether it denies the rule's conclusion, as "Interns do not get one" does, and not the rule's reach."""
    is_of_others: bool
    """Whether it leaves out all but them, as "It is only for nurses" does."""


class Amendment(NamedTuple):
    what: str
    """The rule, in its words: "the salary threshold for a pass"."""
    is_of_amount: bool
    to: str
    """The words that give the new amount, if any do."""


class Ending(NamedTuple):
    who: str
    how: str
    what: str
    """Empty for a post, whatever it was."""


def _parts(patterns: list[re.Pattern[str]], sentence: str) -> dict[str, str] | None:
    text = _OPENING.sub("", " ".join(sentence.split()).replace("’", "'").rstrip(".! "), count=1)
    found = next((own for one in patterns if (own := one.fullmatch(text))), None)
    return found and found.groupdict("")


def exclusion_in(sentence: str) -> Exclusion | None:
    """ "Only nurses get one" is a rule like any other, unless it is given as new."""
    if not MAY_BE_CAVEAT.search(sentence):
        return None
    if not (parts := _parts([_ONLY] * bool(restated(sentence)) + _EXCLUSIONS, sentence)):
        return None
    return Exclusion(parts.get("who", ""), _TAIL.sub("", parts["what"]), "denial" in parts, "only" in parts)


def amendment_in(sentence: str) -> Amendment | None:
    """ "It is now ..." is one only if it gives an amount."""
    parts = _parts(_AMENDMENTS, sentence)
    if not parts or ("now" in parts and not has_amount(parts["to"])):
        return None
    return Amendment(_TAIL.sub("", parts["what"]), "adjusted" in parts, parts.get("to", ""))


def has_amount(words: str) -> bool:
    return bool(re.search(r"\d", words)) or any(one.bound and one.bound.unit for one in tokens_of(words))


def special_rate_in(sentence: str) -> tuple[str, str] | None:
    """For whom, and its words: "Members over 65 pay half", "For interns, the allowance is 10 days"."""
    parts = _parts(_RATES, sentence)
    return (parts["who"], parts["rate"]) if parts else None


def restated(sentence: str) -> str:
    """What it gives as new, as "From 2025, ..." and "now" do, without those words; or nothing."""
    plain = re.sub(rf"(?i)^(?:{_NEWLY})| now\b", "", sentence)
    return plain[0].upper() + plain[1:] if plain and plain != sentence else ""


def ending_in(sentence: str) -> Ending | None:
    is_resumed = any(not one["denial"] for one in _RESUMED.finditer(sentence))
    if is_resumed or not (parts := _parts(_ENDINGS, sentence)):
        return None
    return Ending(parts["who"], parts["how"], parts.get("what", ""))
