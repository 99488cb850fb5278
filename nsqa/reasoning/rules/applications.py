"""A model may apply a general sentence to one case only where the sources show that the case meets it."""

import re
from collections.abc import Sequence

from nsqa.language.morphology import noun_lemma
from nsqa.language.words import all_words, content_words
from nsqa.logic.english.sentences import read_sentence
from nsqa.logic.formulas import implications, literals, variables
from nsqa.parsing import Parser
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.passages import split_premise
from nsqa.reasoning.statements import Statement
from nsqa.records import Label

CONDITIONAL = re.compile(r"(?i)\b(?:if|unless|except|who|provided|must)\b|^(?:only|some|most|many|not all)\b")
_SOME = re.compile(r"(?i)\bsome((?: [\w-]+){1,2})")
_DEFAULT = re.compile(r"(?i)\b(?:usually|normally|typically|generally|tends? to)\b([^,;]*)")
_EITHER = re.compile(r"(\w+),? or (?:an? )?(\w+)")


def overreached(statement: Statement, found: Derivation, parser: Parser) -> str | None:
    """Among several quotes of a given text: a "some" that joins two, a default, or "A or B" taken for A."""
    texts = list(dict.fromkeys(one.text for one in found.cited if not one.source))
    if statement.is_premise and len(sentences := split_premise(statement.context)) == 2:
        texts = sentences  # it was read whole
    wanted = set(content_words(found.text))
    for text in texts if texts[1:] else ():
        elsewhere = set(content_words(" ".join(one for one in texts if one != text)))
        if any(elsewhere.intersection(content_words(one)) - wanted for one in _SOME.findall(text)):
            return text
        default = _DEFAULT.search(text) if not _DEFAULT.search(found.text) else None
        if default and wanted.intersection(content_words(default[1])) - elsewhere:
            return text
        sides = (wanted.intersection(content_words(" ".join(two))) for two in _EITHER.findall(text))
        if found.label == Label.ENTAILMENT and any(len(one) == 1 for one in sides):
            rule = read_sentence(text, parser)
            if rule and variables(rule) and any(one.conclusions[1:] for one in implications(rule)):
                return text
    return None


def unapplied_to(name: str, found: Derivation, parser: Parser) -> str | None:
    """A quote on a kind, or on only some, that was taken for that name though no rule carries it there."""
    own = set(content_words(name))
    is_above = {one.quote.words for one in found.quoted if own & one.excerpt.setting_terms}
    named = [one.text for one in found.cited if own & set(content_words(one.text))]
    wanted = set(content_words(found.text)) - own
    for one in (one for one in found.cited if one.text not in named and one.quote not in is_above):
        plurals = (kind for word in all_words(one.text) if (kind := noun_lemma(word)) and kind != word)
        is_of_kind = any(
            re.search(rf"\b(?:is|was|as) an? (?:[\w-]+ ){{0,3}}{kind}\b", " ".join(named))
            for kind in plurals
            if wanted.isdisjoint(content_words(kind))
        )
        is_limited = CONDITIONAL.search(one.text) or re.match(r"(?:No|Every|Each) ", one.text)
        is_of_some = is_limited and wanted and wanted <= set(content_words(one.text))
        is_personal = re.match(r"(?:He|She|His|Her|Its?) ", one.text)
        if (is_of_kind or is_of_some) and not is_personal and not _is_met(one.text, named, parser):
            return one.text
    return None


def _is_met(rule: str, facts: Sequence[str], parser: Parser) -> bool:
    """Whether it is understood, and they state its conditions."""
    said = (read_sentence(one, parser) for one in facts)
    known = {(own.atom.words, own.is_true) for one in said if one for own in literals(one)}
    formula = read_sentence(rule, parser)
    return any(
        one.variables and known >= {(own.atom.words, own.is_true) for own in one.conditions}
        for one in (implications(formula) if formula else ())
    )
