"""Is-a paths bridge from premise to hypothesis, in the direction that the sentence allows.

"She keeps a parrot" is read as "She keeps a bird", and "There is no tree" as "There is no oak". A verdict
that rests on a swap in the other direction is withdrawn.
"""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.kb import KnowledgeBase
from nsqa.kb.concepts.taxonomy import Taxonomy
from nsqa.language.negation import NEGATIONS
from nsqa.language.words import all_words, content_words, stem
from nsqa.models.neural import CERTAIN
from nsqa.parsing import Parser
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.passages import split_premise
from nsqa.reasoning.strategies.judge import Judge, Pairs, as_read, withdrawn
from nsqa.reasoning.strategies.taxonomy.polarity import Polarity
from nsqa.reasoning.strategies.taxonomy.substitution import Swap, find_swaps, rewritten
from nsqa.records import Evidence, Label

_NEGATIONS = frozenset(map(stem, NEGATIONS | {"without"}))


def by_kinds(knowledge: KnowledgeBase, parser: Parser, judge: Judge, pairs: Pairs) -> list[Derivation]:
    if not pairs:
        return []
    found, pairs = as_read(judge, pairs)
    taxonomy = knowledge.taxonomy
    swaps = find_swaps(pairs, taxonomy, parser)
    licensed = {n: own for n, some in swaps.items() if (own := [one for one in some if one.is_licensed])}
    anew = {n: (rewritten(pairs[n][0], own), pairs[n][1]) for n, own in licensed.items()}
    unlike = {n: pair for n, pair in anew.items() if _wording(pair[0]) != _wording(pair[1])}
    seconds = dict(zip(unlike, judge(list(unlike.values())), strict=True))
    for n, own in licensed.items():
        if n not in seconds:  # a sentence follows from itself, whatever a model makes of it
            quote = [Evidence(anew[n][0], 1, None)] if found[n].parts else []
            rows = (row.settled(CERTAIN, Method.IS_A, None, quote) for row in found[n].conjuncts)
            seconds[n] = found[n].revised(dict(enumerate(rows)))
        if _is_better(seconds[n], found[n], own, *pairs[n]):
            found[n] = _by_paths(seconds[n], pairs[n][0], own, taxonomy)
    for n, some in swaps.items():
        notes = {
            at: f'{taxonomy.statement(*one.ends)}, but here "{one.old.text}" does not settle "{one.new.text}"'
            for one in _unsound(found[n].label, some, *pairs[n])
            for at in _rows(found[n], one)
        }
        found[n] = withdrawn(found[n], Method.IS_A, notes)
    return found


def _wording(text: str) -> str:
    return f" {text.casefold().rstrip('. ')}".replace(" an ", " a ")


def _new_words(premise: str, hypothesis: str, swaps: Sequence[Swap]) -> set[str]:
    """What the hypothesis says beyond the premise, once the swaps are granted."""
    granted = " ".join([premise, *(swap.new.text for swap in swaps)])
    return set(content_words(hypothesis)) - set(content_words(granted))


def _is_better(
    second: Derivation, first: Derivation, swaps: Sequence[Swap], premise: str, hypothesis: str
) -> bool:
    """Whether to take the reading of the rewritten premise, which says less than the real one."""
    if _new_words(premise, hypothesis, swaps):
        if not all(swap.is_in_place for swap in swaps):
            return False
        if first.label == Label.ENTAILMENT != second.label:  # it may have other grounds
            return False
    counts = {word.lower for swap in swaps for word in swap.new.modifiers("nummod")}
    # Two parrots do not rule out three birds.
    return second.label != Label.CONTRADICTION or counts <= set(all_words(premise))


def _rows(found: Derivation, swap: Swap) -> Sequence[int]:
    rows = found.conjuncts
    return [at for at, row in enumerate(rows) if row.touches(swap.new.mention.span)] or range(len(rows))


def _by_paths(second: Derivation, premise: str, swaps: Sequence[Swap], taxonomy: Taxonomy) -> Derivation:
    """The reading of the rewritten premise, citing the real one's sentences and the facts of each path."""
    sentences = (split_premise(text) for text in (rewritten(premise, swaps), premise))
    real = dict(zip(*sentences, strict=False))

    def traced(step: Derivation, own: Sequence[Swap]) -> Derivation:
        if step.label == Label.NEUTRAL:
            return step
        cited = [
            one if one.source else Evidence(real.get(one.text, premise), 0, None) for one in step.evidence
        ]
        notes = [step.note] if step.note else []
        for swap in own:
            facts, said = taxonomy.ancestors(swap.ends[0])[swap.ends[1]], taxonomy.statement(*swap.ends)
            path = said if len(facts) > 1 else None
            cited += (Evidence(fact.text, 1.0, fact.source, path, fact.sentence) for fact in facts)
            notes.append(f'{said}, so "{swap.old.text}" in the premise is read as "{swap.new.text}"')
        return step.settled(
            step.probabilities, Method.IS_A if own else step.by, "; ".join(notes) or None, cited
        )

    rows = (
        traced(row, [one for one in swaps if at in _rows(second, one)]) for at, row in enumerate(second.parts)
    )
    return replace(traced(second, swaps), parts=tuple(rows), excerpt=premise)


def _unsound(label: Label, swaps: Sequence[Swap], premise: str, hypothesis: str) -> list[Swap]:
    """The unlicensed swaps that a verdict would need: but for them, the hypothesis repeats the premise."""
    unlicensed = [swap for swap in swaps if not swap.is_licensed and swap.fit > 1]
    if _new_words(premise, hypothesis, swaps) - _NEGATIONS - set(content_words("any ever")):
        return []
    if label != Label.CONTRADICTION:  # "A dog has a ball" may tell of one dog, which is one animal
        return [one for one in unlicensed if not (one.rises and one.new.is_generic and one.new.determiners)]
    # A contradiction may also be read from the hypothesis: "No bird talks" rules out "All parrots talk".
    denials = [sum(word in _NEGATIONS for word in content_words(text)) for text in (premise, hypothesis)]
    return [
        swap
        for swap in unlicensed
        if denials[0] % 2 == denials[1] % 2
        or swap.new.polarity != (Polarity.DOWN if swap.rises else Polarity.UP)
    ]
