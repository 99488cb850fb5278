"""The words that can stand in a word's place, in its form."""

from collections import defaultdict
from functools import partial
from itertools import product

from nsqa.contrast.lexicon import CLASSES, read_data
from nsqa.contrast.sentence import ParsedSentence, lemma, words_of
from nsqa.language.morphology import inflect
from nsqa.language.word_lists import entries
from nsqa.parsing import Word

_Table = dict[tuple[str, str], list[str]]
"""From a list's name and a dictionary form to other dictionary forms."""

_PARTS = {"NN": "nouns", "JJ": "adjectives", "RB": "adverbs", "IN": "prepositions", "VB": "verbs"}


def _look_up(table: _Table, sentence: ParsedSentence, word: Word) -> list[str]:
    key = word.text if word.is_name or (word.index and word.text.istitle()) else lemma(word)
    found = [other for name in _lists(sentence, word) for other in table.get((name, key), ())]
    if not found or _is_bound(sentence, word):
        return []
    present = {*map(lemma, sentence.words), *words_of(sentence.body)} - CLASSES.function_words
    forms = (inflect(other, word.tag) for other in found if present.isdisjoint(words_of(other)))
    return [form for form in dict.fromkeys(forms) if form and form != word.lower]


def _lists(sentence: ParsedSentence, word: Word) -> list[str]:
    """The names of the lists that hold the word in the sense that it has here."""
    names = [_PARTS.get(word.tag[:2], "")]
    if word.is_verb:
        if word.is_a("aux", "cop", "amod", "compound") or sentence.tree.child(word, "xcomp", "ccomp", "iobj"):
            return []
        acts_on = sentence.tree.child(word, "obj", "aux:pass")
        names += ["transitive"] if acts_on else [] if word.tag == "VBN" else ["intransitive"]
    elif word.is_noun and word.is_a("compound"):
        names = ["modifiers"]
    elif word.tag == "JJ" and word.is_a("amod"):
        names.append("modifiers")
    return names + [f"{'scene' if sentence.is_scene else 'general'}_{name}" for name in names]


def _is_bound(sentence: ParsedSentence, word: Word) -> bool:
    """Whether the word is part of a term or an idiom, where it lacks its usual sense."""
    before, after = sentence.neighbour(word, -1), sentence.neighbour(word, 1)
    following = lemma(sentence.words[word.index + 1]) if after else ""
    phrases = {f"{before} {lemma(word)}", f"{lemma(word)} {following}", f"{word.lower} {after}"}
    return (
        "-" in (before, after)
        or sentence.tree.child(word, "compound") is not None
        or not phrases.isdisjoint(CLASSES.fixed_phrases)
        or (word.is_name and word.is_a("compound"))
        or any(earlier.lower in CLASSES.naming for earlier in sentence.words[: word.index][-3:])
    )


def _pairs(name: str) -> _Table:
    """Entries are `a=b`, or `a>b` where b has other senses, and so is only ever put in."""
    table: _Table = defaultdict(list)
    for part, listed in read_data(name).items():
        for entry in entries(listed):
            first, second = entry.replace(">", "=").split("=")
            table[part, first].append(second)
            if "=" in entry:
                table[part, second].append(first)
    return dict(table)


def _families(*, upward: bool) -> _Table:
    table: _Table = defaultdict(list)
    for part, families in read_data("hypernyms").items():
        for family, members in families.items():
            for member in entries(members):
                table[part, member if upward else family].append(family if upward else member)
    return dict(table)


def _sets(name: str) -> _Table:
    table: _Table = defaultdict(list)
    for parts, sets in read_data(name).items():
        for part, members in product(parts.split(), map(entries, sets.values())):
            for member in members:
                table[part, member] += [other.lstrip("+") for other in members if other != member]
    return dict(table)


synonyms = partial(_look_up, _pairs("synonyms"))
opposites = partial(_look_up, _pairs("opposites"))
hypernyms = partial(_look_up, _families(upward=True))
hyponyms = partial(_look_up, _families(upward=False))
rivals = partial(_look_up, _sets("exclusive"))
"""The other members of an exclusive set: for "red", the other colours."""
companions = partial(_look_up, _sets("companions"))
"""Nouns that could be listed beside this one."""
