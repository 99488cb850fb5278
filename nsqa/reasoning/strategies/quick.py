"""The quick path: one pass gives a sentence's verdict and rows, and doubtful rows are read again alone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nsqa.language.clauses.sub_facts import whole
from nsqa.language.words import content_words
from nsqa.models.aggregator import Aggregator, Decision
from nsqa.models.neural import NeuralModule, read_whole
from nsqa.reasoning.derivation import Derivation, Method, rounded
from nsqa.reasoning.modules import Findings, Modules
from nsqa.reasoning.sentences import CONJUNCTION
from nsqa.reasoning.strategies.judge import Judge, Pairs, as_read, left_open
from nsqa.reasoning.thresholds import FACT_ENTAILS, FACT_WORDS, RULED_OUT
from nsqa.records import Evidence, Hit, Label, SubFact

_HITS, _FACTS = 10, 2  # for each row, looked at and read; each that is read costs an encoder pass


def one_pass(modules: Modules, aggregator: Aggregator, pairs: Pairs) -> list[Derivation]:
    if not pairs:
        return []
    findings = modules.examine(pairs)
    decisions = aggregator.decide([one.signals for one in findings])
    return list(map(_derived, (text for _, text in pairs), findings, decisions))


def _derived(text: str, found: Findings, decision: Decision) -> Derivation:
    signals, quotes, rows = found.signals, found.passage.sentences, []
    for at, (part, label) in enumerate(zip(found.sub_facts, decision.sub_fact_labels, strict=True)):
        is_stored = at in decision.by_knowledge
        row = Derivation(
            part.text,
            signals.neural.sub_facts[at],
            sub_fact=part,
            matcher=signals.matcher[at],
            lookup=signals.lookup[at],
            hits=found.hits[at][:_HITS],
            assigned=Label.NEUTRAL if is_stored else label,
        )
        rows.append(replace(row, evidence=(_cite(row.hits[0]),)) if is_stored else _quoting(row, quotes[at]))
    sentence = Derivation(text, decision.probabilities, parts=tuple(rows), excerpt=found.passage.text)
    return _quoting(sentence, dict.fromkeys(one for own in quotes for one in own))


def _quoting(step: Derivation, sentences: Iterable[str]) -> Derivation:
    if step.label == Label.NEUTRAL:
        return step
    score = rounded(step.probabilities[list(Label).index(step.label)])
    return replace(step, evidence=tuple(Evidence(one, score, None) for one in sentences))


def reread(judge: Judge, pairs: Pairs) -> list[Derivation]:
    """In one pass, shared words can drown a false sub-fact, and its fault can rub off on a true one."""
    first, pairs = as_read(judge, pairs)
    first = list(map(_reconciled, first))
    doubted = [
        (n, at) for n, one in enumerate(first) for at in range(len(one.parts)) if _is_doubtful(one, at)
    ]
    readings = judge([(pairs[n][0], f"{first[n].parts[at].text}.") for n, at in doubted])
    found = list(first)
    for (n, at), alone in zip(doubted, readings, strict=True):
        row, follows = first[n].parts[at], alone.label == Label.ENTAILMENT
        note = f"read by itself, it {'follows' if follows else 'does not follow'} from the premise"
        anew = row.settled(alone.probabilities, Method.READING, note, alone.evidence)
        revised = found[n].revised({at: anew}, may_rise=False)
        if row.label == Label.ENTAILMENT:
            stands = alone.probabilities[0] < RULED_OUT
        else:  # where the rows gave the verdict, one of them keeps the blame
            stands = not first[n].adds_up or (follows and revised.adds_up)
        if stands:
            found[n] = revised
    return found


def _reconciled(found: Derivation) -> Derivation:
    """A contradiction needs both readings, the row's and the sentence's. A lone row is the sentence."""
    rows = list(found.parts)
    for at, row in enumerate(rows):
        if (row.label, found.label) == (Label.CONTRADICTION, Label.NEUTRAL):
            note = "it looks contradicted, but the statement does not"
            rows[at] = row.settled(left_open(row.probabilities), Method.READING, note)
        elif len(rows) == 1 and row.label != found.label:
            note = "as NSnet reads it by itself"
            rows[at] = row.settled(found.probabilities, Method.READING, note, found.evidence)
    return replace(found, parts=tuple(rows))


def _is_doubtful(found: Derivation, at: int) -> bool:
    """A failed row that the verdict belies; in a conjunction, also a row that shared words belie."""
    row, failed = found.parts[at], sum(one.label != Label.ENTAILMENT for one in found.parts)
    if row.label != Label.ENTAILMENT and not found.adds_up:
        return True
    if not CONJUNCTION.search(found.text):
        return False
    if row.label != Label.ENTAILMENT:
        return failed > 1 and (row.label == Label.CONTRADICTION or row.matcher == 1)
    return found.label == Label.ENTAILMENT and any(is_drowned(row, other) for other in found.parts)


def is_drowned(row: Derivation, other: Derivation) -> bool:
    """Whether its evidence has none of the words that set it apart from the other, in any form."""
    words = set(content_words(row.text)).difference(content_words(other.text))
    roots = tuple(word[: max(3, len(word) - 1)] for word in words)  # "base" is in "basic", of another stem
    cited = (word for one in row.evidence for word in content_words(one.text))
    return bool(roots) and not any(word.startswith(roots) for word in cited)


def shown(found: Sequence[Derivation], neural: NeuralModule) -> list[Derivation]:
    """The last step: a row gets the best stored fact that entails it, and a verdict a row that carries it.

    Similarity is not support: "ice melts" is close to "ice does not melt". So the fact is read as a premise.
    """
    close = {row.sub_fact: (row.text, _close_facts(row)) for one in found for row in one.parts}
    tried = [(part, text, hit) for part, (text, hits) in close.items() for hit in hits]
    scores = read_whole(neural, [(hit.fact.text, text) for _, text, hit in tried])[:, 0]
    facts: dict[SubFact | None, Evidence] = {}
    for (part, _, hit), score in zip(tried, scores, strict=True):
        if score >= FACT_ENTAILS:
            facts.setdefault(part, _cite(hit))
    return [
        replace(one, parts=(*(_citing(row, facts.get(row.sub_fact)) for row in one.parts), *_whole_row(one)))
        for one in found
    ]


def _close_facts(row: Derivation) -> list[Hit]:
    words = set(content_words(row.text))
    shared = ((hit, words.intersection(content_words(hit.fact.text))) for hit in row.hits)
    return [hit for hit, own in shared if len(own) >= FACT_WORDS * len(words)][:_FACTS]


def _cite(hit: Hit) -> Evidence:
    return Evidence(hit.fact.text, rounded(hit.score), hit.fact.source, quote=hit.fact.sentence)


def _citing(row: Derivation, fact: Evidence | None) -> Derivation:
    if not fact or row.label == Label.CONTRADICTION or (row.label == Label.ENTAILMENT and row.rests_on_facts):
        return row
    return replace(row, evidence=(*(one for one in row.evidence if not one.source), fact))


def _whole_row(found: Derivation) -> list[Derivation]:
    """It carries a verdict that the rows do not add up to. In the paper, a stored fact may carry a row."""
    rows, text = found.parts, found.text
    is_carried = all(row.label == Label.ENTAILMENT or (row.is_open and row.rests_on_facts) for row in rows)
    if found.adds_up or (found.label == Label.ENTAILMENT and is_carried):
        return []
    matcher, lookup = min(row.matcher for row in rows), min(row.lookup for row in rows)
    own = replace(found, parts=(), sub_fact=whole(text, (0, len(text))), matcher=matcher, lookup=lookup)
    return [replace(own, note="read as a whole")]
