"""The solver against the checker's row-by-row recomputation, on seeded random tables and queries."""

import copy
import random
from dataclasses import replace

import pytest

from nsqa.documents import text_document
from nsqa.logic.checker.proofs import check_steps
from nsqa.logic.checker.step import UnsoundError
from nsqa.logic.checker.tables import recomputed
from nsqa.logic.tables.evaluation import evaluate
from nsqa.logic.tables.query import Filter, Operation, Pick, Query, Relation
from nsqa.logic.tables.table import Table
from nsqa.reasoning.reading.shelves import TextShelf
from nsqa.reasoning.tables.answers import by_table
from nsqa.records import Support
from nsqa.records.grids import grids_of

HEADER = ["Name", "Department", "Salary", "Bonus", "Hired"]
DEPARTMENTS = ["Sales", "Legal", "Support"]
ORDERS = [one for one in Relation if one not in (Relation.BLANK, Relation.FILLED)]


def random_rows(rng, *, faults):
    def cell(good, *bad):
        return rng.choice(["", "n/a", *bad]) if rng.random() < faults else good

    return [
        [
            f"Kim{chr(97 + n)} Berg{chr(97 + n)}",
            cell(rng.choice(DEPARTMENTS), "TBD", "sales"),
            cell(f"${rng.randint(1, 6) * 10**9:,}", "€5", "TBD"),
            cell(f"${rng.randint(1, 6) * 10**9 + rng.choice([0, 0.25]):,}"),
            cell(f"{rng.randint(2018, 2021)}-0{rng.randint(1, 3)}-15", "2019"),
        ]
        for n in range(rng.randint(3, 9))
    ]


def markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [HEADER, ["---"] * len(HEADER), *rows])


def random_filter(rng):
    return rng.choice(
        [
            Filter(1, rng.choice(ORDERS[:2]), tuple(rng.sample(DEPARTMENTS, rng.randint(1, 2)))),
            Filter(2, rng.choice(ORDERS), (f"${rng.randint(1, 6)} billion",)),
            Filter(4, rng.choice(ORDERS), (rng.choice(["2019", "February 2020", "March"]),)),
            Filter(rng.choice([1, 3]), rng.choice([Relation.BLANK, Relation.FILLED])),
            Filter(2, rng.choice(ORDERS), other=3),
            Filter(2, rng.choice(ORDERS), query=Query(Operation.AVERAGE, 3)),
        ]
    )


def random_query(rng):
    operation = rng.choice(list(Operation))
    is_amount = operation in (Operation.SUM, Operation.AVERAGE, Operation.MEDIAN)
    column = None if operation is Operation.COUNT else rng.choice([2, 3] if is_amount else [0, 1, 2, 4])
    query = Query(operation, column, tuple(random_filter(rng) for _ in range(rng.randint(0, 2))))
    pick = Pick(rng.choice([None, 2, 4]), rng.random() < 0.5, *rng.choice([(1, 1), (2, 2), (1, 3)]))
    bound = Filter(0, rng.choice(ORDERS), ("2",))
    extras = [
        {},
        {"pick": pick},
        {"shift": 1},
        {"group": 1},
        {"group": 1, "pick": replace(pick, column=None)},
    ]
    extras += [{"group": 1, "keep": bound}, {"minus": replace(query, filters=())}, {"test": bound}]
    return replace(query, **rng.choice(extras))


def test_the_solver_agrees_with_brute_force():
    rng, settled = random.Random(0), 0
    for _ in range(60):
        rows = random_rows(rng, faults=rng.choice([0, 0.15]))
        table = Table.of(next(grids_of(text_document(markdown(rows)).passages)))
        for query in (random_query(rng) for _ in range(20)):
            try:
                result = recomputed(query, HEADER, rows)
                expected = [one.text for one in result.items], result.rows, list(result.cited)
            except UnsoundError:
                expected = None
            found = evaluate(query, table)
            assert (found and (list(found.items), found.rows.tolist(), list(found.cited))) == expected, query
            settled += bool(found)
    assert settled > 500


def changes(value):
    """Each copy of some plain data in which one leaf is different."""
    if isinstance(value, dict | list | tuple):
        for key in value if isinstance(value, dict) else range(len(value)):
            for changed in changes(value[key]):
                own = copy.copy(value) if isinstance(value, dict) else list(value)
                own[key] = changed
                yield own
    elif value is not None:
        yield (not value) if isinstance(value, bool) else value + (1 if isinstance(value, int) else "1")


def forgeries(row):
    (step,) = row.steps
    steps = [replace(step, form=form) for form in changes(step.form)]
    steps += [
        replace(step, text=f"{step.text} 1"),
        replace(step, by="sum"),
        replace(step, evidence=step.evidence[:-1]),
    ]
    yield from (replace(row, steps=(one,)) for one in steps)
    yield replace(row, text="Kima Berga is the boss.")
    yield replace(
        row, support=Support.PREMISE if row.support == Support.CONTRADICTED else Support.CONTRADICTED
    )
    first, *rest = row.evidence
    yield replace(row, evidence=(replace(first, text=first.text.replace("$", "$1")), *rest))


@pytest.mark.parametrize(
    "text",
    [
        "How many people work in Sales?",
        "What is the total salary of those hired after 2018?",
        "Who has the second highest bonus?",
        "Which department has the highest average salary?",
        "Kima Berga earns more than Kimb Bergb.",
        "Sales has 2 employees.",
    ],
)
def test_a_proof_is_accepted_and_no_changed_one_is(text):
    rng, proved = random.Random(text), 0
    while proved < 3:
        rows = random_rows(rng, faults=0)
        found = by_table(text, [TextShelf(markdown(rows), is_given=True)], is_claim=text.endswith("."))
        if not found:
            continue
        proved, (row,) = proved + 1, found.derivation.rows

        def check(row, rows, answers=found.items):
            check_steps(row, lambda *_: text_document(markdown(rows)).passages, answers)

        check(row, rows)
        at = next(n for n, own in enumerate(rows) if own[0] in row.evidence[0].text)
        edited = [*rows[:at], [*rows[at][:2], "$7", *rows[at][3:]], *rows[at + 1 :]]
        cases = [(one, rows) for one in forgeries(row)] + [(row, edited), (row, rows[:at] + rows[at + 1 :])]
        for case in cases + [(row, rows, ("9",))] * text.endswith("?"):
            with pytest.raises(UnsoundError):
                check(*case)
