"""Fixed-point inversion: the words before a pivot go to the end. Moving an adverbial is its harmless twin."""

import random
from collections.abc import Iterator

from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.marks import join
from nsqa.contrast.pairs import ENTAILED, NOT_ENTAILED, Draft, both_ways
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma
from nsqa.language.clauses.lexicon import WORDS
from nsqa.parsing import Word

_MIN_PART = 2
_NEEDS_ADVERBIAL = WORDS.place_verbs | WORDS.placing_verbs | WORDS.prepositional_verbs


def inverted(sentence: ParsedSentence, rng: random.Random) -> str | None:
    words = sentence.words
    # A later cut would leave most of the sentence as it was.
    pivots = [word for word in words[_MIN_PART : 1 + 2 * len(words) // 3] if _breaks_phrase(sentence, word)]
    if not pivots or not sentence.subject_words:
        return None
    pivot = rng.choice(pivots)
    return join(sentence.body[pivot.start :], sentence.before(pivot))


def with_adverbial_moved(sentence: ParsedSentence) -> str | None:
    """A closing adverbial put first, or an opening one put last."""
    tree, root = sentence.tree, sentence.root
    if not sentence.subject_words or sentence.root_has("conj", "ccomp", "xcomp") or sentence.has("negative"):
        return None
    start = sentence.subject_words[0]
    if start.tag.startswith("PRP"):  # it may stand for a noun in the adverbial
        return None
    for adverbial in tree.children(root, "obl", "advcl"):
        words = sentence.phrase(adverbial)
        openers = CLASSES["movable_conjunctions" if adverbial.is_a("advcl") else "movable_prepositions"]
        if len(words) < 2 or words[0].lower not in openers:
            continue
        if words[0].index == 0 and start.index - words[-1].index <= 2 and sentence.body.count(",") <= 1:
            return join(sentence.body[start.start :], sentence.text(words))
        free = adverbial.is_a("advcl") or (root.is_verb and _is_complete(sentence))
        if words[-1] == sentence.words[-1] and start.index == 0 and free and "," not in sentence.body:
            return f"{sentence.text(words)}, {sentence.before(words[0])}"
    return None


def inversion_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence = seed.sentence
    corrupt, moved = inverted(sentence, rng), with_adverbial_moved(sentence)
    if moved and rng.random() < 0.5:  # or the comma alone would tell the label
        moved = moved.replace(", ", " ") if sentence.is_scene else moved
    for edited, labels in ((corrupt, NOT_ENTAILED), (moved, ENTAILED)):
        if edited and seed.premise:
            yield Draft(seed.premise, edited, labels)
        elif edited:
            yield from both_ways(sentence.body, edited, labels)


def _is_complete(sentence: ParsedSentence) -> bool:
    """Whether the verb can do without its adverbial."""
    if sentence.is_scene:
        return lemma(sentence.root) not in CLASSES.aiming_verbs | WORDS.placing_verbs
    return sentence.root_has("obj") and lemma(sentence.root) not in _NEEDS_ADVERBIAL | CLASSES.aiming_verbs


def _breaks_phrase(sentence: ParsedSentence, pivot: Word) -> bool:
    """Whether a cut before `pivot` parts words that belong together, so that no reading is left."""
    previous = sentence.words[pivot.index - 1]
    if previous.end == pivot.start or not pivot.text.isalnum() or not previous.text.isalnum():
        return False
    # Cut before the subject's noun, the clause stays whole and only gains a tail.
    if not sentence.subject or pivot.index <= sentence.subject.index:
        return False
    # A cut after a preposition is still English: "The children a teacher is talking to".
    inside = previous.is_a("det", "amod", "nmod:poss") and previous.head >= pivot.index
    return inside or pivot in sentence.subject_words
