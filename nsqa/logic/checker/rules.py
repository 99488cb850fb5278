"""The checks of a proof by rules, with no solver and no parser.

A formula is {"and" | "or" | "not" | "if": [formulas]}, or an atom: {"subject", "words", and perhaps "bound"}.
A term that opens with "?" stands for everything, and one that opens with "!" for something.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any

from nsqa.language.morphology import is_known, singulars
from nsqa.logic.checker.step import PlacedStep, require
from nsqa.logic.checker.words import word_forms
from nsqa.records import Evidence, ProofStep, Support

FormulaData = Mapping[str, Any]
_Use = tuple[int, Mapping[str, str]]
"""A ground's place among its step's grounds, or -1 for the denial of the conclusion; and a binding."""

SCALES = {
    unit: (kind, size)
    for kind, sizes in {
        "months": {"month": 1, "year": 12},
        "minutes": {"minute": 1, "hour": 60, "day": 1440, "week": 10_080},
        "grams": {"gram": 1, "kilogram": 1000, "metric_ton": 10**6},
        "ounces": {"ounce": 1, "pound": 16},
        "millimeters": {"millimeter": 1, "centimeter": 10, "meter": 1000, "kilometer": 10**6},
    }.items()
    for unit, size in sizes.items()
}
"""The units that turn into each other exactly."""
ONCE = frozenset(["born", "hired", "join", "start", "founded", "placed", "signed", "ordered", "opened"])
"""What has one date."""

PLURAL_ENDINGS = (
    *(("us", "i"), ("a", "ae"), ("um", "a"), ("on", "a"), ("is", "es"), ("ix", "ices"), ("ex", "ices")),
    *(("man", "men"), ("ouse", "ice"), ("f", "ves"), ("fe", "ves")),
)
"""Of a coined noun and its irregular plural."""

DENIED = "It is not true that: "
"""It opens the conclusion of a proof against a statement."""

_JOINTS = ("and", "or", "not", "if")
_IDLE = re.compile(
    r"an?|the|be|[ia]s|a[mr]e?|was|were|d(o|oes|id)|ha(s|ve|d)|s|t|re|ve|ll|m|ca|wo|will|can(not)?|may|must|shall|"
    r"(allow|permitt|requir)ed|able|needs?|to|of|for|at|in|on|with(out)?|and|n?or|but|yet|n?either|both|not?|non|"
    r"never|longer|if|then|when(ever)?|where|unless|except(ion)?|excluding|other|than|apart|from|provid(ed|ing)|so|"
    r"long|condition|event|only|exactly|order|that|this|which|who(se|ever)?|whatever|th[eo]se|all|each|single|least|"
    r"(every|any|some|no)(one|body|thing)?|none|ones?|things?|persons?|people|individuals?|folks?|there|exists?|"
    r"s?he|its?|the[ym]|you|hi[ms]|her|their|your|my|our|true|false|case|also|too|well|however|moreover|"
    r"furthermore|addition(ally)?|besides|therefore|thus|hence|now|fact|course|note|please|we|know|suppose|assume|"
    r"actually|certainly|definitely|sure(ly)?|indeed|necessarily|invariably|worth|aged|place|[xyzuvwabc]|"
    r"(cost|total|weigh|measure|amount|come)(s|l?ing)?|following|conditions|apply|applies|met|meet|criteria|requirements|"
    r"(kind|type|sort|form)s?|species|variety|once|value|price|weight|age|somehow|even|(al)?though"
)
_RESPECT = re.compile(r"\b(?:in (?:colou?r|shape|size|texture|stature)|colou?red|hued|shaped|textured)\b")
"""It may be left out, as in "red in colour"."""
_OF_BOUNDS = {
    "low": r"least|more|over|above|greater|exceed|minimum|older|after|later|"
    r"higher|larger|longer|up|plus|\+|[>≥]",
    "high": r"most|less|fewer|under|below|up|maximum|max|within|"
    r"younger|before|prior|earlier|lower|small|no|not|[<≤]",
}
_INCLUSIVE = re.compile(r"\b(?:or|and|not?|least|most|up\w*|min|max|m\w+imum|within|plus)\b|[+≥≤=]")
_DENYING = re.compile(r"\b(?:not?|never|nor|neither|no(?:ne|body|thing)|cannot|without|non|false)\b|n['’]t")
_EXCEPTING = re.compile(
    r"\b(?:unless|except|exception|excluding|other than|apart from|only if|exactly when)\b"
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_MOST_CASES = 200_000


def term_words(term: str) -> list[str]:
    """As it stands among an atom's words."""
    return re.sub(r"^(?:the|an?) ", "", term.lower()).split()


def coined_singulars(word: str) -> list[str]:
    """What a word that the dictionary lacks may be the plural of, likeliest first."""
    if not word.isalpha() or is_known(word):
        return []
    own = ((one, several) for one, several in PLURAL_ENDINGS if word[2:].endswith(several))
    return [*singulars(word), *(word.removesuffix(several) + one for one, several in own)]


def is_of_kind(term: str, words: Sequence[str]) -> bool:
    """Whether its name says so: "the cow" is a cow, and "Order 17" is an order."""
    name = term_words(term)
    is_numbered = len(name) > 1 and bool(re.search(r"\d|^[a-z]$", name[-1]))
    is_owned = name[:1] in (["my"], ["our"], ["your"], ["this"])
    kind = name[:-1] if is_numbered else name[is_owned:] * (is_owned or term.startswith("the "))
    return bool(kind) and list(words) == ["be", *kind]


def has_one_value(words: Sequence[str]) -> bool:
    """Whether one amount rules out another. One may visit in two years, and approve two sums."""
    return words[0] not in ("can", "did", "was", "will") or not ONCE.isdisjoint(words)


def is_lasting(words: Sequence[str], unit: str) -> bool:
    """Whether a longer time meets it too, as it does "has 2 years of service"."""
    return words[0] == "have" and unit in ("week", "month", "year")


def how(grounds: Sequence[ProofStep], uses: Sequence[_Use]) -> str:
    """A rule step's `by`."""
    bindings = (", ".join(f"{name[1:]} = {term}" for name, term in own.items()) for _, own in uses)
    rules = [
        f'"{grounds[at].text}"' + f" with {binding}" * bool(binding)
        for (at, _), binding in zip(uses, bindings, strict=True)
        if at >= 0 and (binding or "if" in grounds[at].form["formula"] or "or" in grounds[at].form["formula"])
    ]
    return "; ".join(rules) or "logic and arithmetic"


def is_as_quoted(text: str, quotes: Sequence[Evidence]) -> bool:
    """Whether it has their words in their order, and any denial of theirs."""
    own = " ".join(one.quote for one in quotes).lower()
    is_kept = not _DENYING.search(own) or _DENYING.search(text.lower())
    return bool(own and is_kept) and _is_in_order(_words(own), _words(text))


def check_reading(placed: PlacedStep) -> None:
    """Its formula has the words of its text. That has those of its quotes, unless it was judged to follow."""
    step = placed.step
    formula, quoted = step.form["formula"], " ".join(one.text for one in placed.quotes)
    require(step.by == "reading" and not placed.grounds, "a reading rests on quotes alone")
    check_words(formula, step.text)
    is_worded = is_as_quoted(step.text, placed.quotes[step.form["antecedents"] :])
    require(is_worded != step.form["judged"], "it is judged" if is_worded else "it is not its quote's words")
    if is_worded:
        is_denial = _DENYING.search(step.text.rpartition(": ")[2].lower())
        require(not is_denial or _DENYING.search(quoted.lower()), "it denies what its quotes do not")
    elif placed.quotes:
        for atom in _atoms(formula):
            require(_shares(atom["subject"], quoted), f"its quotes do not name {atom['subject']}")
            _check_bound(atom, quoted, is_worded=False)
    else:
        require("subject" not in formula and "not" not in formula, "it has no quote")
    _check_end(placed)


def check_rule(placed: PlacedStep) -> None:
    """No truth values make its grounds true under their bindings, and its conclusion false."""
    step, formulas = placed.step, [one.form["formula"] for one in placed.grounds]
    conclusion, uses = step.form["formula"], [(at, own) for at, own in step.form["uses"]]
    require(not placed.quotes, "a rule rests on steps alone")
    require({at for at, _ in uses} == set(range(-1, len(formulas))), "it does not use just its grounds")
    formulas.append(_denial(conclusion))
    witnesses = [one for formula in formulas for one in _variables(formula) if one[0] == "!"]
    require(len(witnesses) == len(set(witnesses)), "two of its grounds speak of one unnamed thing")
    for at, binding in uses:
        require(
            all(one[0] == "?" and one in _variables(formulas[at]) for one in binding), "it binds no variable"
        )
    instances = [_substituted(formulas[at], binding) for at, binding in uses]
    require(not _can_hold([*instances, *_laws(instances)]), "it does not follow from its grounds")
    require(step.by == how(placed.grounds, uses), "it is not by the rule and the binding that it names")
    check_words(conclusion, step.text)
    _check_end(placed)


def _check_end(placed: PlacedStep) -> None:
    if row := placed.concludes:
        formula = placed.step.form["formula"]
        require(row.support != Support.NONE, "it concludes what is said to be open")
        check_words(formula, DENIED * (row.support == Support.CONTRADICTED) + row.text)


def _parts(formula: FormulaData) -> tuple[str, Sequence[FormulaData]]:
    return next(((joint, formula[joint]) for joint in _JOINTS if joint in formula), ("", ()))


def _atoms(formula: FormulaData) -> Iterator[FormulaData]:
    joint, parts = _parts(formula)
    yield from (one for part in parts for one in _atoms(part)) if joint else [formula]


def _variables(formula: FormulaData) -> set[str]:
    terms = (one for atom in _atoms(formula) for one in (atom["subject"], *atom["words"].split()))
    return {one for one in terms if re.match(r"[?!][a-z]", one)}


def _substituted(formula: FormulaData, binding: Mapping[str, str]) -> FormulaData:
    joint, parts = _parts(formula)
    if joint:
        return {joint: [_substituted(one, binding) for one in parts]}
    words = (
        " ".join(term_words(binding[one])) if one in binding else one for one in formula["words"].split()
    )
    return {
        **formula,
        "subject": binding.get(formula["subject"], formula["subject"]),
        "words": " ".join(words),
    }


def _denial(formula: FormulaData) -> FormulaData:
    own = _substituted(formula, {one: {"?": "!", "!": "?"}[one[0]] + one[1:] for one in _variables(formula)})
    return _negation(own)


def _negation(formula: FormulaData) -> FormulaData:
    return formula["not"][0] if "not" in formula else {"not": [formula]}


def _laws(formulas: Sequence[FormulaData]) -> Iterator[FormulaData]:
    """What names and arithmetic say of their atoms."""
    atoms = {_key(one): one for formula in formulas for one in _atoms(formula)}.values()
    yield from (one for one in atoms if is_of_kind(one["subject"], one["words"].split()))
    for one, other in permutations((one for one in atoms if "bound" in one), 2):
        (kind, low, high), (other_kind, start, end) = _ends(one["bound"]), _ends(other["bound"])
        if (one["subject"], one["words"], kind) != (other["subject"], other["words"], other_kind):
            continue
        if (
            (low <= start and end <= high)
            if one["bound"]["any"]
            else (start <= low and high <= end and not other["bound"]["any"])
        ):
            yield {"if": [one, other]}
        elif (high < start or end < low) and has_one_value(one["words"].split()):
            yield {"if": [one, {"not": [other]}]}


def _ends(bound: FormulaData) -> tuple[str, tuple[float, int], tuple[float, int]]:
    """An open end lies just inside its number."""
    (kind, size), (low, high) = SCALES.get(bound["unit"], (bound["unit"], 1)), bound["ends"]
    first = (-math.inf, 0) if low is None else (round(low * size, 9), int(bound["open"]))
    return kind, first, (math.inf, 0) if high is None else (round(high * size, 9), -int(bound["open"]))


def _key(atom: FormulaData) -> tuple[object, ...]:
    bound = atom.get("bound")
    return atom["subject"], atom["words"], bound and (*_ends(bound), bound["any"])


def _can_hold(formulas: Sequence[FormulaData]) -> bool:
    """By trying both values of each atom, first in the formula that has the fewest left."""
    trials: list[dict[tuple[object, ...], bool]] = [{}]
    for _ in range(_MOST_CASES):
        if not trials:
            return False
        values = trials.pop()
        results = [_value(one, values) for one in formulas]
        if False not in results:
            undecided = (one for one, result in zip(formulas, results, strict=True) if result is None)
            left = [[key for key in map(_key, _atoms(one)) if key not in values] for one in undecided]
            if not left:
                return True
            trials += ({**values, min(left, key=len)[0]: value} for value in (True, False))
    return True


def _value(formula: FormulaData, values: Mapping[tuple[object, ...], bool]) -> bool | None:
    joint, parts = _parts(formula)
    if not joint:
        return values.get(_key(formula))
    own = [_value(one, values) for one in parts]
    if joint in ("not", "if"):
        own[0] = None if own[0] is None else not own[0]
    deciding = joint != "and"
    return deciding if deciding in own else None if None in own else not deciding


def check_words(formula: FormulaData, text: str) -> None:
    """Each has the other's words, amounts and denial. How they are joined is the parser's reading."""
    if text.startswith(DENIED):  # "Every wug is shy" is denied by "No wug is shy" too
        is_contrary = "if" in formula and any(one[0] == "?" for one in _variables(formula))
        formula = {"if": [formula["if"][0], _negation(formula["if"][1])]} if is_contrary else _denial(formula)
        text = text.removeprefix(DENIED)
    atoms, lower = list(_atoms(formula)), text.lower()
    said = " ".join(atom["words"] for atom in atoms)
    names = {atom["subject"] for atom in atoms} - _variables(formula)
    require(
        not (new := _lacking(_words(re.sub(r"[?!]\w+", "", said)), text)), f"its text lacks the words {new}"
    )
    require(all(_shares(name, text) for name in names), "its text lacks its subject")
    fronted = re.match(r"(?:in order )?to [^,]*|.*:|", lower)  # an aim or a heading is read last too
    ordered = _words(f"{lower} {fronted[0] if fronted else ''}")
    for atom in atoms:
        after = ordered[_subject_end(atom["subject"], ordered) if atom["subject"] in names else 0 :]
        own = _words(re.sub(r"[?!]\w+", "", atom["words"]))
        require(_is_in_order(own, after), f"its text does not say {atom['words']!r} of {atom['subject']}")
    lower = _RESPECT.sub(" ", lower)
    for atom in (one for one in atoms if "bound" in one):
        _check_bound(atom, text, is_worded=True)
        lower = lower.replace(atom["bound"]["said"].lower(), " ")
    require(
        not (lost := _lacking(_words(lower), f"{said} {' '.join(names)}")),
        f"its formula lacks the words {lost}",
    )
    denials, inner = len(_DENYING.findall(lower)), len(_DENYING.findall(said))
    if len(atoms) == 1:
        require(
            (denials - inner) % 2 == ("not" in formula), "it denies what its text does not, or the reverse"
        )
    elif not _EXCEPTING.search(lower):
        require(
            inner or bool(denials) == ("'not'" in repr(formula)), "only one of its text and formula denies"
        )


def _check_bound(atom: FormulaData, text: str, *, is_worded: bool) -> None:
    if not (bound := atom.get("bound")):
        return
    said, ends = bound["said"].lower(), [one for one in bound["ends"] if one is not None]
    require(said in text.lower() or (not is_worded and _shares(said, text)), f"{said!r} is not in its text")
    numbers = [float(one.replace(",", "")) for one in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", said)]
    numbers += [n for n, word in enumerate(_NUMBERS.split()) if word in _words(said)]
    for end in ends:
        if bound["unit"] == "date":
            is_edge = len(numbers) < 2 and end % 100 in (1, 28, 29, 30, 31)
            require(
                end // 10_000 in numbers and (is_edge or end % 100 in numbers), f"{said!r} is not that date"
            )
        elif numbers:
            sizes = (1000**n for n in range(4) if not n or re.search(r"\d ?(?:[kmb]|thousand)", said))
            require(
                any(math.isclose(abs(end), one * size) for size in sizes for one in numbers),
                f"{said!r} is not {end:g}",
            )
    is_compared = len(ends) == 1 and re.search("|".join(_OF_BOUNDS.values()), said)
    require(bound["open"] == bool(is_compared and not _INCLUSIVE.search(said)), f"{said!r} has other ends")
    require(not bound["any"] or atom["words"].startswith("can "), f"{said!r} is no permission")
    if len(ends) == 1 and not (bound["ends"][1] is None and is_lasting(atom["words"].split(), bound["unit"])):
        side = "low" if bound["ends"][1] is None else "high"
        require(re.search(_OF_BOUNDS[side], said), f"{said!r} is no such bound")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"n['’]t\b", " not", text.lower()))


def _shares(name: str, text: str) -> bool:
    own = [word for word in _words(name) if word not in ("the", "a", "an")] or _words(name)
    return not set(own).isdisjoint(_words(text))


def _subject_end(name: str, words: Sequence[str]) -> int:
    """Where it first stands whole, or else in part."""
    own = _words(" ".join(term_words(name)))
    whole = (at + len(own) for at in range(len(words)) if words[at : at + len(own)] == own)
    return next(whole, 0) or next((at + 1 for at, one in enumerate(words) if one in own), 0)


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    return word_forms(word).union(coined_singulars(word))


def _is_in_order(words: Sequence[str], others: Sequence[str]) -> bool:
    left = iter(others)
    return all(
        any(word == one or not _forms(word).isdisjoint(_forms(one)) for one in left)
        for word in words
        if not _IDLE.fullmatch(word)
    )


def _lacking(words: Sequence[str], text: str) -> list[str]:
    others = set(_words(text))
    new = [word for word in words if word not in others and not _IDLE.fullmatch(word)]
    forms = {form for word in others for form in _forms(word)} if new else set()
    return [word for word in new if forms.isdisjoint(_forms(word))]
