"""Texts into sub-facts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, tee

from nsqa.errors import InputError, choose
from nsqa.language.clauses.styles import STYLES
from nsqa.language.clauses.sub_facts import propositions, sub_fact, whole
from nsqa.language.clauses.wording import Wording
from nsqa.parsing import Parser, Tree, make_parser
from nsqa.parsing.sentences import is_shouted, printable
from nsqa.records import MAX_SUB_FACTS, ClauseType, SubFact
from nsqa.records.text import union


class Decomposer:
    """Splits statements into sub-facts that each follow from the statement and together cover it.

    `parser` is a `Parser`, or a name as `make_parser` takes it. `max_sub_facts=0` lifts the cap,
    which is on the whole text unless it is `per_sentence`.
    One decomposer may serve several threads.
    """

    def __init__(
        self,
        parser: str | Parser = "spacy",
        *,
        max_sub_facts: int = MAX_SUB_FACTS,
        style: str = "english",
        per_sentence: bool = False,
    ) -> None:
        if max_sub_facts < 0:
            raise InputError(
                f"the cap on sub-facts cannot be {max_sub_facts}. Give 1 or more, or 0 for no cap."
            )
        self._style = choose("style", style, STYLES)
        self.parser = make_parser(parser) if isinstance(parser, str) else parser
        self._cap, self._per_sentence = max_sub_facts, per_sentence

    def decompose(self, texts: Iterable[str]) -> Iterator[tuple[SubFact, ...]]:
        """At least one sub-fact for each text: lazily, in batches and in order."""
        if isinstance(texts, str):
            raise TypeError("decompose takes a list of texts, not one text.")
        ours, parsers = tee(map(_checked, texts))
        yield from map(self._from_trees, ours, self.parser.parse(parsers))

    def _from_trees(self, text: str, trees: Sequence[Tree]) -> tuple[SubFact, ...]:
        if not trees:  # nothing but control characters
            return (whole("\ufffd" * len(text), (0, len(text))),)
        shown = printable(text)
        if self._style.rewords and is_shouted(shown) and len(shown.lower()) == len(shown):
            shown = shown.lower()
        groups = [[tree] for tree in trees] if self._per_sentence else [trees]
        return tuple(one for group in groups for one in self._capped(self._found(shown, group)))

    def _found(self, shown: str, trees: Sequence[Tree]) -> list[tuple[SubFact, bool]]:
        """Each sub-fact, and whether another implies it."""
        found: dict[str, tuple[SubFact, bool]] = {}
        for tree in trees:
            wording = Wording(shown, tree, recase=self._style.rewords)
            pairs = [
                (sub_fact(wording, tree, one), one.clause.implied) for one in propositions(tree, self._style)
            ]
            for one, implied in pairs or [(whole(shown, (tree.words[0].start, tree.words[-1].end)), False)]:
                found.setdefault(f"{one.spans}{one.text}", (one, implied))
        return list(found.values())

    def _capped(self, found: list[tuple[SubFact, bool]]) -> list[SubFact]:
        """An implied sub-fact is the first to go, for its words also stand in another."""
        if not self._cap or len(found) <= self._cap:
            return [one for one, _ in found]
        spare = sorted((one for one, implied in found if implied), key=lambda one: one.confidence)
        folded = set(spare[: len(found) - self._cap])
        return _merged([one for one, _ in found if one not in folded], self._cap)


def _checked(text: str) -> str:
    if not text.strip():
        raise InputError("the text is empty. Give a statement to decompose.")
    return text


def _merged(sub_facts: Sequence[SubFact], cap: int) -> list[SubFact]:
    """Join neighbours, losing no word, until `cap` are left: first those that share most and are shortest."""
    merged = list(sub_facts)
    costs = [_cost(*pair) for pair in pairwise(merged)]
    while len(merged) > cap:
        at = costs.index(min(costs))
        merged[at : at + 2] = [_joined(merged[at], merged[at + 1])]
        del costs[at]
        for near in range(max(at - 1, 0), min(at + 1, len(costs))):
            costs[near] = _cost(merged[near], merged[near + 1])
    return merged


def _cost(left: SubFact, right: SubFact) -> tuple[bool, int, int]:
    differ = sum(getattr(left, slot) != getattr(right, slot) for slot in ("subject", "predicate", "object"))
    return left.negated != right.negated, differ, len(left.text) + len(right.text)


def _joined(left: SubFact, right: SubFact) -> SubFact:
    text = f"{left.text.rstrip('.')}, and {right.text}"
    both = replace(
        left,
        text=text,
        confidence=min(left.confidence, right.confidence),
        spans=union((*left.spans, *right.spans)),
    )
    stem = f"{left.subject} {left.predicate} "
    parallel = left.predicate and left.negated == right.negated
    if parallel and left.object == right.object and left.predicate == right.predicate:
        return replace(both, subject=f"{left.subject} and {right.subject}")
    # Under a negation, "A and B" would deny only the pair.
    if parallel and not left.negated and all(one.text == stem + one.object for one in (left, right)):
        objects = f"{left.object} and {right.object}"
        return replace(both, text=stem + objects, object=objects)
    negated = left.negated or right.negated
    return replace(both, subject=text, predicate="", object="", negated=negated, clause_type=ClauseType.WHOLE)


def decompose(
    text: str, *, parser: Parser | str = "spacy", max_sub_facts: int = MAX_SUB_FACTS, style: str = "english"
) -> list[SubFact]:
    """Up to `max_sub_facts` for each sentence, or all of them for 0. `style="surface"` keeps the words."""
    decomposer = Decomposer(parser, max_sub_facts=max_sub_facts, style=style, per_sentence=True)
    return list(next(decomposer.decompose([text])))
