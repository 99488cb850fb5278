"""The edits of one sentence, by name."""

import random
from collections.abc import Callable

from nsqa.contrast.arguments import passivised, reordered
from nsqa.contrast.conjuncts import with_conjunct
from nsqa.contrast.embedded_clauses import extracted_clause, with_clause_negated
from nsqa.contrast.inversion import inverted
from nsqa.contrast.marks import finish
from nsqa.contrast.negation import denied_by_quantifier, negated
from nsqa.contrast.numbers import with_other_number
from nsqa.contrast.pairs import Kind
from nsqa.contrast.quantifiers import with_other_quantifier
from nsqa.contrast.sentence import Sentence
from nsqa.contrast.substitution import with_rival, with_synonym
from nsqa.parsing import Tree

Edit = Callable[[str, Tree, random.Random], str | None]
"""From a sentence and its tree to the edited sentence, or None where the edit does not apply."""


def _edit(change: Callable[[Sentence, random.Random], str | None]) -> Edit:
    def edit(text: str, tree: Tree, rng: random.Random) -> str | None:
        sentence = Sentence(text, tree)
        changed = None if sentence.ending == "?" else change(sentence, rng)
        return finish(changed, sentence.ending)[0] if changed else None

    return edit


EDITS: dict[str, Edit] = {
    Kind.NOT_NEGATION: _edit(lambda sentence, _: negated(sentence)),
    Kind.QUANTIFIER_NEGATION: _edit(lambda sentence, _: denied_by_quantifier(sentence)),
    Kind.SYNONYM: _edit(with_synonym),
    Kind.CLAUSE_EXTRACTION: _edit(lambda sentence, _: extracted_clause(sentence)),
    Kind.PASSIVISATION: _edit(lambda sentence, _: passivised(sentence)),
    Kind.ARGUMENT_REORDERING: _edit(lambda sentence, _: reordered(sentence)),
    Kind.FIXED_POINT_INVERSION: _edit(inverted),
    Kind.NUMBER: _edit(with_other_number),
    Kind.QUANTIFIER: _edit(with_other_quantifier),
    Kind.CONJUNCT: _edit(with_conjunct),
    Kind.WORD_SUBSTITUTION: _edit(with_rival),
}

negate_embedded_clause = _edit(lambda sentence, _: with_clause_negated(sentence))
