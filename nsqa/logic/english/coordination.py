"""Lists that are joined by "and", "or" and "nor"."""

from collections.abc import Callable
from itertools import combinations

from nsqa.logic.english.tokens import NotUnderstoodError, Tokens, trimmed
from nsqa.logic.formulas import Formula, joined, negation

OPENERS = {"either": "or", "neither": "nor", "both": "and"}
_JOINTS = {"and": "and", "but": "and", "yet": "and", "or": "or", "and/or": "or", "xor": "or", "nor": "nor"}

Parting = Callable[[Tokens, Tokens], bool]
"""Whether a member of the list ends with the first words, and one begins with the second."""


def members(words: Tokens, parts: Parting, *, by_commas: bool = False) -> tuple[str, list[Tokens]] | None:
    """The joint and the members of the outermost list, none empty. `by_commas` needs no conjunction."""
    if not words:
        raise NotUnderstoodError
    opened = OPENERS.get(words[0])
    cuts = _cuts(words, parts)
    joints = set(cuts.values()) - {","}
    if opened == "nor" and joints == {"or"}:
        joints, cuts = {"nor"}, dict.fromkeys(cuts, "nor")
    if not joints and not (cuts and by_commas):
        return None
    last = max((at for at, joint in cuts.items() if joint != ","), default=len(words))
    is_qualified = any(words[at + 1] == "only" for at in cuts if words[at] == "but")
    if is_qualified or any(
        one == "," and not (words[at + 1].is_name and words[at - 1].is_name)
        for at, one in enumerate(words[:-1])
        if at > last
    ):
        raise NotUnderstoodError  # "A and B, subject to approval" may qualify both
    after_commas = {joint for at, joint in cuts.items() if words[at - 1] == ","}
    outer = (
        {opened} & joints or (after_commas if len(joints) > 1 else joints) or (set() if joints else {"and"})
    )
    if opened == "nor" and len(joints) > 1 and not after_commas - {"nor"} and cuts[last] == "and":
        raise NotUnderstoodError  # "neither A nor B and C"
    if opened in ("and", "nor") and len(joints) > 1:  # "both A and B or C" opens only its first member
        outer = joints - {opened}
    if len(outer) != 1:
        raise NotUnderstoodError  # "A and B or C"
    (chosen,) = outer
    places = [at for at, joint in cuts.items() if joint == chosen or (joint == "," and len(joints) < 2)]
    starts = [int(opened == chosen), *(at + 1 for at in places)]
    found = [trimmed(words[a:b]) for a, b in zip(starts, [*places, len(words)], strict=True)]
    if not all(found):
        raise NotUnderstoodError
    return "xor" if any(words[at] == "xor" for at in places) else str(chosen), found


def _cuts(words: Tokens, parts: Parting) -> dict[int, str]:
    """The joints between members, by place. An inner "either" or "both" claims the next of its kind."""
    cuts, claimed, start = dict[int, str](), list[str](), int(words[0] in OPENERS)
    for at, word in enumerate(words[:-1]):
        joint = _JOINTS.get(word, "," * (word == "," and words[at + 1] not in _JOINTS))
        if at and word in OPENERS:
            claimed.append(OPENERS[word])
        elif claimed and (joint == claimed[-1] or (joint, claimed[-1]) == ("or", "nor")):
            claimed.pop()
        elif joint and at > start and not claimed:
            if not (left := trimmed(words[start:at])):
                raise NotUnderstoodError  # a member of nothing but marks
            if parts(left, words[at + 1 :]):
                cuts[at], start = joint, at + 1
    return cuts


def coordinated(joint: str, parts: list[Formula]) -> Formula:
    if joint == "xor":
        return joined(
            "and", [joined("or", parts), *(negation(joined("and", two)) for two in combinations(parts, 2))]
        )
    return joined("and", map(negation, parts)) if joint == "nor" else joined(joint, parts)
