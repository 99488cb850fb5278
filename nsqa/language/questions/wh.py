"""Questions that open with a wh-word, or with a preposition and a wh-word."""

import re
from dataclasses import dataclass, replace

from nsqa.language.questions import boundaries, spelling
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.inversion import UninvertedClause, object_place, stranded, uninverted
from nsqa.language.questions.lexicon import CLAUSE_OPENERS, WORDS
from nsqa.language.questions.tokens import Token, Tokens, find, past_adverbs, word_at, written

_SLOTS = {
    "who": Slot.PERSON,
    "whom": Slot.PERSON,
    "whose": Slot.OWNER,
    "where": Slot.PLACE,
    "when": Slot.TIME,
    "why": Slot.REASON,
    "how": Slot.MANNER,
}
_LINKS = {Slot.PLACE: "in", Slot.TIME: "in", Slot.MANNER: "by"}
_AMONG = re.compile(r"^(?:one |ones )?(?:(?:of|among) (?:the following|these|those|the)\b ?)?", re.I)
_EXPLAINS = re.compile(r"(?:explains?|describes?|tells?|states?|is (?:an?|the) (?:\w+ )?reason) why (.+)")
_HAPPENS = re.compile(
    r"(?:\w+ ){0,2}?(?:happen|occur)(?:s|ed|red)?(?: to (.+?))?"
    r"(?: ((?:when|if|as|after|during|once|because) .+))?"
)
_DESCRIBES = re.compile(r"(?:describes?|is (?:not )?true (?:of|about|for)) (?!wh|how)(.+)")
_TRUE = re.compile(r"(?:is|are) (not )?(?:true|correct|accurate|an? (?:true|correct) statement)\b")
_COPULAR = re.compile(r"((?:is|was|(?:would|could|might|will) be)(?: not)?) ((?:an?|the|one) .+)")


@dataclass(frozen=True, slots=True)
class WhPhrase:
    word: str
    slot: Slot
    noun: str = ""
    degree: str = ""
    """The word after "how"."""

    def frame(self, before: str, after: str = "") -> Frame:
        return Frame(before, after, self.slot, noun=self.noun)

    @property
    def is_adverbial(self) -> bool:
        counts_times = self.degree == "many" and self.noun == "times"
        return counts_times or (self.word in WORDS.wh_adverbs and self.degree not in ("many", "much"))


def wh_phrase(tokens: Tokens) -> WhPhrase:
    word, degree = tokens[0].lower, word_at(tokens, 1)
    if word == "how" and degree:
        noun = written(tokens[2:]) if degree in ("many", "much") else degree * (degree in WORDS.dimensions)
        return WhPhrase(word, Slot.AMOUNT, _AMONG.sub("", noun), degree)
    return WhPhrase(word, _SLOTS.get(word, Slot.THING), _AMONG.sub("", written(tokens[1:])))


def fronted_frame(tokens: Tokens) -> Frame | None:
    start = find(tokens, WORDS.wh_words)
    preposition, tokens = written(tokens[:start]).lower(), tokens[start:]
    end = _phrase_end(tokens)
    if end is None or end == len(tokens):
        return None
    wh, rest = wh_phrase(tokens[:end]), tokens[end:]
    if wh.is_adverbial or preposition:
        return _adverbial_frame(wh, preposition, rest)
    first = past_adverbs(rest)
    auxiliary = word_at(rest, first)
    if auxiliary in WORDS.be:
        return _copular_frame(wh, rest[first:])
    bare_subject = len(rest) == 2 and rest[0].is_content and rest[1].lower in WORDS.transitive_verbs
    plain_order = _opens_subject(rest[0]) or (bare_subject and rest[0].tag != "VBZ")
    if plain_order and (verb := boundaries.finite_verb(rest, 1)):
        helped = verb + 1 < len(rest) and rest[verb].lower in WORDS.modals | WORDS.be
        return _object_frame(wh, UninvertedClause(rest[:verb], rest[verb:], int(helped)))
    if _is_inverted(rest) and (clause := uninverted(rest)):
        return _object_frame(wh, clause, auxiliary if auxiliary in WORDS.do else "")
    return _subject_frame(wh, rest)


def _opens_subject(token: Token) -> bool:
    """True of "a" in "(tell me) what a blicket eats", which has the order of a statement."""
    return token.lower in WORDS.articles | WORDS.pronouns or token.text.istitle()


def _phrase_end(tokens: Tokens) -> int | None:
    word, second = tokens[0].lower, word_at(tokens, 1)
    if word in ("who", "whom") and second not in ("of", "among", "in"):
        return 1
    if word in WORDS.wh_adverbs and not (word == "how" and second in ("many", "much")):
        auxiliary = find(tokens, WORDS.auxiliaries)
        if second in WORDS.prepositions and auxiliary < len(tokens):  # "where in a cell"
            return auxiliary
        graded = word == "how" and (auxiliary == 2 or second in WORDS.dimensions | {"often", "far"})
        return (auxiliary if auxiliary < len(tokens) else 2) if graded else 1
    skipped = 2 if word == "how" else 1
    rest = tokens[skipped:]
    verb = boundaries.finite_verb(rest, int(word == "whose"))
    if verb is None:
        return None
    if word == "what" and verb == len(rest) - 1 == 1 and rest[verb].lower in WORDS.transitive_verbs:
        return 1
    for at in range(verb):
        follows_noun = at == 0 or (at < 3 and rest[at - 1].is_content and not rest[at - 1].is_participle)
        if follows_noun and _opens_subject(rest[at]) and find(rest, WORDS.auxiliaries) > verb:
            return skipped + at
    while verb and rest[verb - 1].is_adverb:
        verb -= 1
    return skipped + verb


def _is_inverted(rest: Tokens) -> bool:
    """Whether a subject follows the auxiliary, so that the wh-phrase is not the subject."""
    auxiliary, after = rest[0].lower, rest[1:]
    if auxiliary in WORDS.have:
        first = past_adverbs(after)
        opens_with_verb = first == len(after) or after[first].is_participle or after[first].lower == "been"
        return not opens_with_verb and rest[0].relation == "aux"
    if auxiliary in WORDS.do and word_at(after, 0) != "not":
        return written(after[:2]) not in ("the most", "the least")
    return auxiliary in WORDS.do | WORDS.modals and not boundaries.opens_with_verb(after)


def _subject_frame(wh: WhPhrase, predicate: Tokens) -> Frame:
    text = written(predicate)
    frame = wh.frame("", text)
    if match := _EXPLAINS.fullmatch(text):
        return Frame(match[1], slot=Slot.REASON, as_sentence=None)
    if match := _HAPPENS.fullmatch(text):
        frame = replace(frame, topic=match[1] or "", as_sentence=("", match[2] or ""))
    elif match := _DESCRIBES.fullmatch(text):
        frame = replace(frame, topic=match[1])
    elif (match := _COPULAR.fullmatch(text)) and not _TRUE.match(text) and wh.noun not in WORDS.claim_nouns:
        return replace(frame, as_sentence=(f"{match[2]} {match[1]} that", ""))
    denied = (match := _TRUE.match(text)) and match[1]
    return replace(frame, as_sentence=("it is not true that", "")) if denied else frame


def _object_frame(wh: WhPhrase, clause: UninvertedClause, auxiliary: str = "") -> Frame:
    at = object_place(clause)
    before, after = clause.predicate[:at], written(clause.predicate[at:])
    subject = written(clause.subject)
    if wh.word == "what" and not wh.noun and word_at(before, at - 1) in WORDS.do:
        # The answer takes the place of "do", and with it the tense.
        link = before[-1].lower if auxiliary and find(before, {"not", "to"}) == at else ""
        return Frame(written(clause.subject, before[:-1]), after, Slot.ACTION, link=link, topic=subject)
    link = "in" if wh.noun in WORDS.time_nouns and word_at(before, at - 1) not in WORDS.prepositions else ""
    return replace(wh.frame(written(clause.subject, before), after), topic=subject, link=link)


def _copular_frame(wh: WhPhrase, rest: Tokens) -> Frame:
    copula, after = rest[0], rest[1:]
    quantified = word_at(after, 0) == "most" and spelling.is_plural(word_at(after, 1))
    first = 0 if quantified else past_adverbs(after)
    if first == len(after):
        return _subject_frame(wh, rest)
    named = find(after, WORDS.naming_verbs, 1)
    if named < len(after) and word_at(after, named + 1) in {""} | WORDS.subordinators | WORDS.prepositions:
        before = written(after[:named], [copula, after[named]])
        return wh.frame(before, written(after[named + 1 :]))
    opener = after[first]
    verbal = opener.is_participle or (opener.tag == "VBG" and len(after) > 1)
    predicative = opener.is_adjective and (first + 1 == len(after) or not after[first + 1].is_content)
    completes = opener.lower in WORDS.prepositions | WORDS.colours | WORDS.bare_predicates
    if first or verbal or predicative or completes:
        return _subject_frame(wh, rest)
    if opener.lower == "there":
        return wh.frame(f"there {copula.lower}", written(after[1:]))
    if _lacks_object(after) and (clause := uninverted(rest)):
        return _object_frame(wh, clause)
    if _is_complement(wh, after):
        before = written(after, [copula])
        return replace(wh.frame(before), as_sentence=(f"{before} that", ""))
    return _subject_frame(wh, rest)


def _lacks_object(words: Tokens) -> bool:
    """True of "a wug made of", "Quon eating" and "a saw used to cut"."""
    if stranded(words) is not None:
        return True
    if find(words, CLAUSE_OPENERS) < len(words) or len(words) < 2:
        return False
    if words[-1].tag == "VBG" and words[-2].is_content:
        return words[-1].in_main_verb or words[-2].text.istitle()
    return word_at(words, len(words) - 3) in WORDS.chaining_verbs and words[-2].lower == "to"


def _is_complement(wh: WhPhrase, noun_phrase: Tokens) -> bool:
    """Whether the answer comes last, as in "What is a wug?", and not first, as in "Which is a mammal?"."""
    head = wh.noun.lower().partition(" ")[0]
    if head in WORDS.attribute_nouns or (not head and wh.word != "which"):
        return True
    is_name = all(token.text.istitle() for token in noun_phrase)
    is_bare = find(noun_phrase, WORDS.prepositions | WORDS.relatives) == len(noun_phrase)
    return is_name or (head in WORDS.kind_nouns and is_bare)


def _adverbial_frame(wh: WhPhrase, preposition: str, rest: Tokens) -> Frame | None:
    auxiliary = rest[0].lower
    clause = uninverted(rest) if auxiliary in WORDS.auxiliaries else UninvertedClause([], rest)
    if auxiliary in WORDS.be and len(rest) > 1 and (clause is None or not _is_predicate(wh, clause)):
        clause = UninvertedClause(rest[1:], rest[:1])
    if clause is None:
        return None
    words, subject = clause.predicate, written(clause.subject)
    place = None if preposition or wh.slot not in (Slot.PLACE, Slot.TIME) else stranded(words)
    at = place or (len(words) if wh.slot is Slot.REASON else find(words, WORDS.subordinators, 1))
    link = "" if place or preposition else _LINKS.get(wh.slot, "")
    if wh.degree == "long" and words[0].lower not in WORDS.be:
        measure = find(words, WORDS.measuring_verbs)
        at, link = (measure + 1, "") if measure < len(words) else (at, "" if preposition else "for")
        wh = replace(wh, noun="")
    frame = wh.frame(f"{written(clause.subject, words[:at])} {preposition}".strip(), written(words[at:]))
    if wh.slot is not Slot.MANNER:
        return replace(frame, link=link, as_sentence=None)
    return replace(frame, link=link, topic=subject)


def _is_predicate(wh: WhPhrase, clause: UninvertedClause) -> bool:
    """False where "be" has only a subject after it: "Where is the nest of a wug?"."""
    if wh.slot is Slot.REASON or clause.verb or stranded(clause.predicate) is not None:
        return True
    opener = clause.predicate[min(past_adverbs(clause.predicate, 1), len(clause.predicate) - 1)]
    if opener.is_adjective:
        return len(clause.subject) > 1 or clause.subject[0].tag.startswith(("NN", "PRP"))
    after_pronoun = clause.subject[0].lower in WORDS.pronouns
    return after_pronoun or opener.lower in WORDS.determiners | WORDS.bare_predicates
