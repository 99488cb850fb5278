"""What the verifier adds to an inquiry: that other words say what a rule's do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from nsqa.language.morphology import noun_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.language.words import all_words, content_words
from nsqa.logic.english.tokens import WORDS, tokens_of
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import (
    Atom,
    Literal,
    atoms,
)
from nsqa.logic.theory import LAW
from nsqa.reasoning.rules.gathering import terms_of
from nsqa.reasoning.rules.inquiry import Inquiry, link
from nsqa.reasoning.rules.premises import Premise
from nsqa.reasoning.sentences import QUALIFIES
from nsqa.records import Label

MAX_READINGS = 12
"""By the verifier, for one goal."""

Judging = Callable[[Sequence[tuple[str, str]]], list[Label]]
"""What each quote makes of its sentence."""


def read_rewordings(inquiry: Inquiry, judge: Judging) -> None:
    """Adds what the verifier finds in the unused sentences, and then in the conclusions."""
    leading = _leading(inquiry)
    wanted = (
        one for subject in inquiry.subjects for one in inquiry.atoms_of(subject) if one.words in leading
    )
    jobs = [job for atom in wanted for job in _readings(inquiry, atom)][:MAX_READINGS]
    labels = judge([(one.text, f"{worded(Literal(atom))}.") for one, atom, _ in jobs])
    for (source, atom, may_deny), label in zip(jobs, labels, strict=True):
        if label == Label.ENTAILMENT or (label == Label.CONTRADICTION and may_deny):
            literal = Literal(atom, label == Label.ENTAILMENT)
            inquiry.add(
                Premise(f"{worded(literal)}.", literal.formula, source.shelf, source.quotes, is_judged=True)
            )
    asked = (
        one
        for one in atoms(inquiry.goal)
        if not one.variables and one.words not in inquiry.ruled_words and not _is_decided(inquiry, one)
    )
    pairs = [
        (own, one)
        for one in asked
        for own in inquiry.near_conclusions(one)
        if own in inquiry.theory.derived and not (_is_limited(own.atom.said, one) or _denies_less(own, one))
    ][:MAX_READINGS]
    labels = judge([(f"{worded(own)}.", f"{worded(Literal(one))}.") for own, one in pairs])
    for (own, one), label in zip(pairs, labels, strict=True):
        if label == Label.ENTAILMENT or (label == Label.CONTRADICTION and not own.is_true):
            inquiry.add(link(own, Literal(one, label == Label.ENTAILMENT)))


def join_near_wordings(inquiry: Inquiry, judge: Judging) -> bool:
    """In a set of rules, "prefers to work at home" may be "prefers working at home". Whether any is."""
    pairs = [
        (one, other)
        for subject in inquiry.subjects * inquiry.is_whole
        for one, other in permutations(inquiry.atoms_of(subject), 2)
        if _is_near(one, other)
    ][:MAX_READINGS]
    labels = judge([(f"{worded(Literal(one))}.", f"{worded(Literal(other))}.") for one, other in pairs])
    links = [own for own, label in zip(pairs, labels, strict=True) if label == Label.ENTAILMENT]
    for one, other in links:
        inquiry.add(link(Literal(one), Literal(other)))
    return bool(links)


def _leading(inquiry: Inquiry) -> set[tuple[str, ...]]:
    """The words of the goal, if a rule has them, and of the rules that lead to it or follow from it."""
    own = [one for one in atoms(inquiry.goal) if one.words in inquiry.ruled_words]
    found = {one.words for one in own}
    found |= {
        each.atom.words
        for one in atoms(inquiry.goal)
        if one not in own
        for each in inquiry.near_conclusions(one)
    }
    rules = [one for n, one in inquiry.theory.rules if n != LAW and one.conditions]
    found |= {
        each.atom.words
        for one in rules
        if any(c.atom.words in found for c in one.conditions)
        for each in one.conclusions
    }
    while (
        more := {
            c.atom.words for one in rules if one.conclusions[0].atom.words in found for c in one.conditions
        }
        - found
    ):
        found |= more
    return found


def _is_decided(inquiry: Inquiry, atom: Atom) -> bool:
    return Literal(atom) in inquiry.theory.derived or Literal(atom, False) in inquiry.theory.derived


def _readings(inquiry: Inquiry, atom: Atom) -> Iterator[tuple[Premise, Atom, bool]]:
    """Each sentence, what to ask of it, and whether a denial counts. No model compares amounts."""
    name, is_decided = set(content_words(atom.subject)), _is_decided(inquiry, atom)
    for one in (one for one in inquiry.unused if name & one.terms):
        own = [each for each in one.atoms if each.subject == atom.subject]
        if any(each.words == atom.words for each in own) or (is_decided and not QUALIFIES.search(one.text)):
            continue
        if not is_decided and (
            _is_limited(one.text, atom) or any(_only_modifies(atom, each) for each in own)
        ):
            continue
        if not atom.bound and inquiry.may_reword(atom, one.terms):
            yield one, atom, not (one.formula and inquiry.is_formal)  # there, other words are another fact
        bounds = [
            word.bound
            for word in tokens_of(one.text)
            if atom.bound and word.bound and word.bound.against(atom.bound)
        ]
        if atom.bound and len(bounds) == 1 and (atom.bound.unit or inquiry.may_reword(atom, one.terms)):
            yield (
                one,
                replace(atom, bound=bounds[0], said=atom.said.replace(atom.bound.said, bounds[0].said)),
                False,
            )


def _is_limited(text: str, atom: Atom) -> bool:
    """Whether it has a word that limits it, and the atom lacks. The verifier is apt to pass over those."""
    return not (WORDS.limits | WORDS.hedges | WORDS.endings).isdisjoint(
        set(all_words(text)) - set(all_words(atom.said))
    )


def _only_modifies(kind: Atom, fact: Atom) -> bool:
    """A student teacher is a teacher, and need be no student."""
    is_kinds = all(one.said.startswith(("is a ", "is an ")) for one in (kind, fact))
    is_compound = is_kinds and WORDS.prepositions.isdisjoint(fact.words) and bool(noun_lemma(fact.words[-1]))
    return is_compound and kind.words[-1] in fact.words[1:-1]


def _denies_less(given: Literal, meant: Atom) -> bool:
    """One who may not swim alone may still swim."""
    is_absolute = not {"any", "ever", "all"}.isdisjoint(all_words(given.atom.said))
    return not (given.is_true or is_absolute) and set(meant.words) < set(given.atom.words)


def _is_near(given: Atom, meant: Atom) -> bool:
    """Whether one has all the stems of the other, and at most half as many more. Tenses stay apart."""
    few, many = sorted((terms_of(given), terms_of(meant)), key=len)
    moods = {
        one.words[0] if one.words[0] in ENGLISH.auxiliaries - {"be", "have"} else "" for one in (given, meant)
    }
    is_alike = given.words != meant.words and given.bound == meant.bound and len(moods) == 1
    return (
        is_alike
        and bool(few)
        and few <= many
        and 2 * len(many) <= 3 * len(few)
        and not _is_limited(given.said, meant)
    )
