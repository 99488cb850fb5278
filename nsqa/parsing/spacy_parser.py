"""The default back end: a spaCy pipeline's tagger and parser."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from nsqa.assets.spacy_models import DEFAULT_PIPELINE
from nsqa.language.morphology import finite_tag
from nsqa.parsing.coordination_repair import joined_halves
from nsqa.parsing.hidden_verbs import has_main_clause, hints
from nsqa.parsing.sentences import Sentence, parse_by_sentence
from nsqa.parsing.spacy_labels import to_universal
from nsqa.parsing.spacy_loading import load_pipeline
from nsqa.parsing.tree import ROOT, Tree, Word, dependents

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_OPTIONAL_ENDING = re.compile(r"(?<=\w)\((?:n|s|es)\)?$")  # "a(n)", "regulate(s)"
_REMARK = re.compile(r"(?<=\s)\([^()]*\)(?=[.,;:!?]?(?:\s|$))")
_AS_NOUN = {"VBZ": "NNS", "VBP": "NN", "VB": "NN"}
_BATCH_SIZE = 64
_MAX_TRIES = 8
_KEPT_WORDS = 100_000
_LOCK = threading.Lock()  # a pipeline's vocabulary grows as it reads, and is not safe to share


class SpacyParser:
    """`model` is the name of an English pipeline, or the folder of one trained on the same labels."""

    def __init__(self, model: str | None = None) -> None:
        self.model = model or DEFAULT_PIPELINE

    def parse(self, texts: Iterable[str]) -> Iterator[list[Tree]]:
        return parse_by_sentence(texts, self._parse_sentences)

    def _parse_sentences(self, sentences: Sequence[Sentence]) -> list[list[Tree]]:
        with _LOCK:
            nlp = load_pipeline(self.model)
            # Inside a zone, new words are forgotten again, so memory stays flat.
            with nlp.memory_zone() if len(nlp.vocab) > _KEPT_WORDS else nullcontext():
                parsed = _annotate(nlp, [_tokenize(nlp, sentence) for sentence in sentences])
                return [[_Repair(nlp).tree(words)] for words in parsed]


def _tokenize(nlp: "Language", sentence: Sentence) -> list[Word]:
    """The words to parse. Runs of space and remarks in brackets are left out: both mislead the parser."""
    words: list[Word] = []
    tokens = [token for token in nlp.make_doc(sentence.text) if not token.is_space]
    position = 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.idx < position:
            continue
        start = sentence.start + token.idx
        follows_word = before and before.is_alpha and not before.is_stop
        if token.text == ")" and words and _OPTIONAL_ENDING.search(words[-1].text):
            words[-1] = replace(words[-1], text=_OPTIONAL_ENDING.sub("", words[-1].text), end=start + 1)
        elif follows_word and (remark := _REMARK.match(sentence.text, token.idx)):
            position = remark.end()
            words[-1] = replace(words[-1], end=sentence.start + position)
        else:
            words.append(Word(len(words), token.text, start, start + len(token), "", ROOT, ""))
    return words


def _annotate(nlp: "Language", sentences: Sequence[Sequence[Word]]) -> list[list[Word]]:
    """The words with their tags, heads and spaCy's labels."""
    docs = nlp.pipe((_document(nlp, words) for words in sentences), batch_size=_BATCH_SIZE)
    parsed = []
    for words, doc in zip(sentences, docs, strict=True):
        root = next(token.i for token in doc if token.head.i == token.i)
        found = []
        for word, token in zip(words, doc, strict=True):
            head, label = token.head.i, token.dep_
            if head == token.i:  # told not to split, the parser may still leave several roots
                head, label = (ROOT, "ROOT") if head == root else (root, "dep")
            found.append(Word(token.i, word.text, word.start, word.end, token.tag_, head, label))
        parsed.append([_retagged(word, found) for word in found])
    return parsed


def _document(nlp: "Language", words: Sequence[Word]) -> "Doc":
    from spacy.tokens import Doc

    return Doc(
        nlp.vocab,
        words=[word.text for word in words],
        spaces=[*(left.end < right.start for left, right in pairwise(words)), False],
        sent_starts=[True, *[False] * (len(words) - 1)],
    )


class _Repair:
    """Second tries at one sentence, where the first parse shows one of spaCy's usual mistakes."""

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        self._tries = 0

    def tree(self, words: list[Word]) -> Tree:
        repaired = self._repaired(words)
        return to_universal(repaired, guessed=repaired is not words)

    def _repaired(self, words: list[Word]) -> list[Word]:
        if self._tries >= _MAX_TRIES:
            return words
        return joined_halves(words, lambda half: self._repaired(self._parse(half))) or self._with_verb(words)

    def _with_verb(self, words: list[Word]) -> list[Word]:
        for index, hinted in hints(words):
            again = self._parse(hinted)
            if has_main_clause(again) and again[index].relation in ("ROOT", "conj"):
                return [replace(new, text=old.text) for new, old in zip(again, words, strict=True)]
        return words

    def _parse(self, words: Sequence[Word]) -> list[Word]:
        self._tries += 1
        return _annotate(self._nlp, [words])[0]


def _retagged(word: Word, words: Sequence[Word]) -> Word:
    """The tagger and the parser work apart. Where they disagree on noun or verb, follow the parser."""
    acts = partial(dependents, words, word, "nsubj", "dobj")
    if word.tag in _AS_NOUN and word.relation in ("dobj", "pobj", "nsubj", "nsubjpass"):
        return word if acts() else replace(word, tag=_AS_NOUN[word.tag])
    if word.is_noun and word.relation in ("ROOT", "conj", "advcl", "relcl") and acts():
        return replace(word, tag=finite_tag(word.lower) or word.tag)
    if word.is_noun and word.relation == "conj" and word.head == word.index - 2:
        # The "dies" of "wilts and dies": a lone word in the form of the verb just before the conjunction.
        tag = words[word.head].tag
        if not dependents(words, word) and finite_tag(word.lower) == tag:
            return replace(word, tag=tag)
    return word
