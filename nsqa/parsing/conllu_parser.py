"""Trees that were parsed already, from a CoNLL-U file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from conllu import TokenList, parse_token_and_metadata
from conllu.exceptions import ParseException

from nsqa.errors import InputError
from nsqa.formats.content import StrPath, display_name
from nsqa.formats.text import read_lines
from nsqa.parsing.tree import Tree, Word
from nsqa.records import Span

_PENN_TAG = re.compile(r"(NN|VB|JJ|RB|PRP|W)[A-Z$]{0,2}|CC|CD|DT|EX|IN|MD|PDT|POS|RP|TO|HYPH")
# For treebanks without Penn tags: the first row whose UPOS and features fit.
_FROM_UNIVERSAL = (
    ("VERB AUX", "VerbForm=Fin Tense=Past", "VBD"),
    ("VERB AUX", "VerbForm=Fin Person=3 Number=Sing", "VBZ"),
    ("VERB AUX", "VerbForm=Fin Tense=Pres", "VBP"),
    ("AUX", "VerbForm=Fin", "MD"),
    ("VERB AUX", "VerbForm=Part Tense=Past", "VBN"),
    ("VERB AUX", "VerbForm=Part", "VBG"),
    ("VERB AUX", "VerbForm=Ger", "VBG"),
    ("VERB AUX", "VerbForm=Inf", "VB"),
    ("VERB AUX", "Mood=Imp", "VB"),
    ("VERB AUX", "", "VBP"),
    ("NOUN", "Number=Plur", "NNS"),
    ("NOUN", "", "NN"),
    ("PROPN", "Number=Plur", "NNPS"),
    ("PROPN", "", "NNP"),
    ("PRON", "PronType=Rel Poss=Yes", "WP$"),
    ("PRON DET", "PronType=Rel", "WDT"),
    ("PRON", "Poss=Yes", "PRP$"),
    ("PRON", "", "PRP"),
    ("ADJ", "Degree=Sup", "JJS"),
    ("ADJ", "Degree=Cmp", "JJR"),
    ("ADJ", "", "JJ"),
    ("ADV", "PronType=Rel", "WRB"),
    ("ADV PART", "", "RB"),
    ("ADP SCONJ", "", "IN"),
    ("DET", "", "DT"),
    ("NUM", "", "CD"),
    ("CCONJ", "", "CC"),
)


class ConlluRow(NamedTuple):
    """A word as CoNLL-U has it: `head` counts from 1, and is 0 for the root."""

    form: str
    tag: str
    head: int
    relation: str


Token = tuple[Span, Sequence[ConlluRow]]
"""A piece of the text and its words: "don't" is "do" and "n't"."""


class ConlluParser:
    """Gives each text the tree that the file has for it. `texts` lists the file's sentences in order."""

    def __init__(self, path: StrPath | None = None) -> None:
        if path is None:
            raise InputError("the conllu parser needs a file of trees. Name it as conllu:FILE.")
        self._name = display_name(path)
        self.texts: list[str] = []
        self._trees: dict[str, list[Tree]] = {}
        for text, tree in read_conllu(path):
            self.texts.append(text)
            self._trees.setdefault(text, []).append(tree)

    def parse(self, texts: Iterable[str]) -> Iterator[list[Tree]]:
        seen: Counter[str] = Counter()
        for text in texts:
            if text not in self._trees:
                raise InputError(f"has no tree for the text {text[:80]!r}.", self._name)
            readings = self._trees[text]  # a sentence that the file repeats may have another tree each time
            yield [readings[seen[text] % len(readings)]]
            seen[text] += 1


def read_conllu(path: StrPath) -> Iterator[tuple[str, Tree]]:
    """The text and the tree of each sentence."""
    for is_blank, block in groupby(read_lines(path), key=lambda line: not line[1].strip()):
        lines = list(block)
        if is_blank or all(line.startswith("#") for _, line in lines):
            continue
        for number, line in lines:
            if not line.startswith("#") and line.strip().count("\t") != 9:
                raise InputError(
                    "a CoNLL-U row needs 10 fields with tabs between.", display_name(path), number
                )
        try:
            yield _sentence(parse_token_and_metadata("\n".join(line for _, line in lines)))
        except (ParseException, ValueError) as error:
            raise InputError(f"bad CoNLL-U sentence: {error}", display_name(path), lines[0][0]) from error


def _sentence(entries: TokenList) -> tuple[str, Tree]:
    tokens: list[tuple[str, list[ConlluRow]]] = []
    spelled, count, token_end = "", 0, 0
    for entry in entries:
        number = entry["id"]
        if isinstance(number, tuple) and number[1] == ".":
            continue  # an empty node of the enhanced graph
        if isinstance(number, tuple) or count >= token_end:
            tokens.append((entry["form"], []))
            spelled += entry["form"] + ("" if (entry["misc"] or {}).get("SpaceAfter") == "No" else " ")
        if isinstance(number, tuple):
            token_end = number[2]
            continue
        count += 1
        if number != count or entry["head"] is None or entry["deprel"] == "_":
            raise ValueError(f"word {count} needs that number as its ID, a HEAD and a DEPREL.")
        features = "|".join(f"{name}={value}" for name, value in (entry["feats"] or {}).items())
        tag = penn_tag(entry["xpos"], entry["upos"], features)
        tokens[-1][1].append(ConlluRow(entry["form"], tag, entry["head"], entry["deprel"]))
    text = entries.metadata.get("text") or spelled.rstrip()
    tree = build_tree(_located(text, tokens))
    if not tree.is_well_formed:
        raise ValueError("the heads must form one tree, with one word whose HEAD is 0.")
    return text, tree


def penn_tag(xpos: str | None, upos: str, features: str) -> str:
    if xpos and _PENN_TAG.fullmatch(xpos):
        return xpos
    present = set(features.split("|"))
    for parts_of_speech, needed, tag in _FROM_UNIVERSAL:
        if upos in parts_of_speech.split() and present.issuperset(needed.split()):
            return tag
    return "XX"


def _located(text: str, tokens: Iterable[tuple[str, Sequence[ConlluRow]]]) -> Iterator[Token]:
    position = 0
    for form, rows in tokens:
        start = text.find(form, position)
        if start < 0:
            raise ValueError(f"the word {form!r} is not in the sentence's text.")
        _require_blank(text[position:start])
        position = start + len(form)
        yield (start, position), rows
    _require_blank(text[position:])


def _require_blank(between: str) -> None:
    if between.strip():
        raise ValueError(f"{between.strip()!r} is in the sentence's text, but has no row.")


def build_tree(tokens: Iterable[Token]) -> Tree:
    words: list[Word] = []
    for (start, token_end), rows in tokens:
        spells_token = sum(len(row.form) for row in rows) == token_end - start
        for row in rows:
            # Words that do not spell their token ("won't": will, not) leave all of it to the first.
            end = start + len(row.form) if spells_token else token_end
            words.append(Word(len(words), row.form, start, end, row.tag, row.head - 1, row.relation))
            start = end
    return Tree(_with_raised_copulas(words))


def _with_raised_copulas(words: list[Word]) -> list[Word]:
    """In "The problem is that ice melts", UD gives "melts" two subjects. Make "is" the head instead."""
    for outer in [word for word in words if word.relation.endswith("subj:outer")]:
        copula = next((word for word in words if word.head == outer.head and word.relation == "cop"), None)
        if copula is None or not copula.index < outer.head < len(words):
            continue
        inner = words[outer.head]
        for word in words[: copula.index]:
            if word.head == inner.index:
                words[word.index] = replace(word, head=copula.index)
        words[copula.index] = replace(copula, head=inner.head, relation=inner.relation)
        words[inner.index] = replace(inner, head=copula.index, relation="ccomp")
    return words
