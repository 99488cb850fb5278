"""Is-a paths bridge from premise to hypothesis, in the direction that the sentence allows.

"She keeps a parrot" is read as "She keeps a bird", and "There is no tree" as "There is no oak". A verdict
that rests on a swap in the other direction is withdrawn.
"""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.kb.concepts.taxonomy import Taxonomy
from nsqa.language.negation import NEGATIONS
from nsqa.language.words import all_words, content_words, stem
from nsqa.reasoning.judgement import Judge, Judgement
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.passages import split_premise
from nsqa.reasoning.strategies.taxonomy.polarity import Polarity, is_generic
from nsqa.reasoning.strategies.taxonomy.substitution import Swap, find_swaps, rewritten
from nsqa.records import Evidence, Label, overlap

_NEGATIONS = frozenset(map(stem, NEGATIONS | {"without"}))


def check_kinds(modules: Modules, judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    judgements = judge(pairs)
    if modules.knowledge is None or not pairs:
        return judgements
    taxonomy = modules.knowledge.taxonomy
    read = [
        (one.findings.passage.text, hypothesis)
        for one, (_, hypothesis) in zip(judgements, pairs, strict=True)
    ]
    swaps = find_swaps(read, taxonomy, modules.decomposer.parser)
    licensed = {
        at: found for at, some in swaps.items() if (found := [one for one in some if one.is_licensed])
    }
    seconds = judge([(rewritten(read[at][0], found), read[at][1]) for at, found in licensed.items()])
    for (at, found), second in zip(licensed.items(), seconds, strict=True):
        if _is_better(second, judgements[at], found, *read[at]):
            judgements[at] = _bridged(judgements[at], second, found, taxonomy)
    for at, some in swaps.items():
        if unsound := _unsound(judgements[at].label, some, *read[at]):
            judgements[at] = _withdrawn(judgements[at], unsound, taxonomy)
    return judgements


def _new_words(premise: str, hypothesis: str, swaps: Sequence[Swap]) -> set[str]:
    """What the hypothesis says beyond the premise, once the swaps are granted."""
    granted = " ".join([premise, *(swap.new.text for swap in swaps)])
    return set(content_words(hypothesis)) - set(content_words(granted))


def _is_better(
    second: Judgement, first: Judgement, swaps: Sequence[Swap], premise: str, hypothesis: str
) -> bool:
    """Whether to take the reading of the rewritten premise, which says less than the real one."""
    if _new_words(premise, hypothesis, swaps):
        if not all(swap.is_in_place for swap in swaps):
            return False
        if first.label == Label.ENTAILMENT != second.label:  # it may have other grounds
            return False
    counts = {word.lower for swap in swaps for word in swap.new.dependents("nummod")}
    # Two parrots do not rule out three birds.
    return second.label != Label.CONTRADICTION or counts <= set(all_words(premise))


def _rows(judgement: Judgement, swap: Swap) -> list[int]:
    parts = judgement.findings.sub_facts
    found = [row for row, part in enumerate(parts) if overlap([swap.new.mention.span], part.spans)]
    return found or list(range(len(parts)))


def _bridged(first: Judgement, second: Judgement, swaps: Sequence[Swap], taxonomy: Taxonomy) -> Judgement:
    """The second judgement, with the real premise's sentences and the facts of each path as its evidence."""
    real, passage = first.findings.passage, second.findings.passage
    originals = dict(zip(*(split_premise(one.text).sentences for one in (passage, real)), strict=False))
    cited = tuple(
        tuple(originals[one] for one in found) if originals.keys() >= set(found) else own
        for found, own in zip(passage.sentences, real.sentences, strict=True)
    )
    notes, bridges = dict(second.notes), dict(second.bridges)
    for swap in swaps:
        facts, statement = taxonomy.ancestors(swap.ends[0])[swap.ends[1]], taxonomy.statement(*swap.ends)
        path = [
            Evidence(fact.text, 1.0, fact.source, statement if len(facts) > 1 else None) for fact in facts
        ]
        note = f'{statement}, so "{swap.old.text}" in the premise is read as "{swap.new.text}"'
        for row in _rows(second, swap):
            if second.decision.sub_fact_labels[row] != Label.NEUTRAL or not second.adds_up:
                bridges[row] = tuple(dict.fromkeys([*bridges.get(row, ()), *path]))
                notes[row] = "; ".join(filter(None, [notes.get(row), note]))
    findings = replace(second.findings, passage=replace(real, sentences=cited))
    return Judgement(findings, second.decision, notes, bridges)


def _unsound(label: Label, swaps: Sequence[Swap], premise: str, hypothesis: str) -> list[Swap]:
    """The unlicensed swaps on which the verdict rests: but for them, the hypothesis repeats the premise."""
    new_words = _new_words(premise, hypothesis, swaps)
    unlicensed = [swap for swap in swaps if not swap.is_licensed and swap.fit > 1]
    if label == Label.NEUTRAL or new_words - _NEGATIONS - set(content_words("any ever")):
        return []
    if label == Label.ENTAILMENT:
        return [swap for swap in unlicensed if not _may_be_one_case(swap)]
    # A contradiction may also be read from the hypothesis: "No bird talks" rules out "All parrots talk".
    denials = [sum(word in _NEGATIONS for word in content_words(text)) for text in (premise, hypothesis)]
    return [
        swap
        for swap in unlicensed
        if denials[0] % 2 == denials[1] % 2
        or swap.new.polarity != (Polarity.DOWN if swap.rises else Polarity.UP)
    ]


def _may_be_one_case(swap: Swap) -> bool:
    """As "A dog chases birds" may be, and then "An animal chases birds" follows."""
    return swap.rises and is_generic(swap.new.tree, swap.new.head) and bool(swap.new.dependents("det"))


def _withdrawn(judgement: Judgement, swaps: Sequence[Swap], taxonomy: Taxonomy) -> Judgement:
    notes: dict[int, str] = {}
    for swap in swaps:
        unsettled = f'here "{swap.old.text}" does not settle "{swap.new.text}"'
        notes |= dict.fromkeys(_rows(judgement, swap), f"{taxonomy.statement(*swap.ends)}, but {unsettled}")
    return judgement.withdrawn(notes)
