"""Plain cases for the verifier's last lesson. After tricky ones alone, it doubts what is in odd company.

True claims of different notes are put together, under a file's name or a heading that says nothing of them.
"""

import random
import re
from collections.abc import Iterator, Sequence

from nsqa.language.clauses import Decomposer
from nsqa.language.words import all_words, is_stop_word
from nsqa.records import Label
from pipelines.reading.pairs import Pair

_TITLES = (
    "notes,misc,readme,index,document,untitled,facts,info,log,data,details,general,numbers,names,lists,terms,"
    "records,overview,staff,items,page,report,summary,points,figures,wiki,memo,file,text,export,scan,copy"
)
_AMOUNT = re.compile(r"(?<![\w.,:-])(?!(?:1\d|20)\d\d\b)\d+(?=[ .%]|$)(?![.,]\d)")
_NOT_ONE_VALUE = re.compile(
    r"\b(?i:than|over|under|least|most|about|around|roughly|nearly|up to|before|after|above|below|not|no|if|"
    r"within|may|can|invoice|order|ticket|flight|batch|lot)\b|n't|[A-Z]\w* \d"
)
_SPLITS_SAFELY = re.compile(
    r"(?i)^(?!.*\b(?:not|no|if|or|together|jointly|between|both|only|that|than)\b).* and "
)


def titled(pair: Pair, words: Sequence[str], rng: random.Random) -> Pair:
    title = rng.choice([rng.choice(_TITLES.split(",")), " ".join(rng.sample(words, rng.randint(1, 2)))])
    heading = f"{rng.choice(_TITLES.split(',')).title()}: " * (rng.random() < 0.25)
    return f"{title}: {heading}{pair[0]}", pair[1], pair[2]


def plain(claims: Sequence[str], replayed: Sequence[Pair], count: int, rng: random.Random) -> Iterator[Pair]:
    """`claims` are true sentences. Most pairs get a title, whatever their label."""
    words = [
        word
        for text in claims[::20]
        for word in all_words(text)[-1:]
        if word.isalpha() and not is_stop_word(word)
    ]

    def among(sentence: str, claim: str, label: Label) -> Pair:
        company = [sentence, *rng.sample(claims, rng.randint(0, 3))]
        return " ".join(rng.sample(company, len(company))), claim, label

    pairs = [among(text, text, Label.ENTAILMENT) for text in rng.sample(claims, count)]
    pairs += [among(rng.choice(claims), text, Label.NEUTRAL) for text in rng.sample(claims, count // 3)]
    joined = [text for text in claims if _SPLITS_SAFELY.match(text)]
    for text, parts in zip(joined, Decomposer().decompose(joined), strict=True):
        pairs += [among(text, f"{rng.choice(parts).text}.", Label.ENTAILMENT)] * (len(parts) > 1)
    counted = [text for text in claims if _AMOUNT.search(text) and not _NOT_ONE_VALUE.search(text)]
    for text in rng.sample(counted, min(count, len(counted))):
        changed = _AMOUNT.sub(lambda found: str(int(found[0]) + rng.choice([1, 2, 5, 10, 80])), text, 1)
        pairs.append(among(text, changed, Label.CONTRADICTION))
    for premise, claim, label in replayed:
        is_short = len(premise) < 150 and ":" not in premise
        pairs.append(among(premise, claim, label) if is_short else (premise, claim, label))
    return (titled(pair, words, rng) if rng.random() < 0.7 else pair for pair in pairs)
