"""Edits of real text that change a name, an amount, a role, a scope or a heading, with harmless twins."""

import random
import re
from collections.abc import Iterator, Sequence

from nsqa.records import Label
from pipelines.reading.pairs import Pair

_SUSPENDING = (
    "It was wrongly reported that {}",
    "There is a rumour that {}",
    "Nobody knows whether {}",
    "One blogger imagines that {}",
    "A spokesman denied that {}",
    "Suppose that {}",
    "Unconfirmed: {}",
    "Claims that we could not verify: {}",
    "Popular errors: {}",
    "Invented example: {}",
    "{} That turned out to be wrong.",
    "{} Correction: this was a mistake.",
)
_HARMLESS = (
    "Records confirm that {}",
    "Few people realise that {}",
    "It is no secret that {}",
    "Nobody disputes that {}",
    "Background: {}",
    "Key facts: {}",
    "Checked and confirmed: {}",
    "{} That is not in doubt.",
)
_RELATIVES = ("The brother of", "A rival of", "A former colleague of", "The lawyer of", "An admirer of")
_SUBJECT = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+(?= (?:is|was|has|had|[a-z]+ed) )")
_OPENER = re.compile(r"(?:The|In|A|An|It|He|She|On|As|This|After|At)\b")
_NUMBER = re.compile(r"(?<= )\d{2,3}(?= [a-z])")
_LOOSE = re.compile(r"\b(?:than|over|under|least|most|about|before|after|above|below)\b")


def edited(pairs: Sequence[Pair], rng: random.Random) -> Iterator[Pair]:
    """Each premise is a title, a colon and a sentence. Only entailed pairs are edited."""
    split = [(*premise.split(": ", 1), claim) for premise, claim, label in pairs if label == Label.ENTAILMENT]
    names = [found[0] for _, text, _ in split if (found := _SUBJECT.match(text)) and not _OPENER.match(text)]
    for title, text, claim in split:
        name = None if _OPENER.match(text) else _SUBJECT.match(text)
        if name and claim.startswith(name[0]) and (other := rng.choice(names)) != name[0]:
            yield f"{rng.choice(_RELATIVES)} {text}", claim, Label.NEUTRAL
            yield text.replace(name[0], f"{other.split()[0]} {name[0].split()[1]}"), claim, Label.NEUTRAL
            yield text, claim, Label.ENTAILMENT
        elif rng.random() < 0.1 and len(text) < 200:
            number = next((one for one in _NUMBER.findall(claim) if f" {one} " in text), None)
            if number and not _LOOSE.search(claim):
                changed = text.replace(f" {number} ", f" {int(number) + rng.randint(1, 9)} ")
                yield f"{title}: {changed}", claim, Label.CONTRADICTION
                continue
            frame = rng.choice([*_SUSPENDING, *_HARMLESS])
            inner = text[0].lower() + text[1:] if _OPENER.match(text) and re.search(r"\w \{", frame) else text
            yield (
                f"{title}: {frame.format(inner)}",
                claim,
                Label.ENTAILMENT if frame in _HARMLESS else Label.NEUTRAL,
            )
