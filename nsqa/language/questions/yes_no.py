"""Questions that open with an auxiliary: "Does a wug glow?", "Is Quon a dax or a wug?"."""

from nsqa.language.negation import NEGATORS
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.inversion import uninverted
from nsqa.language.questions.lexicon import WORDS
from nsqa.language.questions.tokens import Tokens, find, word_at, written

TRUE_THAT = ("is it true that ", "is it correct that ", "is it the case that ", "is it a fact that ")


def polar_frame(tokens: Tokens) -> Frame | None:
    if word_at(tokens, 1) == "not":  # "yes" to "Doesn't it glow?" says that it glows
        tokens = [tokens[0], *tokens[2:]]
    if written(tokens[-2:]).lower() == "or not":
        tokens = tokens[:-2]
    text = written(tokens)
    for opening in TRUE_THAT:
        if text.lower().startswith(opening):
            return Frame(text[len(opening) :], slot=Slot.NOTHING)
    clause = uninverted(tokens)
    if clause is None:
        return None
    words = [*clause.subject, *clause.predicate]
    at = find(words, {"or"})
    offers_choice = 0 < at < len(words) - 1 and find(words, {"either"}) > at
    if offers_choice and words[at + 1].lower not in WORDS.open_ends:
        size = len(clause.subject)
        return _choice_frame(words, at, *((0, size) if at < size else (size + 1, len(words))))
    if find(words, NEGATORS) == len(words):
        words = [token for at, token in enumerate(words) if not at or token.lower not in ("any", "ever")]
    return Frame(written(words), slot=Slot.NOTHING)


def _choice_frame(words: Tokens, at: int, first: int, end: int) -> Frame:
    """The alternatives around the "or" at `at` give way to the answer. They lie from `first` to `end`."""
    last = at - (words[at - 1].text == ",")
    listed = min(find(words, {","}, first), last)
    opener = words[at + 1].lower
    kind = next((kind for kind in (WORDS.prepositions, WORDS.determiners) if opener in kind), frozenset())
    parallel = [place for place in range(first, listed) if words[place].lower in kind]
    end = min(end, find(words, WORDS.prepositions - {"of"} | WORDS.subordinators, at + 2))
    start = parallel[-1] if parallel else listed - 1
    while not parallel and start > first and listed - start < end - at - 1 and words[start - 1].is_content:
        start -= 1
    options = (*written(words[start:last]).split(", "), written(words[at + 1 : end]))
    return Frame(written(words[:start]), written(words[end:]), options=options)
