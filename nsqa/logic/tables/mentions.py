"""The ways to cut a sentence into mentions: of a table's columns and cells, of values, and of cues.

Every word belongs to one mention, so a sentence with a word that is none of these has no cut at all.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from nsqa.language.morphology import adjective_lemma, is_known, is_plural, noun_lemma, singulars, verb_lemma
from nsqa.language.words import is_stop_word
from nsqa.logic.tables.lexicon import (
    CUES,
    KINDS,
    PHRASES,
    STEMS,
    TOPICS,
    WORD,
    WORDS,
    Words,
    folded,
    stems_of,
)
from nsqa.logic.tables.schema import Heading, Schema
from nsqa.logic.tables.subjects import is_subject
from nsqa.logic.tables.values import Number, Period, as_period, read_value
from nsqa.quantities.units import read_unit

_LONGEST, _LONGEST_NAME = 24, 6  # words: of a cell; of anything else
_MOST_WORDS, _BEAM, _MOST_CELLS = 48, 40, 200
# What a mention costs, beside 1 for being one. The cheapest cuts that make a query count.
_INFLECTED, _ROWS, _FILLER, _SYNONYM, _PART, _TITLE, _MISCASED = 0.05, 0.15, 0.2, 0.35, 0.5, 0.6, 0.7
_ASSUMED = 1.55  # for each word, so that any other use of it is cheaper
_CUES = defaultdict(list)
for _phrase, _tag in CUES:
    _CUES[_phrase].append(_tag)
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}


@dataclass(frozen=True)
class Mention:
    tag: str
    """A cue's, a kind of column's, or one of ROWS, CELL, NUMBER, YEAR, DATE, TITLE and FILLER."""
    words: Words = ()
    heading: Heading | None = None
    cells: tuple[str, ...] = ()
    """A literal has its own text."""
    is_verb: bool = False
    sign: int = 0
    """Of an adjective: 1 if it is of the column's high end, and -1 if of its low end."""
    lead: Words = ()
    """The fillers before it."""
    is_assumed: bool = False
    """Whether the table lacks its words, and is taken to be about them."""

    @property
    def is_plural(self) -> bool:
        return not self.is_verb and any(is_plural(word) or word in ("people", "staff") for word in self.words)

    @property
    def is_ordinal(self) -> bool:
        return self.tag == "NUMBER" and bool(re.search(r"\d(?:st|nd|rd|th)$", self.cells[0]))


class Cut(NamedTuple):
    cost: float
    mentions: tuple[Mention, ...]


class Sentence:
    def __init__(self, text: str, *, has_sole_table: bool = False) -> None:
        """`has_sole_table` if it is a question that comes with one table, and nothing else."""
        self.text, self.has_sole_table = text, has_sole_table
        self._found = list(WORD.finditer(text))
        self.words = tuple(folded(one[0]) for one in self._found)
        if self.words[1:2] == ("'s",) and self.words[0] in ("what", "who", "where", "when", "there"):
            self.words = (self.words[0], "is", *self.words[2:])
        self.literals = dict(self._literals()) if len(self.words) <= _MOST_WORDS else {}

    def written(self, start: int, end: int) -> str:
        return self.text[self._found[start].start() : self._found[end - 1].end()]

    def is_whole(self, start: int, end: int) -> bool:
        """Whether it cuts no number apart, as "200" would in "1,200" or "-200"."""
        before, after = self.text[: self._found[start].start()], self.text[self._found[end - 1].end() :]
        return not (
            (self.words[start][0].isdigit() and re.search(r"(?:\d[.,:/]|(?:^|\s)[-−.])$", before))
            or (self.words[end - 1][-1].isdigit() and re.match(r"[.,:/]\d", after))
        )

    def _literals(self) -> Iterator[tuple[tuple[int, int], Mention]]:
        for start in range(len(self.words)):
            sign = re.search(r"(?<!\S)[-−]?\.?$", self.text[: self._found[start].start()])
            for end in range(start + 1, min(start + _LONGEST_NAME + 1, len(self.words)) + 1):
                text, words = (sign[0] if sign else "") + self.written(start, end), self.words[start:end]
                value = read_value(text) if words[0] not in ("a", "an") and "(" not in text else None
                if not isinstance(value, Number | Period) or not (
                    self.is_whole(start, end) or (sign and sign[0])
                ):
                    continue
                unit = value.unit if isinstance(value, Number) else None
                if (
                    unit
                    and unit.name == unit.dimension
                    and words[-1].startswith(unit.name)
                    and not read_unit(words[-1], 0)
                ):
                    continue  # the things that are counted are a mention of their own
                is_year = as_period(value) and text.isdigit()
                tag = "DATE" if isinstance(value, Period) else "YEAR" if is_year else "NUMBER"
                yield (start, end), Mention(tag, words, cells=(text,))


def cuts(sentence: Sentence, schema: Schema) -> list[Cut]:
    """Cheapest first."""
    size = len(sentence.words)
    beams: list[list[Cut]] = [[Cut(0, ())], *([] for _ in range(size))]
    for start in range(size if size <= _MOST_WORDS else 0):
        beam = sorted(beams[start], key=lambda one: one.cost)[:_BEAM]
        for end in range(start + 1, min(start + _LONGEST, size) + 1) if beam else ():
            for cost, mentions in _options(sentence, start, end, schema):
                beams[end] += [Cut(one.cost + 1 + cost, one.mentions + mentions) for one in beam]
    return [
        Cut(round(cost, 2), _led(own))
        for cost, own in sorted(beams[size], key=lambda one: one.cost)[:_BEAM]
        if own
    ]


def unknown_places(sentence: Sentence, schema: Schema) -> dict[int, bool]:
    """Where its words are no column's and no cue's; for each, whether a column's name follows."""
    known, named = set[int](), set[int]()
    for start, end in combinations(range(min(len(sentence.words), _MOST_WORDS) + 1), 2):
        for _, (*_, one) in _options(sentence, start, end, schema) if end - start <= _LONGEST_NAME else ():
            known.update(range(start, end) if one.tag != "CELL" else ())
            named.update([start] if one.heading and one.tag != "CELL" and not one.is_verb else ())
    return {at: at + 1 in named for at in range(len(sentence.words)) if at not in known}


def _led(mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    """Fillers become the `lead` of what follows them. An END carries the last."""
    found, lead = list[Mention](), tuple[str, ...]()
    for one in (*mentions, Mention("END")):
        if one.tag == "FILLER":
            lead += one.words
        else:
            is_noun = lead[-1:] == ("the",) and "".join(one.words).endswith(("ing", "s"))
            found.append(replace(one, lead=lead, is_verb=one.is_verb and not is_noun))
            lead = ()
    return tuple(found)


def _options(sentence: Sentence, start: int, end: int, schema: Schema) -> Iterator[Cut]:
    words = sentence.words[start:end]
    cells = list(_cells(sentence, start, end, schema)) if sentence.is_whole(start, end) else []
    yield from cells
    if (year := sentence.literals.get((start + 1, end))) and year.tag == "YEAR" and words[0] == "year":
        yield Cut(1 + _PART, (year,))
    if literal := sentence.literals.get((start, end)):
        yield Cut(_FILLER * (words == ("one",)), (literal,))
    if sentence.has_sole_table and not schema.title_stems and not schema.is_of_staff:
        yield from _assumed(sentence, start, end, schema)
    if len(words) > _LONGEST_NAME:
        return
    phrase = " ".join(words)
    columns = list(_columns(words, schema))
    yield from columns
    for tag in _CUES.get(words, ()):  # "what year" is "when" only if no column is called so
        yield (
            Cut(1 + _PART, (Mention("WHEN", words),))
            if tag.startswith("WHAT")
            else Cut(0, (Mention(tag, words),))
        )
    if phrase in _ORDINALS:
        yield Cut(_FILLER, (Mention("NUMBER", words, cells=(_ORDINALS[phrase],)),))
    if phrase in PHRASES:
        topic, size = PHRASES[phrase]
        for one in schema.about([topic], kind="AMOUNTS"):
            yield Cut(
                _FILLER, (Mention("AMOUNTS", words, one, is_verb=True), Mention("NUMBER", cells=(size,)))
            )
    is_named = any(one.cost < _SYNONYM for one in cells) and phrase not in WORDS.function_words
    stems = stems_of(words)
    is_weak = phrase in WORDS.getting or (
        "filler" in schema.implied(stems) and not phrase.endswith(("s", "ing"))
    )
    if (phrase in WORDS.fillers or is_weak) and not is_named:
        kept = words[words[0] in WORDS.getting and len(words) > 1 :]  # to take part gets nothing
        yield Cut(_PART if is_weak else _FILLER, (Mention("FILLER", kept),))
    if not any(one.mentions[-1].tag == "AMOUNTS" and not one.mentions[-1].is_verb for one in columns):
        yield from _rows(words, stems, schema)
    if (
        len(words) == 1
        and stems[0] in schema.title_stems
        and not (is_named or _CUES.get(words) or is_stop_word(phrase))
    ):
        yield Cut(_TITLE, (Mention("TITLE", words),))


def _assumed(sentence: Sentence, start: int, end: int, schema: Schema) -> Iterator[Cut]:
    """What a table with no title is of: the things that it names, or its subject."""
    words = sentence.words[start:end]
    noun = noun_lemma(words[0]) if len(words) == 1 else None
    if schema.name and (noun in WORDS.named or "name" in schema.implied(stems_of([noun or ""]))):
        if not any(_columns(words, schema)):
            yield Cut(_TITLE, (Mention("TEXTS", words, schema.name, is_assumed=True),))
    elif is_subject(
        sentence.words, start, end, schema, is_capitalised=sentence.written(start, end)[0].isupper()
    ):
        yield Cut(_ASSUMED * len(words) - 1, (Mention("TITLE", words, is_assumed=True),))


def _rows(words: Words, stems: Words, schema: Schema) -> Iterator[Cut]:
    is_staff = stems in STEMS["staff"] and schema.is_of_staff
    if is_staff or (
        stems in STEMS["people"]
        and schema.person
        and (schema.is_of_staff or schema.person.words != ("name",) or _has_surnames(schema.person))
    ):
        yield Cut(_INFLECTED, (Mention("TEXTS", words, schema.person),))
    elif stems in schema.nouns or (stems[-1:] in schema.nouns and schema.title_stems.issuperset(stems)):
        is_verb = words[-1].endswith(("ed", "ing"))
        number = None if is_verb else schema.shared_number
        yield Cut(_ROWS, (Mention("TEXTS" if number else "ROWS", words, number, is_verb=is_verb),))
    elif stems == ("item",) and (schema.about(["item"]) or (schema.key and schema.key.is_of_parties)):
        return  # suppliers are no items
    elif stems in STEMS["rows"] or "rows" in schema.implied(stems):
        yield Cut(_PART, (Mention("ROWS", words),))


def _has_surnames(heading: Heading) -> bool:
    names = [cell.split() for cell in heading.column.cells[1:_BEAM]]
    return 2 * sum(len(one) in (2, 3) and not is_known(one[0].lower()) for one in names) > len(names)


def _columns(words: Words, schema: Schema) -> Iterator[Cut]:
    if words in (("name",), ("names",)) or not all(words):
        return
    stems, lemmas = stems_of(words), (verb_lemma(words[0]), *words[1:])
    is_trimmed = {words[0], words[-1]}.isdisjoint(WORDS.function_words | {"'s"})
    is_verb = lemmas != words and noun_lemma(words[0]) is None
    adjective, implied = (adjective_lemma(words[0]), *words[1:]), schema.implied(stems)
    for one in schema.headings:
        plain = Mention(one.kind, words, one)
        topics = [TOPICS[name] for name in sorted(one.topics)]
        if (
            one.kind == "DATES"
            and words[-1].endswith("ing")
            and noun_lemma(words[-1])
            and words[-1] not in one.words
        ):
            continue  # a building is no date of building
        if lemmas == ("pay",) and one.is_about(["amount"]) and schema.about(["status", "due", "payment"]):
            continue  # not every amount was paid
        far = 0.1 if one.fit(_without_type(words, one.kind)) == 0 != one.fit(stems) else one.fit(stems)
        if far is not None and (
            is_trimmed or (words == one.words and words not in (("a",), ("i",), ("no",)))
        ):
            is_other_form = words[-1].removesuffix("s") not in (own.removesuffix("s") for own in one.words)
            is_action = (is_other_form and any(lemmas in own.verbs for own in topics)) or (
                is_verb and len(words) == 1
            )
            yield Cut(
                far + _INFLECTED * is_other_form,
                (replace(plain, is_verb=is_action or one.words[-1] in WORDS.prepositions),),
            )
            continue
        if (any(stems in own.names | own.nouns for own in topics) or one.is_about(implied)) and (
            is_trimmed or stems in (("from",), ("to",)) or len(words) > 1
        ):
            yield Cut(_SYNONYM * is_trimmed, (replace(plain, is_verb=is_verb or words[-1] == "to"),))
        elif any(lemmas in own.verbs for own in topics) or one.is_dated_by(stems):
            yield Cut(
                _SYNONYM + _ROWS * (one.kind == "DATES" and not is_verb), (replace(plain, is_verb=True),)
            )
        signs = {
            sign
            for own in topics
            for sign, ends in ((1, own.high), (-1, own.low))
            if adjective in ends or words in ends
        }
        for sign in signs if one.kind == ("DATES" if one.is_about(KINDS.dates) else "AMOUNTS") else ():
            degree = "MOST" if words[0].endswith("est") else "MORE" if adjective != words else ""
            cue = (Mention(degree),) * bool(degree)
            yield Cut(_SYNONYM, (*cue, replace(plain, sign=sign, is_verb=True)))


def _without_type(words: Words, kind: str) -> Words:
    """The stems of "vote counts" or "the dates of birth", less the word that says what the cells are."""
    types = WORDS.figures if kind == "AMOUNTS" else WORDS.dating if kind == "DATES" else ()
    if (
        len(words) > 2
        and words[0] in types
        and words[0] not in ("number", "numbers")
        and words[1] in ("of", "for")
    ):
        return stems_of(words[2:])
    return stems_of(words[:-1] if len(words) > 1 and words[-1] in types else words)


def _cells(sentence: Sentence, start: int, end: int, schema: Schema) -> Iterator[Cut]:
    """Cells are matched word for word. Only a plural, and a short form that is plain, may differ."""
    words, written = sentence.words[start:end], sentence.written(start, end)
    is_common = written.islower()
    may_be_short = not (any(map(is_stop_word, (words[0], words[-1]))) or words in _CUES)
    forms = [words]
    if words[-1].endswith("s") or is_plural(words[-1]):
        forms += [(*words[:-1], one) for one in singulars(words[-1]) if is_known(one)]
    elif len(words[-1]) > 3 and noun_lemma(words[-1]):
        forms.append((*words[:-1], f"{words[-1]}s"))
    if ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", written):
        for one in (
            one for one in schema.about(["pick", "rank"], kind="TEXTS") if (ordinal[1],) in one.spellings
        ):
            yield Cut(_INFLECTED, (Mention("CELL", (), one, tuple(one.spellings[ordinal[1],])),))
    for one in schema.headings:
        usable = forms[:1] if one.is_of_parties and not (is_common and one.words == ("name",)) else forms
        form = next((form for form in usable if form in one.spellings), None)
        if form:
            cells = one.spellings[form]
            if len(cells) > 1 and one.is_of_people and not one.is_of_lists:
                continue
            marked = [cell for cell in cells if cell[-1] in "-−" or cell[0] in "-−"]  # as the grade "A-" is
            heads = one.ends.get((True, form), []) if form != words and not one.is_of_parties else []
            is_miscased = " ".join(words) in WORDS.function_words and (written.islower() or not start)
            if len(cells) <= _MOST_CELLS and not (marked and len(cells) > 1):
                cost = _MISCASED if is_miscased else _INFLECTED * (form != words)
                yield Cut(cost, (Mention("CELL", words if form != words else (), one, tuple(cells)),))
                if heads:  # "engineers" may or may not take in "Senior Engineer"
                    yield Cut(cost, (Mention("CELL", words, one, (*cells, *heads[:_MOST_CELLS])),))
        elif may_be_short and (cells := _shortened(one, usable, is_common=is_common)):
            yield Cut(_PART, (Mention("CELL", words * (not one.is_of_parties), one, tuple(cells)),))


def _shortened(heading: Heading, forms: Sequence[Words], *, is_common: bool) -> list[str]:
    """A person or a firm by one end of its name, if no other has that; or things by their head noun."""
    words = forms[0]
    if heading.kind != "TEXTS" or not any(word.isalpha() for word in words):
        return []
    is_noun = is_common and all(map(is_known, words))
    if heading.is_of_parties and not (is_noun and heading.words == ("name",)):
        cells = [*heading.ends.get((False, words), [])[:2], *heading.ends.get((True, words), [])[:2]]
        return cells[:1] * (
            len(set(cells)) == 1 and not (is_noun and len(words) == 1 and heading.is_of_people)
        )
    if not (is_noun and noun_lemma(words[-1]) and heading.is_about(["job", "item"])):
        return []
    form = next((form for form in forms if (True, form) in heading.ends), words)
    cells = heading.ends.get((True, form), [])
    return cells if len(cells) <= _MOST_CELLS and (False, form) not in heading.ends else []
