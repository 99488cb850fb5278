"""Whether a section still holds: an archive tells of the past, and a revoked policy binds nobody.

What such a section says of the present is not asserted. What it says has happened still did.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from nsqa.documents.structure.phrases import has_clause, is_name
from nsqa.documents.structure.stance import label_words
from nsqa.language.morphology import finite_tag
from nsqa.language.word_classes import WORDS, is_finite_verb


class Standing(IntEnum):
    """Each keeps less than the one before it."""

    CURRENT = 0
    DATED = 1
    """Its past events, its dated sentences and its tables hold."""
    REVOKED = 2
    """Only its past events hold."""
    MADE_UP = 3


_REVOKED = "revoked|repealed|rescinded|superseded|withdrawn|obsolete"
_KEPT = r"""(?x:newsletters?|bulletins?|announcements?|notices?|news|notes|posts|minutes|issues|editions?
    |handbook|timetable|rota|menu|fees|contacts|(?:opening\ )?hours|price\ list)"""
_DATED = re.compile(
    rf"(?:(?:old|older|past|previous|last year's) (?:\w+ )?{_KEPT}|archived(?: \w+){{0,2}}|back issues"
    rf"|(?:from the |{_KEPT} )?archives?)(?:(?:,|:| [-–—]| from| of) .*| \d.*)?|.+ [-–—] archived?"
)
_DATED_ASIDE = re.compile(r"(?i)[(\[]archived?\b[^()\[\]]*[)\]]")
_OF_ARCHIVES = re.compile(r"(?i)\b(?:archiv|papers\b|collections?\b|manuscripts\b|records\b)")
_BANNER = re.compile(rf"(?:{_REVOKED})(?:(?: on| in| by| as of|[:.]| [-–—]) (?:[^,]|, \d)*|, do not use)?")
"""Not the opening of "Withdrawn in 1965, the engine is now in York."."""
_REVOKED_HEADING = re.compile(r"(?i).+(?: [-–—] | ?[(\[])(?:revoked|repealed|rescinded)\b[^()]*\)?")

_WHOLE = "document|page|handbook|manual|guide"
_NOTICE = re.compile(
    rf"(?i)\W*(?:\w+: )?(?:this|these) (?:\w+ )?(?:({_WHOLE})|policy|procedure|section|notice|memo|rules"
    r"|terms|guidance|guidelines|agreement|price list) "
    rf"(?:(?:is|are|was|were|ha(?:s|ve)(?: now| since)? been) (?:now )?(?:{_REVOKED}|replaced by|out of date"
    r"|no longer (?:valid|current|in (?:use|force|effect)))|no longer appl(?:y|ies)|(?:has |have )?expired)\b"
    r"(?!.*\b(?:if|when|unless|once|upon|where|but|only|in part|reinstated|restored|renewed)\b)"
)
_ON_THE_REST = re.compile(r"status|(?:important )?not(?:ic)?es?|updates?|(?:revision |document )?history")

_EXAMPLE = re.compile(
    r"(?:an? |worked |\w+ (?=template))?(?:example|sample|template|scenario)(s)?(?:: .*| \w+)?"
)
_INVENTED = re.compile(
    r"\b(?:(?:Jane|John) Doe|(?:Joe|Fred) Bloggs)\b|^(?:Suppose|Imagine|Let['’]s say|Dear) "
)
_PERSONAL = re.compile(r"(?i)\b(?:s?he|his|her)\b|[£$€]\d")

_YEAR = re.compile(r"(?<![£$€\d,.])\b(?:1\d|20)\d\d\b")
_PERFECT = re.compile(r"(?:(?:not|now|just|also|already|since) )?(?:been|won|\w+ed|\w+[^e]en)\b")
_BEFORE_ADJECTIVE = WORDS["determiners"] | WORDS["prepositions"] | {"", "our", "all"}


def of_heading(heading: str) -> Standing:
    words = label_words(heading)
    if _BANNER.fullmatch(words) or _REVOKED_HEADING.fullmatch(heading):
        return Standing.REVOKED
    return Standing.DATED if _DATED.fullmatch(words) or _DATED_ASIDE.search(heading) else Standing.CURRENT


def is_banner(text: str) -> bool:
    """As "REVOKED - do not use" is."""
    return bool(_BANNER.fullmatch(label_words(text)))


def is_topic(heading: str, opening: str) -> bool:
    """Whether "Archives" heads a text about some: "Her papers are held at Yale."."""
    return label_words(heading) in ("archive", "archives") and bool(_OF_ARCHIVES.search(opening))


def revoked_part(sentence: str, headings: Sequence[str]) -> int | None:
    """Which of the sections above it a notice revokes. The first is the file, and has no heading."""
    if not (found := _NOTICE.match(sentence)):
        return None
    last = len(headings) - 1
    return min(last, 1) if found[1] else last - bool(_ON_THE_REST.fullmatch(label_words(headings[-1])))


def is_made_up(heading: str, sentences: Sequence[str]) -> bool:
    """An example may be a true one. An invented one has a stock name, or is a named person's own case."""
    if not (found := _EXAMPLE.fullmatch(label_words(heading))):
        return False
    text = " ".join(sentences)
    is_case = any(is_name(one.split()[0]) and not is_of_event(one) for one in sentences)
    is_case &= not found[1] and bool(_PERSONAL.search(text)) and not _YEAR.search(text)
    return is_case or any(map(_INVENTED.search, sentences))


def is_of_event(sentence: str) -> bool:
    """Whether its first verb is in the past or the perfect."""
    words = re.findall(r"[\w'’]+", sentence)
    for at, (before, word) in enumerate(pairwise(["", *words]), 1):
        if word in ("has", "have"):
            following = "".join(words[at : at + 1])
            return bool(_PERFECT.match(" ".join(words[at:]))) or finite_tag(following) == "VBD"
        if word in WORDS["auxiliaries"]:
            return word in ("was", "were", "did", "had")
        if word.islower() and before.lower() not in _BEFORE_ADJECTIVE:
            after = "".join(words[at : at + 1])
            if finite_tag(word) == "VBD" and after not in ("is", "are"):
                return True
            if is_finite_verb(word) and finite_tag(after) != "VBD" and after not in WORDS["auxiliaries"]:
                return False
    return False


def holds(text: str, standing: Standing, headings: Sequence[str]) -> bool:
    """Whether a sentence or a field stays asserted. A note with no verb is dated by its heading."""
    if standing in (Standing.CURRENT, Standing.MADE_UP):
        return standing is Standing.CURRENT
    is_note = not (text.endswith((".", "!")) or has_clause(text))
    is_dated = any(map(_YEAR.search, [text, *headings] if is_note else [text]))
    return is_of_event(text) or (standing is Standing.DATED and is_dated)
