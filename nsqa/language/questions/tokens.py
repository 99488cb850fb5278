"""The words of a question, in their own spelling, with the parser's opinion of each."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from nsqa.language.morphology import is_plain_verb
from nsqa.language.questions import spelling
from nsqa.language.questions.lexicon import FUNCTION_WORDS, WORDS
from nsqa.parsing import Tree


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    tag: str = ""
    glued: bool = False
    """Whether no space comes before it."""
    relation: str = ""
    in_main_verb: bool = False
    """Whether it is the root of the parse, or the root's auxiliary or copula."""
    ends_subject: bool = False

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_content(self) -> bool:
        return self.text[0].isalnum() and self.lower not in FUNCTION_WORDS

    @property
    def is_finite(self) -> bool:
        return self.tag in ("VBZ", "VBP", "VBD", "MD")

    @property
    def is_adverb(self) -> bool:
        if self.lower in ("most", "best", "first", "only"):  # "most rocks"
            return self.tag.startswith("RB")
        return self.lower in WORDS.adverbs or (self.tag == "RB" and self.text.endswith("ly"))

    @property
    def is_adjective(self) -> bool:
        return self.tag.startswith("JJ") and self.text.islower() and not spelling.is_plural(self.text)

    @property
    def is_participle(self) -> bool:
        if not self.text.islower() or (is_plain_verb(self.text) and self.tag != "VBN"):
            return False
        return spelling.is_participle(self.text)


Tokens = Sequence[Token]


def tokens_of(text: str, trees: Sequence[Tree]) -> list[Token]:
    """Without the closing punctuation. A hyphenated word is one token, with the tags of its last part."""
    tokens: list[Token] = []
    start = end = 0
    for tree in trees:
        verb = {word.index for word in (tree.root, *tree.children(tree.root, "aux", "cop"))}
        subject_ends = {tree.subtree(word)[-1].index for word in tree.children(tree.root, "nsubj", "expl")}
        for word in tree.words:
            if word.end == word.start:
                continue
            glued = bool(tokens) and word.start == end
            if glued and "-" in (word.text, text[end - 1]):
                glued = tokens.pop().glued
            else:
                start = word.start
            end = word.end
            marks = (word.index in verb, word.index in subject_ends)
            tokens.append(Token(text[start:end], word.tag, glued, word.relation, *marks))
    while tokens and not tokens[-1].text.strip("?.!:"):
        tokens.pop()
    return tokens


def written(*parts: Iterable[Token]) -> str:
    return "".join(
        token.text if token.glued else f" {token.text}" for part in parts for token in part
    ).strip()


def find(tokens: Tokens, words: Container[str], start: int = 0) -> int:
    """The place of the first of the words, or the length."""
    return next((at for at in range(start, len(tokens)) if tokens[at].lower in words), len(tokens))


def word_at(tokens: Tokens, at: int) -> str:
    return tokens[at].lower if 0 <= at < len(tokens) else ""


def past_adverbs(tokens: Tokens, at: int = 0) -> int:
    while at < len(tokens) and tokens[at].is_adverb:
        at += 1
    return at
