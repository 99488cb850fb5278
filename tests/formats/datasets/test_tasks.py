import gzip
import json

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import open_records, read_labelled, read_records, to_claim, to_record
from nsqa.formats.read_options import ReadOptions
from nsqa.records import Choice, Claim, Label, Pair, Question
from tests.formats.samples import CSV, ROWS

PAIR = Pair("1", "Ice is cold.", "Ice is.")
CLAIM = Claim("1", "Ice melts.")
QUESTION = Question("1", "Which?", (Choice("A", "x"), Choice("B", "y")))


def write(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"sentence1": "Ice is cold.", "sentence2": "Ice is.", "question": "Why?", "claim": "x"}, PAIR),
        (("Ice is cold.", "Ice is."), PAIR),
        ({"Claim": "Ice melts.", "label": "refuted", "question": "Why?"}, CLAIM),
        ({"question": "Which?", "choices": ["x", "y"], "answer": "F", "hypothesis": "x"}, QUESTION),
        ({"question": "Which?", "A": "x", "B": "y", "C": float("nan")}, QUESTION),
        (("Which?", ["x", "y"]), QUESTION),
        *((record, record) for record in (PAIR, CLAIM, QUESTION)),
    ],
)
def test_the_fields_tell_the_task(given, expected):
    assert to_record(given, "1") == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("Ice melts.", "expected a mapping"),
        ({"text": "Ice melts."}, "or `claim`, or `question`, but found text"),
        ({"premise": "Ice is cold.", "claim": "Ice melts."}, "no hypothesis"),
        (Claim("1", " "), "the claim is empty"),
        ({"claim": "x" * 20_001}, "the limit is 20,000"),
        (Question("1", "Which?", QUESTION.choices[:1]), "only one choice"),
    ],
)
def test_a_bad_record_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        to_record(given, "1")


def test_a_claim_is_a_text():
    assert to_claim({"claim": " Ice melts.\n"}, "1") == CLAIM
    with pytest.raises(InputError, match="the claim must be text"):
        to_claim({"claim": ["Ice melts."]}, "1")


def test_a_single_column_keeps_its_commas(tmp_path):
    file = write(tmp_path, "a.csv", 'claim\nMars, a planet, is red.\n"Ice melts,\nslowly."\nIce floats.\n')
    assert [(claim.id, claim.text, claim.source.line) for claim in read_records(file, id_prefix="c")] == [
        ("c1", "Mars, a planet, is red.", 2),
        ("c2", "Ice melts,\nslowly.", 3),
        ("c3", "Ice floats.", 5),
    ]


@pytest.mark.parametrize(
    "labels",
    [("supported", "Refuted", "unknown"), ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO"), (True, False, "NEI")],
)
def test_claims_take_the_usual_labels(tmp_path, labels):
    file = write(tmp_path, "a.json", json.dumps([{"claim": "Ice melts.", "label": x} for x in labels]))
    labelled = read_labelled(file)
    assert {type(record) for record, _ in labelled} == {Claim}
    assert [label for _, label in labelled] == [Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL]


def test_a_claims_label_must_have_one_meaning(tmp_path):
    with pytest.raises(InputError, match="line 3: unknown label 'N'"):
        read_labelled(write(tmp_path, "a.csv", "claim,verdict\nIce melts.,yes\nIce burns.,N\n"))


def test_a_pair_that_holds_a_fields_name_is_no_header(tmp_path):
    file = write(tmp_path, "a.tsv", "question\tsentence\tentails\nIce is cold.\tIce is.\tentails\n")
    assert [pair.premise for pair in read_records(file)] == ["question", "Ice is cold."]


def test_pairs_do_not_take_the_id_of_the_question_that_they_share(tmp_path):
    file = write(tmp_path, "a.csv", "question_id,premise,hypothesis\nq7,Ice melts.,It does.\nq7,Yes.,No.\n")
    assert [pair.id for pair in read_records(file)] == ["1", "2"]


def test_tasks_are_not_mixed_in_a_file(tmp_path):
    file = write(tmp_path, "a.jsonl", '{"claim": "Ice melts."}\n\n{"question": "Why?"}\n')
    with pytest.raises(InputError, match="line 3: this row is a question, in a file of claims"):
        list(read_records(file))


def test_the_digest_follows_the_unpacked_content_and_the_options(write):
    def digest(name, content, id_prefix="", **options):
        with open_records(write(name, content), ReadOptions(**options), id_prefix=id_prefix) as records:
            return records.digest

    plain = digest("a.csv", CSV)
    assert digest("b.csv.gz", gzip.compress(CSV.encode())) == plain
    others = {
        digest("a.csv", CSV.replace("Owls", "Cats")),
        digest("a.csv", CSV, id_prefix="x"),
        digest("a.csv", CSV, skip_bad=True),
        digest("a.csv", CSV, encoding="cp1252"),
        digest("a.csv", CSV, columns="premise=2,hypothesis=1"),
    }
    assert len(others - {plain}) == 5


@pytest.mark.parametrize("later", [CSV + ROWS, CSV.replace(ROWS, "a,b\n")], ids=["longer", "shorter"])
def test_a_file_that_changes_after_its_check_is_refused(write, later):
    with open_records(write("a.csv", CSV)) as records:
        write("a.csv", later)
        with pytest.raises(InputError, match="changed while it was being read"):
            list(records)


@pytest.mark.parametrize(
    "content",
    [
        'premise\thypothesis\tlabel\nIt is blue.\tIt isn\'t the "red" one.\tE\n',
        'claim\tlabel\nThe "red" one isn\'t.\tyes\n',
        'question\tA\tB\tanswer\nWhich isn\'t?\tthe "red" one\tAl\'s\tthe "red" one\n',
        'question\tcorrect\twrong 1\nWhich?\tAl\'s "red" one\tAl\'s "red" one\n',
    ],
    ids=range(4),
)
def test_a_word_processors_quotes_and_spaces_give_the_plain_files_records(write, content):
    typed = content.replace("'", "’").replace('"red" ', "“red”\xa0").replace("\tIt", "\t It")
    assert read_labelled(write("a.tsv", typed)) == read_labelled(write("a.tsv", content))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "1\tIce melts in the sun.\n", "line 1: the first column is a number"),
        ("a.tsv", "Ice melts in the sun.\tTRUE\n", "line 1: the second column is a label"),
        ("a.tsv", "What melts in the sun?\tice\tiron\n", "line 1: this looks like a question"),
        ("a.csv", "Question,Text\n1,What melts?\n", "line 2: the question is just a number"),
        ("a.json", '{"questions": [{"question": "Why?"}]}', "line 1: the rows are nested under 'questions'"),
        ("a.json", '{"data": [{"claim": "Ice melts."}]}', "line 1: the rows are nested under 'data'"),
    ],
)
def test_a_file_of_another_shape_is_not_misread(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)
