"""Which pairs NSnet settles, and what is done for every sentence that is judged by a premise."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from nsqa.documents import text_document
from nsqa.documents.json_record import record_passages
from nsqa.kb.index.finder import FactFinder
from nsqa.language.morphology import finite_tag
from nsqa.language.negation import ANY_NEGATION
from nsqa.language.words import all_words
from nsqa.reasoning.alignment.tokens import name_tokens
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.passages import WHOLE_UP_TO, split_premise
from nsqa.reasoning.reading.excerpts import coverage
from nsqa.reasoning.sentences import QUALIFIES
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import Judge
from nsqa.reasoning.strategies.quick import shown
from nsqa.reasoning.strategies.vetoes import aligned
from nsqa.reasoning.thresholds import CLEAR_COVERAGE
from nsqa.records import Label, Stance, SubFact

_PERSONAL = re.compile(r"\b(?:I|[Mm]y|[Ss]?[Hh]e|[Hh]is|[Hh]er)\b")
_LIMITS = re.compile(r"\b(?:says?|said|according|told|only|unless)\b|[?$£€]|\b(?:over|under) \d")

Bridges = Callable[[list[Derivation], FactFinder], list[Derivation]]


@dataclass(frozen=True)
class QuickPath:
    modules: Modules
    judge: Judge
    bridges: Bridges | None = None
    is_aligned: bool = False
    is_for_reader: bool = False
    """Whether longer premises and statements go to the verifier. A user's own model judges them all."""
    leaves_particulars: bool = False
    """Whether statements on particular things and events do too. NSnet learnt from general science."""

    def settled(self, sentences: Sequence[Statement]) -> dict[int, Derivation]:
        taken = {n: one for n, one in enumerate(sentences) if not self.is_for_reader or _is_plain(one)}
        if self.leaves_particulars:
            parts = self.modules.sub_facts(one.text for one in taken.values())
            taken = {n: one for n, one in taken.items() if _is_for_nsnet(one, parts[one.text])}
        return dict(zip(taken, self.judge([(one.context, one.text) for one in taken.values()]), strict=True))

    def finished(self, found: dict[int, Derivation], own: Collection[int]) -> dict[int, Derivation]:
        """Bridged, aligned, and with the stored facts that agree. `own` are those that NSnet settled."""
        before, found = found, dict(found)
        if self.bridges and (knowledge := self.modules.knowledge):
            tried = [
                n
                for n, one in found.items()
                if one.excerpt and not any(step.is_disputed for step in one.steps())
            ]
            found |= zip(tried, self.bridges([found[n] for n in tried], knowledge.finder()), strict=True)
        if self.is_aligned:
            unread = [
                n
                for n, one in found.items()
                if one.label != Label.NEUTRAL and (n in own or one is not before[n])
            ]
            checked = aligned([found[n] for n in unread], self.modules.decomposer.parser)
            found |= zip(unread, checked, strict=True)
        return found | dict(zip(own, shown([found[n] for n in own], self.modules.neural), strict=True))


def _is_plain(sentence: Statement) -> bool:
    """Whether it stands alone, and its premise is a line of running text that asserts what it says."""
    premise = sentence.context.strip()
    if (
        sentence.is_one_of_several
        or len(premise) > WHOLE_UP_TO
        or "\n" in premise
        or record_passages(premise)
    ):
        return False
    has_label = ":" in premise or "[ ]" in premise
    return not has_label or all(one.stance == Stance.ASSERTED for one in text_document(premise).passages)


def _is_for_nsnet(sentence: Statement, parts: Sequence[SubFact]) -> bool:
    """False proofs come where the premise has the statement's words, but says them of another thing or time,
    or only reports or limits them. NSnet is better at a loose paraphrase, and good at a plain denial."""
    text, premise = sentence.text, sentence.context
    if _PERSONAL.search(text) or len(split_premise(premise)) > 1:
        return False
    names = [
        one.text for one in name_tokens(text) if one.is_marked and one.text.istitle() and one.key.isalpha()
    ]
    shared = coverage(text, f"{premise} {' '.join(names)}")
    verbs = (word for part in parts for word in all_words(part.predicate)[:1])
    is_particular = any(name in premise or not text.startswith(name) for name in names if len(name) > 1)
    is_particular |= any(word == "will" or finite_tag(word) == "VBD" for word in verbs)
    is_limited = QUALIFIES.search(re.sub(ANY_NEGATION, "", premise)) or _LIMITS.search(premise)
    return not ((is_particular and shared >= CLEAR_COVERAGE) or (is_limited and coverage(text, premise) == 1))
