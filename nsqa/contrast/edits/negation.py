"""Not-negation ("A man is not singing") and quantifier negation ("There is no man singing")."""

import random
from collections.abc import Iterator

from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.marks import join, mark
from nsqa.contrast.pairs import CONTRADICTED, ENTAILED, LIKELY_CONTRADICTED, Draft, Labels, both_ways, one_way
from nsqa.contrast.sentence import ParsedSentence, Seed, lemma, replaced_once, words_of
from nsqa.contrast.thesaurus import hypernyms, opposites, synonyms
from nsqa.language.morphology import DO_FORMS, finite_auxiliary
from nsqa.parsing import Word

_IRREGULAR = {"can not": "cannot", "cann't": "can't", "willn't": "won't"}
_FALSE = ("it is not true that", "it is false that", "it is not the case that")


def negated_verb(verb: Word, *, auxiliary: bool, short: bool = False) -> str:
    """A finite verb with its "not": "is not", "doesn't melt"."""
    alone = auxiliary or verb.tag == "MD" or lemma(verb) == "be"
    negative = (verb.lower if alone else DO_FORMS[verb.tag]) + ("n't" if short else " not")
    return join(_IRREGULAR.get(negative, negative), "" if alone else lemma(verb))


def negated(sentence: ParsedSentence, *, short: bool = False) -> str | None:
    """The main clause with "not", where that denies just what it said."""
    verb = sentence.verb
    if not verb or not sentence.subject or not _is_deniable(sentence) or sentence.has("quantifiers"):
        return None
    if sentence.determiner(sentence.subject) in CLASSES.numerals and not sentence.is_scene:
        return None
    return sentence.replaced([verb], negated_verb(verb, auxiliary=verb != sentence.root, short=short))


def denial_labels(sentence: ParsedSentence) -> Labels:
    """With an indefinite subject, "A man sings" and "A man does not sing" could tell of two men."""
    determiner = sentence.determiner(sentence.subject or sentence.root)
    return LIKELY_CONTRADICTED if sentence.is_scene and determiner != "the" else CONTRADICTED


def denied_by_quantifier(sentence: ParsedSentence) -> str | None:
    """The sentence with "no" for its subject's determiner; with "there is" where that reads well."""
    noun = _bare_subject(sentence)
    return _with_no(sentence, sentence.text(noun), existential=True) if noun else None


def not_negation_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence = seed.sentence
    negative, short = negated(sentence), negated(sentence, short=True)
    if not negative or not short or not sentence.verb:
        return
    positive, labels = sentence.marked([sentence.verb]), denial_labels(sentence)
    either = short if rng.random() < 0.2 else negative
    if seed.premise:
        if has_one_subject(seed):
            yield Draft(seed.premise, either, labels)
            yield Draft(seed.premise, positive, ENTAILED)
        return
    yield from both_ways(positive, either, labels)
    yield from both_ways(negative, short, ENTAILED, "contraction")
    for word in sentence.words:
        for other in synonyms(sentence, word)[:1]:
            if word != sentence.verb and (reworded := replaced_once(either, word.text, other)):
                yield from both_ways(negative, reworded, ENTAILED)
    if sentence.root.tag == "JJ" and len(sentence.phrase(sentence.root)) == len(sentence.words):
        for other in opposites(sentence, sentence.root)[:1]:
            if sentence.root == sentence.words[-1] == sentence.words[sentence.verb.index + 1]:
                yield Draft(positive, sentence.replaced([sentence.root], f"not {other}"), ENTAILED, "not bad")
    if labels == CONTRADICTED and "," not in positive and rng.random() < 0.3:
        false = rng.choice(_FALSE)
        yield Draft(join(false, positive), negative, ENTAILED, "false")
        yield Draft(join(false, negative), positive, ENTAILED, "false")
        yield Draft(join(false, positive), positive, CONTRADICTED, "false")


def quantifier_negation_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    sentence, noun = seed.sentence, _bare_subject(seed.sentence)
    if not noun or not sentence.subject:
        return
    there_is, plain = (_with_no(sentence, sentence.text(noun), existential=form) for form in (True, False))
    none = rng.choice([there_is, there_is, plain])
    if some := _with_there_is(sentence):  # or "There is" alone would tell the label
        yield Draft(seed.premise or sentence.body, some, ENTAILED)
        yield Draft(none, some, CONTRADICTED)
    if seed.premise:
        yield Draft(seed.premise, none, CONTRADICTED)
        return
    yield from both_ways(sentence.body, none, CONTRADICTED)
    if there_is != plain:
        yield from both_ways(there_is, plain, ENTAILED, "there is")
    if negative := negated(sentence):
        yield Draft(none, negative, ENTAILED)
    # Under "no", the wider noun makes the stronger statement.
    wider = [sentence.text(noun[1:])] if noun[0].tag == "JJ" and noun[1] == sentence.subject else []
    if noun == [sentence.subject]:
        wider += hypernyms(sentence, sentence.subject)
    if wider and sentence.is_scene and rng.random() < 0.4:
        yield from one_way(_with_no(sentence, rng.choice(wider), existential=True), there_is, "wider")


def _is_deniable(sentence: ParsedSentence) -> bool:
    verb = sentence.verb
    if not verb or not verb.text.isalpha() or verb.lower in ("must", "should", "am"):
        return False
    if not sentence.subject_words or sentence.subject_words[-1].index + 1 != verb.index:
        return False
    # With a second verb or a reason, it is unclear how far the "not" reaches.
    is_alone = not sentence.root_has("conj", "parataxis", "ccomp", "dep")
    return is_alone and not sentence.has("negative", "positive_polarity")


def has_one_subject(seed: Seed) -> bool:
    """If the premise shows two men, one may sing while the other does not."""
    words = words_of(seed.premise or "")
    return not seed.sentence.is_scene or (CLASSES.numerals | CLASSES.others).isdisjoint(words)


def _bare_subject(sentence: ParsedSentence) -> list[Word]:
    """The subject without its determiner, if "no" can take that place."""
    subject, words = sentence.subject, sentence.subject_words
    if not subject or not _is_deniable(sentence) or words[0].index or subject.tag not in ("NN", "NNS"):
        return []
    if sentence.tree.child(subject, "conj", "appos") or subject.lower in CLASSES.collectives:
        return []
    opening = words[0].lower
    # A definition has no natural form with "no".
    tells_of_acts = sentence.root.is_verb and lemma(sentence.root) not in CLASSES.timeless_verbs
    if sentence.is_scene and opening in ("a", "an", "the", "some", "several", *CLASSES.numerals):
        words = words[1:]
    elif subject.tag != "NNS" or sentence.determiner(subject) or not tells_of_acts:
        return []
    if not words or words[0].tag in ("CD", "DT", "IN", "RB") or words[0].lower in CLASSES.others:
        return []
    rest = sentence.words[words[0].index :]
    return [] if any(word.lower in CLASSES.quantifiers for word in rest) else words


def _with_there_is(sentence: ParsedSentence) -> str | None:
    if not sentence.is_progressive or not sentence.verb or sentence.words[0].lower == "the":
        return None
    return join("there", sentence.verb.text, sentence.before(sentence.verb), sentence.after(sentence.verb))


def _with_no(sentence: ParsedSentence, noun: str, *, existential: bool) -> str:
    if existential and sentence.is_progressive and (verb := sentence.verb):
        be = finite_auxiliary("be", plural=verb.lower in ("are", "were"), past=verb.tag == "VBD")
        return mark(join("there", be, "no", noun, sentence.after(verb)))
    return mark(join("no", noun, sentence.after(sentence.subject_words[-1])))
