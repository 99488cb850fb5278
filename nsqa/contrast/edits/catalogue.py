"""Each kind of edit: how it changes one sentence, and how it drafts labelled pairs."""

import random
from collections.abc import Callable, Iterable

from nsqa.contrast.edits import arguments, conjuncts, inversion, negation, numbers, quantifiers, substitution
from nsqa.contrast.edits.embedded_clauses import extracted_clause, extraction_drafts, with_clause_negated
from nsqa.contrast.edits.negation import denied_by_quantifier, negated
from nsqa.contrast.marks import finish
from nsqa.contrast.pairs import Draft, EditKind
from nsqa.contrast.sentence import ParsedSentence, Seed
from nsqa.parsing import Tree

Edit = Callable[[str, Tree, random.Random], str | None]
"""From a sentence and its tree to the edited sentence, or None where the edit does not apply."""
Drafter = Callable[[Seed, random.Random], Iterable[Draft]]


def _edit(change: Callable[[ParsedSentence, random.Random], str | None]) -> Edit:
    def edit(text: str, tree: Tree, rng: random.Random) -> str | None:
        sentence = ParsedSentence(text, tree)
        changed = None if sentence.ending == "?" else change(sentence, rng)
        return finish(changed, sentence.ending)[0] if changed else None

    return edit


def _fixed(change: Callable[[ParsedSentence], str | None]) -> Edit:
    return _edit(lambda sentence, _: change(sentence))


def recipes() -> dict[EditKind, tuple[Edit, Drafter]]:
    """Made anew for each run, because a drafter may remember the seeds that it has seen."""
    return {
        EditKind.NOT_NEGATION: (_fixed(negated), negation.not_negation_drafts),
        EditKind.QUANTIFIER_NEGATION: (_fixed(denied_by_quantifier), negation.quantifier_negation_drafts),
        EditKind.SYNONYM: (_edit(substitution.with_synonym), substitution.synonym_drafts),
        EditKind.CLAUSE_EXTRACTION: (_fixed(extracted_clause), extraction_drafts),
        EditKind.PASSIVISATION: (_fixed(arguments.passivised), arguments.passive_drafts),
        EditKind.ARGUMENT_REORDERING: (_fixed(arguments.reordered), arguments.reordering_drafts),
        EditKind.FIXED_POINT_INVERSION: (_edit(inversion.inverted), inversion.inversion_drafts),
        EditKind.NUMBER: (_edit(numbers.with_other_number), numbers.number_drafts),
        EditKind.QUANTIFIER: (_edit(quantifiers.with_other_quantifier), quantifiers.quantifier_drafts),
        EditKind.CONJUNCT: (_edit(conjuncts.with_conjunct), conjuncts.ConjunctDrafts()),
        EditKind.WORD_SUBSTITUTION: (_edit(substitution.with_rival), substitution.substitution_drafts),
    }


EDITS: dict[str, Edit] = {kind: edit for kind, (edit, _) in recipes().items()}
negate_embedded_clause = _fixed(with_clause_negated)
