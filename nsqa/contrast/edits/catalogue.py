"""The edits of one sentence, by name."""

import random
from collections.abc import Callable

from nsqa.contrast.edits.arguments import passivised, reordered
from nsqa.contrast.edits.conjuncts import with_conjunct
from nsqa.contrast.edits.embedded_clauses import extracted_clause, with_clause_negated
from nsqa.contrast.edits.inversion import inverted
from nsqa.contrast.edits.negation import denied_by_quantifier, negated
from nsqa.contrast.edits.numbers import with_other_number
from nsqa.contrast.edits.quantifiers import with_other_quantifier
from nsqa.contrast.edits.substitution import with_rival, with_synonym
from nsqa.contrast.marks import finish
from nsqa.contrast.pairs import EditKind
from nsqa.contrast.sentence import ParsedSentence
from nsqa.parsing import Tree

Edit = Callable[[str, Tree, random.Random], str | None]
"""From a sentence and its tree to the edited sentence, or None where the edit does not apply."""


def _edit(change: Callable[[ParsedSentence, random.Random], str | None]) -> Edit:
    def edit(text: str, tree: Tree, rng: random.Random) -> str | None:
        sentence = ParsedSentence(text, tree)
        changed = None if sentence.ending == "?" else change(sentence, rng)
        return finish(changed, sentence.ending)[0] if changed else None

    return edit


EDITS: dict[str, Edit] = {
    EditKind.NOT_NEGATION: _edit(lambda sentence, _: negated(sentence)),
    EditKind.QUANTIFIER_NEGATION: _edit(lambda sentence, _: denied_by_quantifier(sentence)),
    EditKind.SYNONYM: _edit(with_synonym),
    EditKind.CLAUSE_EXTRACTION: _edit(lambda sentence, _: extracted_clause(sentence)),
    EditKind.PASSIVISATION: _edit(lambda sentence, _: passivised(sentence)),
    EditKind.ARGUMENT_REORDERING: _edit(lambda sentence, _: reordered(sentence)),
    EditKind.FIXED_POINT_INVERSION: _edit(inverted),
    EditKind.NUMBER: _edit(with_other_number),
    EditKind.QUANTIFIER: _edit(with_other_quantifier),
    EditKind.CONJUNCT: _edit(with_conjunct),
    EditKind.WORD_SUBSTITUTION: _edit(with_rival),
}

negate_embedded_clause = _edit(lambda sentence, _: with_clause_negated(sentence))
