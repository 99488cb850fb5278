"""What a table with no title may be taken to be of: the occasion of its rows, or whose they are.

Neither picks out some rows from others. A place or a kind may, so "the cities in France" is never assumed.
"""

import re
from itertools import combinations

from nsqa.language.morphology import finite_tag, is_known
from nsqa.language.words import is_stop_word
from nsqa.logic.tables.lexicon import CUES, KINDS, WORDS, Words, stems_of
from nsqa.logic.tables.schema import Schema
from nsqa.logic.tables.values import NO_YEAR, Period

_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_LINKS = frozenset({"of", "de", "at", "in", "the", "and", "'s"})  # inside a name
_OPENERS = WORDS.function_words | {"this", "did", "does", "has", "have"}
_NARROWING = WORDS.function_words | WORDS.selecting | WORDS.limiting | WORDS.stages
_CUES = frozenset(phrase for phrase, _ in CUES)
_LONGEST_PERSON, _SEASON_DAYS = 4, 365


def is_subject(sentence: Words, start: int, end: int, schema: Schema, *, is_capitalised: bool) -> bool:
    words, before = sentence[start:end], sentence[:start]
    if not _LINKS.isdisjoint((words[0], words[-1])) or (before and before[-1] not in _OPENERS):
        return False  # it is a whole phrase: no word before it narrows it
    is_name = is_capitalised or not all(is_known(word) for word in words if word.isalpha())
    is_named = _is_occasion(words, before, schema, is_name=is_name) or (
        is_name and _is_protagonist(words, before, sentence[end:], schema)
    )
    parts = (words[first:last] for first, last in combinations(range(len(words) + 1), 2))
    worded = (one for one in parts if not all(word.isdigit() or word in _LINKS for word in one))
    return is_named and not any(
        one in _CUES or " ".join(one) in _NARROWING or schema.has_cell(one) for one in worded
    )


def _is_occasion(words: Words, before: Words, schema: Schema, *, is_name: bool) -> bool:
    """As "the 2008 race" and "the Grand Prix of Miami" are, unless a column tells races or years apart."""
    years = [word for word in words if _YEAR.fullmatch(word)]
    link = max((at for at, word in enumerate(words) if word in ("of", "de")), default=len(words))
    inner = max((at for at, word in enumerate(words) if word in ("at", "in")), default=-1)
    if inner > 0 and not (inner < link and words[inner - 1] in WORDS.sports):
        return False
    named = [word for word in words[:link] if not word.isdigit()] or ["season"] * bool(years)
    head = stems_of(named[-1:])
    is_listed = schema.name and not schema.about(KINDS.standings, kind="AMOUNTS")
    meant = schema.implied(head)
    is_event = "occasion" in meant and not is_listed  # people in a list need not all have been there
    is_event |= bool(years) and "".join(named[-1:]) in WORDS.occasions and not schema.about(KINDS.business)
    is_event |= is_name and len(words) > 2 and words[-1] in years and bool(schema.about(["entrant"]))
    is_squad = bool(years) and not schema.about(["team", "country"])
    if head in (("team",), ("club",)) and not (schema.is_of_one_side or is_squad):
        return False
    return (
        is_event
        and (before[-1:] in (("the",), ("this",)) or bool(years) or is_name)
        and (link == len(words) or is_name or all(map(str.isdigit, words[link + 1 :])))
        and not any(map(_is_verb, words[link + 1 :]))
        and not ("rows" in meant and head != stems_of(["season"]))
        and not (schema.about(["event"]) and head != ("season",))
        and all(_is_of_year(int(year), schema, is_season=head == ("season",)) for year in years[:1])
        and all(one.fit(head) is None for one in schema.headings)
    )


def _is_verb(word: str) -> bool:
    """A name must not take in the "lose" of "did Illinois lose"."""
    return finite_tag(word) in ("VBP", "VBD") or (is_known(word) and word.endswith(("ed", "ing")))


def _is_of_year(year: int, schema: Schema, *, is_season: bool) -> bool:
    """Whether nothing in the table is of another. A season may run into the next."""
    if any(map(_YEAR.search, schema.table.header)):
        return False
    for one in (one for one in schema.headings if one.is_about(KINDS.plain_dates) or one.kind == "DATES"):
        days = [
            own.first for own in one.column.values if isinstance(own, Period) and own.first.year != NO_YEAR
        ]
        said = {int(own) for cell in one.column.cells for own in _YEAR.findall(cell)} | {
            own.year for own in days
        }
        is_one_season = (
            is_season and one in schema.dates and days and (max(days) - min(days)).days < _SEASON_DAYS
        )
        if not (one.is_about(["born", "founded"]) or said <= {year} or (is_one_season and min(said) == year)):
            return False
    return True


def _is_protagonist(words: Words, before: Words, after: Words, schema: Schema) -> bool:
    """As in "Which films did Ada Berg make?", of dated rows that name nobody but opponents."""
    lead = "".join((before[:-1] if before[-1:] == ("the",) else before)[-1:])
    is_doer = lead in ("did", "does", "has", "have") or after[:1] == ("'s",)
    return bool(
        (is_doer or (lead in ("of", "for", "by") and len(words) > 1))
        and len(words) <= _LONGEST_PERSON
        and all(word.isalpha() and not (is_stop_word(word) or _is_verb(word)) for word in words)
        and (schema.of_kind("DATES") or schema.about(KINDS.plain_dates))
        and schema.about(KINDS.careers)
        and schema.is_of_one_side
        and not schema.about(KINDS.business)
        and not any(
            word in cell for word in words for one in schema.of_kind("TEXTS") for cell in one.spellings
        )
    )
