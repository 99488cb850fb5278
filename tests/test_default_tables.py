"""Questions and claims on spreadsheets, end to end on the shipped model, with their proofs verified."""

import openpyxl
import pytest

import nsqa
from nsqa.documents.structure import tables
from nsqa.kb import KnowledgeBase

STAFF = """\
Name,Department,Office,Salary
Alice Moreno,Engineering,Chicago,"$91,000"
Grace Liu,Sales,Chicago,"$64,000"
Omar Haddad,Sales,Austin,"$70,500"
"""
CITIES = "| City | Year | Population |\n|---|---|---|\n| Oslo | 1950 | 434,000 |\n| Oslo | 2020 | 693,000 |\n"
SPENDING = {"items": [{"name": "Fuel", "spent": "$48.10"}, {"name": "Books", "spent": "$17.50"}]}


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    notes = tmp_path_factory.mktemp("notes")
    (notes / "staff.csv").write_text(STAFF)
    (notes / "cities.md").write_text(CITIES)
    book = openpyxl.Workbook()
    for row in (["Office", "Region"], ["Chicago", "Midwest"], ["Austin", "South"]):
        book.active.append(row)
    book.save(notes / "offices.xlsx")
    return notes, KnowledgeBase.build(notes, tmp_path_factory.mktemp("kb") / "kb")


@pytest.fixture(scope="module")
def reasoner(office):
    return nsqa.load(kb=office[1])


def verified(reasoner, office, **row):
    (result,) = reasoner.predict([row])
    assert nsqa.verify([result], office[1], input=[row]).faults == ()
    return result


@pytest.mark.parametrize(
    ("question", "context", "answers"),
    [
        ("How many people work in Sales?", None, ("2",)),
        ("Who works in Chicago?", None, ("Alice Moreno", "Grace Liu")),
        ("What was the population of Oslo in 2020?", None, ("693,000",)),
        ("What is the total salary in the Midwest?", None, ("$155,000",)),
        ("Which item costs the most?", "Item,Price\nTea,$2\nCake,$3", ("Cake",)),
        ("How much was spent in total?", SPENDING, ("$65.60",)),
        ("Which city had the highest population?", ["A note.", CITIES], ("Oslo",)),
        ("Does Omar earn more than Grace?", None, ("yes",)),
        ("Is Alice Moreno in Sales?", None, ("no",)),
    ],
)
def test_a_question_is_answered_by_a_query(reasoner, office, question, context, answers):
    result = verified(reasoner, office, question=question, context=context)
    assert (result.answers, result.supported, result.sub_facts[0].by) == (answers, True, "table")


def test_a_query_chooses_among_choices(reasoner, office):
    result = verified(reasoner, office, question="How many people work in Sales?", choices=["one", "two"])
    assert (result.answer, result.supported) == ("B", True)


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("Alice Moreno works in the Sales department.", "contradiction"),
        ("Sales has 2 employees. Alice earns the most.", "entailment"),
        ("Grace Liu is the only person in Chicago.", "neutral"),
    ],
)
def test_a_claim_is_tested_on_all_the_rows(reasoner, office, claim, label):
    assert verified(reasoner, office, claim=claim).label == label


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        (STAFF, "Grace earns the least.", "entailment"),
        (SPENDING, "You spent $17.50 on fuel.", "contradiction"),
    ],
)
def test_a_premise_may_be_a_table(reasoner, office, premise, hypothesis, label):
    assert verified(reasoner, office, premise=premise, hypothesis=hypothesis).label == label


def test_no_single_row_answers_for_all(reasoner):
    assert reasoner.ask("Which woman has the highest salary in Sales?").answer is None


def test_a_table_that_has_changed_is_not_counted_until_it_is_added(tmp_path):
    (sheet := tmp_path / "staff.csv").write_text(STAFF)
    kb = KnowledgeBase.build(sheet, tmp_path / "kb")
    sheet.write_text(STAFF + 'Ida Falk,Sales,Austin,"$1"\n')
    kb.refresh()
    assert kb.passages().grids == ()
    kb.add(sheet)
    assert [len(one.rows) for one in kb.passages().grids] == [4]
    kb.remove(facts="the salary of Ida Falk is $1")
    assert kb.passages().grids == ()


def test_a_large_sheet_keeps_its_rows_but_no_tuples_for_them(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_LARGE", 2)
    (sheet := tmp_path / "staff.csv").write_text(STAFF)
    (note := tmp_path / "note.txt").write_text("The canteen opens at noon.")
    kb = KnowledgeBase.build(sheet, tmp_path / "kb")
    assert (len(kb), len(kb.passages().grids[0].rows)) == (3, 3)
    kb.add(note)
    assert kb.passages().search(["Omar Haddad"], 3)[0][0].passage.source.line == 4
    assert kb.passages().search(["lunch"], 1)[0][0].passage.text == "The canteen opens at noon."
