"""Where a subject ends and its verb or predicate starts.

Taggers go wrong on unknown names and on inverted word order, so the parse has one vote among several.
The others come from function words, the dictionary and agreement. The place with the best score wins.
"""

from collections.abc import Callable

from nsqa.language.morphology import finite_tag, is_plain_verb, noun_lemma, verb_lemma
from nsqa.language.questions import spelling
from nsqa.language.questions.lexicon import CLAUSE_OPENERS, WORDS
from nsqa.language.questions.tokens import Token, Tokens, past_adverbs, word_at

_NEVER_LAST = (
    (WORDS.determiners - {"this", "these", "those"})
    | WORDS.prepositions
    | WORDS.conjunctions
    | WORDS.auxiliaries
    | (CLAUSE_OPENERS - {"that"})
    | {"'s", "’s", "'", "’"}
)
_OPENS_OBJECT = WORDS.determiners | WORDS.pronouns
_COST_PER_WORD = 0.3


def plain_verb(tokens: Tokens, auxiliary: str) -> int | None:
    """In what follows "do" or a modal: the place of the main verb."""

    def score(at: int) -> float | None:
        token, word = tokens[at], tokens[at].text
        if not _may_end_subject(tokens, at) or not (token.is_content or word in ("have", "do")):
            return None
        if is_plain_verb(word):
            points = _verb_likeness(word)
        elif word.isalpha() and word.islower() and not (spelling.is_known(word) or spelling.is_plural(word)):
            points = -2.0
        else:
            return None
        points += token.tag in ("VB", "VBP")
        points += 2 * (token.in_main_verb and token.tag.startswith("VB"))
        points += word_at(tokens, at + 1) in _OPENS_OBJECT
        points += auxiliary != "does" and spelling.is_plural(word_at(tokens, at - 1))
        return points - 3 * (word_at(tokens, at + 1) == "of") - 2 * _is_embedded(tokens, at)

    return _best(range(1, len(tokens)), score)


def predicate(tokens: Tokens, auxiliary: str) -> int | None:
    """In what follows "be" or "have": the place of the first word after the subject."""
    if word_at(tokens, 0) in WORDS.pronouns and len(tokens) > 1:
        return 1

    def score(at: int) -> float | None:
        token = tokens[at]
        if not _may_end_subject(tokens, at) or token.glued or tokens[at - 1].is_adverb:
            return None
        if token.lower in WORDS.conjunctions | CLAUSE_OPENERS | WORDS.auxiliaries | {"of"}:
            return None
        points = _predicate_likeness(tokens, at) + 2 * tokens[at - 1].ends_subject
        points += auxiliary in ("are", "were") and spelling.is_plural(tokens[at - 1].lower)
        points -= 2 * (tokens[at - 1].is_adjective and spelling.is_known(tokens[at - 1].lower))
        return points - 2 * _is_embedded(tokens, at)

    return _best(range(1, len(tokens)), score)


def finite_verb(tokens: Tokens, first: int = 0) -> int | None:
    """In what follows a wh-word: the place of the auxiliary or the finite verb, from `first` on."""

    def score(at: int) -> float | None:
        token, word = tokens[at], tokens[at].text
        if at > past_adverbs(tokens) and not _may_end_subject(tokens, at):
            return None
        if word in WORDS.auxiliaries:
            points = 5.0
        elif not (token.is_content and word.islower()):
            return None
        elif tag := finite_tag(word):
            points = _verb_likeness(verb_lemma(word), word) + _agreement(tokens, at, tag)
        elif not spelling.is_known(word) and word not in ("following", "below"):
            points = -1.0 if word.endswith(("s", "ed")) else -3.0
        else:
            return None
        points += token.is_finite
        points += 2 * (token.in_main_verb and token.tag.startswith(("VB", "MD")))
        following = word_at(tokens, at + 1)
        if word not in WORDS.auxiliaries:
            points += (following in _OPENS_OBJECT) - 4 * (following in WORDS.auxiliaries or following == "of")
        return points - 4 * _is_embedded(tokens[first:], at - first)

    return _best(range(first, len(tokens)), score)


def opens_with_verb(tokens: Tokens) -> bool:
    """After a modal: true of "damage plants", but not of "water dissolve"."""
    at = past_adverbs(tokens)
    word = word_at(tokens, at)
    verb = plain_verb(tokens[at:], "")
    if not is_plain_verb(word) or not tokens[at].text.islower():
        return verb is None
    if verb is None or word in WORDS.likely_verbs or not noun_lemma(word):
        return True
    second = tokens[at + verb]
    if not spelling.is_known(second.lower):  # "can scratch fupor"
        return True
    return not (second.in_main_verb or (verb == 1 and _verb_likeness(second.lower) > 1))


def _best(places: range, score: Callable[[int], float | None]) -> int | None:
    scores = {at: points - _COST_PER_WORD * at for at in places if (points := score(at)) is not None}
    return max(scores, key=scores.__getitem__, default=None)


def _may_end_subject(tokens: Tokens, at: int) -> bool:
    """Whether the words before `at`, adverbs aside, can be a whole noun phrase."""
    while at > 1 and tokens[at - 1].is_adverb:
        at -= 1
    last = tokens[at - 1]
    if last.text == "A" and at > 1:  # "plant A"
        return True
    return last.lower not in _NEVER_LAST and (last.lower != "that" or at == 1)


def _is_embedded(tokens: Tokens, at: int) -> bool:
    """Whether a clause has opened before `at`, and has had no verb yet."""
    for before in range(at - 1, -1, -1):
        token = tokens[before]
        if token.lower in CLAUSE_OPENERS:
            return before > 0
        if token.lower in WORDS.auxiliaries or token.tag in ("VBZ", "VBP", "VBD"):
            return False
    return False


def _verb_likeness(lemma: str, form: str = "") -> float:
    if not noun_lemma(form or lemma) or lemma in ("be", "do", "have"):
        return 3.5
    return 3.0 if lemma in WORDS.likely_verbs else 0.5


def _agreement(tokens: Tokens, at: int, tag: str) -> float:
    if tag == "VBD":  # or a participle: "Which tool used by farmers is ..."
        return -2.0 * (word_at(tokens, at + 1) in WORDS.prepositions and at > 0)
    if at == 0:
        return -3.0 * (tag == "VBP")
    plural = spelling.is_plural(tokens[at - 1].lower)
    if any(token.lower == "of" for token in tokens[:at]):  # the head may be either noun
        return -2.0 * (tag == "VBP" and not plural and tokens[at - 1].lower != "following")
    return 0.0 if plural == (tag == "VBP") else -2.5


def _predicate_likeness(tokens: Tokens, at: int) -> float:
    token: Token = tokens[at]
    last = at == len(tokens) - 1
    if token.lower in WORDS.determiners or token.is_adverb or token.lower in ("been", "being"):
        return 4.5
    if token.is_participle or token.lower in WORDS.bare_predicates:
        return 4.0
    if token.is_adjective or token.lower in WORDS.colours or word_at(tokens, at + 1) == "than":
        return 3.0 if last or not tokens[at + 1].is_content else 2.0
    if spelling.is_gerund(token.text) or spelling.is_number(token.lower):
        return 2.5
    return 1.5 if token.lower in WORDS.prepositions else 0.5 * last
