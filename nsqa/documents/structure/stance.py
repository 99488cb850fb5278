"""Whether a document asserts a sentence, by the headings, lead-ins and labels above it.

A heading or label counts only if all of it says so: "Myths" does, and "Myths and legends" does not.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from nsqa.documents.structure.phrases import has_clause, is_question
from nsqa.records.passages import Stance

_ABOUT = r"(?: (?:about|on|regarding|concerning|around|surrounding|for|from|in) .+)?"
_MYTHS = (
    r"myths|misconceptions?|misbeliefs|falsehoods|(?:false|untrue|incorrect) (?:statement|claim|belief)s?"
)
_FOLKLORE = re.compile(
    r"\b(?:creation|origin|found(?:ing|ation)|flood|ancient|classical|local|greek|norse|aztec|maya|hindu|legends?"
    r"|folklore|mythology|(?!human|urban|vegan|organic|plastic)\w{2,}(?:an|ese|ish|ic))\b(?! .* myths)"
)
_DENYING = re.compile(
    rf"(?:[\w'-]+ ){{0,4}}(?:{_MYTHS}){_ABOUT}(?: debunked| busted)?"
    r"|(?:common |popular )?myth|false|untrue|not true"
)
_VERSUS = " (?:and|&|or|vs|versus) "
_MIXED = rf"(?:.+ )?(?:myths?{_VERSUS}(?:facts?|truths?|realit\w+)|facts?{_VERSUS}(?:myths?|fiction))"
_IDEAS = (
    r"(?:idea|proposal|suggestion|option|alternative|plan|change|approach|design|solution|feature|rule|amendment"
    r"|proces|procedure|polic|price|pricing|rate|schedule|version|guideline|workflow|instruction|term)(?:e?s|ses|y|ies)?"
)
_ENDED = (
    r"deprecated|outdated|out of date|obsolete|superseded|rejected|withdrawn|unconfirmed|unverified"
    r"|no longer (?:valid|true|current|used|in (?:use|force|effect)|appl(?:y|ies|icable))"
    r"|not (?:adopted|approved)"
)
_TO_DO = r"(?:my |our )?to[ -]?dos?(?: list| items)?"
_DOUBTING = re.compile(
    rf"""(?:(?:[\w'-]+ ){{0,2}}{_TO_DO}|action items?|homework|hw|open (?:questions?|tasks)|things to do
    |(?:unanswered|unresolved) questions|(?:[\w'-]+ ){{0,2}}rumou?rs?|gossip|hearsay|wish ?list|{_MIXED}
    |not ok(?:ay)?|don'ts|what not to do|bad examples?|(?:alternatives|options) considered
    |(?:old|proposed|abandoned|discarded|declined|dropped|draft) (?:[\w-]+ )?{_IDEAS}){_ABOUT}
    |(?:{_ENDED})(?: [\w'-]+){{0,3}}|.+ [-–—] (?:{_ENDED})|.*\btrue(?: or |/| / )false\b.*""".replace(
        "\n    ", ""
    )
)
_DOUBTING_LISTS = re.compile(
    rf"(?:(?:new |future |other )?(?:ideas?|proposals?|suggestions?)|tasks?|next steps|backlog"
    rf"|brainstorm(?:ing)?|proposed(?: [\w-]+){{0,3}}|don't|hypothes[ei]s|quiz|exercises?){_ABOUT}"
)
"""Running text under these tells of the matter, as under "Proposals" in a handbook. A list is the matter."""
_CORRECTING = re.compile(r"(?:the )?(?:facts?|truth|reality|correction)")
_CORRECTS = re.compile(
    r"(?:but )?(?:in (?:fact|reality|truth)|actually|the (?:truth|fact|reality) is)\b", re.I
)

_THESE = r"\b(?:the following|these|below|here)\b"
_ARE = r"\b(?:is|are|was|were|been)(?: all| now)?"
_DENYING_SENTENCE = re.compile(
    rf"{_THESE}.*{_ARE} (?:false|untrue|not true|incorrect|wrong|(?:\w+ ){{0,2}}(?:{_MYTHS}){_ABOUT})$"
    rf"|^(?:none|neither) of {_THESE}.* (?:is|are) (?:true|correct)$|^it is (?:not true|false|a myth) that$"
    rf"|(?:the following|these) (?:\w+ )?(?:{_MYTHS})|^(?:do not|don't) believe\b"
)
_DOUBTING_SENTENCE = re.compile(
    rf"{_THESE}.*(?:{_ARE} (?:{_ENDED}|proposed|suggested|(?:only |just )?(?:rumou?r|idea|proposal)s)"
    r"| no longer \w+)"
    rf"|\b(?:rejected|proposed|suggested|considered|discarded) (?:the following|these)\b|^which of\b"
    r"|\b(?:it is rumou?red|rumou?r has it|(?:some|many) (?:people )?(?:say|claim|believe|think))(?: that)?$"
)
_STATUS = re.compile(
    rf"(?:status: |(?:\w+: )?this (?:page|document|section|policy|process|proposal) (?:is|was|has been) )"
    rf"(?:{_ENDED}|proposed)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NUMBERING = re.compile(r"^[\W\d_]+|(?: ?#?\d+)?[\W_]*$")
_LONGEST = 300  # characters; a longer text is neither label nor lead-in


@lru_cache(maxsize=1024)
def announced(label: str, *, of_list: bool = True) -> Stance | None:
    """The stance that a heading, a label or a lead-in gives to what follows it, if any."""
    label = label[-_LONGEST:].lower().replace("’", "'")
    for aside in _ASIDE.findall(label):
        if re.fullmatch(rf"(?:all )?(?:false|untrue|not true)|({_ENDED}|old|draft|proposed)\b.*", aside):
            return (
                Stance.DENIED
                if re.search("false|true", aside) and "longer" not in aside
                else Stance.NOT_ASSERTED
            )
    words = _NUMBERING.sub("", " ".join(_ASIDE.sub("", label).split()))
    if _CORRECTING.fullmatch(words):
        return Stance.ASSERTED
    if _DOUBTING.fullmatch(words) and (not has_clause(words) or "true" in words):
        return Stance.NOT_ASSERTED
    is_folklore = (
        "myths" in words and "misconception" not in words and _FOLKLORE.search(words.partition(" about ")[0])
    )
    if (_DENYING.fullmatch(words) and not has_clause(words)) or _DENYING_SENTENCE.search(words):
        return None if is_folklore else Stance.DENIED
    is_doubted = _DOUBTING_SENTENCE.search(words) or (of_list and _DOUBTING_LISTS.fullmatch(words))
    return Stance.NOT_ASSERTED if is_doubted else None


def under(labels: Iterable[str], stance: Stance, *, of_list: bool) -> Stance:
    """The stance below headings and lead-ins, outermost first. The innermost that has one decides."""
    for label in labels:
        # "Myth 1: Bats are blind" heads its own correction. "Rejected: a move to Hamburg" does not.
        opening, colon, rest = label.partition(": ")
        inner = (announced(opening, of_list=of_list), announced(rest, of_list=False)) if colon else ()
        if Stance.DENIED in inner[:1]:
            stance = Stance.ASSERTED if not of_list else Stance.NOT_ASSERTED
        else:
            stance = announced(label, of_list=of_list) or next(filter(None, inner), stance)
    return stance


def of_title(title: str) -> Stance:
    """A file's name counts only if it is plainly a label: `todo.md`, but not `myths-of-old-norway.md`."""
    is_plain = len(title.split()) <= 3 and title.lower() != "myth"
    return (is_plain and announced(title, of_list=False)) or Stance.ASSERTED


def ends_validity(sentence: str) -> bool:
    """Whether it withdraws the rest of its section, as "Status: superseded" does."""
    return bool(_STATUS.match(sentence))


def of_sentences(sentences: Sequence[str], stance: Stance) -> Iterator[Stance]:
    """For each sentence of one line, or of lines that are wrapped. A label holds until the next."""
    for sentence in sentences:
        label, colon, _ = sentence.partition(": ")
        labelled = announced(label) if colon else None
        if stance is not Stance.ASSERTED and not labelled and _CORRECTS.match(sentence):
            labelled = Stance.ASSERTED
        yield Stance.NOT_ASSERTED if is_question(sentence) else labelled or stance
        # What follows "Myth: Bats are blind." may go on with the myth, or put it right.
        stance = Stance.NOT_ASSERTED if labelled is Stance.DENIED else labelled or stance
