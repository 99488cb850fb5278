"""One word for another: a synonym, an opposite, a rival from an exclusive set, or a wider word."""

import random
from collections.abc import Callable, Iterator

from nsqa.contrast.edits.negation import denial_labels, negated
from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.pairs import ENTAILED, LIKELY_CONTRADICTED, NOT_ENTAILED, Draft, Labels, both_ways, one_way
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma, replaced_once, stems
from nsqa.contrast.thesaurus import hypernyms, hyponyms, opposites, rivals, synonyms
from nsqa.parsing import Word

Lookup = Callable[[ParsedSentence, Word], list[str]]


def with_synonym(sentence: ParsedSentence, rng: random.Random) -> str | None:
    changes = _changes(sentence, synonyms, rng)
    return sentence.replaced([changes[0][0]], changes[0][1]) if changes else None


def with_rival(sentence: ParsedSentence, rng: random.Random) -> str | None:
    changes = _clashes(sentence, rng)
    return sentence.replaced([changes[0][0]], changes[0][1]) if changes else None


def synonym_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    """A synonym alone keeps the meaning. Beside a "not" or an opposite, it must not hide that."""
    sentence = seed.sentence
    clashes = _clashes(sentence, rng)
    for word, other in _changes(sentence, synonyms, rng):
        reworded, topic = sentence.replaced([word], other), lemma(word)
        if seed.premise:
            yield Draft(seed.premise, reworded, ENTAILED, topic)
            continue
        yield from both_ways(sentence.body, reworded, ENTAILED, topic)
        for changed, rival in clashes[:1]:
            clashing, labels = sentence.replaced([changed], rival), _clash_labels(sentence, changed)
            yield Draft(reworded, clashing, labels, topic)
            if changed == word:
                yield Draft(clashing, reworded, labels, topic)
        if not clashes and (negative := negated(sentence)):
            yield Draft(reworded, negative, denial_labels(sentence), topic)


def substitution_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence = seed.sentence
    for word, other in _clashes(sentence, rng):
        labels, topic = _clash_labels(sentence, word), lemma(word)
        old, new = sentence.marked([word]), sentence.replaced([word], other)
        if not seed.premise:
            third = [rival for rival in rivals(sentence, word) if rival != other]
            if third and rng.random() < 0.4:  # so that rare members also meet each other
                old = sentence.replaced([word], rng.choice(third))
            yield from both_ways(old, new, labels, topic)
        elif not _lists_kin(seed, word) and (changed := replaced_once(seed.premise, word.text, other)):
            yield Draft(seed.premise, new, labels, topic)
            yield Draft(changed, old, labels, topic)
            yield Draft(changed, new, ENTAILED, topic)
    if sentence.is_scene and sentence.is_upward:
        yield from _is_a_drafts(seed, rng)


def _is_a_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence = seed.sentence
    for word, wider in _changes(sentence, hypernyms, rng):
        if seed.premise or sentence.has("pronouns"):  # "a person and his dog" still says that it is a man
            premise = seed.premise or sentence.body
            yield Draft(premise, sentence.replaced([word], wider), ENTAILED, lemma(word))
        else:
            yield from one_way(sentence.marked([word]), sentence.replaced([word], wider), lemma(word))
    if not seed.premise and not sentence.has("pronouns"):
        for word, narrower in _changes(sentence, hyponyms, rng):
            yield from one_way(sentence.replaced([word], narrower), sentence.marked([word]), lemma(word))


def _changes(sentence: ParsedSentence, lookup: Lookup, rng: random.Random) -> list[tuple[Word, str]]:
    """In random order, each word that occurs once and has a replacement, with one of them."""
    lemmas = [lemma(word)[:5] for word in sentence.words]
    found = [
        (word, rng.choice(others))
        for word in sentence.words
        if lemmas.count(lemmas[word.index]) == 1 and (others := lookup(sentence, word))
    ]
    return rng.sample(found, len(found))


def _clashes(sentence: ParsedSentence, rng: random.Random) -> list[tuple[Word, str]]:
    if sentence.has("negative") or any(word.lower in ("or", "if", "whether") for word in sentence.words):
        return []
    found = _changes(sentence, lambda *place: opposites(*place) or rivals(*place), rng)
    gendered = sentence.has("pronouns")
    return [
        (word, other)
        for word, other in found
        if not (gendered and lemma(word) in CLASSES.actors)
        # "How hot it is" and "how cold it is" ask the same.
        and sentence.neighbour(word, -1) not in ("how", "as")
    ]


def _clash_labels(sentence: ParsedSentence, word: Word) -> Labels:
    """Opposite claims about one thing contradict. Claims about opposite things need not."""
    if sentence.is_scene:
        return LIKELY_CONTRADICTED
    if word in sentence.subject_words or not sentence.in_main_clause(word):
        return NOT_ENTAILED
    # That plants release oxygen does not rule out that they release nitrogen.
    return NOT_ENTAILED if word.tag in ("NN", "NNS") and word != sentence.root else LIKELY_CONTRADICTED


def _lists_kin(seed: Seed, word: Word) -> bool:
    """Whether the premise also has an opposite or a rival of the word, and so may say both things."""
    kin = opposites(seed.sentence, word) + rivals(seed.sentence, word)
    return not stems(" ".join(kin)).isdisjoint(stems(seed.premise or ""))
