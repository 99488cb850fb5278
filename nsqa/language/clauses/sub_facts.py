"""One parsed sentence into sub-facts."""

from nsqa.language.clauses.confidence import confidence
from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules.clause import clause_type
from nsqa.language.clauses.rules.finder import find_clauses
from nsqa.language.clauses.rules.misparses import has_loose_ends, loses_content
from nsqa.language.clauses.rules.propositions import Proposition, propose
from nsqa.language.clauses.styles import Style
from nsqa.language.clauses.wording import Piece, Wording, Written, source_words
from nsqa.language.negation import has_negation
from nsqa.parsing import Tree, Word
from nsqa.parsing.tree import word_at
from nsqa.records import ClauseType, Span, SubFact

WHOLE_CONFIDENCE = 0.1


def propositions(tree: Tree, style: Style) -> list[Proposition]:
    """None, where the sentence has to stay whole."""
    if not style.exhaustive and has_loose_ends(tree):
        return []
    analysis = find_clauses(tree, style)
    found = [one for clause in analysis.clauses for one in propose(analysis, clause, style)]
    # Implied propositions do not count, because the cap may take them away.
    used = (word for one in found if not one.clause.implied for word in source_words(one.pieces))
    return [] if loses_content(analysis.tree, used) else found


def whole(text: str, span: Span) -> SubFact:
    """A stretch of `text` as one sub-fact, all of it in the subject slot."""
    said = " ".join(text[slice(*span)].split())
    return SubFact(said, said, "", "", has_negation(said), WHOLE_CONFIDENCE, (span,), ClauseType.WHOLE)


def sub_fact(wording: Wording, tree: Tree, found: Proposition) -> SubFact:
    trailing = [piece for piece in found.opening if not (isinstance(piece, Word) and piece.is_a("expl"))]
    return SubFact(
        text=wording.write(_reading_order(tree, found)),
        subject=wording.write(found.subject),
        predicate=wording.write(found.predicate),
        object=wording.write([*found.object, *found.aside, *trailing], opens=False),
        negated=_is_negated(tree, found),
        confidence=confidence(tree, found),
        spans=wording.spans(found.pieces),
        clause_type=clause_type(tree, found.clause),
    )


def _reading_order(tree: Tree, found: Proposition) -> list[Piece]:
    clause, verbs = found.clause, source_words(found.predicate)
    if clause.link and not found.opening:
        return [*found.subject, *found.predicate, *found.object, *found.aside]
    words = source_words(found.pieces)
    if verbs and verbs[0].index < clause.subject.noun.index and len(words) == len(found.pieces):
        # "There are two moons", "In the middle lies the nucleus": the subject stays behind its verb.
        return sorted(found.pieces, key=lambda piece: source_words([piece])[0].index)
    opening, aside = (_with_comma(tree, slot) for slot in (found.opening, found.aside))
    before_aside = [Written(",")] if aside != found.aside else []
    return [*opening, *found.subject, *before_aside, *aside, *found.predicate, *found.object]


def _with_comma(tree: Tree, pieces: list[Piece]) -> list[Piece]:
    """The pieces, and the comma that follows them in the source."""
    last = source_words(pieces)[-1:]
    return [*pieces, *(Written(",") for word in last if word_at(tree.words, word.index + 1) == ",")]


def _is_negated(tree: Tree, found: Proposition) -> bool:
    """Whether the clause itself is denied: by its verb, or by a "no" on its subject or an object."""
    clause, predicate = found.clause, source_words(found.predicate)
    heads = {clause.head.index, clause.subject.noun.index}
    heads |= {word.index for word in clause.dependents if word.is_a("obj", "iobj", "advmod")}
    heads |= {word.index for word in tree.children(clause.subject.noun, "nmod:poss")}  # "No dog's tail"
    if [piece.text.lower() for piece in found.subject[:2]] in (["not", "all"], ["not", "every"]):
        return True
    for word in source_words(found.pieces):
        if word.lower in WORDS.negations:
            # The "not" of "are fish, not mammals" follows the head; that of "not only" denies nothing.
            on_verb = word in predicate or word.index < word.head == clause.head.index
            if on_verb and word_at(tree.words, word.index + 1) not in ("only", "just"):
                return True
        elif word.lower in WORDS.negative_words and not heads.isdisjoint((word.index, word.head)):
            return True
    return False
