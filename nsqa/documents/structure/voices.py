"""Whose words they are: what a mail quotes of earlier ones, and who "I" and "you" are in a chat."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from nsqa.documents.blocks import TYPED_LEVEL, Block, Heading, Paragraph
from nsqa.documents.structure.cutting import Unit
from nsqa.documents.structure.phrases import is_name
from nsqa.documents.structure.stance import announced
from nsqa.language.morphology import agreeing
from nsqa.language.word_classes import WORDS
from nsqa.language.word_lists import any_of

_WROTE = re.compile(
    r"(?:^| )(?:wrote|writes)(?: on .*)?:$|^(?:Hi|Hello|Dear) .{1,30},$|^(?:Subject: )?R[Ee]: "
)
_EARLIER_MAIL = re.compile(r"(?i:[-_]{2,} ?original message ?[-_]{2,}$)|On .*(?:\d:\d\d|@).* wrote:$")
_DAY_WROTE = re.compile(r"On .*\d.* wrote:$")
"""With no hour or address, only a mail's subject or greeting tells it from "On 3 May 1863, Lee wrote:"."""
_OPENS_MAIL = re.compile(r"(?:Hi|Hello) .{1,30},$|(?:Subject: )?R[Ee]: ")
_FORWARDS = re.compile(r"(?i)subject: ?fwd?:|\W*(?:begin )?forwarded message")

_TIME = r"(?:\d[\d/.-]+,? )?\d\d?:\d\d(?::\d\d)?(?: ?[APap][Mm])?"
_NAME = r"[^\W\d_][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,2}"
_TURN = re.compile(rf"(\[?{_TIME}\]?(?: -)? )?<?({_NAME})(?:(,? [(\[]?{_TIME}[)\]]?)(?:: |$)|[:>] )")
_ROLES = re.compile(r"(?i)user|assistant|agent|customer|caller|doctor|patient|interviewe[er]|speaker \w+")
_PERSON = re.compile(
    r"""(?i)["“][^"”]*["”]|(?<!\w)['‘].*['’](?!\w)"""  # another's words keep their pronouns
    r"""|\b(?:said|says|wrote|writes|texted|asked|replied|told \w+)[:,] .*"""
    r"""|(?<![\w'’./-])(?:(?P<own>my|your)|(?P<self>me|myself|yourself)"""
    rf"""|(?P<subject>I|you)(?:['’](?P<short>m|re|ve|ll|d)|(?P<gap> (?:(?:{any_of(WORDS.frequency_adverbs)}"""
    r"""|still|just|now|already|\w{3,}ly) )?)"""
    r"""(?!(?:my|me|your?)\b)(?P<verb>[a-z]+?)(?P<not>n['’]t)?)?)(?![\w'’/-]|\.\w)"""
)
_SHORT_VERBS = {"m": "is", "re": "is", "ve": "has", "ll": "will", "d": "would"}
_BEFORE_SUBJECT = re.compile(r"(?i)(?:^|[,;:] |\b(?:and|but|so|if|that|because|when|think|know|said) )$")


def with_replies(blocks: Sequence[Block]) -> Iterator[Block]:
    """What a reply quotes is not its writer's word: it may be there to be denied, or put right.

    After "Ana wrote:" or a greeting, that is what has quote marks. After a mail program's line, it is all.
    """
    is_mail = is_reply = is_earlier = is_forward = has_words = False

    def doubted(block: Paragraph, following: Block | None) -> Iterator[bool]:
        nonlocal is_mail, is_reply, is_earlier, is_forward, has_words
        for (_, text), (_, below) in zip_longest(block.lines, block.lines[1:], fillvalue=(0, "")):
            yield is_earlier or (is_reply and block.is_quoted)
            is_reply |= bool(_WROTE.search(text))
            is_mail |= bool(_OPENS_MAIL.match(text))
            is_header = has_words and text.startswith("From: ") and below.startswith("Sent: ")
            is_header |= is_mail and bool(_DAY_WROTE.match(text))
            is_unmarked = not (block.is_quoted or (not below and following and following.is_quoted))
            is_earlier |= bool(is_header or _EARLIER_MAIL.match(text)) and is_unmarked and not is_forward
            is_forward, has_words = is_forward or bool(_FORWARDS.match(text)), True

    for block, following in zip_longest(blocks, blocks[1:]):
        if isinstance(block, Paragraph):
            marked = zip(doubted(block, following), block.lines, strict=True)
            for is_doubted, run in groupby(marked, lambda pair: pair[0]):
                yield replace(
                    block, lines=[line for _, line in run], is_doubted=block.is_doubted or is_doubted
                )
            continue
        if isinstance(block, Heading) and block.level < TYPED_LEVEL and not block.is_quoted:
            is_mail = is_reply = is_earlier = is_forward = has_words = False
        yield replace(block, is_doubted=is_earlier or (is_reply and block.is_quoted))


def with_speakers(passages: Sequence[list[Unit]]) -> None:
    """Complete the sentences of a chat with names: "Ana: I owe you" is "Ana owes Ben", if only two speak."""
    turns = {unit: turn for units in passages for unit in units if (turn := _TURN.match(unit.text))}
    if not any(_PERSON.search(one.text) for units in passages if turns.keys() & units for one in units):
        return
    labels = Counter(turn[2] for turn in turns.values() if _may_speak(turn[2]))
    timed = {turn[2] for turn in turns.values() if turn[1] or turn[3]}
    speakers = {one for one in labels if one in timed or _ROLES.fullmatch(one) or is_name(one)}
    if speakers:  # beside them, a word such as "Mark" is a name too if it takes turns
        speakers |= {one for one, count in labels.items() if count > 1}
    speaker, line = "", 0
    for units in passages:
        speaker = speaker if units[0].line == line else ""
        for at, unit in enumerate(units):
            turn, line = turns.get(unit), unit.line
            speaker = turn[2] if turn else speaker
            said = unit.text[turn.end() if turn else 0 :]
            if speaker in speakers and not unit.completed:
                is_dialogue = len(labels) == 2 and not re.match(
                    r"@|(?!No|Yes|Well|Thanks)[A-Z]\w+, you", said
                )
                named = _named(said, speaker, min(labels.keys() - {speaker}) if is_dialogue else "")
                units[at] = unit._replace(completed=named if named != said else "")


def _may_speak(label: str) -> bool:
    is_field = label.lower() in WORDS["labels"] | WORDS["field_names"] and not _ROLES.fullmatch(label)
    return len(label) > 1 and not is_field and not announced(label)


def _named(sentence: str, speaker: str, hearer: str) -> str:
    def name(found: re.Match[str]) -> str:
        word, before = found["own"] or found["self"] or found["subject"], sentence[: found.start()]
        person = word and (hearer if word[0] in "yY" else speaker)
        is_numeral = word == "I" and re.search(r"\w [A-Z]\w+ $", before)  # "in World War I"
        if not person or is_numeral:
            return found[0]
        if found["short"]:
            return f"{person} {_SHORT_VERBS[found['short'].lower()]}"
        if not (verb := found["verb"]):
            return f"{person}'s" if found["own"] else person
        is_subject = word in "Ii" or verb in WORDS["auxiliaries"] or _BEFORE_SUBJECT.search(before)
        if is_subject and not re.search(r"[A-Z]\w+ and $", before):
            verb = "is" if verb == "am" else agreeing(verb, plural=False)
        return f"{person}{found['gap']}{verb}{found['not'] or ''}"

    return _PERSON.sub(name, sentence)
