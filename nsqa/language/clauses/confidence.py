"""The share of a proposition's words expected to be in the right slot: a logistic model over parse cues."""

import math

from nsqa.language.clauses.rules import grammar
from nsqa.language.clauses.rules.clause import Origin
from nsqa.language.clauses.rules.propositions import Proposition
from nsqa.language.clauses.wording import source_words
from nsqa.language.word_lists import read_beside
from nsqa.parsing import Tree

_WEIGHTS: dict[str, float] = read_beside(__file__, "confidence")


def cues(tree: Tree, found: Proposition) -> dict[str, float]:
    clause, words = found.clause, source_words(found.pieces)
    subject = clause.subject.noun
    return {
        "bias": 1.0,
        **{origin.value: float(clause.origin is origin) for origin in Origin},
        "implied": float(clause.implied),
        "moved_antecedent": float(clause.antecedent is not None),
        "no_object": float(not (found.object or found.opening or found.aside)),
        "pronoun_subject": float(subject.tag in ("PRP", "DT", "WDT", "WP")),
        "embedded_antecedent": float(subject.is_a("nmod", "obl")),
        "inverted": float(clause.head.index < subject.index),
        "doubtful_parse": float(tree.guessed or any(word.is_a("dep") for word in words)),
        "no_tense": float(not clause.link and not grammar.finite_verb(tree, clause.head)),
        "log_siblings": math.log1p(found.siblings),
        "log_subject_words": math.log(len(found.subject)),
        "log_moved_words": math.log1p(len(found.opening) + len(found.aside)),
        "log_words": math.log(len(found.pieces)),
        "log_sentence_words": math.log(len(tree.words) / 20),
    }


def confidence(tree: Tree, found: Proposition) -> float:
    logit = sum(_WEIGHTS[name] * value for name, value in cues(tree, found).items())
    return round(1 / (1 + math.exp(-logit)), 3)
