"""Where a clause's verb is. The dictionary and agreement mostly leave one place; else the parse decides."""

from functools import cached_property

from nsqa.language.morphology import finite_tag, is_adjective, is_known, is_plural, noun_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.english.tokens import WORDS, Token, Tokens
from nsqa.parsing import Parser

_NO_VERB_AFTER = (
    (WORDS.determiners - {"both", "either", "neither"}) | WORDS.prepositions | {"'s", "'", "very"}
)
_JOINTS = ENGLISH.coordinators | {","}
_PLURAL_PRONOUNS = frozenset({"they", "you", "we", "i", "those", "all", "both"})
PRONOUNS = (ENGLISH.subject_pronouns | WORDS.everyone | WORDS.someone | WORDS.no_one) - {"all", "any"}


def is_adverb(word: str) -> bool:
    return (
        word in ("not", "never", "either", "neither", "both", "then", "only")
        or word in WORDS.emphatics
        or (word in WORDS.hedges and word not in ("tend", "tends"))
        or (word.endswith("ly") and is_known(word) and not finite_tag(word) and not noun_lemma(word))
    )


def is_auxiliary(word: Token) -> bool:
    return word in ENGLISH.auxiliaries and not (word.is_name and word in ("may", "will"))


def is_past(predicate: Tokens) -> bool:
    verb = next((one for one in predicate if not is_adverb(one)), predicate[0])
    return verb in ("was", "were", "did", "had") or (verb not in ENGLISH.modals and finite_tag(verb) == "VBD")


def is_several(noun: Token) -> bool:
    """A coined word in -i or -ae may be a Latin plural."""
    is_latin = not is_known(noun) and noun.endswith(("i", "ae", "men", "ice"))
    return (
        noun in _PLURAL_PRONOUNS
        or noun == "staff"
        or is_latin
        or is_plural(noun, look_up=True)
        or is_plural(noun)
    )


def is_coined(word: Token) -> bool:
    is_listed = word in PRONOUNS or word in _NO_VERB_AFTER or word in _JOINTS or word in WORDS.embedding
    return word.isalpha() and not (is_listed or is_known(word) or word.is_name or is_adverb(word))


class VerbFinder:
    """For one sentence, which is parsed when a doubt first arises."""

    def __init__(self, text: str, parser: Parser) -> None:
        self._text, self._parser = text, parser

    @cached_property
    def _tagged(self) -> set[int]:
        trees = next(self._parser.parse([self._text]))
        return {word.start for tree in trees for word in tree.words if word.is_verb}

    def main(self, words: Tokens, *, is_sure: bool = False) -> int | None:
        """Where the predicate starts. Unless `is_sure`, the words are known to be a clause."""
        places = [at for at in range(1, len(words)) if self._may_be_main(words, at)]
        auxiliary = next((at for at in places if is_auxiliary(words[at])), None)
        places = [at for at in places if auxiliary is None or at <= auxiliary]
        places = [
            at for at in places if not (at - 1 in places and at == len(words) - 1 and is_adjective(words[at]))
        ]
        if not places:
            return None
        found: int | None = places[0]
        is_plain = found == 1 and (words[0] in ENGLISH.subject_pronouns or not _is_participle(words, 1))
        is_plain = is_plain and (words[0] in PRONOUNS or (words[0].is_name and len(words) > 2))
        has_object = words[places[0] + 1 : places[0] + 2] in (["the"], ["a"], ["an"])
        is_clear = is_plain or found == auxiliary or (has_object and ENGLISH.relatives.isdisjoint(words))
        if not is_clear and (len(places) > 1 or is_sure):
            finite = [at for at in places if not _is_participle(words, at)] or places
            tagged = (at for at in finite if at == auxiliary or words[at].start in self._tagged)
            found = next(tagged, None if is_sure else finite[0])
        while found and found > 1 and is_adverb(words[found - 1]):
            found -= 1
        return found

    def _may_be_main(self, words: Tokens, at: int) -> bool:
        word, subject = words[at], [one for one in words[:at] if not is_adverb(one)]
        if not subject or word.bound:
            return False
        before, is_closed = (
            subject[-1],
            subject[-1] == "," and not ENGLISH.coordinators.isdisjoint(subject[-2:]),
        )
        if (
            before in ENGLISH.relatives
            or before in ENGLISH.coordinators
            or is_closed
            or before in ("whoever", "whatever")
        ):
            return False
        if "whose" in subject and not any(map(is_auxiliary, subject[subject.index(Token("whose")) :])):
            return False
        if is_auxiliary(word):
            return (
                before.is_name or before not in ENGLISH.modals | ENGLISH.do | {"to", "the", "a"}
            ) and not _is_listed(words, at)
        if word.is_name or word in _NO_VERB_AFTER - {"like"} or is_auxiliary(before) or _is_listed(words, at):
            return False
        if before in _NO_VERB_AFTER and (len(subject) > 1 or before not in PRONOUNS):
            return False
        tag = finite_tag(word) or (is_coined(word) and ("VBZ" if word.endswith("s") else "VBP"))
        end = head_end(subject)
        head = subject[end - 1]
        is_listed = "and" in subject[:end] and subject[0] not in ("every", "each", "no", "any")
        is_many = is_listed or (is_several(head) and subject[0] not in ("every", "each", "a", "an"))
        is_name = head.written[0].isupper() and (head.is_name or not is_known(head))
        if tag == "VBZ":
            return not is_many or is_name or not is_known(head)
        return tag == "VBD" or (tag == "VBP" and (is_many or word in ("put", "set", "cut", "hit", "read")))

    def opens_predicate(self, words: Tokens, first: Token) -> bool:
        """Whether they go on, after "and", from a predicate whose verb is `first`."""
        words = words[next((at for at, one in enumerate(words) if not is_adverb(one)), 0) :]
        if is_auxiliary(words[0]):
            return True
        tag = finite_tag(words[0])
        if not tag or words[0].is_name or words[0] in _NO_VERB_AFTER - {"like"}:
            return False
        is_singular = first in ("is", "has", "does") or finite_tag(first) == "VBZ"
        if (tag == "VBP" and is_singular) or (tag == "VBD" and first in ENGLISH.be | ENGLISH.have):
            return tag == "VBD" and words[1:2] in (["the"], ["a"], ["an"])
        has_object = bool(words[1:]) and (words[1] in WORDS.determiners or bool(words[1].bound))
        is_only_verb = not noun_lemma(words[0]) and (tag == "VBZ" or first not in ENGLISH.be)
        return has_object or is_only_verb or words[0].start in self._tagged


def opens_modifier(words: Tokens, at: int) -> bool:
    """Whether a relative clause, a preposition, an amount or a participle follows a noun there."""
    word, before = words[at], words[at - 1]
    if word in ENGLISH.relatives or word in WORDS.prepositions or word in ("where", "whom"):
        return True
    if word.bound:
        return word.bound.low != word.bound.high
    is_verbal = word.endswith(("ing", "ed")) or word in ("born", "made", "sent", "sold", "held", "written")
    is_after_noun = before in PRONOUNS or (
        bool(noun_lemma(before)) and (is_several(before) or before in WORDS.things or word == "good")
    )
    follows = words[at + 1 : at + 2]
    has_complement = bool(follows) and (
        follows[0] in WORDS.prepositions | ENGLISH.articles or bool(follows[0].bound)
    )
    is_adjective = not noun_lemma(word) or word == "good"
    return not word.is_name and (
        (
            is_after_noun
            and word.isalpha()
            and word not in _JOINTS
            and (is_verbal or (has_complement and is_adjective))
        )
        or (is_verbal and has_complement and bool(noun_lemma(before)) and not noun_lemma(word))
    )


def head_end(words: Tokens) -> int:
    """Where a phrase's noun ends, and what follows it begins."""
    return next((at for at in range(1, len(words)) if opens_modifier(words, at)), len(words))


def _is_participle(words: Tokens, at: int) -> bool:
    """As in "staff hired before 2020"."""
    following = words[at + 1 : at + 2]
    is_passive = bool(following) and (following[0] in WORDS.prepositions or bool(following[0].bound))
    return not is_auxiliary(words[at]) and finite_tag(words[at]) == "VBD" and is_passive


def _is_listed(words: Tokens, at: int) -> bool:
    """As the "owns" of "who is tall, owns a car and is rich"."""
    has_relative = not ENGLISH.relatives.isdisjoint(words[:at])
    is_aside = any(one == "," and words[n + 1] in ENGLISH.relatives for n, one in enumerate(words[: at - 1]))
    later = (n for n in range(at + 1, len(words) - 1) if words[n] in ("and", "or"))
    goes_on = any(is_auxiliary(words[n + 1]) or finite_tag(words[n + 1]) == "VBZ" for n in later)
    return words[at - 1] == "," and has_relative and goes_on and not is_aside
