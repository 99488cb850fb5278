"""Which part of a sentence asks, and so which rules apply."""

from dataclasses import replace

from nsqa.language.questions import spelling
from nsqa.language.questions.frames import Frame, Slot
from nsqa.language.questions.lexicon import WORDS
from nsqa.language.questions.tokens import Tokens, find, word_at, written
from nsqa.language.questions.wh import fronted_frame, wh_phrase
from nsqa.language.questions.yes_no import polar_frame

_OPENS_LEAD = WORDS.prepositions | WORDS.subordinators


def frame_of(tokens: Tokens, *, marked: bool) -> Frame | None:
    """`marked` says that the sentence ends in a question mark. None if no rule fits."""
    if not marked and word_at(tokens, len(tokens) - 1) in WORDS.articles | {"because"}:
        return _ending(tokens)
    start = next((at for at in range(len(tokens)) if _opens_question(tokens, at, marked)), None)
    if start is None:
        return in_situ_frame(tokens, marked=marked) or _ending(tokens)
    asking = tokens[start:]
    if asking[0].lower in WORDS.auxiliaries:
        frame = polar_frame(asking)
    else:
        asking, options = _without_options(asking)
        frame = fronted_frame(asking)
        frame = frame and replace(frame, options=options)
    return frame and replace(frame, lead=written(tokens[:start]))


def in_situ_frame(tokens: Tokens, *, marked: bool) -> Frame | None:
    """For "A wug eats what?" and "Heat flows in which direction?"."""
    for start in reversed(range(len(tokens))):
        if not _asks_in_place(tokens, start, marked):
            continue
        end = start + (2 if tokens[start].lower == "how" else 1)
        while end < len(tokens) and _extends_phrase(tokens, end):
            end += 1
        wh = wh_phrase(tokens[start:end])
        frame = replace(wh.frame(written(tokens[:start]), written(tokens[end:])), as_sentence=None)
        before = word_at(tokens, start - 1)
        bare = wh.slot in (Slot.PLACE, Slot.TIME) and before not in WORDS.prepositions
        if before in WORDS.do and wh.word == "what" and not wh.noun and start > 1:
            return replace(frame, before=written(tokens[: start - 1]), slot=Slot.ACTION, link=before)
        return replace(frame, link="in") if bare else frame
    return None


def _ending(tokens: Tokens) -> Frame:
    return Frame(written(tokens), slot=Slot.ENDING, as_sentence=None)


def _opens_question(tokens: Tokens, at: int, marked: bool) -> bool:
    word, before = tokens[at].lower, word_at(tokens, at - 1)
    has_lead = tokens[0].lower in _OPENS_LEAD or tokens[0].tag in ("VBN", "VBG", "RB")
    if word in WORDS.auxiliaries:
        after_lead = marked and has_lead and before == "," and find(tokens, WORDS.wh_nouns, at) == len(tokens)
        return (at == 0 and len(tokens) > 2 and (marked or word_at(tokens, 1) != "not")) or after_lead
    wh = at + (word in WORDS.prepositions)
    word, following = word_at(tokens, wh), word_at(tokens, wh + 1)
    if word not in WORDS.wh_words or not following:
        return False
    inverted = following in WORDS.auxiliaries
    if word in ("when", "where") and not inverted:
        one_clause = find(tokens, WORDS.wh_nouns | {",", "how", "why"}) == len(tokens)
        return at == 0 and one_clause and (word == "where" or (marked and following in WORDS.prepositions))
    if at == 0:
        ends_in_copula = tokens[-1].lower in WORDS.be
        return marked or inverted or not ends_in_copula or (tokens[-2].is_content and word != "what")
    if before in (",", ":", ";"):
        may_be_relative = word in WORDS.relatives and following != "of"
        return not may_be_relative or (
            marked and (has_lead or find(tokens, {"what", ","}, wh) == len(tokens))
        )
    # A lead may lack its comma: "If it rains what does a wug do?"
    unlinked = before not in WORDS.prepositions | WORDS.auxiliaries and wh == at
    return has_lead and unlinked and (inverted or following == "happens") and word not in WORDS.relatives


def _without_options(tokens: Tokens) -> tuple[Tokens, tuple[str, ...]]:
    """Takes "a wug or a dax" from "Which is bigger, a wug or a dax?"."""
    mark = find(tokens, {",", ":"})
    listed = tokens[mark + 1 :]
    has_verb = any(token.lower in WORDS.auxiliaries or token.tag.startswith("VB") for token in tokens[:mark])
    last = find(listed, {"or"})
    if not has_verb or not 0 < last < len(listed) - 1 or listed[0].lower in _OPENS_LEAD | {"such"}:
        return tokens, ()
    if len(listed) - last > 4 or (word_at(tokens, mark - 2) in WORDS.prepositions and last > 3):
        return tokens, ()
    options = (*written(listed[:last]).rstrip(",").split(", "), written(listed[last + 1 :]))
    return tokens[:mark], options


def _asks_in_place(tokens: Tokens, at: int, marked: bool) -> bool:
    word, following = tokens[at].lower, word_at(tokens, at + 1)
    if word not in WORDS.wh_words:
        return False
    if not following:
        return marked or word in ("what", "whom")
    if word == "which" and following == "of":
        return True
    if word == "how":
        return marked and (following in ("many", "much") or at + 2 == len(tokens))
    if word == "which":  # unless it opens a relative clause
        before = word_at(tokens, at - 1)
        follows_noun = before == "," or (at > 0 and tokens[at - 1].tag.startswith("NN"))
        is_last_phrase = not any(token.is_finite for token in tokens[at + 2 :])
        opens_phrase = not follows_noun and tokens[at + 1].is_content
        return marked and opens_phrase and (is_last_phrase or tokens[-1].is_content)
    return marked and word in ("what", "whose")


def _extends_phrase(tokens: Tokens, at: int) -> bool:
    token, before = tokens[at], tokens[at - 1].lower
    if token.lower == "of":
        return before in WORDS.kind_nouns | {"which", "one", "part", "period"}
    if before == "of" or (before, token.lower) == ("the", "following"):
        return True
    nominal = token.tag.startswith(("NN", "JJ")) or not spelling.is_known(token.lower)
    return token.is_content and (nominal or at + 1 == len(tokens))
