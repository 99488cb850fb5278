"""Questions that take two passages: "Where does the manager of Kestrel work?".

The description is asked about first. Its answer then takes its place, so the two proofs join on that entity.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nsqa.language.questions import read_questions
from nsqa.language.questions.frames import Slot
from nsqa.language.words import all_words, content_words, is_stop_word
from nsqa.parsing import Parser, Tree
from nsqa.parsing.tree import Word
from nsqa.reasoning.answers.from_passages import OpenQuestion, ProvedAnswer, from_passages
from nsqa.reasoning.answers.proposals import is_news
from nsqa.reasoning.reading.library import Library

_HOPS = 3  # descriptions, one inside another
_NAME_WORDS = 5
_FILLER = "something"
_PERSON = re.compile(
    r"(?:er|or|ist|ant|ent|ian|man|wife|head|chair|boss|lead|chief|son|husband|friend|[A-Z]{3})$"
)


class Description(NamedTuple):
    text: str
    question: str
    is_nested: bool
    """Whether it is said of the same noun again, as in "the teacher of the teacher of Dan"."""


def descriptions(questions: Sequence[OpenQuestion], parser: Parser) -> list[Description | None]:
    """For each, the innermost phrase that picks out one thing through a name. A statement parses better."""
    statements = [one.form.statement(_FILLER) for one in questions]
    found = []
    for question, statement, trees in zip(questions, statements, parser.parse(statements), strict=True):
        own = (_described(statement, tree, word) for tree in trees for word in tree.words)
        # In "What is the capital of Peru?" the description is all that is asked.
        inner = (
            one for one in own if one and one.text in question.form.asking and not _is_all(one, statement)
        )
        found.append(min(inner, key=lambda one: len(one.text), default=None))
    return found


def _is_all(description: Description, statement: str) -> bool:
    rest = statement.lower().replace(description.text.lower(), "").replace(_FILLER, "")
    return all(map(is_stop_word, all_words(rest)))


def _described(statement: str, tree: Tree, noun: Word) -> Description | None:
    article, owner = tree.child(noun, "det"), tree.child(noun, "nmod:poss")
    is_definite = bool(owner) or (article is not None and article.lower == "the")
    limit = owner or tree.child(noun, "nmod", "acl")
    if not (noun.tag == "NN" or noun.text.isupper()) or not is_definite or limit is None:
        return None
    if not any(word.is_name or (word.index and word.text.istitle()) for word in tree.subtree(limit)):
        return None
    parts = [*tree.children(noun, "det", "amod", "compound"), limit]
    words = [tree.words[at] for at in sorted({noun.index, *tree.covered(*parts)})]
    words = [word for word in words if not word.is_punctuation]
    text = re.sub(r"^The\b", "the", statement[words[0].start : words[-1].end])
    is_nested = bool(
        re.search(
            rf"\b{re.escape(noun.text)} of {re.escape(text)}|{re.escape(text)}['’]s {re.escape(noun.text)}",
            statement,
        )
    )
    asker = "Who" if _PERSON.search(noun.text) else "What"
    return None if _FILLER in text else Description(text, f"{asker} is {text}?", is_nested)


def by_hops(
    questions: Sequence[OpenQuestion], library: Library, parser: Parser, hops: int = _HOPS
) -> list[tuple[list[ProvedAnswer], list[ProvedAnswer]]]:
    """For each: the proofs of who or what its descriptions are, and its answers."""
    described = descriptions(questions, parser) if hops else [None] * len(questions)
    direct = from_passages(questions, library)
    waiting = {n: one for n, one in enumerate(described) if one and _needs_hop(questions[n], one, direct[n])}
    inner = from_passages(_asked({n: one.question for n, one in waiting.items()}, questions, parser), library)
    links = {n: own[0] for n, own in zip(waiting, inner, strict=True) if _is_one_name(own)}
    texts = {n: questions[n].form.query.replace(waiting[n].text, link.answer) for n, link in links.items()}
    outer = by_hops(_asked(texts, questions, parser), library, parser, hops - 1) if texts else []
    results = [(list[ProvedAnswer](), own) for own in direct]
    for n, meant in zip(waiting, inner, strict=True):
        # The reader is apt to give who is meant, for what was asked about them.
        others = [one for one in direct[n] if meant and all(one.answer != own.answer for own in meant)]
        is_trusted = not meant and questions[n].form.frame.slot is not Slot.PLACE
        is_trusted &= not (waiting[n].question.startswith("Who ") and questions[n].form.frame.noun)
        results[n] = [], [] if waiting[n].is_nested else direct[n] if is_trusted else others
    for (n, link), (before, answers) in zip(links.items(), outer, strict=True):
        if answers := [one for one in answers if is_news(one.answer, questions[n].form)]:
            results[n] = [link, *before], answers
    return results


def _needs_hop(question: OpenQuestion, description: Description, direct: Sequence[ProvedAnswer]) -> bool:
    """Where it has no answer as it stands, or one from quotes that only say which person is meant."""
    rest = set(content_words(question.form.asking)) - set(content_words(description.text))
    quoted = content_words(" ".join(cited.text for one in direct for cited in one.reading.evidence))
    is_person = description.question.startswith("Who ") and question.form.frame.slot is not Slot.PERSON
    return description.is_nested or not direct or (is_person and rest.isdisjoint(quoted))


def _asked(texts: dict[int, str], questions: Sequence[OpenQuestion], parser: Parser) -> list[OpenQuestion]:
    forms = read_questions(list(texts.values()), parser)
    return [OpenQuestion(form, questions[n].context) for n, form in zip(texts, forms, strict=True)]


def _is_one_name(answers: Sequence[ProvedAnswer]) -> bool:
    """Steps join on one particular thing, never on a shared value such as a number."""
    words = answers[0].answer.split() if len(answers) == 1 else []
    return 0 < len(words) <= _NAME_WORDS and "and" not in words and any(word[0].isupper() for word in words)
