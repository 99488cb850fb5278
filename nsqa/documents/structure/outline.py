"""Walks a document's blocks, keeping track of what stands above each: headings, lead-ins and their stance."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from typing import NamedTuple, TypeGuard

from nsqa.documents.blocks import TYPED_LEVEL, Block, Heading, Paragraph, SectionEnd, Table
from nsqa.documents.structure import stance as stances
from nsqa.documents.structure import standing as standings
from nsqa.documents.structure.cutting import Unit, even_groups, joined, sentence_runs
from nsqa.documents.structure.phrases import completed, field, has_clause, is_question
from nsqa.documents.structure.standing import Standing
from nsqa.documents.structure.tables import Caption, Field, TableRow, grid_rows, table_parts
from nsqa.documents.structure.voices import with_replies, with_speakers
from nsqa.documents.wrapping import STOP
from nsqa.formats.text import Line, visible
from nsqa.language.morphology import is_plain_verb
from nsqa.language.word_lists import ENGLISH
from nsqa.records import Source
from nsqa.records.passages import CELL_SEPARATOR, Passage, Stance

_COUNTER = re.compile(r"\(?(?:\d+|[a-zA-Z]{1,4})[.)]?")  # any other number names a clause: "4.2", "Article 3"
_POINTS_AHEAD = re.compile(r"\b(?:follow(?:s|ing)|below|these|here|table|list|two|three|four|five)\b", re.I)
_OPENS_TOPIC = ENGLISH.wh_nouns | ENGLISH.wh_adverbs | ENGLISH.subordinators  # "Why bats are blind"
_PUNCTUATED = re.compile(r"[.!?:;,…][\"'’”)]*$")
_BOLD_WORDS, _BARE_WORDS = 12, 5
_BOLD_LEVEL = TYPED_LEVEL + 2  # below every other heading
_FIELD_WORDS = 30
_FIELD_WORDS_WITH_STOP = 5
_RECORD_FIELDS = 50


def passages_of(blocks: Iterable[Block], name: str, title: str) -> tuple[Passage, ...]:
    """`title` is that of the file, for the sections that stand under no title of the document's own."""
    kept = _headed(list(with_replies(list(_cleaned(blocks)))))
    headings = [block for block in kept if isinstance(block, Heading) and block.text]
    tops = [heading for heading in headings if heading.level <= 1]
    is_titled = bool(tops) and (tops[0].level == 0 or (len(tops) == 1 and tops[0] is headings[0]))
    outline = _Outline(title, {one.number for one in kept if isinstance(one, Paragraph)})
    for block, following in zip_longest(kept, kept[1:]):
        outline.add(block, following)
    with_speakers([one.units for one in outline.drafts if not one.columns and one.kind != "code"])
    passages: list[Passage] = []
    grids = {
        at: row
        for header, rows in outline.tables
        if outline.standing(min(rows)) <= Standing.DATED
        for at, row in zip(rows, grid_rows(header, list(rows.values())), strict=True)
    }
    for number, (place, units, columns, kind) in outline.finished():
        top = place.section[0] if place.section else ""
        has_title = top.lower() == title.lower() or (is_titled and top.endswith(tops[0].text))
        for group in [units] if columns else even_groups(units):
            text, sentences = joined(group, CELL_SEPARATOR if columns else "\n" if kind else "")
            source = Source(name, group[0].line, place.section)
            own_title, at = "" if has_title else title, len(passages)
            passages.append(
                Passage(
                    text,
                    source,
                    sentences,
                    place.lead_in,
                    place.stance,
                    columns,
                    own_title,
                    at,
                    kind == "code",
                    grids.get(number),
                )
            )
    return tuple(passages)


def _cleaned(blocks: Iterable[Block]) -> Iterator[Block]:
    """With visible text only, a check box as a flag, and a short bold paragraph as a heading."""
    before = ""
    for block in blocks:
        if isinstance(block, Table | SectionEnd):
            yield block
        elif isinstance(block, Heading):
            if text := visible(block.text):
                yield replace(block, text=text)
        elif block.is_verbatim:
            if lines := [(number, text.rstrip()) for number, text in block.lines if visible(text)]:
                yield replace(block, lines=lines)
        elif lines := [(number, words) for number, text in block.lines if (words := visible(text))]:
            number, first = lines[0]
            is_heading = block.is_bold and not block.depth and len(lines) == 1 and not before.endswith(":")
            is_short = len(first.split()) <= _BOLD_WORDS and not first.endswith((".", "!", ":", ","))
            is_task = bool((mark := stances.MARK.match(first)) and mark[0][0] in "[☐☑☒")
            if is_heading and is_short and any(map(str.isalpha, first)) and not (field(first) or is_task):
                yield Heading(number, first, _BOLD_LEVEL, is_quoted=block.is_quoted)
            else:
                yield from _marked_items(replace(block, lines=lines))
        before = block.lines[-1][1].rstrip() if isinstance(block, Paragraph) and block.lines else ""


def _headed(blocks: list[Block]) -> list[Block]:
    """Where nothing is marked as a heading, a short line with no full stop is one, if prose follows it.

    It may say something too, so it also stays. The first is the title, unless others are its equals.
    """
    bare = {at for at, one in enumerate(blocks[:-1]) if _is_bare(one, is_first=not at)}
    has_prose = any(_is_running(one) and _PUNCTUATED.search(one.lines[-1][1]) for one in blocks)
    if not (bare and has_prose) or any(isinstance(one, Heading) for one in blocks):
        return blocks
    sections = [at for at in bare if at + 1 not in bare]
    levels = dict.fromkeys(sections, 1) if len(sections) > 1 else {}
    if 0 in bare and (len(bare) == 1 or (levels and 0 not in levels)):
        levels[0] = 0
    found: list[Block] = []
    for at, block in enumerate(blocks):
        if at in levels and isinstance(block, Paragraph):
            line, text = block.lines[0]
            opens_record = (
                field(text) and _is_running(below := blocks[at + 1]) and _is_field(below.lines[0][1])
            )
            if not opens_record and (levels[at] or (" " in text and not stances.announced(text))):
                closing = [Heading(line, "", 1)] * levels[at]  # the line is no part of the section before it
                found += [*closing, block, Heading(line, text, levels[at])]
                continue
        found.append(block)
    return found


def _is_running(block: Block) -> TypeGuard[Paragraph]:
    return isinstance(block, Paragraph) and not (block.depth or block.is_verbatim or block.is_quoted)


def _is_bare(block: Block, *, is_first: bool) -> bool:
    if not _is_running(block) or len(block.lines) > 1 or block.is_doubted:
        return False
    text = block.lines[0][1]
    is_statement = has_clause(text) and text.split()[0].lower() not in _OPENS_TOPIC
    is_short = len(text.split()) <= (_BOLD_WORDS if is_first else _BARE_WORDS) and text[0].isalnum()
    return is_short and not (is_statement or _PUNCTUATED.search(text) or (field(text) and not is_first))


def _marked_items(paragraph: Paragraph) -> Iterator[Paragraph]:
    """A line with a mark starts an item. A cross stays in its text, and so do the boxes of "☒ Yes ☐ No"."""
    starts = [at for at, (_, text) in enumerate(paragraph.lines) if not at or stances.MARK.match(text)]
    for start, end in zip_longest(starts, starts[1:]):
        (line, text), *rest = paragraph.lines[start:end]
        item = replace(paragraph, number="" if start else paragraph.number)
        if (mark := stances.MARK.match(text)) and (words := text[mark.end() :].lstrip()):
            is_done = not mark["open"] and is_plain_verb(words.split()[0].lower()) and not has_clause(words)
            stays = mark["cross"] or stances.MARK.search(words)
            is_doubted = stances.is_crossed(text) or bool(mark["open"] and not stays)
            item = replace(item, depth=item.depth or 1, is_doubted=is_doubted, is_done=is_done and not stays)
            text = text if stays else words
        yield replace(item, lines=[(line, text), *rest])


def _is_field(line: str) -> bool:
    """With a full stop, all but the shortest is a sentence that has a label."""
    most = _FIELD_WORDS_WITH_STOP if STOP.search(line) else _FIELD_WORDS
    named = field(line) if len(line.split()) <= most and not line.endswith(("?", ":")) else None
    return named is not None and not (STOP.search(line) and has_clause(named[1]))


class _Place(NamedTuple):
    section: tuple[str, ...]
    lead_in: tuple[str, ...]
    stance: Stance
    depth: int = 0


class _Draft(NamedTuple):
    """What becomes one passage, or several if it is long."""

    place: _Place
    units: list[Unit]
    columns: tuple[str, ...] = ()
    kind: str = ""
    """Empty for prose and rows, or else "fields" or "code"."""


@dataclass
class _Section:
    level: int
    heading: str
    is_withdrawn: bool = False
    standing: Standing = Standing.CURRENT
    start: int = 0
    """The number of its first draft."""


class _LeadIn(NamedTuple):
    depth: int
    text: str
    """Empty for a paragraph that introduces nothing, and only parts a list from its heading."""
    completed: str = ""
    stance: Stance | None = None
    clause: str = ""


class _Outline:
    def __init__(self, title: str, numbers: set[str]) -> None:
        """`numbers` are those of all the list items."""
        self.drafts: list[_Draft] = []
        self.tables: list[tuple[tuple[str, ...], dict[int, tuple[str, ...]]]] = []
        """Those whose rows are all records: each one's header, and its rows by their first drafts."""
        self._stance, self._numbers, self._is_doubted = stances.of_title(title), numbers, False
        self._sections = [_Section(-1, "", standing=standings.of_heading(title))]
        self._homes: list[list[_Section]] = []  # for each draft, the sections that it stands in
        self._notices: set[int] = set()  # the drafts that revoke a section, and so outlive it
        self._lead_ins: list[_LeadIn] = []
        self._opening: tuple[str, ...] = ()  # what leads into the next paragraph of running text

    def add(self, block: Block, following: Block | None) -> None:
        self._is_doubted, start = block.is_doubted, len(self.drafts)
        if isinstance(block, Heading):
            self._heading(block, following)
        elif isinstance(block, Table):
            self._table(block)
        elif block.is_verbatim:
            place = self._place(self._above(block.depth + 1) if block.depth else self._open(), of_list=False)
            self.drafts.append(_Draft(place, [Unit(*line) for line in block.lines], kind="code"))
            self._opening = ()
        else:
            leads = isinstance(following, Paragraph) and following.depth > block.depth > 0
            self._paragraph(block, has_items=leads)
        self._homes += [self._sections[:]] * (len(self.drafts) - start)
        if isinstance(block, Paragraph) and not block.is_verbatim and len(self.drafts) > start:
            self._judge_standing(start, is_item=block.depth > 0)

    def _judge_standing(self, start: int, *, is_item: bool) -> None:
        """By the paragraph whose first draft that is. Only its opening can be a notice."""
        section, texts = self._sections[-1], [one.text for own in self.drafts[start:] for one in own.units]
        if start == section.start and standings.is_topic(section.heading, texts[0]):
            section.standing = Standing.CURRENT
        if standings.is_made_up(section.heading, texts):
            section.standing = Standing.MADE_UP
        part = standings.revoked_part(texts[0], [one.heading for one in self._sections])
        if start == section.start and standings.is_banner(texts[0]):
            part = -1
        if part is not None and not (is_item or self._is_doubted or section.standing is Standing.MADE_UP):
            self._sections[part].standing = Standing.REVOKED
            self._notices.update(range(start, len(self.drafts)))

    def standing(self, number: int) -> Standing:
        return (
            Standing.CURRENT if number in self._notices else max(one.standing for one in self._homes[number])
        )

    def finished(self) -> Iterator[tuple[int, _Draft]]:
        """The drafts by number. One in a section that no longer holds is cut where its stance changes."""
        for number, draft in enumerate(self.drafts):
            standing, place = self.standing(number), draft.place
            doubted = place._replace(stance=Stance.NOT_ASSERTED)
            if standing is Standing.CURRENT or place.stance is not Stance.ASSERTED:
                yield number, draft
            elif draft.columns:
                yield number, draft._replace(place=place if standing is Standing.DATED else doubted)
            else:
                held = (
                    standings.holds(one.completed or one.text, standing, place.section) for one in draft.units
                )
                for holds, run in groupby(zip(held, draft.units, strict=True), lambda pair: pair[0]):
                    yield (
                        number,
                        draft._replace(place=place if holds else doubted, units=[one for _, one in run]),
                    )

    def _above(self, depth: int) -> list[_LeadIn]:
        return [lead_in for lead_in in self._lead_ins if lead_in.depth < depth]

    def _open(self) -> list[_LeadIn]:
        """What leads into a table or into code. A list that has ended does not."""
        last = self._lead_ins[-1] if self._lead_ins else None
        return [] if last and last.depth and not last.text.endswith(":") else self._lead_ins

    def _place(self, lead_ins: Sequence[_LeadIn], *, of_list: bool) -> _Place:
        # A title and a first heading often say the same.
        section = tuple(text for text, _ in groupby(one.heading for one in self._sections[1:]))
        stance = stances.under(section, self._stance, of_list=of_list)
        for lead_in in lead_ins:
            stance = lead_in.stance or stances.under([lead_in.text], stance, of_list=of_list)
        if self._is_doubted or any(one.is_withdrawn for one in self._sections):
            stance = Stance.NOT_ASSERTED
        section += tuple(one.clause for one in lead_ins if one.clause)[-1:]
        return _Place(section, tuple(lead_in.text for lead_in in lead_ins if lead_in.text), stance)

    def _heading(self, heading: Heading, following: Block | None) -> None:
        """One that is a sentence is a passage too, and so is one with nothing under it."""
        text, self._lead_ins, self._opening = heading.text, [], ()
        self._sections = [section for section in self._sections if section.level < heading.level]
        if not text:
            return
        above = self._sections[-1]
        if heading.level == _BOLD_LEVEL and above.start == len(self.drafts) and standings.is_banner(text):
            above.standing = Standing.REVOKED
        is_sentence = (text.endswith((".", "!")) and " " in text) or has_clause(text)
        is_sentence &= text.split()[0].lower() not in _OPENS_TOPIC
        is_empty = following is None or (isinstance(following, Heading) and following.level <= heading.level)
        if says := is_sentence and not is_question(text) and not stances.announced(text):
            self._prose([[(heading.line, text)]], self._place([], of_list=False), number=heading.number)
        start = len(self.drafts)
        text = f"{heading.number} {text}".lstrip()
        self._sections.append(_Section(heading.level, text, standing=standings.of_heading(text), start=start))
        if is_empty and not says:
            self._prose([[(heading.line, text)]], self._place([], of_list=False))

    def _paragraph(self, paragraph: Paragraph, *, has_items: bool) -> None:
        runs, depth = list(sentence_runs(paragraph.lines)), paragraph.depth
        if not runs:
            return
        self._lead_ins = self._above(depth)
        opening = [] if depth else [_LeadIn(0, text) for text in self._opening]
        number, (line, first) = paragraph.number, runs[0][0]
        if self._is_ordinal(number, first):
            number, runs[0][0] = "", (line, f"{number} {first}")
        clause = "" if _COUNTER.fullmatch(number) else number
        above = [*(self._lead_ins or opening), _LeadIn(depth, "", clause=clause)]
        place = self._place(above, of_list=depth > 0)._replace(depth=depth)
        parent = self._lead_ins[-1] if self._lead_ins else _LeadIn(0, self._sections[-1].heading)
        whole = completed(parent.completed or parent.text, runs[0][0][1]) if depth else ""
        whole = whole or f"Done: {runs[0][0][1]}" * paragraph.is_done
        self._prose(runs, place, whole, number=number, may_be_field=not has_items)
        last, draft = runs[-1][-1][1], self.drafts[-1]
        if depth:
            # Its parts share an item's stance, but answer its question.
            is_doubted = draft.place.stance is not Stance.ASSERTED and not is_question(last)
            whole = f"{whole.removesuffix(':')}:" if whole and draft.units[-1].completed else ""
            self._lead_ins.append(
                _LeadIn(depth, last, whole, draft.place.stance if is_doubted else None, clause)
            )
            self._opening = ()
            return
        is_open = not STOP.search(last) and (last.endswith(":") or not field(last))
        introduces = is_open or is_question(last) or _POINTS_AHEAD.search(last)
        self._lead_ins = [one for one in opening if stances.announced(one.text)]
        self._lead_ins.append(_LeadIn(0, last if introduces else ""))
        self._opening = self._next_opening(last, is_alone=len(paragraph.lines) == 1)

    def _is_ordinal(self, number: str, text: str) -> bool:
        """Whether the number belongs to its words, as in "1. FC Köln": no item counts up to it, or on."""
        if not re.fullmatch(r"\d+\.", number) or any(one.text.endswith(":") for one in self._lead_ins):
            return False
        is_counted = self._numbers & {f"{int(number[:-1]) + step}." for step in (-1, 1)}
        return not is_counted and (number != "1." or bool(re.match(r"[A-Z]\w*(?: [A-Z]|[A-Z])", text)))

    def _next_opening(self, last: str, *, is_alone: bool) -> tuple[str, ...]:
        """A colon or a question leads into one paragraph. A stance holds until a list or a heading."""
        is_label = (not STOP.search(last) and is_alone) or _POINTS_AHEAD.search(last)
        if last.endswith(":") or (is_label and stances.announced(last, of_list=False)):
            return (last,)
        kept = tuple(text for text in self._opening if stances.announced(text, of_list=False))
        is_corrected = self.drafts[-1].place.stance is Stance.ASSERTED
        return (*(() if is_corrected else kept), *[last] * is_question(last))

    def _prose(
        self,
        runs: Sequence[list[Line]],
        place: _Place,
        whole: str = "",
        *,
        number: str = "",
        may_be_field: bool = False,
    ) -> None:
        """A new passage starts where the stance changes. A question leads into what follows it."""
        draft: _Draft | None = None
        inner = place
        for run in runs:
            texts = [text for _, text in run]
            for (line, text), stance in zip(run, stances.of_sentences(texts, inner.stance), strict=True):
                stance = Stance.NOT_ASSERTED if self._is_doubted else stance
                is_item, unit = bool(whole), Unit(line, text, whole or stances.answer(text), number)
                whole = number = ""
                asked = [one.text for one in draft.units[-1:] if is_question(one.text)] if draft else []
                here = inner._replace(lead_in=tuple(dict.fromkeys([*inner.lead_in, *asked])), stance=stance)
                if may_be_field and len(run) == 1 and _is_field(text) and not is_item:
                    self._field(unit, here)
                    draft = None
                elif draft and draft.place.stance is stance:
                    draft.units.append(unit)
                else:
                    self.drafts.append(draft := _Draft(here, [unit]))
            # A line may lead into the rest of its own paragraph.
            announced = stances.announced(last := texts[-1], of_list=last.endswith(":"))
            if announced or last.endswith(":"):
                inner = place._replace(lead_in=(*place.lead_in, last), stance=announced or place.stance)
        if not self._is_doubted:
            self._heed_notices([text for run in runs for _, text in run])

    def _heed_notices(self, texts: Sequence[str]) -> None:
        """One under the heading "Status" speaks of the section above that."""
        is_status = stances.is_status(self._sections[-1].heading)
        if any(
            stances.ends_validity(one) or (is_status and stances.ends_validity(f"Status: {one}"))
            for one in texts
        ):
            self._sections[-1 - is_status].is_withdrawn = True

    def _field(self, unit: Unit, place: _Place) -> None:
        """It joins the fields before it, unless its label comes again and so starts another record."""
        last = self.drafts[-1] if self.drafts else None
        label = unit.text.partition(": ")[0]
        if last and last.kind == "fields" and place in (last.place, last.place._replace(lead_in=())):
            is_new = all(not one.text.startswith(f"{label}: ") for one in last.units[-_RECORD_FIELDS:])
            if is_new:
                last.units.append(unit)
                return
        self.drafts.append(_Draft(place, [unit], kind="fields"))

    def _table(self, table: Table) -> None:
        above, part, notices = self._open(), list[_LeadIn](), list[str]()
        rows: dict[int, tuple[TableRow, str]] = {}
        is_whole, has_note, place = table.is_whole, False, None
        section = self._place(above, of_list=True).section
        prose = [one for one in self.drafts[-1:] if not one.columns and one.place.section == section]
        notes = [
            *section[-1:],
            *(one.text for one in above),
            *(own.text for one in prose for own in one.units),
        ]
        for found in table_parts(table, notes):
            if place is None or not isinstance(found, TableRow) or len(self.drafts) - 1 not in rows:
                place = self._place([*above, *part], of_list=True)
            if isinstance(found, TableRow):
                rows[len(self.drafts)] = found, part[0].text if part else ""
                is_whole &= bool(found.whole) and not has_note and place.stance is Stance.ASSERTED
                is_whole &= self._row(found, place)
            elif isinstance(found, Field):
                stance = next(stances.of_sentences([found.text], place.stance))
                self._field(Unit(*found, stances.answer(found.text)), place._replace(stance=stance))
                notices.append(found.text)
            elif isinstance(found, Caption):
                self._prose(list(sentence_runs([found[:2]])), self._place(above, of_list=False))
                caption = [_LeadIn(0, found.text)]
                above, part = (above, caption) if found.of_part else ([*above, *caption], [])
            else:
                self._paragraph(found, has_items=False)
                has_note |= bool(rows)  # between rows, it may be one of them
        if rows and is_whole:
            self._keep(rows)
        self._heed_notices(notices)
        self._lead_ins, self._opening = [], ()

    def _keep(self, rows: dict[int, tuple[TableRow, str]]) -> None:
        """The headings of a table's parts are one more column. It may go on from the page before."""
        start, has_parts = next(iter(rows)), any(part for _, part in rows.values())
        header = (*rows[start][0].header, *["Section"] * has_parts)
        goes_on = self.tables and self.tables[-1][0] == header and start - 1 in self.tables[-1][1]
        if not (goes_on and self.drafts[start - 1].place.section == self.drafts[start].place.section):
            self.tables.append((header, {}))
        self.tables[-1][1].update({at: (*row.whole, *[part] * has_parts) for at, (row, part) in rows.items()})

    def _row(self, row: TableRow, place: _Place) -> bool:
        """A row stays whole, but for a cell that is crossed out or in a column of myths.

        One that is rejected or the like is not asserted, and its name and status are a row of their own.
        Gives whether it is a record: one that holds no myth.
        """

        def stance_of(cell: tuple[str, str]) -> Stance:
            column = stances.announced(cell[0], of_list=False)
            own = Stance.NOT_ASSERTED if stances.is_crossed(cell[1]) else stance
            return column if column and (has_myths or stances.MARK.match(cell[0])) else own

        def add(cells: Iterable[tuple[str, str]], stance: Stance) -> None:
            columns, texts = zip(*cells, strict=True)
            units = [Unit(row.line, text, stances.answer(text)) for text in texts]
            self.drafts.append(_Draft(place._replace(stance=stance), units, columns))

        has_myths = any(stances.announced(name) is Stance.DENIED and " " in cell for name, cell in row.cells)
        standing = stances.standing_cells(row.cells) if place.stance is Stance.ASSERTED else None
        is_open = any(cell.startswith(("[ ] ", "☐ ")) for _, cell in row.cells)
        stance = Stance.NOT_ASSERTED if is_open or standing is not None else place.stance
        if standing and len(standing) == len(row.cells):
            stance, standing = place.stance, None
        for own, group in groupby(row.cells, stance_of):
            add(group, own)
        if standing:
            add([row.cells[at] for at in standing], place.stance)
        return not has_myths
