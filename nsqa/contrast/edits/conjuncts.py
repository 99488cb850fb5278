"""Conjuncts added, dropped, reordered and denied."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from nsqa.contrast.coordination import (
    Conjunct,
    Coordination,
    coordinations,
    is_distributive,
    noun_frame,
    takes_list,
    verb_conjunct,
)
from nsqa.contrast.edits.negation import has_one_subject, negated
from nsqa.contrast.lexicon import CLASSES, read_data
from nsqa.contrast.marks import finish, join, mark, unmarked
from nsqa.contrast.pairs import CONTRADICTED, ENTAILED, UNSUPPORTED, Draft
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma, stems
from nsqa.contrast.thesaurus import companions
from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.morphology import inflect

_ADDITIONS = read_data("additions")
_MAX_CLAUSE_WORDS = 14
_INDEFINITE = re.compile(r"^(?:(?:an?|one|some|the) )?")


class ConjunctDrafts:
    """Keeps the general statements that it has seen: they lend on-topic conjuncts to later ones."""

    def __init__(self) -> None:
        self._by_noun: dict[str, list[ParsedSentence]] = defaultdict(list)

    def __call__(self, seed: Seed, rng: random.Random) -> Iterator[Draft]:
        sentence = seed.sentence
        for own in coordinations(sentence):
            if not seed.premise:
                extra = rng.randrange(len(own.conjuncts)) if own.movable else len(own.conjuncts) - 1
                yield from _drafts(sentence, own, extra, "own", rng)
            elif own.movable:
                yield Draft(seed.premise, own.write(own.conjuncts[::-1]), ENTAILED, "own")
        if not _is_single(sentence):
            return
        lends = _can_lend(sentence)
        for topic, wider in [*_additions(sentence, rng), *(self._borrowings(seed, rng) if lends else ())]:
            if not seed.premise:
                yield from _drafts(sentence, wider, 1, topic, rng)
            elif _is_news(seed.premise, wider, topic):
                yield from _premise_drafts(seed, wider, topic, rng)
        if lends:
            for noun in dict.fromkeys(lemma(word) for word in sentence.words if word.is_noun):
                self._by_noun[noun].append(sentence)

    def _borrowings(self, seed: Seed, rng: random.Random) -> Iterator[tuple[str, Coordination]]:
        sentence, known = seed.sentence, stems(join(seed.premise or "", seed.sentence.body))
        subject = sentence.text(sentence.subject_words)
        lenders = [
            other
            for word in sentence.words
            for other in self._by_noun.get(lemma(word), [])[-30:]
            if len(news := stems(_predicate(other).text)) > 1 and news.isdisjoint(known)
        ]
        alike = [other for other in lenders if other.text(other.subject_words) == subject]
        if alike and sentence.verb:
            both = (_predicate(sentence), _predicate(rng.choice(alike)))
            yield "borrowed verb", Coordination(sentence.before(sentence.verb), both, "")
        elif lenders:
            both = (_clause(sentence), _clause(rng.choice(lenders)))
            yield "borrowed clause", Coordination("", both, "", clauses=True)


def with_conjunct(sentence: ParsedSentence, rng: random.Random) -> str | None:
    found = [wider for _, wider in _additions(sentence, rng)] if _is_single(sentence) else []
    wider = rng.choice(found) if found else None
    return wider.write(wider.conjuncts) if wider else None


def _drafts(
    sentence: ParsedSentence, frame: Coordination, position: int, topic: str, rng: random.Random
) -> Iterator[Draft]:
    """Pairs that turn on the conjunct at `position`."""
    extra = frame.conjuncts[position].marked()
    kept = [conjunct for index, conjunct in enumerate(frame.conjuncts) if index != position]
    listed = [*kept, extra]
    if frame.movable:
        listed = rng.sample(listed, len(listed))
    full, short = frame.write(listed), frame.write(kept)
    yield from [Draft(short, full, UNSUPPORTED, topic)] * 3
    yield Draft(full, short, ENTAILED, topic)
    if frame.movable:
        yield from [Draft(frame.write(listed[::-1]), full, ENTAILED, topic)] * 2
        if topic != "adjective" and sentence.subject and sentence.subject.lower not in CLASSES.unnamed:
            yield Draft(_followed(short, sentence, frame, extra, rng), full, ENTAILED, topic)
    if extra.denial:
        denying = frame.write(kept, denied=extra.denial)
        yield from [Draft(denying, full, CONTRADICTED, topic)] * 2
        if rng.random() < 0.5:
            yield Draft(full, denying, CONTRADICTED, topic)
            yield Draft(denying, short, ENTAILED, topic)
    # In a general statement, "eat seeds or insects" often means that they eat both.
    if sentence.is_scene and frame.movable and not frame.clauses and rng.random() < 0.3:
        either = frame.write(listed, "or")
        yield Draft(short, either, ENTAILED, topic)
        yield Draft(either, unmarked(rng.choice([short, full])), UNSUPPORTED, topic)


def _premise_drafts(seed: Seed, frame: Coordination, topic: str, rng: random.Random) -> Iterator[Draft]:
    """The hypothesis gains a conjunct, and the premise may gain a sentence about it."""
    premise = seed.premise or seed.sentence.body
    stated, extra = frame.conjuncts[0], frame.conjuncts[1].marked()
    full = frame.write(rng.sample([stated, extra], 2))
    yield from [Draft(premise, full, UNSUPPORTED, topic)] * 2
    if frame.clauses or (topic != "adjective" and has_one_subject(seed)):
        yield Draft(_followed(premise, seed.sentence, frame, extra, rng), full, ENTAILED, topic)
    if frame.clauses and extra.denial:
        yield Draft(_sentences(rng.sample([premise, extra.denial], 2)), full, CONTRADICTED, topic)


def _followed(
    text: str, sentence: ParsedSentence, frame: Coordination, extra: Conjunct, rng: random.Random
) -> str:
    """The text with a second sentence that states the conjunct."""
    second = frame.write([extra])
    if sentence.is_scene and frame.before:  # "A man sings. A man waves." could be two men
        return _sentences([text, _INDEFINITE.sub("the ", second)])
    return _sentences(rng.sample([text, second], 2))


def _sentences(texts: list[str]) -> str:
    return " ".join(finish(text, ".")[0] for text in texts)


def _is_news(premise: str, frame: Coordination, topic: str) -> bool:
    """Whether the premise is silent on the added conjunct. A list of its own may have it in other words."""
    if topic == "noun" and (" and " in premise or frame.after_singular is not None):
        return False
    return topic == "borrowed clause" or stems(premise).isdisjoint(stems(frame.conjuncts[1].text))


def _is_single(sentence: ParsedSentence) -> bool:
    words = sentence.subject_words
    listing = any(word.is_a("conj", "cc", "ccomp", "dep") or word.text == "," for word in sentence.words)
    return bool(words) and words[0].index == 0 and not listing and is_distributive(sentence)


def _can_lend(sentence: ParsedSentence) -> bool:
    return (
        not sentence.is_scene
        and not sentence.has("actors", "plural_words")  # a caption that passes for a general statement
        and len(sentence.words) <= _MAX_CLAUSE_WORDS
        and sentence.verb == sentence.words[len(sentence.subject_words)]
        and not sentence.has("pronouns", "pointing", "others")
    )


def _predicate(sentence: ParsedSentence) -> Conjunct:
    conjunct = verb_conjunct(sentence, sentence.root, sentence.words[len(sentence.subject_words) :])
    return conjunct if negated(sentence) else replace(conjunct, denial=None)


def _clause(sentence: ParsedSentence) -> Conjunct:
    negative = negated(sentence)
    return Conjunct(sentence.body, negative and unmarked(negative))


def _additions(sentence: ParsedSentence, rng: random.Random) -> Iterator[tuple[str, Coordination]]:
    """The sentence's own phrase with a second one from the word lists."""
    own = stems(sentence.body)
    for topic, frame in (*_added_nouns(sentence, rng), *_added_to_scene(sentence, rng)):
        if own.isdisjoint(stems(frame.conjuncts[1].text)) or topic == "noun":
            yield topic, frame


def _added_nouns(sentence: ParsedSentence, rng: random.Random) -> Iterator[tuple[str, Coordination]]:
    for noun in sentence.tree.children(sentence.root):
        others = companions(sentence, noun) if takes_list(sentence, noun) else []
        words = sentence.phrase(noun, "case") if others else []
        frame = noun_frame(sentence, noun, words) if words and words[-1] == noun else None
        determiner = sentence.determiner(noun)
        if not frame or (determiner not in ("", "a", "an", "the")) or sentence.has("quantifiers"):
            continue
        # The added noun could borrow the adjective of "warm air", in one order but not the other.
        if determiner or len(words) == 1:
            texts = (sentence.text(words), unmarked(join(determiner, mark(rng.choice(others)))))
            both = tuple(Conjunct(text, f"not {text}", noun.tag == "NNS") for text in texts)
            yield "noun", replace(frame, conjuncts=both)


def _added_to_scene(sentence: ParsedSentence, rng: random.Random) -> Iterator[tuple[str, Coordination]]:
    root, subject = sentence.root, sentence.subject
    if not subject or not sentence.is_scene or lemma(subject) not in CLASSES.actors:
        return
    actor = "animal" if lemma(subject) in CLASSES.animals else "person"
    if sentence.is_progressive or root == sentence.verb:
        verb, _, rest = rng.choice(_ADDITIONS["actions"][actor]).partition(" ")
        added = join(inflect(verb, root.tag) or verb, rest)
        own = verb_conjunct(sentence, root, sentence.words[root.index :])
        both = (own, Conjunct(added, f"not {added}" if root.tag == "VBG" else None))
        yield "verb", Coordination(sentence.before(root), both, "")
    for word in sentence.tree.children(subject, "amod"):
        alone = word.index == 1 == subject.index - 1 and word.tag == "JJ" and sentence.determiner(subject)
        if alone and word.lower in CLASSES.qualities - WORDS.colours:
            texts = (word.text, rng.choice(_ADDITIONS["qualities"][actor]))
            both = (Conjunct(texts[0], None), Conjunct(texts[1], f"not {texts[1]}"))
            yield "adjective", Coordination(sentence.before(word), both, sentence.after(word))
    if rng.random() < 0.3:
        clause = rng.choice(_ADDITIONS["clauses"])
        added_clause = Conjunct(clause, clause.replace(" is ", " is not ", 1))
        yield "clause", Coordination("", (_clause(sentence), added_clause), "", clauses=True)
