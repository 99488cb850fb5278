"""Literals as sentences, and the one spelling that the forms of a word or a name get in a theory."""

import re
from collections.abc import Iterable
from dataclasses import replace

from nsqa.language.morphology import capitalised, is_known, singular, with_tense
from nsqa.logic.checker.rules import coined_singulars, term_words
from nsqa.logic.formulas import Atom, Compound, Formula, Literal, atoms, is_variable, mapped, substituted

_PERSONAL = {("I", "is"): "am", ("I", "does"): "do", ("you", "is"): "are", ("you", "does"): "do"}


def worded(literal: Literal) -> str:
    """Without a full stop."""
    subject, (auxiliary, _, rest) = literal.atom.subject, literal.atom.said.partition(" ")
    auxiliary = _PERSONAL.get((subject, auxiliary), auxiliary)
    if not literal.is_true:
        auxiliary = "cannot" if auxiliary == "can" else f"{auxiliary} not"
    elif auxiliary in ("do", "does", "did"):
        own = rest.split()
        at = next(
            (
                n
                for n, one in enumerate(own[:-1])
                if not re.search(r"ly$|^often$|^always$", one) or one in ("fly", "apply")
            ),
            len(own) - 1,
        )
        own[at] = "has" if (own[at], auxiliary) == ("have", "does") else with_tense(own[at], auxiliary)
        auxiliary, rest = "", " ".join(own)
    return capitalised(
        re.sub(r"[?!][a-z]\d*\b", "something", " ".join(filter(None, [subject, auxiliary, rest])))
    )


class Spelling:
    """A coined plural joins the singular that the theory has, and a short name the one full name."""

    def __init__(self, formulas: Iterable[Formula], names: Iterable[str]) -> None:
        """`names` are those that the sources have."""
        words = {word for formula in formulas for atom in atoms(formula) for word in atom.words}
        self._words = {
            word: next((one for one in coined_singulars(word) if one in words), word) for word in words
        }
        self._names: dict[tuple[str, ...], str] = {}
        for name in names:
            self._names.setdefault(tuple(term_words(name)), name)

    def __call__(self, formula: Formula) -> Formula:
        """ "James can fly" reads like "Wugs can fly", but for the name that the sources have."""
        if (
            isinstance(formula, Compound)
            and formula.joint == "if"
            and isinstance(kind := formula.parts[0], Atom)
        ):
            name = self.name(kind.words[-1].title())
            if len(kind.words) == 2 and kind.words[1].endswith("s") and name in self._names.values():
                formula = substituted(formula.parts[1], {kind.subject: name})
        return mapped(formula, self._atom)

    def _atom(self, atom: Atom) -> Atom:
        words = tuple(self._words.get(one, one) for one in atom.words)
        said = atom.said
        for old, new in ((old, new) for old, new in zip(atom.words, words, strict=True) if old != new):
            said = re.sub(rf"(?i)(\ban? (?:\S+ )*){re.escape(singular(old))}\b", rf"\g<1>{new}", said)
        return replace(atom, subject=self.name(atom.subject), words=words, said=said)

    def name(self, term: str) -> str:
        own = tuple(term_words(term))
        if is_variable(term) or term.startswith(("a ", "an ")):
            return term
        if len(own) == 1 and term[0].isupper():
            full = [
                name for words, name in self._names.items() if _shortens(own[0], words) and name.istitle()
            ]
            if len(full) == 1:
                return full[0]
        known = self._names.get(own, term)
        return term if known.startswith(("a ", "an ")) else known


def _shortens(word: str, name: tuple[str, ...]) -> bool:
    """ "Ada" and "Lopez" may be Ada Lopez. "York" is not New York."""
    is_personal = 1 < len(name) < 4 and all(one.isalpha() for one in name)
    return is_personal and (word == name[0] or (word == name[-1] and not is_known(name[0])))
