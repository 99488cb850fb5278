"""Who does what to whom: passivisation, and argument reordering."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.marks import join, mark, unmarked
from nsqa.contrast.pairs import CONTRADICTED, ENTAILED, NOT_ENTAILED, Draft, both_ways
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma, replaced_once, stems
from nsqa.contrast.thesaurus import opposites
from nsqa.language.morphology import finite_auxiliary, inflect
from nsqa.parsing import Word

_MAX_ARGUMENT_WORDS = 8


@dataclass(frozen=True, slots=True)
class Argument:
    text: str
    plural: bool


@dataclass(frozen=True, slots=True)
class Action:
    """A transitive clause, which can be written in either voice."""

    agent: Argument
    verb: str
    patient: Argument
    modal: str
    past: bool
    progressive: bool
    before: str
    after: str
    was_passive: bool

    def written(self, *, other_voice: bool = False) -> str:
        return self.active() if self.was_passive == other_voice else self.passive()

    def swapped(self) -> "Action":
        return replace(self, agent=self.patient, patient=self.agent)

    def active(self) -> str:
        return join(self.before, self.agent.text, self._active_verb(), self.patient.text, self.after)

    def passive(self, *, agent: bool = True) -> str:
        be = f"{self.modal} be" if self.modal else self._be(self.patient)
        verb = join(be, "being" if self.progressive else "", self._form("VBN"))
        return join(self.before, self.patient.text, verb, f"by {self.agent.text}" * agent, self.after)

    def cleft(self) -> str:
        """Moves the arguments and keeps their roles: "It is mice that owls eat"."""
        opening = join(self.before, "it was" if self.past else "it is")
        return join(opening, self.patient.text, "that", self.agent.text, self._active_verb(), self.after)

    def _be(self, subject: Argument) -> str:
        return finite_auxiliary("be", plural=subject.plural, past=self.past)

    def _active_verb(self) -> str:
        if self.modal:
            return f"{self.modal} {self.verb}"
        if self.progressive:
            return join(self._be(self.agent), self._form("VBG"))
        return self._form("VBD" if self.past else "VBP" if self.agent.plural else "VBZ")

    def _form(self, tag: str) -> str:
        return inflect(self.verb, tag) or self.verb


def passivised(sentence: ParsedSentence) -> str | None:
    action = _action(sentence)
    return action.passive() if action and not action.was_passive else None


def reordered(sentence: ParsedSentence) -> str | None:
    action = _directed_action(sentence)
    return action.swapped().written() if action else _exchanged(sentence)


def passive_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    if not (action := _directed_action(seed.sentence)):
        return
    if seed.premise:
        yield from _with_swap(seed.premise, action, partial(Action.written, other_voice=True))
        return
    # The odd-sounding sentence is seen on either side and under either label, so only the roles tell.
    action = action.swapped() if rng.random() < 0.3 else action
    yield from both_ways(action.active(), action.passive(), ENTAILED)
    yield from both_ways(action.active(), action.swapped().passive(), NOT_ENTAILED)
    if seed.sentence.is_scene and rng.random() < 0.4:
        yield from _with_swap(action.active(), action, partial(Action.passive, agent=False))


def reordering_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence, action = seed.sentence, _directed_action(seed.sentence)
    if (exchanged := _exchanged(sentence)) and not seed.premise:
        compared = sentence.root.tag == "JJR"
        yield from both_ways(sentence.body, exchanged, CONTRADICTED if compared else NOT_ENTAILED, "oblique")
        for opposite in opposites(sentence, sentence.root)[:1] if compared else ():
            if converse := replaced_once(unmarked(exchanged), sentence.root.text, opposite):
                yield from both_ways(sentence.body, converse, ENTAILED, "oblique")
    if action and seed.premise:
        yield from _with_swap(seed.premise, action, Action.written)
    elif action:
        action = action.swapped() if rng.random() < 0.4 else action
        yield from both_ways(action.written(), action.swapped().written(), NOT_ENTAILED)
        yield from _with_swap(action.cleft(), action, Action.written)
        if action.after and sentence.is_scene:
            yield from _with_swap(action.written(), replace(action, after=""), Action.written, "shorter")


def _with_swap(premise: str, action: Action, write: Callable[[Action], str], topic: str = "") -> list[Draft]:
    """The action follows from the premise, and with its roles swapped it does not."""
    kept, swapped = write(action), write(action.swapped())
    return [Draft(premise, kept, ENTAILED, topic), Draft(premise, swapped, NOT_ENTAILED, topic)]


def _directed_action(sentence: ParsedSentence) -> Action | None:
    """The action, if the swapped clause says something else."""
    action = _action(sentence)
    if not action or action.verb in CLASSES.symmetric_verbs or sentence.has("reciprocal"):
        return None
    return action if stems(action.agent.text).isdisjoint(stems(action.patient.text)) else None


def _action(sentence: ParsedSentence) -> Action | None:
    tree, root, verb = sentence.tree, sentence.root, sentence.verb
    if not verb or not sentence.subject or not sentence.subject_words or not root.is_verb:
        return None
    if lemma(root) in CLASSES.no_passive_verbs or sentence.has("negative", "quantifiers", "pronouns"):
        return None
    if sentence.root_has("conj", "xcomp", "ccomp", "iobj", "advcl", "compound", "dep", "parataxis"):
        return None
    passive, auxiliaries = sentence.root_has("aux:pass"), tree.children(root, "aux")
    other = tree.child(root, "obl:agent" if passive else "obj")
    words = sentence.phrase(other) if other else []
    between = sentence.words[sentence.subject_words[-1].index + 1 : root.index]
    if not other or not words or words[0].index != root.index + 1 or list(between) != auxiliaries:
        return None
    if any(lemma(word) != "be" and word.lower not in ("can", "will") for word in auxiliaries):
        return None
    first = _argument(sentence, sentence.subject, sentence.subject_words)
    second = _argument(sentence, other, words[passive:])
    progressive = root.tag == "VBG" or any(word.lower == "being" for word in auxiliaries)
    if not first or not second or f"{lemma(root)} {lemma(other)}" in CLASSES.fixed_phrases:
        return None
    if (progressive and verb.tag == "MD") or sentence.after(words[-1]).lstrip().startswith((",", "of ")):
        return None
    action = Action(
        agent=first,
        verb=lemma(root),
        patient=second,
        modal=verb.lower if verb.tag == "MD" else "",
        past=verb.tag == "VBD",
        progressive=progressive,
        before=sentence.before(sentence.subject_words[0]),
        after=sentence.after(words[-1]),
        was_passive=passive,
    )
    action = action.swapped() if passive else action
    # A clause that cannot be written back as it was has been misread.
    return action if action.written().split() == sentence.body.split() else None


def _argument(sentence: ParsedSentence, head: Word, words: list[Word]) -> Argument | None:
    if not head.is_noun or not 0 < len(words) <= _MAX_ARGUMENT_WORDS:
        return None
    if any(word.text == "," or word.is_finite or word.tag == "TO" or word.lower == "or" for word in words):
        return None
    if any(word.is_a("conj") and word.lower.endswith("ing") for word in words):  # "wearing a hat and dancing"
        return None
    return Argument(sentence.text(words), sentence.is_plural(head))


def _exchanged(sentence: ParsedSentence) -> str | None:
    """Swaps the ends of "from A to B", "turns A into B" or "A is larger than B"."""
    tree, root = sentence.tree, sentence.root
    if sentence.has("negative", "reciprocal", "pronouns") or not sentence.subject:
        return None
    by_case = {case.lower: word for word in tree.children(root, "obl") if (case := tree.child(word, "case"))}
    ends: tuple[Word | None, Word | None] = (None, None)
    if root.tag == "JJR" and "than" in by_case:
        agree = sentence.is_plural(sentence.subject) == sentence.is_plural(by_case["than"])
        ends = (sentence.subject if agree else None, by_case["than"])
    elif lemma(root) in CLASSES.directed_verbs:
        ends = (by_case.get("from") or tree.child(root, "obj"), by_case.get("to") or by_case.get("into"))
    first, second = (sentence.phrase(end, "case") if end else [] for end in ends)
    if not first or not second or first[-1].index >= second[0].index or not ends[0] or not ends[1]:
        return None
    if not _argument(sentence, ends[0], first) or not _argument(sentence, ends[1], second):
        return None
    if sentence.has("others") or stems(sentence.text(first)) == stems(sentence.text(second)):
        return None
    between = sentence.body[first[-1].end : second[0].start]
    swapped = sentence.text(second) + between + sentence.text(first)
    return sentence.before(first[0]) + mark(swapped) + sentence.after(second[-1])
