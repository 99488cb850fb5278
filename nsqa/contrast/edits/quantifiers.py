"""All, most, some and no; always, sometimes and never."""

import random
from collections.abc import Iterator

from nsqa.contrast.lexicon import CLASSES, read_data
from nsqa.contrast.marks import join, mark
from nsqa.contrast.pairs import CONTRADICTED, ENTAILED, NOT_ENTAILED, UNSUPPORTED, Draft, Labels
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma

_SCALES = read_data("quantifiers")
_DETERMINERS = ("all", "most", "many", "some", "several", "no")


def with_other_quantifier(sentence: ParsedSentence, rng: random.Random) -> str | None:
    own = sentence.words[0].lower
    if own not in _DETERMINERS or not (rest := _without_determiner(sentence)):
        return None
    return join(rng.choice([other for other in _DETERMINERS if other != own]), rest)


def quantifier_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence = seed.sentence
    if rest := _without_determiner(sentence):
        partitive = sentence.is_scene or rng.random() < 0.1
        for first, second, labels in _relations("determiners"):
            stated, claimed = (_quantified(word, rest, partitive=partitive) for word in (first, second))
            if not seed.premise:
                yield Draft(stated, claimed, labels, f"{first} {second}")
            elif first == sentence.words[0].lower and labels in (ENTAILED, CONTRADICTED):
                yield Draft(seed.premise, _quantified(second, rest, partitive=False), labels, second)
    if not seed.premise and (place := _adverb_place(sentence)) and (not rest or rng.random() < 0.3):
        for first, second, labels in _relations("adverbs"):
            stated, claimed = (join(place[0], mark(word), place[1]) for word in (first, second))
            yield Draft(stated, claimed, labels, f"{first} {second}")


def _relations(scale: str) -> Iterator[tuple[str, str, Labels]]:
    table = _SCALES[scale]
    for name, labels in (("entails", ENTAILED), ("leaves_open", UNSUPPORTED), ("falls_short", NOT_ENTAILED)):
        yield from ((first, second, labels) for first, others in table[name].items() for second in others)
    for first, others in table["contradicts"].items():
        for second in others:
            yield from ((first, second, CONTRADICTED), (second, first, CONTRADICTED))


def _quantified(quantifier: str, rest: str, *, partitive: bool) -> str:
    if partitive:
        quantifier = f"{'none' if quantifier == 'no' else quantifier} of the"
    return mark(join(quantifier, rest))


def _is_simple(sentence: ParsedSentence, start: int) -> bool:
    """Whether the sentence is one clause, with nothing from `start` on that a quantifier would bear on."""
    words = sentence.subject_words
    if not words or words[0].index or "," in sentence.body:
        return False
    others = CLASSES.quantifiers | CLASSES.negative | CLASSES.positive_polarity | CLASSES.others
    return not sentence.root_has("conj", "ccomp", "parataxis", "dep") and not any(
        word.lower in others or word.tag in ("JJS", "RBS") for word in sentence.words[start:]
    )


def _without_determiner(sentence: ParsedSentence) -> str | None:
    """The sentence from its plural subject's first word that is no determiner."""
    subject, opening = sentence.subject, sentence.words[0].lower
    counted = sentence.is_scene and opening in ("the", *CLASSES.numerals)
    start = int(opening in _DETERMINERS or counted)
    if not subject or subject.tag != "NNS" or not _is_simple(sentence, start):
        return None
    if not sentence.verb or sentence.verb.tag == "VBZ":
        return None
    if sentence.tree.child(subject, "conj") or subject.lower in CLASSES.collectives:
        return None
    if any(word.tag not in ("JJ", "NN", "VBG", "VBN") for word in sentence.words[start : subject.index]):
        return None
    root = sentence.root
    if root.is_noun and sentence.root_has("cop") and (root.tag != "NNS" or sentence.determiner(root)):
        return None
    return sentence.body[sentence.words[start].start :] if subject.index >= start else None


def _adverb_place(sentence: ParsedSentence) -> tuple[str, str] | None:
    """The text before and after the place of "always" in a general statement."""
    verb, root = sentence.verb, sentence.root
    if sentence.is_scene or not verb or verb.tag not in ("VBZ", "VBP") or not root.is_verb:
        return None
    if not _is_simple(sentence, 0) or sentence.root_has("advmod") or sentence.has("pronouns"):
        return None
    subject = sentence.subject
    if not subject or not subject.is_noun or sentence.determiner(subject) not in ("", "a", "an"):
        return None
    if any(word.is_finite for word in sentence.subject_words) or sentence.neighbour(root, -1) == "being":
        return None
    if lemma(root) in CLASSES.timeless_verbs or (verb != root and lemma(verb) != "be"):
        return None
    return sentence.before(root), sentence.body[root.start :]
