"""A noun of the statement must stand for what the same noun of the source does. This needs no parse."""

import re
from collections.abc import Iterator

from nsqa.language.morphology import finite_tag, is_plural, singulars
from nsqa.language.negation import has_negation
from nsqa.language.word_lists import any_of
from nsqa.language.words import content_words, stem
from nsqa.reasoning.alignment.scope import Misreading
from nsqa.reasoning.alignment.tokens import WORDS, has_any, name_tokens, runs_of

_NO_KIND = re.compile(rf"(?i)\b(?:{any_of(WORDS.idioms)}s?|{any_of(WORDS.imitations)} \w+)\b")
_SOME = re.compile(r"(?:(Some|Many|Several)|An?|One) \w+(?= (\w+))")
_IS_A = r" (?:is|are)(?: an?)?(?: (?:kind|type|sort)s? of)? "
_WHOLE_KIND = re.compile(r"^(\w+) (?:are|\w+(?<!ed)(?<! is)) |\b(?:is|are) \w+ by (\w+)\W*$")


def resolved(statement: str, setting: str) -> str:
    """With its "he" or "she" as the setting's only name. A source's own "she" may be someone else."""
    tokens = name_tokens(setting)
    runs = runs_of(tokens, [one.is_marked and one.text.istitle() for one in tokens])
    names = {" ".join(tokens[at].text for at in run) for run in runs}
    return re.sub(r"\b(?:[Ss]?he|He)\b", names.pop(), statement, count=1) if len(names) == 1 else statement


def other_referents(statement: str, text: str) -> Iterator[Misreading]:
    wanted = set(content_words(statement))
    for name in _NO_KIND.findall(text) if not has_negation(statement) else ():
        *first, last = content_words(name)
        if not first or finite_tag(name.split()[-1]) == "VBD" or has_any(name, "dealers"):
            continue  # "the toy is", "the toy broke"
        if last in wanted and wanted.isdisjoint(first) and last not in content_words(text.replace(name, "")):
            yield Misreading(f'the source has "{name}", which is another thing')
    if (some := _SOME.match(statement)) and (some[1] or finite_tag(some[2]) == "VBD"):
        cases = [set(content_words(f"{some[0]} {one}")) for one in re.split(rf"(?i)\b{some[0]}\b", text)[1:]]
        if cases and wanted.intersection(set.union(*cases)) not in (wanted & one for one in cases):
            yield Misreading(f'the source does not say that "{some[0].lower()}" is the same each time')
    kind = (found := _WHOLE_KIND.search(statement)) and (found[1] or found[2]).lower()
    if found and kind and (found[2] == kind or is_plural(kind)):
        is_a = re.compile(rf"(?m)(\w+){_IS_A}{any_of([kind, *singulars(kind)])}(?:\.|$)")
        rest = set(content_words(is_a.sub("", text)))
        for sort in is_a.findall(text) if stem(kind) not in rest else ():
            if stem(sort.lower()) in rest - wanted:
                yield Misreading(f'the source says that only of "{sort}", not of all {kind}')
