"""Two clauses joined by "and", which spaCy mostly reads as one: "Bats eat [insects and owls] eat mice".

The cure is to parse the halves apart and, if each is a clause, join their trees. The words here carry
spaCy's own labels.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nsqa.language.morphology import finite_tag, noun_lemma, verb_lemma
from nsqa.parsing.hidden_verbs import OPENS_OBJECT, has_main_clause, next_tag
from nsqa.parsing.lexicon import WORDS
from nsqa.parsing.spacy_labels import SUBJECTS
from nsqa.parsing.tree import ROOT, Word, dependents, root_of, word_at

Parse = Callable[[Sequence[Word]], list[Word]]

_MAX_WORDS = 45
_PRONOUNS = {"VBZ": "It", "VBP": "They"}


def joined_halves(words: Sequence[Word], parse: Parse) -> list[Word] | None:
    """A parse with two clauses, if the one given has missed them. `parse` may call this again."""
    if len(words) > _MAX_WORDS or words[-1].text == "?":
        return None
    for at in (word.index for word in words[2:-1] if word.lower in ("and", "but")):
        left, right = words[:at], words[at + 1 :]
        if _opens_clause(words, at + 1) or _is_inside_clause(words, at) or not _may_be_complete(left):
            continue
        opening = _looks_like_verb(words, at + 1)
        holds_clause = _may_hold_clause(right) or _is_bare_pair(left, right)
        if not (opening or holds_clause):
            continue
        stop = replace(left[-1], text=".", start=left[-1].end)
        first = parse([*(left[:-1] if left[-1].text == "," else left), stop])
        if not _is_closed_clause(first):
            continue
        second = _second_verb(first, left, right, parse) if opening else None
        if second := second or (_second_clause(first, left, right, parse) if holds_clause else None):
            return _spliced(words, first[:at], second)
    return None


def _is_inside_clause(words: Sequence[Word], at: int) -> bool:
    """Whether a subordinate clause opens before the word and has its verb after: "until A and B meet"."""
    return any(
        word.head > at and (word.relation == "mark" or word.tag.startswith("W")) for word in words[:at]
    )


def _tense(words: Sequence[Word], head: Word | None = None) -> Word | None:
    """The finite verb of the clause under `head`, or else of the main clause."""
    head = head or root_of(words)
    return next((word for word in (*dependents(words, head, "aux", "auxpass"), head) if word.is_finite), None)


def _path_up(words: Sequence[Word], word: Word) -> list[Word]:
    path = [word]
    while path[-1].head != ROOT:
        path.append(words[path[-1].head])
    return path


def _opens_clause(words: Sequence[Word], index: int) -> bool:
    """Whether the parse has a verb's conjunct that starts at `index`."""
    before = {word.index for word in _path_up(words, words[index - 2])}
    for word in _path_up(words, words[index]):
        if word.index < index or word.index in before:
            return False
        if word.relation == "conj":
            opens_with_verb = words[index].is_verb or words[index].tag == "RB"
            opens = opens_with_verb or bool(dependents(words, word, *SUBJECTS))
            first = words[word.head]
            under_infinitive = first.tag == "VB" and words[first.index - 1].tag == "TO"
            return opens and word.is_verb and first.is_verb and not (word.is_finite and under_infinitive)
    return False


def _looks_like_verb(words: Sequence[Word], index: int) -> bool:
    """Whether the word after "and" looks like a verb in the present tense."""
    word, following = words[index], next_tag(words, words[index])
    tag = finite_tag(word.text)
    if tag not in _PRONOUNS or word.tag == "RB" or word_at(words, index + 1) in ("of", "-"):
        return False
    takes_object = following.startswith(OPENS_OBJECT)
    likely = tag == "VBZ" or verb_lemma(word.text) in WORDS.noun_like or following in ("DT", "PRP", "PRP$")
    # Where no noun was plural so far, "and forms from" is no second noun.
    lone_plural = tag == "VBZ" and following == "IN" and all(other.tag != "NNS" for other in words[:index])
    return word.is_verb or (takes_object and likely) or lone_plural


def _may_hold_clause(words: Sequence[Word]) -> bool:
    for word in words[1:]:
        if word.tag.startswith("W") or word.lower in WORDS.subordinators or word.text in (";", ":"):
            return False
        if word.is_finite or (word.tag == "VB" and words[word.index - words[0].index - 1].tag != "TO"):
            return True
        if word is not words[-1] and word.is_noun and verb_lemma(word.text) in WORDS.noun_like:
            return True
    return False


def _is_bare_pair(left: Sequence[Word], right: Sequence[Word]) -> bool:
    """As in "Ice melts and water boils": each half ends in what can be its verb, and the first one is."""
    words = [word for word in right if not word.is_punctuation]
    return left[-1].is_finite and len(words) in (2, 3) and finite_tag(words[-1].text) is not None


def _may_be_complete(words: Sequence[Word]) -> bool:
    """False for "uses the food that plants", which stops inside a clause, and for "between A" or "both A"."""
    for word in reversed(words):
        if word.is_verb and word.tag != "VBG":
            return True
        if word.tag.startswith("W") or word.lower in (*WORDS.subordinators, "between", "both"):
            return False
    return any(finite_tag(word.text) for word in words[1 : None if words[-2].tag == "NNS" else -1])


def _is_closed_clause(words: Sequence[Word]) -> bool:
    """Whether the words are a clause, and do not end inside another that could go on after "and"."""
    if not has_main_clause(words) or not _tense(words):
        return False
    if any(word.relation == "mark" or word.tag == "WRB" for word in dependents(words, root_of(words))):
        return False
    return not any(
        _tense(words, word) and any(child.tag != "WDT" for child in dependents(words, word, *SUBJECTS))
        for word in _path_up(words, words[-2])[:-1]
        if word.is_verb and word.relation != "conj"
    )


def _second_verb(
    first: list[Word], left: Sequence[Word], right: Sequence[Word], parse: Parse
) -> list[Word] | None:
    """The right half as a second predicate of the first subject."""
    tense = _tense(first)
    if tense is None or tense.tag != finite_tag(right[0].text) or not _is_surely_clause(first, left):
        return None
    # A later verb may join a relative clause or an infinitive instead.
    rivals = [word for word in _path_up(first, first[-2]) if word.is_verb]
    if any(word.relation == "relcl" or (word.tag, tense.tag) == ("VB", "VBP") for word in rivals):
        return None
    second = parse([replace(right[0], text=_PRONOUNS[tense.tag], end=right[0].start - 1), *right])
    if len(second) < 2 or second[1].head != ROOT or not second[1].is_verb:
        return None
    return [replace(word, head=max(word.head - 1, 0) if word.head != ROOT else ROOT) for word in second[1:]]


def _second_clause(
    first: list[Word], left: Sequence[Word], right: Sequence[Word], parse: Parse
) -> list[Word] | None:
    """The right half as a clause with a subject of its own."""
    second = parse([replace(right[0], text=right[0].text[0].upper() + right[0].text[1:]), *right[1:]])
    tense, first_tense = _tense(second), _tense(first)
    if tense is None or first_tense is None or not _opens_with_subject(second, tense):
        return None
    if tense.tag == "VBD" and root_of(second) is tense and first_tense.tag != "VBD":
        return None  # "salts and minerals dissolved in water"
    if not (right[tense.index].is_verb or _has_object(second) or _is_bare_pair(left, right)):
        return None  # "water and carbon dioxide levels"
    return second if tense.tag == "VBZ" or not _may_share_subject(first, left, tense) else None


def _has_object(words: Sequence[Word]) -> bool:
    return bool(dependents(words, root_of(words), "dobj"))


def _opens_with_subject(words: Sequence[Word], tense: Word) -> bool:
    """Whether one noun phrase comes first, and agrees with the verb."""
    root = root_of(words)
    subjects = dependents(words, root, *SUBJECTS, "expl")
    if len(subjects) != 1 or not root.is_verb or subjects[0] not in _path_up(words, words[0]):
        return False
    if any(word.tag == "CC" or word.text == "," for word in words[: tense.index]):
        return False
    singular = subjects[0].tag == "NN" and noun_lemma(subjects[0].lower) in (None, subjects[0].lower)
    return not (singular and (tense.tag == "VBP" or tense.lower == "were"))


def _is_surely_clause(first: Sequence[Word], left: Sequence[Word]) -> bool:
    """False for the "Heat waves" of "Heat waves and droughts kill", which is a clause only when cut off."""
    # A plural noun seldom modifies the next noun, as it would have to in "Dogs bark and cats meow".
    if any(word.is_finite for word in left) or left[root_of(first).index - 1].tag == "NNS":
        return True
    return verb_lemma(root_of(first).lower) in WORDS.noun_like and _has_object(first)


def _may_share_subject(first: Sequence[Word], left: Sequence[Word], tense: Word) -> bool:
    """Whether the second verb's subject may begin before the "and": "think cats and dogs are pets"."""
    lemmas = {verb_lemma(word.lower) for word in first if word.is_verb}
    last_verb = max(word.index for word in first if word.is_verb)
    if any(word.tag == "CC" or word.text in (";", ":") for word in left[last_verb:]):
        return True
    if not _is_surely_clause(first, left):
        return True
    plain_form = tense.tag == "VBP" and tense.lower != "are"
    return bool(lemmas & (WORDS.reporting | WORDS.knowing) or (plain_form and lemmas & WORDS.causative))


def _spliced(words: Sequence[Word], first: Sequence[Word], second: Sequence[Word]) -> list[Word]:
    root, at = root_of(first).index, len(first)
    parts = [(word.tag, word.head if word.head < at else root, word.relation) for word in first]
    parts.append(("CC", root, "cc"))
    parts += [
        (word.tag, root, "conj") if word.head == ROOT else (word.tag, word.head + at + 1, word.relation)
        for word in second
    ]
    return [
        replace(word, tag=tag, head=head, relation=relation)
        for word, (tag, head, relation) in zip(words, parts, strict=True)
    ]
