"""Whether a document asserts a sentence, by the headings, lead-ins and labels above it.

A heading or label counts only if all of it says so: "Myths" does, and "Myths and legends" does not.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from nsqa.documents.structure.phrases import has_clause, is_question
from nsqa.language.word_lists import ENGLISH, any_of, entries
from nsqa.records.passages import Stance


def _either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


_WORD = r"(?:[\w'-]+ )"
_ABOUT = "(?: (?:about|on|regarding|concerning|around|surrounding|for|from|in) .+)?"
_MYTHS = "(?:myths|misconceptions?|falsehoods|(?:false|untrue|incorrect) (?:statement|claim|belief)s?)"
_FOLKLORE = """creation origin founding foundation flood ancient classical local legends folklore mythology
    african aztec celtic chinese egyptian greek hindu indian irish japanese maya native norse roman slavic"""
_IDEAS = """alternative amendment approach change design feature guideline idea instruction option plan policy
    policies price pricing procedure process proposal rate recommendation rule schedule solution suggestion
    version workflow"""
_IDEA = rf"{any_of(entries(_IDEAS))}(?:e?s)?"
_STALE = _either(
    "deprecated|outdated|out of date|obsolete|superseded|un(?:confirmed|verified|checked)",
    "not (?:adopted|approved)",
    "no longer (?:valid|true|current|used|in (?:use|force|effect)|appl(?:y|ies|icable))",
)
_ENDED = _either(_STALE, "rejected|withdrawn")
_VERSUS = r" (?:and|&|or|vs\.?|versus) "
_DROPPED = _either(_ENDED, "proposed|draft|cancell?ed|declined|abandoned|discarded|void(?:ed)?|revoked")

# Signs.
_TICK = "(?:[☑☒✅✓✔👍]\ufe0f?|:(?:white|heavy)_check_mark:)"
_CROSS = "(?:[❌❎✗✘✖🚫⛔👎]\ufe0f?|:x:)"
_EMPTY_BOX = r"(?:[☐□⬜🔲]\ufe0f?|\[[ />-]\](?!\S))"
MARK = re.compile(rf"(?P<cross>{_CROSS})|(?P<open>{_EMPTY_BOX})|{_TICK}|\[[xX]\](?!\S)")
"""What may stand before an item, to say yes, no or not yet."""
_ANSWER = re.compile(rf"(^|[^:]+: )(?:({_TICK})|{_CROSS}|[☐□⬜])$")
_CROSSED = re.compile(
    rf"(?i)(?<!\d)(?<!\d ){_CROSS}(?!\ufe0f| ?(?:no|not|never|do not|don['’]t)\b)|{_CROSS}$"
)
"""Not the sign of "3 ✖ 4", nor one that only repeats a "No"."""
_CROSSED_LABEL = re.compile(rf"(?i){_CROSS}(?!\ufe0f| ?no \w)")

# Rows.
_STATUS = re.compile(r"(?:\w+ )?(?:status|state|stage|decision|outcome|verdict|resolution)|")
_CONSENT = re.compile("approved|accepted|adopted|confirmed|done")
_NOT_IN_FORCE = re.compile(
    rf"(?:{_DROPPED}|denied|not started|to ?do|won't (?:do|fix))(?: (?:by|on|in) .*|[,:].*)?"
)
_NAME = re.compile(r"(?!(?:We|I|It|They|You|The|All) [a-z])(?:\S+ ){0,5}\S+(?<![a-z]{4}\.)")

# Headings and labels.
_CORRECTING = re.compile("(?:the )?(?:facts?|truth|reality|correction)|done|completed")
_ONE_MYTH = re.compile("(?:common |popular )?(?:myth|misconception)")
_DENYING = re.compile(
    _either(
        f"{_WORD}{{0,4}}{_MYTHS}{_ABOUT}(?: debunked| busted)?", _ONE_MYTH.pattern, "false|untrue|not true"
    )
)
_OF_FOLKLORE = re.compile(
    rf"(?:.* )?{any_of(entries(_FOLKLORE))} myths\b|.*myths (?:in|from) .*(?:ology|lore)"
)
_DOUBTING = re.compile(
    _either(
        rf"(?!(?:.* )?(?:what|how|things|where) ){_WORD}{{0,2}}to[ -]?dos?(?: list| items)?{_ABOUT}",
        rf"(?:action items?|open tasks|(?:open|unanswered|unresolved) questions?|wish ?list){_ABOUT}",
        rf"{_WORD}{{0,2}}rumou?rs?{_ABOUT}|not ok(?:ay)?|don'ts|what not to do|bad examples?",
        r"(?:things|mistakes|what) to avoid|anti-?patterns?|common mistakes|tall tales.*|pre-?mortem",
        r"some ?day(?:\W+maybe)?|(?:still |yet )?to (?:verify|be confirmed)|in an ideal world|sample text",
        rf"(?:old|proposed|abandoned|discarded|declined|dropped|draft|{_ENDED}) {_WORD}?{_IDEA}{_ABOUT}",
        rf"{_ENDED}(?: {_WORD}{{0,2}}\w+s)?|{_STALE} {_WORD}{{0,2}}\w+|.+ [-–—] {_ENDED}",
        rf"(?:.+ )?(?:myths?{_VERSUS}(?:facts?|truths?|realit\w+)|facts?{_VERSUS}(?:myths?|fiction)){_ABOUT}",
        "(?:alternatives|options) considered|considered (?:alternatives|options)",
    )
)
_DOUBTING_LISTS = re.compile(
    _either(
        "(?:new |future |other )?(?:idea|proposal|suggestion)s?|brainstorm(?:ing)?|hypothes[ei]s",
        "gossip|hearsay|road ?map(?:,? not started)?|not started",
        "(?:planned|future|upcoming) (?:features|changes|improvements|work)|non-?goals",
        "things to do(?! in | around )",
        rf"tasks?|next steps|backlog|homework|hw|quiz|don't|proposed(?: {_WORD}{{0,2}}\w+)?",
    )
    + _ABOUT
)
"""Running text under these tells of the matter, as under "Proposals" in a handbook. A list is the matter."""
_FALSE_ASIDE = re.compile("(?:all )?(?:false|untrue|not true)")
_DOUBTING_ASIDE = re.compile(rf"old|draft|proposed|declined|not accepted|{_ENDED}\b.*")

# Sentences that speak of what follows them. "The following year" does not.
_FOLLOWING = (
    r"the following(?! (?:day|night|morning|week|month|year|decade|centur|season|spring|summer|winter))"
)
_ITEMS = rf"(?:(?:{_FOLLOWING}|these)(?: \w+){{0,2}}|(?:the {_WORD}{{1,2}}|everything )?below|here){_ABOUT}"
_ARE = " (?:is|are|was|were|ha(?:s|ve) been)(?: all| now)? "
_DENYING_SENTENCE = re.compile(
    _either(
        rf"\b{_ITEMS}{_ARE}(?:false|untrue|not true|incorrect|wrong|{_WORD}{{0,3}}{_MYTHS}{_ABOUT})$",
        rf"^(?:none|neither) of {_ITEMS}{_ARE}(?:true|correct)$|^it is (?:not true|false|a myth) that$",
        rf"\b(?:{_FOLLOWING}|these) {_WORD}?{_MYTHS}{_ABOUT}$|^(?:do not|don't) believe {_ITEMS}$",
    )
)
_DOUBTING_SENTENCE = re.compile(
    _either(
        rf"^(?:never|do not|don't) do (?:this|these|the following){_ABOUT}$",
        rf"\b{_ITEMS}{_ARE}(?:{_ENDED}|proposed|suggested|(?:only |just )?(?:rumou?r|idea|proposal)s)\b",
        rf"\b{_ITEMS} no longer (?:appl|hold)|^which of {_ITEMS}|\btrue(?: or | ?/ ?)false\b",
        rf"\b(?:rejected|proposed|suggested|considered|discarded) {_ITEMS}$",
        r"\b(?:it is rumou?red|rumou?r has it)(?: that)?$",
        rf"\b(?:some|many|people|wrongly|mistakenly) {_WORD}?(?:say|claim|believe|think)(?: that)?$",
    )
)
_AHEAD = re.compile(rf"\b(?:{_FOLLOWING}|below)\b|^(?:which of|true or false)|[:?]$")
_CORRECTS = re.compile(r"(?i)(?:but )?(?:in (?:fact|reality|truth)|actually|the (?:truth|fact|reality) is)\b")
_NOTICE = re.compile(
    r"(?i)(?:status: |(?:\w+: )?this (?:page|document|section|policy|process|proposal) (?:is|has been) )"
    rf"(?:now )?(?:{_ENDED}|revoked$|repealed$|rescinded$|proposed|draft$)\b"
)
_LABEL = re.compile(
    r"(?i:\W*(?:myth|misconception|fact)(?: ?#?\d+[.)](?= |$)|(?: ?#?\d+)?(?: [-–] | ?—)))|TODO |.*?: "
)
_VERDICT = re.compile(rf"(?i)(?:\S+ ){{4}}[(\[](?:{_DROPPED}|(false|untrue|not true))[)\]]\.?$")
"""It closes a statement. After a name, as in "Plan B (rejected)", it is what is said."""
_ASKS_OPENLY = re.compile(rf"(?i)[\"'“‘]|(?:\w+,? )?{any_of(ENGLISH.wh_nouns | ENGLISH.wh_adverbs)}\b")
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ORDINAL = r"(?:article|section|chapter|part|appendix) (?:[a-z]|[ivx]+|\d+)\b|\(?(?:[a-z]|[ivx]+)[.)](?= )"
_NUMBERING = re.compile(rf"^(?:{_ORDINAL})?[\W\d_]+|(?: ?#?\d+)?[\W_]*$")
_LONGEST = 200  # characters; a longer text is neither label nor lead-in


def label_words(label: str) -> str:
    """In lower case, without its number, its marks and what is in brackets."""
    return _NUMBERING.sub("", " ".join(_ASIDE.sub("", label[:_LONGEST].lower()).replace("’", "'").split()))


def _split_label(text: str) -> tuple[str, str]:
    """The label that opens it, as "Rejected: " or "Myth 2 - " does, and the rest."""
    found = _LABEL.match(text)
    return (found[0].rstrip(": ."), text[found.end() :]) if found else ("", text)


@lru_cache(maxsize=1024)
def announced(label: str, *, of_list: bool = True) -> Stance | None:
    """The stance that a heading, a label or a lead-in gives to what follows it, if any."""
    if len(label) > _LONGEST:
        return None
    lower, words = label.lower(), label_words(label)
    is_label = not label.endswith(".") and not has_clause(words)
    asides = [] if label.endswith(".") else _ASIDE.findall(lower)
    # Before running text, "These claims are false." speaks of what stands above it.
    introduces = of_list or _AHEAD.search(lower) or not label.endswith(".")
    if _CORRECTING.fullmatch(words):
        return Stance.ASSERTED
    if (
        any(map(_DOUBTING_ASIDE.fullmatch, asides))
        or (is_label and _CROSSED_LABEL.match(label))
        or (is_label and (_DOUBTING.fullmatch(words) or (of_list and _DOUBTING_LISTS.fullmatch(words))))
        or (introduces and _DOUBTING_SENTENCE.search(words))
    ):
        return Stance.NOT_ASSERTED
    denies = (is_label and _DENYING.fullmatch(words)) or (introduces and _DENYING_SENTENCE.search(words))
    is_denied = any(map(_FALSE_ASIDE.fullmatch, asides)) or (denies and not _OF_FOLKLORE.match(words))
    return Stance.DENIED if is_denied else None


def under(labels: Iterable[str], stance: Stance, *, of_list: bool) -> Stance:
    """The stance below headings and lead-ins, outermost first. The innermost that has one decides."""
    for label in labels:
        opening, rest = _split_label(label)
        # "Myth 1: Bats are blind" heads its correction.
        if rest and _ONE_MYTH.fullmatch(label_words(opening)):
            stance = Stance.NOT_ASSERTED if of_list else Stance.ASSERTED
        elif found := announced(label, of_list=of_list):
            stance = found
        elif opening:  # "Rejected: the move", "Travel: old rules"
            stance = announced(opening, of_list=of_list) or announced(rest, of_list=False) or stance
        elif stance is Stance.DENIED and not of_list and has_clause(label):
            stance = Stance.NOT_ASSERTED  # under a myth as a heading stands more of it, or its correction
    return stance


def of_title(title: str) -> Stance:
    """A file's name counts only if it is plainly a label: `todo.md`, but not `myths-in-old-norway.md`."""
    is_plain = len(title.split()) <= 3 and title.lower() not in ("myth", "rumor", "rumour")
    return (is_plain and announced(title, of_list=False)) or Stance.ASSERTED


def ends_validity(sentence: str) -> bool:
    """Whether it withdraws the rest of its section, as "Status: superseded" does."""
    return bool(_NOTICE.match(sentence))


def is_status(heading: str) -> bool:
    return label_words(heading) == "status"


def answer(text: str) -> str:
    """A cell or a field whose value is a sign, in words: "Parking: no". Empty for any other text."""
    found = _ANSWER.match(text)
    return f"{found[1]}{'yes' if found[2] else 'no'}" if found else ""


def is_crossed(text: str) -> bool:
    """Whether a cross marks it as wrong, lacking or not allowed."""
    return bool(_CROSSED.search(text)) and not answer(text)


def standing_cells(cells: Sequence[tuple[str, str]]) -> list[int] | None:
    """What holds of a row that is rejected, a draft or the like: its name and status. None for others."""

    def is_dropped(column: str, cell: str) -> bool:
        if _CONSENT.fullmatch(name := label_words(column)):
            return (answer(cell) or cell.lower()) in ("no", "false")
        parts = [cell] if column else re.split("[,;|\t]", cell)
        is_no = bool(column) and answer(cell) == "no"
        return bool(_STATUS.fullmatch(name)) and (
            is_no or any(_NOT_IN_FORCE.fullmatch(label_words(p)) for p in parts)
        )

    if not (statuses := [at for at, cell in enumerate(cells) if is_dropped(*cell)]):
        return None
    worded = [at for at, (_, cell) in enumerate(cells) if at not in statuses and any(map(str.isalpha, cell))]
    if not worded:  # "Rejected | 12" counts them
        return None
    keys = {0, next((at for at in worded if label_words(cells[at][0]) in ("name", "title")), worded[0])} - {
        *statuses
    }
    names = [at for at in keys if _NAME.fullmatch(cells[at][1]) and not has_clause(cells[at][1])]
    return sorted([*names, *statuses]) if names else []


def of_sentences(sentences: Sequence[str], stance: Stance) -> Iterator[Stance]:
    """For each sentence of one line, or of lines that are wrapped. A label holds until the next.

    A question amid other sentences is part of their prose, unless it puts a claim: "Is the dam safe?"
    """
    after_myth = stance is Stance.DENIED
    for at, sentence in enumerate(sentences):
        labelled = announced(_split_label(sentence)[0])
        if after_myth and _CORRECTS.match(sentence):
            labelled = Stance.ASSERTED
        asks = is_question(sentence) and not (0 < at < len(sentences) - 1 and _ASKS_OPENLY.match(sentence))
        if asks or is_crossed(sentence):
            yield Stance.NOT_ASSERTED
        elif verdict := _VERDICT.search(sentence[-_LONGEST:]):
            yield Stance.DENIED if verdict[1] else Stance.NOT_ASSERTED
        else:
            yield labelled or stance
        if labelled:  # what follows "Myth: Bats are blind." may go on with the myth, or put it right
            after_myth = labelled is Stance.DENIED
            stance = Stance.NOT_ASSERTED if after_myth else labelled
        elif _AHEAD.search(sentence[:_LONGEST].lower()):
            stance = announced(sentence, of_list=False) or stance
