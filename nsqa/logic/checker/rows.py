"""A sub-fact is settled by its evidence, in the way that it says."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from nsqa.language.verbatim import wording
from nsqa.language.words import all_words
from nsqa.logic.checker.paths import leads
from nsqa.logic.checker.proofs import check_steps
from nsqa.logic.checker.quotes import Quotes, Standing
from nsqa.logic.checker.step import require
from nsqa.logic.checker.values import relations
from nsqa.logic.checker.words import beyond
from nsqa.records import Evidence, Fact, Label, ScoredSubFact, StepKind, Support

_BY_VALUE = re.compile(r'by value, "(.+?)" (implies|rules out) "(.+?)"(?=;|$)')
_BY_KIND = re.compile(r'(?:^|; )([^;]+?), so "[^;]+?" in the premise is read as "[^;]+?"(?=;|$)')
_VERBS = {"implies": Label.ENTAILMENT, "rules out": Label.CONTRADICTION}
_SUPPORTS = {
    frozenset([True]): Support.KNOWLEDGE,
    frozenset([False]): Support.PREMISE,
    frozenset([True, False]): Support.BOTH,
}


def check_row(row: ScoredSubFact, sentence: str, quotes: Quotes, answers: tuple[str, ...]) -> Counter[str]:
    """`sentence` is the one that it is part of. Gives the number of steps of each sort."""
    standings = [quotes.check(one) for one in row.evidence]
    note = (row.note or "") * (row.support != Support.NONE)
    counts = Counter(quotes=len(standings), exact=_paths(row.evidence, standings, note))
    if row.support not in (Support.NONE, Support.CONTRADICTED):
        stored = frozenset(bool(one.source) for one in row.evidence)
        require(_SUPPORTS.get(stored) == row.support, f"its evidence is not of the kind {row.support}")
    require(row.evidence or row.steps or row.support == Support.NONE, "it cites nothing")
    require(row.steps or row.by not in (StepKind.RULE, StepKind.TABLE), "its steps are missing")
    require(row.support != Support.NONE or not row.by, "it is said to be both open and settled")
    if row.steps:
        check_steps(row, quotes.source, answers)
        counts += _sorted_steps(row, sentence, standings)
    elif row.by == "quote":
        is_verbatim = any(_repeats(one.says, row.text, sentence) for one in standings if one.says)
        require(is_verbatim and row.support != Support.CONTRADICTED, "no quote asserts it word for word")
    elif row.support != Support.NONE:
        read = [quotes.setting, *(one.text for one in row.evidence), *(one.headings for one in standings)]
        counts.update(readings=1, exact=_comparisons(row, sentence, read))
    return counts


def check_cited(cited: Sequence[Evidence], quotes: Quotes) -> None:
    """What is shown, though it is no proof."""
    _paths(cited, [quotes.check(one) for one in cited], "")


def _sorted_steps(row: ScoredSubFact, sentence: str, standings: Sequence[Standing]) -> Counter[str]:
    """A reading that repeats its quote is just that quote. To take a sentence apart is a parser's reading."""
    counts = Counter(readings=int(wording(row.text) != wording(sentence)))
    for number, step in enumerate(row.steps, 1):
        said = [standings[at].says for at in step.evidence]
        is_counted = step.kind == StepKind.TABLE  # a cancelled order is a row too
        require(
            all(said) or is_counted,
            f"step {number} rests on words that are no whole, asserted sentence or row",
        )
        if step.kind != StepKind.READING:
            counts.update(["exact", step.kind])
        elif wording(step.text) not in map(wording, said):
            counts["readings"] += 1
    return counts


def _repeats(quote: str, row: str, sentence: str) -> bool:
    """A list item or a table's row is quoted with the lead-in or the headers that its sub-facts hold."""
    words, own = iter(all_words(quote)), all_words(sentence)
    is_completed = bool(beyond(row, sentence)) and not beyond(row, quote)
    return wording(quote) in (wording(row), wording(sentence)) or (
        is_completed and all(one in words for one in own)
    )


def _paths(cited: Sequence[Evidence], standings: Sequence[Standing], note: str) -> int:
    """A path of one fact is named only in the note."""
    facts = [
        (one.step, standing.fact or Fact(one.text, "", "", "", False, one.text, one.source))
        for one, standing in zip(cited, standings, strict=True)
        if one.source
    ]
    paths = [(path, [fact for _, fact in run]) for path, run in groupby(facts, lambda one: one[0]) if path]
    for path, own in paths:
        require(leads(path, own), f"its facts do not link up to say that {path}")
    short = {one for one in _BY_KIND.findall(note) if one not in dict(paths)}
    for path in short:
        require(any(leads(path, [fact]) for _, fact in facts), f"no fact says that {path}")
    return len(paths) + len(short)


def _comparisons(row: ScoredSubFact, sentence: str, quotes: Sequence[str]) -> int:
    found = _BY_VALUE.findall(row.note or "")
    for given, verb, claimed in found:
        holds = any(_VERBS[verb] in relations(given, quotes, claimed, one) for one in (sentence, row.text))
        require(holds, f'it does not follow from the quotes that "{given}" {verb} "{claimed}"')
    if row.by == "values":
        is_denied = any(verb == "rules out" for _, verb, _ in found)
        require(found and is_denied == (row.support == Support.CONTRADICTED), "its values say otherwise")
    return len(found)
