"""Embedded clause extraction. Whether the clause follows depends on the verb above it."""

import random
from collections.abc import Iterator

from nsqa.contrast.edits.negation import denial_labels, negated, negated_verb
from nsqa.contrast.lexicon import CLASSES, read_data
from nsqa.contrast.marks import mark, unmarked
from nsqa.contrast.pairs import ENTAILED, LIKELY_CONTRADICTED, NOT_ENTAILED, UNSUPPORTED, Draft
from nsqa.contrast.screening import is_plain
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma, words_of
from nsqa.language.clauses.rules.grammar import finite_verb

_FRAMES = read_data("frames")
_LABELS = {
    "factive": ENTAILED,
    "open": UNSUPPORTED,
    "doubting": NOT_ENTAILED,
    "refuting": LIKELY_CONTRADICTED,
}


def extracted_clause(sentence: ParsedSentence) -> str | None:
    """The finite clause under the main verb, as in "Ann said (that) the runway had flooded"."""
    tree = sentence.tree
    clause = tree.child(sentence.root, "ccomp")
    if not clause or not tree.child(clause, "nsubj") or not finite_verb(tree, clause):
        return None
    words = sentence.phrase(clause, "mark")
    is_statement = all(word.lower == "that" for word in tree.children(clause, "mark"))
    return sentence.text(words) if is_statement and words and not words[0].tag.startswith("W") else None


def with_clause_negated(sentence: ParsedSentence) -> str | None:
    """As in "Ann said the runway had not flooded", where `extracted_clause` finds that clause."""
    clause = sentence.tree.child(sentence.root, "ccomp")
    verb = clause and finite_verb(sentence.tree, clause)
    if not verb or not verb.text.isalpha() or not extracted_clause(sentence) or sentence.has("negative"):
        return None  # also for the verb of "it's"
    return sentence.replaced([verb], negated_verb(verb, auxiliary=verb != clause))


def extraction_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence = seed.sentence
    if clause := extracted_clause(sentence):
        if not seed.premise:
            yield from _own_frame_drafts(sentence, clause)
        return
    # In "Ann hopes that A, and B", B could be the writer's own claim.
    is_one_clause = "," not in sentence.body and not sentence.root_has("conj", "parataxis")
    stated = _as_clause(seed.premise) if seed.premise else sentence.body
    if not stated or not is_one_clause or not sentence.subject_words or sentence.subject_words[0].index:
        return
    for attitude, labels in _LABELS.items():
        if attitude != "refuting" or not seed.premise:
            yield Draft(_framed(stated, attitude, rng), sentence.body, labels)
    yield Draft(_framed(stated, "open", rng), sentence.body, UNSUPPORTED)
    if not seed.premise and (negative := negated(sentence)):
        known = _framed(negative, "factive", rng)
        yield Draft(known, negative, ENTAILED)
        yield Draft(known, sentence.body, denial_labels(sentence))
    # The frame also stands in the hypothesis, under either label.
    person, verb = rng.choice(_FRAMES["people"]), rng.choice(_FRAMES["reports"])
    reported = f"{person} {verb} that {sentence.body}"
    if seed.premise:
        yield Draft(f"{person} {verb} that {stated}", reported, ENTAILED)
    else:
        yield Draft(f"{sentence.body}, {person} {verb}", reported, ENTAILED)
    yield Draft(stated, f"{mark(f'{person} {verb}')} that {sentence.body}", UNSUPPORTED)


def _own_frame_drafts(sentence: ParsedSentence, clause: str) -> Iterator[Draft]:
    verb = lemma(sentence.root)
    if sentence.has("negative", "pronouns") or not sentence.verb or sentence.verb.tag == "MD":
        return
    if sentence.neighbour(sentence.root, 1) == "that" and sentence.subject_words:
        if verb in CLASSES.factive_verbs:
            yield Draft(sentence.body, clause, ENTAILED)
        elif verb in CLASSES.nonfactive_verbs:
            yield Draft(sentence.body, clause, UNSUPPORTED)


def _as_clause(premise: str) -> str | None:
    words = words_of(premise)
    if is_plain(premise) and "," not in premise and words[0] in ("a", "an", "the", *CLASSES.numerals):
        finite = not {"is", "are", "has", "have"}.isdisjoint(words)
        return premise[0].lower() + premise[1:].rstrip(".") if finite else None
    return None


def _framed(clause: str, attitude: str, rng: random.Random) -> str:
    frame: str = rng.choice(_FRAMES[attitude])
    return frame.format(who=rng.choice(_FRAMES["people"]), clause=unmarked(clause))
