"""A sentence seen as a list of conjuncts in a frame, and the lists that sentences have of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from nsqa.contrast.edits.negation import negated_verb
from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.marks import join, mark
from nsqa.contrast.sentence import ParsedSentence, lemma, stems
from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.clauses.rules.grammar import finite_verb
from nsqa.language.morphology import agreeing
from nsqa.parsing import Word

_Phrases = list[list[Word]]


@dataclass(frozen=True, slots=True)
class Conjunct:
    text: str
    denial: str | None
    """How it is denied after "but": "not water", "does not melt"."""
    plural: bool = False

    def marked(self) -> "Conjunct":
        return Conjunct(mark(self.text), self.denial and mark(self.denial), self.plural)


@dataclass(frozen=True, slots=True)
class Coordination:
    before: str
    conjuncts: tuple[Conjunct, ...]
    after: str
    after_singular: str | None = None
    """For a subject: `after` with its verb in the singular."""
    movable: bool = True
    """False if the first conjunct has words that the others may share. Then only the last can go."""
    clauses: bool = False

    def write(self, conjuncts: Sequence[Conjunct], conjunction: str = "and", denied: str = "") -> str:
        *others, last = (conjunct.text for conjunct in conjuncts)
        comma = "," * (len(others) > 1 or self.clauses)
        listed = f"{', '.join(others)}{comma} {conjunction} {last}" if others else last
        if denied:
            subject = self.after_singular is not None
            listed += f"{',' * (subject or self.clauses or bool(others))} but {denied}{',' * subject}"
        singular = not conjuncts[-1].plural and (not others or conjunction == "or")
        return join(self.before, listed) + ((singular and self.after_singular) or self.after)


def is_distributive(sentence: ParsedSentence) -> bool:
    """Whether what is said of "A and B" is said of each."""
    grouped = WORDS.group_words | WORDS.group_prepositions | WORDS.group_nouns | CLASSES.joint
    return sentence.is_upward and not any(
        lemma(word) in grouped or word.lower in grouped or word.lower in ("or", "but", "both")
        for word in sentence.words
    )


def takes_list(sentence: ParsedSentence, noun: Word) -> bool:
    """Whether the noun is an argument of the main verb that holds of each member of a list."""
    root, verb = sentence.root, lemma(sentence.root)
    if noun.head != root.index or not noun.is_noun or not sentence.subject_words:
        return False
    if noun == sentence.subject:
        acts = root.is_verb and verb not in WORDS.group_subject_verbs and not sentence.has("pronouns")
        passive_list = sentence.root_has("xcomp") or verb in WORDS.group_object_verbs
        return not passive_list and (acts or root.tag == "JJ") and not sentence.root_has("conj")
    if verb in WORDS.group_object_verbs or not root.is_verb:
        return False
    case = sentence.tree.child(noun, "case")
    return noun.is_a("obj") or (noun.is_a("obl") and case is not None and case.lower in ("in", "on", "for"))


def noun_frame(sentence: ParsedSentence, noun: Word, words: Sequence[Word]) -> Coordination | None:
    """The frame around a noun phrase, with no conjuncts yet."""
    before, verb = sentence.before(words[0]), sentence.verb
    if noun != sentence.subject:
        return Coordination(before, (), sentence.after(words[-1]))
    if not verb or verb.index != words[-1].index + 1:
        return None
    plural, singular = (agreeing(verb.lower, plural=several) for several in (True, False))
    return Coordination(before, (), f" {plural}{sentence.after(verb)}", f" {singular}{sentence.after(verb)}")


def verb_conjunct(sentence: ParsedSentence, head: Word, words: Sequence[Word]) -> Conjunct:
    """A verb phrase. It can be denied if it opens with its verb."""
    first, text = words[0], sentence.text(words)
    if first == head and head.tag == "VBG":
        return Conjunct(text, f"not {text}")
    if first.is_finite and first == finite_verb(sentence.tree, head):
        return Conjunct(text, join(negated_verb(first, auxiliary=first != head), sentence.text(words[1:])))
    return Conjunct(text, None)


def coordinations(sentence: ParsedSentence) -> Iterator[Coordination]:
    """The sentence's own lists with "and" whose members each hold alone."""
    if not is_distributive(sentence) or not sentence.subject_words:
        return
    for first in sentence.words:
        later = sentence.tree.children(first, "conj")
        joints = [word.lower for head in later for word in sentence.tree.children(head, "cc")]
        rest = [sentence.phrase(head, "cc", "case") for head in later]
        if joints != ["and"] or not all(rest) or any(sentence.tree.child(head, "conj") for head in later):
            continue
        found = _predicates(sentence, later, rest) if first == sentence.root else None
        found = found or _phrases(sentence, first, later, rest)
        if found and all(stems(a.text) - stems(b.text) for a, b in permutations(found.conjuncts, 2)):
            yield found


def _up_to(sentence: ParsedSentence, start: Word, following: Word) -> list[Word]:
    """The words from `start` to the comma or "and" before the next conjunct."""
    words = list(sentence.words[start.index : following.index])
    while words and words[-1].lower in (",", "and"):
        words.pop()
    return words


def _predicates(sentence: ParsedSentence, later: list[Word], rest: _Phrases) -> Coordination | None:
    """Joined verb phrases or clauses."""
    tree, root, verb = sentence.tree, sentence.root, sentence.verb
    if not verb or rest[-1][-1] != sentence.words[-1] or sentence.subject_words[0].index:
        return None
    free = not sentence.has("pronouns", "sequence", "others")
    if all(tree.child(head, "nsubj") and finite_verb(tree, head) for head in later):
        first = _up_to(sentence, sentence.words[0], rest[0][0])
        texts = [sentence.text(words) for words in (first, *rest)]
        clauses = tuple(Conjunct(text, f"it is not true that {text}") for text in texts)
        return Coordination("", clauses, "", movable=free, clauses=True) if root in first else None
    if any(tree.child(head, "nsubj") for head in later):
        return None
    finite = all(finite_verb(tree, head) for head in later)
    if not finite and not (sentence.is_progressive and all(head.tag == "VBG" for head in later)):
        return None
    first = _up_to(sentence, verb if finite else root, rest[0][0])
    # In "cuts and eats an apple" the first verb borrows the object.
    if len(first) < 2 or root not in first or (first[-1] == root and len(rest[-1]) > 1):
        return None
    if not finite and any(words[0] != head for head, words in zip(later, rest, strict=True)):
        return None
    phrases = zip((root, *later), (first, *rest), strict=True)
    conjuncts = tuple(verb_conjunct(sentence, head, words) for head, words in phrases)
    return Coordination(sentence.before(first[0]), conjuncts, "", movable=free)


def _phrases(sentence: ParsedSentence, first: Word, later: list[Word], rest: _Phrases) -> Coordination | None:
    """Joined nouns, or adjectives."""
    tree, heads = sentence.tree, (first, *later)
    if any(tree.child(head, "case", "cop", "nsubj") for head in later):
        return None
    if all(head.tag == "JJ" and head.lower not in WORDS.colours for head in heads):
        predicative = first == sentence.root and tree.child(first, "cop") and not sentence.after(later[-1])
        if not predicative or any(len(words) > 1 for words in rest) or tree.child(first, "advmod"):
            return None
        conjuncts = tuple(Conjunct(head.text, f"not {head.text}") for head in heads)
        return Coordination(sentence.before(first), conjuncts, "")
    whole = sentence.phrase(first, "case")
    if not whole or not takes_list(sentence, first) or not all(head.is_noun for head in later):
        return None
    phrases = [_up_to(sentence, whole[0], rest[0][0]), *rest]
    frame = noun_frame(sentence, first, whole)
    if not frame or first not in phrases[0] or whole[-1] != rest[-1][-1] or frame.after.startswith(","):
        return None
    # In "plant and animal cells" the first noun only modifies.
    if phrases[0] == [first] and first.tag == "NN" and tree.child(later[-1], "compound"):
        return None
    # After "a girl with black hair", the next noun may be joined to either.
    if phrases[0][-1] != first or any(word.text == "," for words in phrases for word in words):
        return None
    shares = len(phrases[0]) > 1 and not all(sentence.determiner(head) for head in later)
    conjuncts = tuple(
        Conjunct(text, None if shares else f"not {text}", head.is_plural)
        for head, text in zip(heads, map(sentence.text, phrases), strict=True)
    )
    movable = not shares and not sentence.has("others") and phrases[-1][-1] == later[-1]
    return replace(frame, conjuncts=conjuncts, movable=movable)
