import json
from collections import Counter
from datetime import date

import numpy as np
import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.questions import to_question
from nsqa.formats.datasets.tasks import read_labelled, read_records
from nsqa.records import Choice, Source

ROWS = [
    ("What melts at 0 °C?", ["iron", "ice", "salt", "wood"], "B"),
    ("A plant's leaves grow on its", ["root", "seed", "stem"], "C"),
]


def jsonl(objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def arc(stem, texts, key, labels="ABCDEFGH"):
    choices = [{"text": text, "label": label} for text, label in zip(texts, labels, strict=False)]
    return {"question": {"stem": stem, "choices": choices}, "answerKey": key}


def hub(stem, texts, key, field="question"):
    return {field: stem, "choices": {"text": texts, "label": list("ABCD"[: len(texts)])}, "answerKey": key}


def sheet(header="question,A,B,C,D,answer", keys="BC"):
    return f"{header}\n{ROWS[0][0]},iron,ice,salt,wood,{keys[0]}\n{ROWS[1][0]},root,seed,stem,,{keys[1]}\n"


def one_cell(join, delimiter=","):
    rows = [["question", "choices", "answer"], *([q, f'"{join(texts)}"', key] for q, texts, key in ROWS)]
    return "".join(delimiter.join(row) + "\n" for row in rows)


def lettered(form, separator):
    return lambda texts: separator.join(map(form.format, "ABCD", texts))


LAYOUTS = {
    "arc.jsonl": jsonl(arc(*row) for row in ROWS),
    "hub-arc.jsonl": jsonl(hub(*row) for row in ROWS),
    "hub-openbookqa.jsonl": jsonl(hub(*row, "question_stem") | {"fact1": "Ice melts."} for row in ROWS),
    "lists.json": json.dumps([{"question": q, "choices": texts, "answer": key} for q, texts, key in ROWS]),
    "letters.csv": sheet(),
    "letters.tsv": sheet().replace(",", "\t"),
    "commas.tsv": sheet(),
    "pasted.csv": sheet().replace(" ", "\xa0"),
    "semicolons.csv": sheet().replace(",", ";"),
    "options.csv": sheet("Question:,option_a,Option B,OPTION C,option-d,Correct Answer", "bc"),
    "brackets.csv": sheet("Question Text,(A),(B),(C),(D),Key", ["(b)", "Option C"]),
    "numbers-as-keys.csv": sheet(keys=["2", "3.0"]),
    "texts-as-keys.csv": sheet(keys=[" Ice.", "stem"]),
    "both-as-keys.csv": sheet(keys=["B) ice", "c. stem"]),
    "title.csv": "Questions\n\nWeek 3,questions,,,,\n" + sheet(),
    "wide-title.csv": "Questions,,,,,Week 3\n" + sheet(),
    "bars.csv": one_cell(" | ".join),
    "commas.csv": one_cell(", ".join),
    "lines.csv": one_cell("\n".join),
    "lines.txt": one_cell(lettered("{}. {}", "\n"), "\t"),
    "marked.csv": one_cell(lettered("{}) {}", "; ")),
    "pandas.csv": one_cell(str),
    "numpy.csv": one_cell(np.array),
    "hub.csv": one_cell(
        lambda texts: {"text": np.array(texts, object), "label": np.array(list("ABCD"[: len(texts)]))}
    ),
    "nested.tsv": "question\tanswerKey\n" + "".join(f"{arc(*row)['question']}\t{row[2]}\n" for row in ROWS),
    "plurals.csv": sheet("Questions,A,B,C,D,Answers"),
    "below.csv": "answer,question\n"
    + "".join(f'{key},"{q}\n{lettered("{}) {}", chr(10))(texts)}"\n' for q, texts, key in ROWS),
    "arc.csv": "AnswerKey,question\n"
    + "".join(f"{key},{q} {lettered('({}) {}', ' ')(texts)}\n" for q, texts, key in ROWS),
}


@pytest.fixture
def read(tmp_path):
    def run(name, text, encoding="utf-8", newline="\n"):
        (tmp_path / name).write_text(text, encoding, newline=newline)
        return read_labelled(tmp_path / name, task=Task.QUESTION)

    return run


def plain(labelled):
    return [(q.stem, [choice.text for choice in q.choices], key) for q, key in labelled]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_questions(read, name, caplog):
    assert plain(read(name, LAYOUTS[name])) == ROWS
    assert plain(read(name, LAYOUTS[name], "utf-16", "\r\n")) == ROWS
    assert not caplog.messages


@pytest.mark.parametrize(
    ("name", "text", "ignored"),
    [
        ("a.csv", sheet("question,one,two,three,four,answer"), "'one', 'two', 'three', 'four'"),
        ("a.csv", sheet("question,A,B,C,last,answer"), "'last'"),
        ("a.csv", sheet("question,,,,,answer"), "'column_2', 'column_3', 'column_4', 'column_5'"),
        ("a.csv", "question,answers,correct\nWhich?,x|y,x\n", "'answers'"),
        ("a.jsonl", jsonl([{"id": 1, "question": "Which?", "answers": ["x", "y"], "note": ""}]), "'answers'"),
    ],
    ids=range(5),
)
def test_columns_that_could_hold_choices_are_not_ignored_in_silence(tmp_path, caplog, name, text, ignored):
    (tmp_path / name).write_text(text, "utf-8")
    list(read_records(tmp_path / name))
    [message] = caplog.messages
    assert f"{name}: these columns are ignored: {ignored}. " in message


def test_a_printed_array_keeps_its_texts_whole(read):
    texts = ["it's", "array(x, dtype=y)", "'a' \"b\"", "c\\"]
    assert plain(read("a.tsv", f"question\tchoices\tkey\nWhich?\t{np.array(texts)}\tA\n"))[0][1] == texts


@pytest.mark.parametrize(
    ("cell", "texts"),
    [
        ("Is (a) ice colder than (b) steam?", []),
        ("Steps:\n1. Heat ice.\n2. Wait.\nWhat is left?", []),
        ("Pick a question. (A) Why? (B) How?", ["Why?", "How?"]),
        ("Which is a question? (A) Go. (B) How?", ["Go.", "How?"]),
    ],
)
def test_a_list_within_a_question_is_not_its_choices(read, cell, texts):
    assert plain(read("a.csv", f'question,answer\n"{cell}",How?\n'))[0][1] == texts


def test_a_row_that_holds_a_fields_name_is_no_header(read):
    labelled = read("a.csv", ",question,A,B,answer\n0,What comes first?,question,result,A\n")
    assert plain(labelled) == [("What comes first?", ["question", "result"], "A")]


def test_choices_keep_their_own_labels(read):
    rows = [arc("Which?", "wxyz", "4", "1234"), arc("Which?", "vwxyz", "E"), arc("Which?", "stuvwxyz", "H")]
    assert [(q.choices[-1], key) for q, key in read("a.jsonl", jsonl(rows))] == [
        (Choice(label, "z"), label) for label in "4EH"
    ]


@pytest.mark.parametrize("keys", ["23", "bC", ["ice", "Choice 3"]])
def test_numbered_columns_take_numbers_letters_and_texts(read, keys):
    labelled = read("a.csv", sheet("question,choice 1,choice 2,choice 3,choice 4,answer", keys))
    assert [key for _, key in labelled] == ["2", "3"]


def test_columns_are_ordered_by_name_and_other_short_names_are_no_choices(read):
    assert plain(read("a.csv", "n,B,question,A,answer\n7,y,Which?,x,b\n")) == [("Which?", ["x", "y"], "B")]


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        ("Legs?,2,4,6,2\nWings?,10,20,30,3\n", "BC"),
        ("Legs?,2,4,6,2\nWings?,10,20,30,30\n", "AC"),
        ("Legs?,2,4,6,choice B\nWings?,10,20,30,30\n", "BC"),
        ("Group?,B,A,O,A\nColour?,red,green,blue,c\n", "AC"),
        ("Group?,B,A,O,A\nColour?,red,green,blue,blue\n", "BC"),
        ("Genes?,TT,Tt,tt,Tt\n", "B"),
    ],
)
def test_a_key_with_two_meanings_is_read_as_the_other_keys_are(read, rows, keys):
    assert [key for _, key in read("a.csv", "question,A,B,C,answer\n" + rows)] == list(keys)


def indexed(*keys):
    return jsonl({"question": "Which?", "choices": ["x", "y", "z"], "answer": key} for key in keys)


def test_json_indexes_count_from_where_the_file_shows(read):
    assert [key for _, key in read("a.jsonl", indexed(1, 0))] == ["B", "A"]
    assert [key for _, key in read("a.jsonl", indexed(1, 3))] == ["A", "C"]


def test_arcs_key_is_a_label_even_if_it_is_also_a_text(read):
    assert read("a.jsonl", jsonl([arc("Group?", "BAO", "A")]))[0][1] == "A"


def sciq(stem, right, *wrong):
    others = {f"distractor{number}": text for number, text in enumerate(wrong, 1)}
    return {"question": stem, **others, "correct_answer": right, "support": f"SECRET {right}"}


def test_sciqs_order_does_not_depend_on_the_key_or_on_other_rows(read):
    rows = [sciq("Legs?", "2", "4", "6", "B"), sciq("Why?", *"wxyz"), sciq("Legs?", "B", "6", "2", "4")]
    (first, key), _, (last, other_key) = read("a.json", json.dumps(rows))
    assert first.choices == last.choices
    assert {Choice(key, "2"), Choice(other_key, "B")} < set(first.choices)
    assert "SECRET" not in repr(first)


def test_sciqs_keys_are_spread_evenly(read):
    keys = Counter(key for _, key in read("a.jsonl", jsonl(sciq(f"Why {n}?", *"wxyz") for n in range(400))))
    assert all(70 < keys[label] < 130 for label in "ABCD")


def test_a_distractor_may_repeat_the_answer_or_be_missing(read):
    [(question, key)] = read("a.csv", "Question,Correct,Wrong 1,Wrong 2,Wrong 3\nWhich?,x,x,y,\n")
    assert sorted(choice.text for choice in question.choices) == ["x", "x", "y"]
    assert Choice(key, "x") in question.choices


def test_a_question_without_choices_has_its_text_as_key(read):
    labelled = read("a.csv", sheet().partition("\n")[0] + "\nIs ice cold?,,,,,Yes\nWhich vitamin?,,,,,C\n")
    assert plain(labelled) == [("Is ice cold?", [], "Yes"), ("Which vitamin?", [], "C")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", sheet(keys="BD"), "line 3: the key 'D' is no choice. Use one of: A, B, C."),
        ("a.csv", sheet(keys="03"), "line 3: this key counts from 1, but the key 0 on line 2 counts from 0"),
        ("a.csv", sheet(keys=["B", "A;B"]), "line 3: the key 'A;B' is no choice"),
        ("a.csv", sheet(keys=["B) salt", "C"]), "line 2: the key 'B. salt' is no choice"),
        ("a.csv", sheet(keys="B "), "line 3: the row has no answer key"),
        ("a.csv", sheet().replace("seed", ""), "line 3: choice B is empty"),
        ("a.csv", sheet().replace("seed,stem", ","), "line 3: there is only one choice"),
        ("a.csv", sheet("question,one,two,three,four,answer"), "line 2: the key 'B' looks like a label"),
        (
            "a.csv",
            sheet("question,A,B,choice 3,choice 4,answer"),
            "line 2: the choice columns are named in two",
        ),
        ("a.csv", "question,A,B,answer\nLegs?,2,4,2\n", "line 2: the key '2' is ambiguous.*'choice A'"),
        ("a.csv", "question,A,B,answer\nLegs?,4,6,2\nEyes?,3,5,5\n", "line 2: the key '2' is none of"),
        ("a.csv", "question,A,B,answer\nWhich?,Tt,TT,tt\n", "line 2: the key 'tt' is ambiguous"),
        ("a.csv", "question,choices,answer\nWhich?,x||z,A\n", "line 2: choice B is empty"),
        (
            "a.csv",
            "question,choices,answer\nWhich?,['x'; 'y',A\n",
            "line 2: the list of choices cannot be read",
        ),
        ("a.txt", LAYOUTS["lines.txt"].replace("\tC", "\tF"), "line 6: the key 'F' is no choice"),
        ("a.jsonl", indexed(1, 2), "line 1: the keys could count from 0 or from 1"),
        ("a.jsonl", indexed("A", ["A"]), "line 2: the key must be one label or text"),
        ("a.jsonl", jsonl([arc("Which?", "xy", "1")]), "line 1: the key '1' is no choice"),
        ("a.jsonl", jsonl([arc("Which?", "xy", "A", "Aa")]), "line 1: two choices are labelled 'a'"),
        ("a.jsonl", jsonl([arc(" ", "xy", "A")]), "line 1: the question is empty"),
        ("a.jsonl", jsonl([hub("Which?", list("vwxyz"), "A")]), "line 1: the choices need as many labels"),
        ("a.jsonl", jsonl([sciq("Which?", "", "x", "y")]), "line 1: the correct answer is empty"),
        ("a.jsonl", '{"claim": "Ice melts."}', "line 1: this row is a claim, in a file of questions"),
        ("a.csv", sheet("item,A,B,C,D,answer"), "line 1: found neither a header.*claim, or question"),
        ("a.parquet", "text", "cannot be read as Parquet"),
        ("a.xlsx", "text", "cannot be read as a workbook"),
        ("a.xls", "text", "Save it as .xlsx or CSV"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_row_is_named_with_its_cause(read, name, text, message):
    with pytest.raises(InputError, match=message) as caught:
        read(name, text)
    assert name in str(caught.value)


def test_the_hubs_parquet_is_read(tmp_path):
    from pyarrow import Table, parquet

    parquet.write_table(Table.from_pylist([hub(*row) for row in ROWS]), tmp_path / "a.parquet")
    assert plain(read_labelled(tmp_path / "a.parquet", task=Task.QUESTION)) == ROWS


@pytest.fixture
def book():
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["Notes for pupils"])
    quiz = book.create_sheet("Quiz")
    for row in (["Questions"], [], ["Date", "Question", "Answer", *"ABCD"]):
        quiz.append(row)
    quiz.append([date(2024, 1, 2), "How much?", "25%", 0.25, 3.0, 0.1 + 0.2])
    quiz["D4"].number_format = "0%"
    return book


def read_book(book, folder):
    book.save(folder / "a.xlsx")
    return read_labelled(folder / "a.xlsx", task=Task.QUESTION)


def test_a_workbook_gives_its_cells_as_they_are_shown(book, tmp_path):
    labelled = read_book(book, tmp_path)
    assert plain(labelled) == [("How much?", ["25%", "3", "0.3"], "A")]
    assert labelled[0][0].source == Source(str(tmp_path / "a.xlsx"), 4)


def test_a_line_end_pasted_into_excel_is_a_line_end(book, tmp_path):
    book["Quiz"]["B4"] = "Ice melts._x000D_\nHow much?"
    assert read_book(book, tmp_path)[0][0].stem == "Ice melts.\nHow much?"


def test_a_choice_that_excel_turned_into_a_date_is_refused(book, tmp_path):
    book["Quiz"]["E4"] = date(2024, 1, 2)
    with pytest.raises(InputError, match="line 4: choice B is a date"):
        read_book(book, tmp_path)


def test_a_second_sheet_of_questions_is_not_passed_over_unless_hidden(book, tmp_path):
    copy = book.copy_worksheet(book["Quiz"])
    with pytest.raises(InputError, match="several sheets hold rows: Quiz, Quiz Copy"):
        read_book(book, tmp_path)
    copy.sheet_state = "hidden"
    assert len(read_book(book, tmp_path)) == 1


def test_choices_may_be_texts_numbers_or_a_mapping():
    def choices(given):
        return to_question({"question": "Which?", "choices": given}, "1").choices

    assert choices(["x ", 0]) == (Choice("A", "x"), Choice("B", "0"))
    assert choices({"text": "x", 2: "y"}) == (Choice("text", "x"), Choice("2", "y"))
    assert choices(()) == choices(None) == ()
    assert choices(map(str, range(100)))[26] == Choice("AA", "26")


@pytest.mark.parametrize(
    ("stem", "choices", "message"),
    [
        ("Which?", "x, y", "must be a list of texts"),
        pytest.param("Which?", {"x", "y"}, "must be a list of texts", id="a set"),
        ("Which?", ["x"], "only one choice"),
        ("Which?", ["x", None], "choice B is empty"),
        ("Which?", ["x", ["y"]], "choice B must be text"),
        ("Which?", {"a;b": "x", "c": "y"}, "semicolon"),
        ("Which?", ["x"] * 101, "the limit is 100"),
        ("Which?", ["x", "y" * 2001], "the limit is 2,000"),
        ("w" * 4001, [], "the limit is 4,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_arguments_are_refused(stem, choices, message):
    with pytest.raises(InputError, match=message):
        to_question({"question": stem, "choices": choices}, "1")


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("arc/ARC-Easy-*", 5_197), ("arc/ARC-Challenge-*", 2_590), ("openbookqa/*.jsonl", 5_957)],
)
def test_the_public_sets_are_read_whole(data, pattern, count):
    assert sum(len(read_labelled(file, task=Task.QUESTION)) for file in data.glob(pattern)) == count
