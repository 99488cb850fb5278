"""The checker accepts every proof on random theories in English, and none after one change."""

import random
from copy import deepcopy
from dataclasses import replace

import pytest

from nsqa.logic.checker.proofs import check_steps
from nsqa.logic.checker.step import UnsoundError
from nsqa.records import Support

NAMES, KINDS = ("Max", "Wren"), ("wumpus", "dax", "blicket", "tove", "zorb")
RULES = (
    "Every {0} is a {1}.",
    "No {0} is a {1}.",
    "If something is a {0} and a {1}, then it is a {2}.",
    "Each {0} is either a {1} or a {2}.",
    "Every {0} with at least {number} years of service is a {1}.",
)
FACTS = (
    "{name} is a {0}.",
    "{name} is a {0}.",
    "{name} is not a {0}.",
    "{name} has {number} years of service.",
)


def sentence(chance, forms):
    return chance.choice(forms).format(
        *chance.sample(KINDS, 3), name=chance.choice(NAMES), number=chance.randint(2, 9)
    )


def atoms(formula):
    return (
        [formula]
        if "words" in formula
        else [one for part in next(iter(formula.values())) for one in atoms(part)]
    )


def changed_steps(step):
    yield replace(
        step, text=step.text.replace(" a ", " a small ", 1) if " a " in step.text else f"{step.text} Twice."
    )
    yield replace(step, by=f"{step.by}, x = Bo")
    yield replace(
        step,
        form=step.form | {"formula": step.form["formula"].get("not", [{"not": [step.form["formula"]]}])[0]},
    )
    if "judged" in step.form:
        yield replace(step, form=step.form | {"judged": not step.form["judged"]})
    for at in range(len(atoms(step.form["formula"]))):
        for key, value in (("words", "be gostak"), ("subject", "Bo")):
            form = deepcopy(step.form)
            atoms(form["formula"])[at][key] = value
            yield replace(step, form=form)
        if bound := atoms(step.form["formula"])[at].get("bound"):
            ends = [bound["ends"][0] - 1, bound["ends"][1]]
            for change in ({"ends": ends}, {"open": not bound["open"]}, {"any": True}):
                form = deepcopy(step.form)
                atoms(form["formula"])[at]["bound"].update(change)
                yield replace(step, form=form)
    for at, (_, binding) in enumerate(step.form.get("uses", ())):
        for name, thing in binding.items():
            form = deepcopy(step.form)
            form["uses"][at][1][name] = NAMES[thing == NAMES[0]]
            yield replace(step, form=form)


def changed_rows(row):
    yield replace(
        row, support=Support.PREMISE if row.support == Support.CONTRADICTED else Support.CONTRADICTED
    )
    yield replace(row, text=row.text.replace(" is ", " is not "))
    for at, step in enumerate(row.steps):
        for new in changed_steps(step):
            yield replace(row, steps=(*row.steps[:at], new, *row.steps[at + 1 :]))
    for at, quote in enumerate(row.evidence):
        new = replace(quote, quote=f"Formerly, {quote.quote}")
        yield replace(row, evidence=(*row.evidence[:at], new, *row.evidence[at + 1 :]))


@pytest.mark.parametrize("seed", range(3))
def test_proofs_hold_until_one_thing_is_changed(by_rules, seed):
    chance, proofs = random.Random(seed), 0
    for _ in range(60):
        premise = " ".join(sentence(chance, forms) for forms in (RULES,) * 4 + (FACTS,) * 4)
        for row in (one for one in by_rules(premise, sentence(chance, FACTS[:1])).rows if one.steps):
            check_steps(row, None)
            proofs += 1
            for changed in changed_rows(row):
                with pytest.raises(UnsoundError):
                    check_steps(changed, None)
    assert proofs >= 10


def test_a_proof_keeps_who_does_what_to_whom(by_rules):
    (row,) = by_rules("If Al is red, then Ben likes Gary. Al is red.", "Ben likes Gary.").rows
    check_steps(row, None)
    swapped = [replace(one, text=one.text.replace("Ben likes Gary", "Gary likes Ben")) for one in row.steps]
    for steps in (row.steps, (*row.steps[:-1], swapped[-1])):
        with pytest.raises(UnsoundError, match="does not say"):
            check_steps(replace(row, text="Gary likes Ben.", steps=steps), None)


@pytest.mark.parametrize("quote", ["Gary likes Ben.", "Ben does not like Gary."])
def test_a_premise_keeps_the_order_and_the_denial_of_its_quote(by_rules, quote):
    (row,) = by_rules("If Ben likes Gary, then Al is red. Ben likes Gary.", "Al is red.").rows
    evidence = [replace(one, quote=quote) if one.quote == "Ben likes Gary." else one for one in row.evidence]
    with pytest.raises(UnsoundError, match="its quote's words"):
        check_steps(replace(row, evidence=tuple(evidence)), None)
