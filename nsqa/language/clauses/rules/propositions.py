"""A clause into propositions: its words in the slots subject, predicate and object."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules import grammar, phrases
from nsqa.language.clauses.rules.clause import Analysis, Clause, NounMention, has_complement_head
from nsqa.language.clauses.rules.misparses import is_connective
from nsqa.language.clauses.rules.noun_conjuncts import ChosenConjunct, coordinations
from nsqa.language.clauses.rules.phrases import optional_adverbials
from nsqa.language.clauses.rules.pronouns import resolve_pronouns
from nsqa.language.clauses.styles import Style
from nsqa.language.clauses.wording import (
    Piece,
    Written,
    finite_form,
    singular_noun,
    singular_verb,
    source_words,
    with_article,
)
from nsqa.language.morphology import finite_auxiliary
from nsqa.parsing import Tree, Word
from nsqa.parsing.tree import indices


@dataclass(frozen=True, slots=True)
class Proposition:
    clause: Clause
    opening: list[Piece]
    """What stands before the subject: "When water cools"."""
    subject: list[Piece]
    aside: list[Piece]
    """What stands between the subject and the verb: "when heated"."""
    predicate: list[Piece]
    object: list[Piece]
    siblings: int = 0
    """How many other propositions the clause gave."""

    @property
    def pieces(self) -> list[Piece]:
        return [*self.opening, *self.subject, *self.aside, *self.predicate, *self.object]


def propose(analysis: Analysis, clause: Clause, style: Style) -> Iterator[Proposition]:
    tree = analysis.tree
    full = _arrange(analysis, clause, style)
    words = source_words(full.pieces)
    optional = [] if style.exhaustive else optional_adverbials(tree, clause, words)
    left_out = [tree.covered(*optional) - tree.covered(kept) for kept in optional] or [set()]
    combinations = list(product(left_out, product(*coordinations(analysis, clause, words))))
    pronouns = resolve_pronouns(tree, clause) if style.rewords else {}
    for dropped, choices in combinations:
        found = _without(full, dropped.union(*(choice.dropped for choice in choices)), len(combinations) - 1)
        if style.rewords:
            found = _resolved(analysis, _agreeing(tree, found, choices), pronouns)
        if found.subject and found.predicate:
            yield _extend_predicate(tree, found)


def _arrange(analysis: Analysis, clause: Clause, style: Style) -> Proposition:
    tree, head = analysis.tree, clause.head
    verbs = clause.having("aux", "cop")
    verbs += [] if has_complement_head(tree, clause) else [head]
    verb_at = max((word.index for word in verbs), default=head.index)
    subject_at = clause.subject.noun.index
    opening: list[Word] = []
    aside: list[Word] = []
    ending: list[Word] = []
    gap: list[Word] = []
    for dependent in clause.dependents:
        if dependent in verbs or is_connective(tree, dependent):
            continue
        words = phrases.phrase(analysis, dependent)
        if clause.pronoun in words:
            gap = words
        elif _joins_verb(tree, dependent, verb_at, subject_at):
            verbs += words
        elif dependent.index > verb_at:
            ending += words
        else:
            (opening if dependent.index < subject_at else aside).extend(words)
    if has_complement_head(tree, clause):
        ending += phrases.complement(analysis, clause)
    rest: list[Piece] = list(_in_order(ending))
    counted = head.tag == "NN" and head.lower not in WORDS.mass_nouns | WORDS.unchanging_plurals
    if clause.link == "have" and style.rewords and counted:
        rest = with_article(rest)
    subject = phrases.mention(analysis, clause.subject)
    predicate = _linked(tree, clause, verbs, style)
    found = Proposition(clause, list(_in_order(opening)), subject, list(_in_order(aside)), predicate, rest)
    return _with_antecedent(analysis, found, gap, clause.antecedent) if clause.antecedent else found


def _in_order(words: list[Word]) -> list[Word]:
    return sorted(set(words), key=lambda word: word.index)


def _joins_verb(tree: Tree, word: Word, verb_at: int, subject_at: int) -> bool:
    if word.lower in WORDS.negations or word.is_a("compound:prt"):
        return subject_at < word.index <= verb_at + 1 or word.index == verb_at + 1
    return word.is_a("advmod", "cc:preconj", "dep", "det") and subject_at < word.index < verb_at


def _linked(tree: Tree, clause: Clause, verbs: list[Word], style: Style) -> list[Piece]:
    """The verb group, with the verb or the tense that the sentence leaves unsaid."""
    pieces: list[Piece] = list(_in_order(verbs))
    plural = grammar.is_plural(tree, clause.subject.noun)
    negated = any(word.lower in WORDS.negations for word in verbs)
    link = "be" if clause.link == "tense" and style.rewords and negated else clause.link
    if link in ("be", "have"):
        return [Written(finite_auxiliary(link, plural=plural, past=clause.past)), *pieces]
    if link and style.rewords:
        position = pieces.index(clause.head)
        pieces[position : position + 1] = finite_form(clause.head, plural=plural, past=clause.past)
    return pieces


def _with_antecedent(
    analysis: Analysis, found: Proposition, gap: list[Word], antecedent: NounMention
) -> Proposition:
    """Put the antecedent for the relative pronoun, and move its phrase, `gap`, behind the verb."""
    pronoun = found.clause.pronoun
    noun = phrases.mention(analysis, antecedent)
    if pronoun is None:
        return replace(found, object=[*noun, *found.object])
    if pronoun.lower == "whose":
        noun.append(Written("'s"))
    elif pronoun.tag == "WRB":
        place = analysis.tree.child(antecedent.noun, "case")
        noun.insert(0, place if place and place.lower in ("in", "on", "at", "during") else Written("in"))
    if not gap:
        return replace(found, subject=_substituted(found.subject, {pronoun.index: noun}))
    stranded = [word for word in gap if word.is_a("case") and word.index > found.clause.head.index]
    moved = _substituted([*stranded, *(word for word in gap if word not in stranded)], {pronoun.index: noun})
    is_object = pronoun.is_a("obj", "mark")
    return replace(found, object=[*moved, *found.object] if is_object else [*found.object, *moved])


def _substituted(pieces: Sequence[Piece], replacements: dict[int, list[Piece]]) -> list[Piece]:
    return [
        new
        for piece in pieces
        for new in (replacements.get(piece.index, [piece]) if isinstance(piece, Word) else [piece])
    ]


def _without(full: Proposition, dropped: set[int], siblings: int) -> Proposition:
    gone: dict[int, list[Piece]] = {index: [] for index in dropped}
    slots = (full.opening, full.subject, full.aside, full.predicate, full.object)
    opening, subject, aside, predicate, rest = (_substituted(slot, gone) for slot in slots)
    return Proposition(full.clause, opening, subject, aside, predicate, rest, siblings)


def _agreeing(tree: Tree, found: Proposition, choices: Sequence[ChosenConjunct]) -> Proposition:
    """Turns the "are metals" of "Iron and copper are metals" into "is a metal"."""
    subject = next((choice.conjunct for choice in choices if choice.is_subject), None)
    if subject is None or grammar.is_plural(tree, subject, alone=True) or subject.lower == "i":
        return found
    head, rest = found.clause.head, found.object
    if head.tag == "NNS" and head in rest and not grammar.preposition(tree, head):
        own = indices(tree.subtree(head, indices(grammar.clause_dependents(tree, head))))
        start = next(at for at, piece in enumerate(rest) if isinstance(piece, Word) and piece.index in own)
        rest = [*rest[:start], *singular_noun(rest[start:], head)]
    return replace(found, predicate=singular_verb(found.predicate), object=rest)


def _resolved(analysis: Analysis, found: Proposition, pronouns: dict[int, NounMention]) -> Proposition:
    if not pronouns:
        return found
    nouns = {index: phrases.mention(analysis, noun) for index, noun in pronouns.items()}
    for index, noun in nouns.items():
        if analysis.tree.words[index].is_a("nmod:poss"):
            plural = noun[-1].text.endswith("s") and pronouns[index].noun.tag == "NNS"
            noun.append(Written("'" if plural else "'s"))
    subject, rest = _substituted(found.subject, nouns), _substituted(found.object, nouns)
    return replace(found, subject=subject, object=rest)


def _extend_predicate(tree: Tree, found: Proposition) -> Proposition:
    """Move an infinitive and a preposition that follow the verb into the predicate: "tends to live in"."""
    rest, taken = found.object, 0
    for position, piece in enumerate(rest[:-1]):
        if not isinstance(piece, Word) or piece.tag == "POS":
            break
        if piece.is_a("case", "fixed", "compound:prt") or (piece.is_verb and piece.is_a("xcomp")):
            taken = position + 1
        elif not (piece.is_a("mark", "aux") and tree.words[piece.head].is_a("xcomp")):
            break
    return replace(found, predicate=[*found.predicate, *rest[:taken]], object=rest[taken:])
