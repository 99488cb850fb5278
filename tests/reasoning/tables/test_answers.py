# ruff: noqa: E501
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from nsqa.documents import text_document
from nsqa.logic.checker.proofs import check_steps
from nsqa.logic.checker.step import UnsoundError
from nsqa.reasoning.reading.shelves import text_shelf
from nsqa.reasoning.tables.answers import by_table
from nsqa.reasoning.tables.single_rows import are_unlinked, misread, overreaches

OFFICE = Path(__file__).with_name("office.md").read_text("utf-8")
CASES = tomllib.loads(Path(__file__).with_name("office.toml").read_text("utf-8"))
PASSAGES = text_document(OFFICE).passages


def settled(text, context, *, is_claim=False):
    found = by_table(text, [text_shelf(context, is_given=True)], is_claim=is_claim)
    return "|".join(found.items) if found else ""


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind in CASES for text in CASES[kind]])
def test_office_wording_gives_its_result_with_a_proof_that_checks(kind, text):
    found = by_table(text, [text_shelf(OFFICE, is_given=True)], is_claim=kind == "claims")
    assert "|".join(found.items if found else ()) == CASES[kind][text]
    if found:
        check_steps(found.derivation.rows[0], lambda *_: PASSAGES, found.items)


@pytest.mark.parametrize(
    ("table", "question", "answer"),
    [
        ("Item,Cost\nTea,$2\nCake,$3.50\nTotal,$5.50", "How many items are there?", "2"),
        ("Item,Cost\nTea,$2\nCake,$3.50\nTotal,$5.50", "Which item costs the most?", "Cake"),
        ("Item,Cost\nTea,$2\nCake,$3.50\nTotal,$5.50", "What is the total?", "$5.50"),
        ("Item,Cost\nTea,$2\nCake,$3.50\nTotal,$6.05", "What is the total cost?", ""),
        ("Item,Cost\nTea,$2\nCake,€3", "What is the total cost?", ""),
        ("Item,Cost,Currency\nTea,2,USD\nCake,3,EUR", "What is the total cost?", ""),
        ("Item,Cost,Currency\nTea,2,USD\nCake,3,EUR\nJam,4,EUR", "What is the total cost in EUR?", "7"),
        ("Item,Cost\nTea,2\nCake,TBD\nJam,4", "Which item costs the most?", ""),
        ("Item,Cost\nTea,2\nCake,n/a\nJam,4", "What is the average cost?", "3"),
        ("Item,Cost\nTea,2\nCake,\nJam,4", "Which item is the cheapest?", "Tea"),
        ("Item,Cost\nTea,0.1\nCake,0.2\nJam,9007199254740993", "What is the total cost?", "9,007,199,254,740,993.3"),
        ("Item,Weight\nTea,900 g\nCake,1 kg", "Which item is the heaviest?", "Cake"),
        ("Item,Weight\nTea,900 g\nCake,1 kg", "What is the total weight?", ""),
        ("Region,Sales 2023,Sales 2024\nEast,5,7\nWest,6,4", "What were the sales of East in 2024?", "7"),
        ("Region,Sales 2023,Sales 2024\nEast,5,7\nWest,6,4", "Which region had the highest sales?", ""),
        ("Region,Sales 2023,Sales 2024\nEast,5,7\nWest,6,4", "What were the total sales in 2022?", ""),
        ("Year,Revenue\n2019,5\n2020,7", "What was the revenue last year?", ""),
        ("Name,Age\nAda Berg,25\nBen Holm,41", "Who is over 30?", "Ben Holm"),
        ("Task,Due\nPlan,03/04/2020\nShip,04/03/2020", "Which task is due first?", ""),
        ("Task,Due\nPlan,03/04/2020\nShip,04/03/2020\nPay,25/12/2020", "Which task is due first?", "Ship"),
        ("Line,Amount\nFees,5\nTotal revenue,5\nRent,2\nWages,1", "What is the total amount?", ""),
        ("Flight,From,To\nF1,Oslo,Rome\nF2,Oslo,Bern", "How many flights are from Oslo?", "2"),
        ("Flight,From,To\nF1,Oslo,Rome\nF2,Oslo,Bern", "How many flights are from Rome?", ""),
        ("Name,Role,Status\nMark Ellis,CFO,former\nJulia Roth,CFO,current", "Who is the CFO?", ""),
        ("Name,Previous salary\nAda Berg,5\nBen Holm,6", "What is the salary of Ada Berg?", ""),
        ("Name,Skills\nAda Berg,C++\nBen Holm,C; SQL\nCy Dahl,SQL", "Who has SQL skills?", "Ben Holm|Cy Dahl"),
        ("Name,Dept\nAda Berg,Sales\nBen Holm,sales\nCy Dahl,", "How many people are in Sales?", "2"),
        ("Name,Dept\nAda Berg,Sales\nBen Holm,IT\nCy Dahl,", "How many people are not in Sales?", ""),
        ("Trip,Cost,Currency\nOslo,9000,NOK\nBoston,1500,USD", "Which trips cost more than $2,000?", ""),
        ("Trip,Cost,Currency\nOslo,9000,USD\nBoston,1500,USD", "Which trips cost more than $2,000?", "Oslo"),
        ("Branch,Region,Revenue\nLeeds,North,5\nYork,North,2\nNorth subtotal,,7\nBath,South,3\nSouth subtotal,,3\nAll branches,,10", "What is the total revenue?", "10"),
        ("All figures are in thousands.\n\n| Project | Year | Spend |\n|-|-|-|\n| Kestrel | 2020 | 120 |\n| Osprey | 2020 | 45 |", "Which projects spent over 50,000 in 2020?", "Kestrel"),
        ("Spending (in $ thousands)\n\n| Project | Year | Spend |\n|-|-|-|\n| Kestrel | 2020 | 120 |\n| Osprey | 2020 | 45 |", "Which projects spent over 50,000 in 2020?", "Kestrel"),
        ("Spending ($000)\n\n| Project | Year | Spend |\n|-|-|-|\n| Kestrel | 2020 | 120 |\n| Osprey | 2020 | 45 |", "Which projects spent over 50,000 in 2020?", "Kestrel"),
        ("Amounts in £'000s.\n\n| Project | Year | Spend |\n|-|-|-|\n| Kestrel | 2020 | 120 |\n| Osprey | 2020 | 45 |", "Which projects spent over 50,000 in 2020?", "Kestrel"),
        ("Spending, £ millions\n\n| Project | Year | Spend |\n|-|-|-|\n| Kestrel | 2020 | 120 |\n| Osprey | 2020 | 45 |", "Which projects spent over 50,000,000 in 2020?", "Kestrel"),
        ("Supplier,Country\nNorfield,Germany\nTarn,Ireland", "Which items come from Germany?", ""),
        ("Item,Supplier\nSpade,Norfield\nRake,Tarn\n\n# Suppliers\n\nSupplier,Country\nNorfield,Germany\nTarn,Ireland", "Which items come from a supplier in Germany?", "Spade"),
        ("Date,Opponent,Score\n3 May,at Lions,2-1\n9 May,Bears,0-0", "What was the score against the Lions?", "2-1"),
        ("Nation,Gold\nUnited States,8\nItaly,2", "How many gold medals did the US receive?", ""),
        ("Invoice,Client,Amount\nA1,Orbit,12\nA2,Pike,20\nA3,Orbit,10", "Which client has the highest total amount?", "Orbit"),
        ("Club,No. of trophies\nAjax,4\nPorto,2", "Which club has the most trophies?", "Ajax"),
        ("Year,Copies\n2001,40\n2002,25", "What are the copies for each year?", "40|25"),
        ("## Myths\n\nItem,Cost\nTea,2\nJam,4", "Which item costs the most?", ""),
        ('[{"name": "Fuel", "spent": "$48.10"}, {"name": "Books", "spent": "$17.50"}]', "What is the total spent?", "$65.60"),
        ("| City | Year | Population |\n|-|-|-|\n| Oslo | 1950 | 434,000 |\n| Oslo | 2020 | 693,000 |", "What was the population of Oslo in 2020?", "693,000"),
        ("| City | Year | Population |\n|-|-|-|\n| Oslo | 1950 | 434,000 |\n| Oslo | 2020 | 693,000 |", "How many people live in Oslo?", ""),
    ],
)  # fmt: skip
def test_awkward_tables_are_answered_exactly_or_not_at_all(table, question, answer):
    assert settled(question, table) == answer


SHEETS = tomllib.loads(Path(__file__).with_name("sheets.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", SHEETS)
def test_sheets_as_offices_keep_them_are_answered_exactly_or_not_at_all(name):
    cases = dict(SHEETS[name])
    sheet = cases.pop("sheet")
    shelf, passages = text_shelf(sheet, is_given=True), text_document(sheet).passages
    found = {text: by_table(text, [shelf], is_claim=text.endswith(".")) for text in cases}
    assert {text: "|".join(one.items if one else ()) for text, one in found.items()} == cases
    for one in filter(None, found.values()):
        check_steps(one.derivation.rows[0], lambda *_: passages, one.items)


def test_two_tables_that_disagree_settle_nothing_until_one_is_named():
    tables = "# Lunch\n\nItem,Cost\nTea,2\nJam,4\n\n# Dinner\n\nItem,Cost\nTea,3\nPie,9"
    assert settled("What is the total cost?", tables) == ""
    assert settled("What is the total cost of dinner?", tables) == "12"
    assert settled("What is the cost of jam?", tables) == "4"


GAMES = "Date,Opponent,Score\n3 November 2008,Lions,2-1\n9 January 2009,Bears,0-0"
RACE = "Pos,Driver,Laps\n1,Ada Berg,50\n2,Ben Holm,49"


@pytest.mark.parametrize(
    ("table", "question", "answer"),
    [
        (RACE, "Who were the drivers in the 2008 race?", "Ada Berg|Ben Holm"),
        ("Name,Tonnage\nVega,900\nOrion,1200", "Which ships have a tonnage over 1,000?", "Orion"),
        ("Year,Film\n2001,Dawn\n2004,Dusk", "What are Ada Berg's films?", "Dawn|Dusk"),
        ("Year,Film,Director\n2001,Dawn,Cy Dahl\n2004,Dusk,Bo Lund", "What are Ada Berg's films?", ""),
        ("Name,Town\nKosh,Aa\nSevan,Bb", "How many prisoners are there?", ""),
        (RACE, "Who were the drivers in the Spanish team?", ""),
        (RACE, "Who took part in the Grand Prix of Bergen?", "Ada Berg|Ben Holm"),
        (GAMES, "Who were the opponents in the 2008 season?", "Lions|Bears"),
        (GAMES, "Who were the opponents in the 2007 season?", ""),
        (GAMES, "Which teams did the Oslo Vikings play?", "Lions|Bears"),
        (GAMES, "How many games did Oslo lose?", ""),
        ("City,Population\nOslo,700000\nParis,2100000", "What are the cities of France?", ""),
        ("Customer,Country\nAcme,Spain\nPike,Peru", "Which customers were in the 2008 contest?", ""),
        (
            "Name,Team,Email\nAda Berg,Red,a@b.c\nBo Lund,Blue,b@b.c",
            "Which people are in the finance division?",
            "",
        ),
        (RACE, "Who were the Spanish drivers in the race?", ""),
        (RACE, "Who were the drivers in the second half of the race?", ""),
        (RACE, "Who were the drivers in the previous race?", ""),
        (RACE, "Which drivers in the race crashed?", ""),
        (f"# The 2009 race\n\n{RACE}", "Who were the drivers in the 2008 race?", ""),
        ("Year,Pos,Driver\n2009,1,Ada Berg\n2010,1,Ben Holm", "Who were the drivers in the 2008 race?", ""),
        ("Name,Age\nAda Berg,25\nBen Holm,41", "Who are the women?", ""),
        ("Name,Position,Salary\nAda Berg,Clerk,5\nBen Holm,Cook,6", "Who was in the 2008 race?", ""),
    ],
)
def test_a_table_with_no_title_is_of_the_occasion_or_the_things_that_its_question_names(
    table, question, answer
):
    found = by_table(question, [text_shelf(table, is_given=True)], is_claim=False)
    assert "|".join(found.items if found else ()) == answer
    assert not found or found.derivation.note.startswith("takes for granted that the table is about ")


@pytest.mark.parametrize(
    "other", ["Ben earns over $90,000.", "Ben earns under $50,000.", "Eli earns over $50,000."]
)
def test_the_proof_of_one_claim_does_not_pass_for_another(other):
    (row,) = by_table(
        "Ben earns over $50,000.", [text_shelf(OFFICE, is_given=True)], is_claim=True
    ).derivation.rows
    step = replace(row.steps[0], form=row.steps[0].form | {"claim": other})
    with pytest.raises(UnsoundError, match="does not test its claim"):
        check_steps(replace(row, text=other, steps=(step,)), lambda *_: PASSAGES)


def test_a_large_selection_quotes_its_first_rows_and_says_so():
    table = "Order,Amount\n" + "\n".join(f"A{n},{n}" for n in range(1, 101))
    found = by_table("What is the total amount?", [text_shelf(table, is_given=True)], is_claim=False)
    assert found.items == ("5050",)
    assert len(found.derivation.evidence) == 20
    assert found.derivation.note == "the first 20 of 100 rows are quoted"


@pytest.mark.parametrize(
    ("question", "is_beyond"),
    [
        ("Which woman earns the most?", True),
        ("How many women work in Sales?", True),
        ("Who is the tallest?", True),
        ("Which women are in Engineering?", True),
        ("Who runs the canteen?", True),
        ("What is Ada's monthly salary?", True),
        ("How many years has Ada been a Senior Engineer?", True),
        ("When did Ada resign?", True),
        ("Ada's net salary is $120,000.", True),
        ("Ada has been a Senior Engineer for 8 years.", True),
        ("Ada pockets a salary of $120,000.", False),
        ("Who would be in Chicago?", True),
        ("Where would Ada be?", False),
        ("What is the senior engineer Moreno's salary on the staff?", False),
    ],
)
def test_one_row_answers_nothing_that_is_of_several_or_that_it_has_no_word_for(question, is_beyond):
    shelf = text_shelf(OFFICE, is_given=True)
    assert (
        overreaches(question, cited_row(shelf, 0, 0), [shelf], is_claim=question.endswith(".")) == is_beyond
    )


@pytest.mark.parametrize(
    ("question", "is_beyond"),
    [
        ("What is Ada's monthly salary?", True),
        ("What is Ada's salary per month?", True),
        ("Who was the first woman in Sales?", True),
        ("Why did Ada relocate?", False),
    ],
)
def test_a_cell_of_prose_may_be_paraphrased_but_changes_no_column(question, is_beyond):
    notes = "She moved to be near her family in the first week of May."
    shelf = text_shelf(f"Name,Team,Salary,Notes\nAda Berg,Sales,500,{notes}\nBo Lund,IT,600,", is_given=True)
    assert overreaches(question, cited_row(shelf, 0, 0), [shelf]) == is_beyond


def cited_row(shelf, table, row):
    return shelf.cited(shelf.numbered(shelf.grids[table].ids[row])[0], 1.0)


@pytest.mark.parametrize(
    ("sheet", "row", "claim", "is_beyond"),
    [
        ("namesakes_and_leavers", 0, "John Smith earns 42000.", True),
        ("namesakes_and_leavers", 3, "Mia Wong works in Support.", True),
        ("namesakes_and_leavers", 4, "Sam Cole works in Sales.", False),
        ("groups_named_once", 0, "The budget of Sales is 100.", True),
    ],
)
def test_one_row_does_not_settle_what_a_query_found_in_doubt(sheet, row, claim, is_beyond):
    shelf = text_shelf(SHEETS[sheet]["sheet"], is_given=True)
    assert overreaches(claim, cited_row(shelf, 0, row), [shelf], is_claim=True) == is_beyond


def test_rows_of_two_tables_are_not_linked_by_their_numbers():
    tables = (
        "# Customers\n\nID,Name\n1,Acme\n2,Bolt\n\n# Products\n\nID,Product,Maker\n1,Saw,Bolt\n2,Axe,Pike"
    )
    shelf = text_shelf(tables, is_given=True)
    assert are_unlinked([*cited_row(shelf, 0, 0), *cited_row(shelf, 1, 0)], [shelf])
    assert not are_unlinked([*cited_row(shelf, 0, 1), *cited_row(shelf, 1, 0)], [shelf])


def test_the_note_gives_the_unit_that_another_column_names():
    shelf = text_shelf("Product,Qty,Unit\nEggs,30,boxes\nFlour,5,kg", is_given=True)
    found = by_table("What is the quantity of eggs?", [shelf], is_claim=False)
    assert (found.items, found.derivation.note) == (("30",), "Unit: boxes")


def test_the_proof_of_what_was_spent_names_the_rows_that_it_leaves_out():
    shelf = text_shelf(SHEETS["order_statuses"]["sheet"], is_given=True)
    found = by_table("How much did Acme spend?", [shelf], is_claim=False)
    assert "Status is not Cancelled or Refunded" in found.derivation.text


def test_a_short_name_must_be_of_one_person_in_all_the_tables():
    tables = "# Staff\n\nName,Office\nSam Cole,Leeds\nSam Wright,York\n\n# Hours\n\nName,Hours\nSam Cole,5\nAnn Lee,7"
    asked = [f"How many hours did {name} work?" for name in ("Sam", "Sam Cole", "Ann")]
    assert [settled(one, tables) for one in asked] == ["", "5", "7"]


STAFF = "Name,Role,Manager\nAnn Lee,Director,\nSam Cole,Analyst,Ann Lee\nSam Wright,Clerk,Sam Cole"


@pytest.mark.parametrize(
    ("sheet", "rows", "claim", "is_denied", "is_misread"),
    [
        (SHEETS["leave_log"]["sheet"], [3], "Sam Cole is ill.", False, True),
        (SHEETS["leave_log"]["sheet"], [3], "Sam Cole was ill in August.", False, False),
        (SHEETS["leave_log"]["sheet"], [3], "Sam Cole is a member of Design.", False, False),
        (SHEETS["order_statuses"]["sheet"], [3], "Order 1004 was delivered on 5 March.", False, True),
        (SHEETS["order_statuses"]["sheet"], [0], "Acme spent $890.", True, True),
        (SHEETS["order_statuses"]["sheet"], [3], "Birch spent $890.", True, False),
        (STAFF, [1], "Sam is an analyst.", False, True),
        (STAFF, [0, 2], "Ann Lee is Sam Wright's director.", False, True),
        (STAFF, [0, 1], "Ann Lee is Sam Cole's boss.", False, False),
    ],
)
def test_a_row_settles_nothing_of_another_time_status_or_person(sheet, rows, claim, is_denied, is_misread):
    shelf = text_shelf(sheet, is_given=True)
    cited = [one for row in rows for one in cited_row(shelf, 0, row)]
    assert bool(misread(claim, cited, [shelf], is_denied=is_denied)) == is_misread
