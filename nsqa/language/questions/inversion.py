"""An auxiliary and the words after it, put back in the order of a statement."""

from dataclasses import dataclass, replace

from nsqa.language.morphology import is_plain_verb, with_do, with_tense
from nsqa.language.questions import boundaries, spelling
from nsqa.language.questions.lexicon import CLAUSE_OPENERS, WORDS
from nsqa.language.questions.tokens import Token, Tokens, find, past_adverbs, word_at

_ENDS_PHRASE = WORDS.prepositions | CLAUSE_OPENERS | {","}


@dataclass(frozen=True, slots=True)
class UninvertedClause:
    """`verb` is the place of the first verb in `predicate` that is no auxiliary, or else of the copula."""

    subject: Tokens
    predicate: Tokens
    verb: int = 0


def uninverted(tokens: Tokens) -> UninvertedClause | None:
    """From "does a wug glow" or "is Quon a dax". None if no predicate follows the subject."""
    auxiliary, rest = replace(tokens[0], text=tokens[0].lower, glued=False), list(tokens[1:])
    negation = [rest.pop(0)] if word_at(rest, 0) == "not" else []
    takes_plain_verb = auxiliary.text in WORDS.do | WORDS.modals
    start = (boundaries.plain_verb if takes_plain_verb else boundaries.predicate)(rest, auxiliary.text)
    if start is None:
        return None
    while start > 1 and rest[start - 1].is_adverb:
        start -= 1
    subject, predicate = rest[:start], [*negation, *rest[start:]]
    verb = min(past_adverbs(predicate), len(predicate) - 1)
    if auxiliary.text in WORDS.do and find(predicate, {"not"}) > verb:
        predicate[verb] = replace(predicate[verb], text=with_tense(predicate[verb].text, auxiliary.text))
        return UninvertedClause(subject, predicate, verb)
    while word_at(predicate, verb) in ("be", "been", "being", "have") and verb + 1 < len(predicate):
        following = past_adverbs(predicate, verb + 1)
        if following == len(predicate) or not _is_verb_form(predicate[following]):
            break
        verb = following
    has_verb = takes_plain_verb or _is_verb_form(predicate[verb])
    return UninvertedClause(subject, [auxiliary, *predicate], verb + 1 if has_verb else 0)


def stranded(tokens: Tokens) -> int | None:
    """The place after a preposition that lacks its noun: "made of", "turn into when heated"."""
    for at, token in enumerate(tokens):
        following = word_at(tokens, at + 1)
        if token.lower in WORDS.subordinators:
            break
        if token.lower not in WORDS.prepositions or f"{token.lower}-{following}" in WORDS.double_prepositions:
            continue
        if following in WORDS.prepositions and at + 2 == len(tokens):  # "made up of"
            continue
        if not following or following in WORDS.prepositions | {",", "when", "if", "because", "while"}:
            return at + 1
    return None


def object_place(clause: UninvertedClause) -> int:
    """Where in the predicate the thing asked for belongs."""
    words = clause.predicate
    if (place := stranded(words)) is not None:
        return place
    at = clause.verb
    if word_at(words, at) in WORDS.be and word_at(words, at + 1) in WORDS.chaining_verbs:
        at += 1
    while _chains(words, at):
        at += 2
    following = word_at(words, at + 1)
    if following in ("do", "doing") or word_at(words, len(words) - 1) in ("do", "does", "did"):
        return find(words, WORDS.do | {"doing"}, at + (at + 1 < len(words))) + 1
    if following in WORDS.determiners - {"each", "every", "most", "all"} | WORDS.pronouns or (
        following and words[at + 1].text.istitle()
    ):
        return find(words, _ENDS_PHRASE, at + 1)  # it is the second object: "gives Quon ..."
    return at + 1


def negated(tokens: Tokens) -> list[Token] | None:
    """A clause in plain order with "not" at its main verb, if that can be found."""
    finite = [at for at, token in enumerate(tokens) if token.in_main_verb and token.is_finite]
    at = finite[0] if finite else boundaries.finite_verb(tokens, 1)
    if at is None:
        return None
    verb = tokens[at]
    if verb.lower in WORDS.be | WORDS.modals or (verb.lower in WORDS.have and verb.relation == "aux"):
        return [*tokens[: at + 1], Token("not"), *tokens[at + 1 :]]
    auxiliary, plain = with_do(verb.lower)
    return [*tokens[:at], Token(auxiliary), Token("not"), replace(verb, text=plain), *tokens[at + 1 :]]


def _is_verb_form(token: Token) -> bool:
    return token.is_participle or spelling.is_gerund(token.text) or token.lower in ("been", "being")


def _chains(words: Tokens, at: int) -> bool:
    word = word_at(words, at)
    if word_at(words, at + 1) != "to" or not is_plain_verb(word_at(words, at + 2)):
        return False
    has_object = at + 3 < len(words) and word_at(words, at + 3) not in _ENDS_PHRASE
    return not has_object and (word in WORDS.chaining_verbs or with_do(word)[1] in WORDS.chaining_verbs)
