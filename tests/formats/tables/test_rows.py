"""The reading options, and a file that is read again and again in flat memory."""

import bz2
import gzip
import io
import json
import lzma
import os
import threading
import tracemalloc
import zipfile

import pytest

from nsqa.errors import InputError, StorageError
from nsqa.formats.datasets.tasks import open_records, read_labelled, read_records
from nsqa.formats.read_options import ReadOptions

PAIRS = [("Ice melts at 0 °C.", "Ice melts."), ("Owls hunt at night.", "Owls hunt.")]
OBJECTS = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in PAIRS]
ROWS = "".join(f"{premise},{hypothesis}\n" for premise, hypothesis in PAIRS)
CSV = "premise,hypothesis\n" + ROWS


def jsonl(objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def xlsx(rows):
    from openpyxl import Workbook

    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def parquet(objects, metadata=None):
    from pyarrow import Table
    from pyarrow.parquet import write_table

    content = io.BytesIO()
    write_table(Table.from_pylist(objects, metadata=metadata), content)
    return content.getvalue()


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return run


@pytest.fixture
def read(write):
    return lambda name, content, **options: list(read_records(write(name, content), ReadOptions(**options)))


def texts(pairs):
    return [(pair.premise, pair.hypothesis) for pair in pairs]


KINDS = {
    "csv": CSV.encode,
    "utf-16": lambda: CSV.encode("utf-16"),
    "jsonl": jsonl(OBJECTS).encode,
    "array": json.dumps(OBJECTS).encode,
    "jq": "\n".join(json.dumps(item, indent=2) for item in OBJECTS).encode,
    "xlsx": lambda: xlsx([("Premise", "Hypothesis"), *PAIRS]),
    "parquet": lambda: parquet(OBJECTS),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("kind", KINDS)
def test_standard_input_is_known_by_its_content_and_can_be_read_twice(monkeypatch, kind, pack):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pack(KINDS[kind]()))))
    with open_records("-") as records:
        assert (records.task, records.count) == ("pair", 2)
        assert texts(records) == texts(records) == PAIRS


def test_a_named_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=[gzip.compress(CSV.encode())])
    writer.start()
    assert texts(read_records(pipe)) == PAIRS
    writer.join()


def test_no_room_for_the_copy_of_a_compressed_file_names_the_cure(read, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with pytest.raises(StorageError, match="set TMPDIR"):
        read("a.csv.gz", gzip.compress(CSV.encode()))


def test_a_zip_archive_is_not_taken_for_a_workbook(read):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("pairs.csv", CSV)
    with pytest.raises(InputError, match=r"is a zip archive, of pairs\.csv\. Unpack it"):
        read("a.zip", content.getvalue())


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


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv", "a.tsv", "a.csv.gz"])
def test_ten_times_the_rows_are_read_in_the_same_memory(write, name):
    def peak(count):
        rows = [(f"Row {number}, " + "and so on " * 500, "Yes.") for number in range(count)]
        objects = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in rows]
        table = "".join(f'"{a}"{chr(9) if name == "a.tsv" else ","}{b}\n' for a, b in [OBJECTS[0], *rows])
        content = {"a.jsonl": jsonl(objects), "a.json": json.dumps(objects)}.get(name, table).encode()
        path = write(name, gzip.compress(content) if name.endswith(".gz") else content)
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_records(path)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < 1.2 * peak(100)


OTHER_NAMES = "Text A,Text B\n" + ROWS


@pytest.mark.parametrize(
    ("name", "content", "columns"),
    [
        ("a.csv", OTHER_NAMES, "premise=Text A,hypothesis=2"),
        ("a.csv", "My pairs\n\n" + OTHER_NAMES, " Premise = text a, hypothesis=TEXT B "),
        ("a.csv", OTHER_NAMES, {"premise": 1, "hypothesis": "Text B"}),
        ("a.csv", OTHER_NAMES, "premise=1,hypothesis=2,header=1"),
        ("a.csv", '"First, long",Second\n' + ROWS, "premise=First, long,hypothesis=Second"),
        ("a.csv", "premise,Text B\n" + ROWS, "hypothesis=2"),
        ("a.csv", "hypothesis,premise\n" + ROWS, "premise=1,hypothesis=2"),
        ("a.csv", "text,text\n" + ROWS, "premise=1,hypothesis=2,header=1"),
        ("a.csv", "sentence2,b,premise\n" + ROWS.replace("\n", ",x\n"), "premise=sentence2,hypothesis=b"),
        ("a.csv", ROWS, "premise=1,hypothesis=2"),
        ("a.csv", ROWS.replace(",", ";"), "premise=1,hypothesis=2"),
        ("a.tsv", "".join(f"7\t{h}\tx y\t{p}\n" for p, h in PAIRS), "premise=4,hypothesis=2"),
        ("a.xlsx", lambda: xlsx([(None, *pair) for pair in PAIRS]), "premise=2,hypothesis=3"),
        ("a.xlsx", lambda: xlsx([["Title"], ["x", "y"], *PAIRS]), "premise=x,hypothesis=y"),
        ("a.jsonl", jsonl({"x": p, "y": h, "premise": "no"} for p, h in PAIRS), "premise=x,hypothesis=y"),
        ("a.parquet", lambda: parquet([{"x": p, "y": h} for p, h in PAIRS]), "premise=x,hypothesis=2"),
    ],
    ids=range(16),
)
def test_columns_are_given_by_name_or_number(read, name, content, columns):
    found = read(name, content() if callable(content) else content, columns=columns)
    assert texts(found) == PAIRS
    assert [pair.id for pair in found] == ["1", "2"]


def test_columns_settle_the_task(read):
    assert [claim.text for claim in read("a.csv", CSV, columns="claim=hypothesis")] == [h for _, h in PAIRS]


def test_a_list_of_sentences_keeps_its_commas(read):
    lines = ["Mars, a planet, is red.", "Ice, when warm, melts."]
    assert [claim.text for claim in read("a.txt", "\n".join(lines), columns="claim=1")] == lines


def test_columns_name_choices_and_keys(write):
    file = write("a.csv", "No.,Item,one,two,Right,answer\n7,What melts?,iron,ice,ice,?\n")
    _, [(question, key)] = read_labelled(file, ReadOptions("id=1,question=Item,A=one,B=two,answer=Right"))
    assert (question.id, question.stem, key) == ("7", "What melts?", "B")


def test_a_row_that_looks_like_a_header_can_be_declared_data(read):
    found = read("a.csv", "ice,cold\n" + ROWS, columns="premise=1,hypothesis=2,header=none")
    assert texts(found) == [("ice", "cold"), *PAIRS]


@pytest.mark.parametrize(
    ("name", "content", "columns", "message"),
    [
        ("a.csv", CSV, "premise", "Write FIELD=COLUMN"),
        ("a.csv", CSV, "premis=1", "Did you mean 'premise'"),
        ("a.csv", CSV, "premise=1,premise=2", "names 'premise' twice"),
        ("a.csv", CSV, "premise=0", "counts from 1"),
        ("a.csv", CSV, "header=top", "line number, or none"),
        ("a.csv", CSV, "header=40", "line 40 is not among the first 10 rows"),
        ("a.csv", OTHER_NAMES, "premise=Text A,hypothesis=Text C", "no column 'text_c'.*text_a, text_b"),
        ("a.csv", ROWS, "premise=1,hypothesis=3", "line 1: there is no column 3"),
        ("a.csv", OTHER_NAMES, "premise=1,hypothesis=2", "line 1: this looks like a header"),
        ("a.tsv", OTHER_NAMES.replace(",", "\t"), None, "line 1: this looks like a header"),
        ("a.jsonl", jsonl(OBJECTS), "id=uuid", "no column 'uuid'. The rows have: premise, hypothesis"),
        ("a.jsonl", jsonl(OBJECTS), "premise=1", "JSON has no order of columns"),
    ],
    ids=range(12),
)
def test_wrong_columns_are_refused_with_the_cause(read, name, content, columns, message):
    with pytest.raises(InputError, match=message):
        read(name, content, columns=columns)


@pytest.mark.parametrize("encoding", ["mac-roman", "utf-16-le", "utf-32", "utf-8-sig"])
def test_a_named_encoding_is_used(read, encoding):
    assert texts(read("a.csv", CSV.encode(encoding), encoding=encoding.removesuffix("-sig"))) == PAIRS


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (CSV.encode() + "é,b\n".encode("cp1252"), None, "line 4: is not text in utf-8.*--encoding"),
        (CSV.encode("cp1252"), "utf-8", "line 2: is not text in utf-8"),
        ("premise,hypothesis\n".encode("utf-16-le"), None, "line 1: is not text: it has a NUL.*--encoding"),
        (CSV.encode("utf-16-le"), "utf-16", "is not text in utf-16"),
        (CSV.encode(), "latin-99", "unknown encoding 'latin-99'"),
        (CSV.encode(), "base64", "unknown encoding"),
    ],
    ids=range(6),
)
def test_text_in_another_encoding_is_refused_even_when_bad_rows_are_skipped(read, content, encoding, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", content, encoding=encoding, skip_bad=True)


GOOD = json.dumps(OBJECTS[1]) + "\n"


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.jsonl", GOOD + '{"premise": \n{"claim": "x"}\n' + GOOD, [2, 3]),
        ("a.json", f'[{GOOD},7,\n{{"premise": "a"}},\n{GOOD}]', [2, 3]),
        ("a.csv", 'premise,hypothesis\na,b\n"open,b\n,b\nc,d\n', [3, 4]),
        ("a.csv", 'premise,hypothesis\na,b\na,b,c\n\n"x" y,b\nc,d\n', [3, 5]),
        ("a.tsv", "a\tb\tentails\nalone\na\t\tentails\nc\td\tneutral\n", [2, 3]),
    ],
    ids=range(5),
)
def test_skipped_rows_are_reported_once_and_keep_their_numbers(write, caplog, name, content, lines):
    with pytest.raises(InputError, match=f"line {lines[0]}: "):
        read_records(write(name, content))
    with open_records(write(name, content), ReadOptions(skip_bad=True)) as records:
        assert (records.count, [pair.id for pair in records]) == (2, ["1", "4"])
    *rows, total = caplog.messages
    assert [row.partition(f"{name}, ")[2].partition(":")[0] for row in rows] == [f"line {n}" for n in lines]
    assert total.endswith(f"{name}: skipped 2 of 4 rows.")


@pytest.mark.parametrize(
    ("content", "golds"),
    [
        ("claim,label\nIce melts.,yes\nOwls bark.,-\nIce burns.,no\n", ["entailment", "contradiction"]),
        ("question,A,B,answer\nWhich?,x,y,B\nWhich?,x,y,E\nWhich?,x,y,A\n", ["B", "A"]),
        ("question,A,B,answer\nWhich?,x,y,B\nWhich?,x,x,x\nWhich?,x,y,A\n", ["B", "A"]),
    ],
    ids=range(3),
)
def test_a_row_with_a_bad_label_or_key_is_skipped(write, caplog, content, golds):
    _, labelled = read_labelled(write("a.csv", content), ReadOptions(skip_bad=True))
    assert [(record.id, gold) for record, gold in labelled] == list(zip("13", golds, strict=True))
    assert "a.csv, line 3: " in caplog.messages[0]


@pytest.mark.parametrize("content", ['{"text": "a"}\n', '{"premise": "a"}\n'])
def test_a_file_of_nothing_but_bad_rows_is_refused(read, content):
    with pytest.raises(InputError, match="every row is bad"):
        read("a.jsonl", content, skip_bad=True)


def test_the_leaderboards_demands_are_not_skipped(write):
    file, reading = write("a.jsonl", jsonl({"id": "x", **one} for one in OBJECTS)), ReadOptions(skip_bad=True)
    with pytest.raises(InputError, match="is repeated"), open_records(file, reading, leaderboard=True):
        pass


STRAY = 'premise,hypothesis\n"Ice is cold.,Ice is.\nOwls hunt.,They do.\nIt is 5",It is long.\n'


def test_stray_quotes_do_not_swallow_the_rows_between_them(read):
    with pytest.raises(InputError, match="line 2: a quote opens here and closes on line 4"):
        read("a.csv", STRAY)
    assert [pair.premise for pair in read("a.csv", STRAY, skip_bad=True)] == ["Owls hunt.", 'It is 5"']


@pytest.mark.parametrize(
    "content",
    [
        STRAY.replace(",", ", "),
        STRAY.replace("hunt.,", "hunt. "),
        STRAY.replace("Ice is cold", "Ice, too"),
        'claim\n"Ice melts.\nIt is 5"\n',
    ],
    ids=range(4),
)
def test_a_cell_whose_lines_could_be_rows_gets_one_warning(read, caplog, content):
    assert len(read("a.csv", content)) == 1
    [message] = caplog.messages
    assert "line 2: a quote opens here" in message


def test_a_cell_of_several_paragraphs_is_one_cell(read, caplog):
    premise = "Ice, when warm, melts.\n\nIt takes 1,000 joules, or more."
    assert texts(read("a.csv", f'premise,hypothesis\n"{premise}",It melts.\n')) == [(premise, "It melts.")]
    assert not caplog.messages


def test_stray_quotes_in_tsv_are_text(read):
    content = 'premise\thypothesis\nIce is cold.\t"Ice is.\nIt is 5"\tIt is long.\n"Red" is.\t"a\tb"\n'
    found = read("a.tsv", content, skip_bad=True)
    assert texts(found) == [("Ice is cold.", '"Ice is.'), ('It is 5"', "It is long.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Questions\nItem,First,Second,Right\nWhat melts?,iron,ice,ice\n"),
        ("a.csv", "Questions,,,\nItem,First,Second,Right\nWhat melts?,iron,ice,ice\n"),
        ("a.csv", "Claims\nText; Truth\nIce melts.; yes\n"),
        ("a.tsv", "Claims\nText\tTruth\nIce melts.\tyes\n"),
        ("a.xlsx", lambda: xlsx([["Questions"], ["Item", "Right"], ["What melts?", "ice"]])),
    ],
    ids=range(5),
)
def test_a_title_above_unknown_columns_is_no_header(read, name, content):
    with pytest.raises(InputError, match=r"line 1: this looks like a title.*line 2.*--columns"):
        read(name, content() if callable(content) else content)


def test_a_lone_column_beside_pandas_index_is_no_title(read):
    assert [claim.text for claim in read("a.csv", ",claim\n0,Ice melts\n1,Owls hunt\n")] == [
        "Ice melts",
        "Owls hunt",
    ]


CONTEXT = "context,question,choices\nAl has (a) ice and (b) iron.,Which melts?,ice|iron\n"


def test_a_questions_context_opens_its_stem_unless_it_is_left_out(read):
    assert read("a.csv", CONTEXT)[0].stem == "Al has (a) ice and (b) iron. Which melts?"
    assert read("a.csv", CONTEXT.replace("ice|iron", ""))[0].choices == ()
    assert read("a.csv", CONTEXT, columns="context=")[0].stem == "Which melts?"
    with pytest.raises(InputError, match=r"the limit is 4,000.*context="):
        read("a.csv", CONTEXT.replace("Al", "Al " * 2000))


@pytest.mark.parametrize(
    ("content", "ignored"),
    [
        ("context,claim\nIce is warm.,Ice melts.\n", "'context'"),
        ("passage,premise,hypothesis\nIce is warm.,It melts.,It does.\n", "'passage'"),
        ("question,choices,option_c\nWhich?,x|y,z\n", "'option_c'"),
    ],
    ids=range(3),
)
def test_a_column_that_seems_to_matter_is_not_ignored_in_silence(read, caplog, content, ignored):
    read("a.csv", content)
    [message] = caplog.messages
    assert f"these columns are ignored: {ignored}. " in message


@pytest.mark.parametrize(
    "content",
    [
        'premise\thypothesis\tlabel\n The "red" one. \tIt isn\'t.\tE\n',
        'claim\tlabel\nThe "red" one isn\'t.\tyes\n',
        'question\tA\tB\tanswer\nWhich isn\'t?\tthe "red" one\tAl\'s\tthe "red" one\n',
        'question\tcorrect\twrong 1\nWhich?\tAl\'s "red" one\tAl\'s "red" one\n',
    ],
    ids=range(4),
)
def test_a_word_processors_quotes_and_spaces_give_the_plain_files_records(write, content):
    typed = content.replace("'", "’").replace('"red" ', "“red”\xa0").replace("\tIt", "\t It")
    assert read_labelled(write("a.tsv", typed)) == read_labelled(write("a.tsv", content))


@pytest.mark.parametrize("delimiter", ",;")
def test_labelled_pairs_need_no_header_under_any_delimiter(read, delimiter):
    assert texts(read("a.csv", ROWS.replace("\n", ",entails\n").replace(",", delimiter))) == PAIRS


def test_the_hubs_numbered_labels_are_read_by_their_names(write):
    label = {"_type": "ClassLabel", "names": ["neutral", "entails"]}
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": label}}})}
    rows = [{**OBJECTS[0], "label": 1}, {**OBJECTS[1], "label": 0}]
    _, labelled = read_labelled(write("a.parquet", parquet(rows, metadata)))
    assert [gold for _, gold in labelled] == ["entailment", "neutral"]
    with pytest.raises(InputError, match="Datasets number their labels in different ways"):
        read_labelled(write("a.parquet", parquet(rows)))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"claim": "a", "claim": "b"}', "line 1: .*the key 'claim' has two values"),
        ("a.jsonl", '{"claim": "a", "Claim": "b"}', "line 1: two keys are called 'claim'"),
        ("a.json", '[{"claim": "a"},\n{"claim": "b"}\n', "line 3: .*ends before the array does"),
        ("a.json", '[{"claim": "a"}\n{"claim": "b"}]', "line 2: .*expected a comma"),
        ("a.json", '[{"claim": "a"},\n{"claim":\n b}]', "line 3: not valid JSON"),
        ("a.xlsx", lambda: xlsx([["claim"], ["#REF!"]]), "line 2: the claim is a formula's error, #REF!"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:30], "cannot be read"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:10] + b"\xff" * 40, "cannot be read"),
        ("a.csv.zst", b"\x28\xb5\x2f\xfd" + b"\xff" * 40, "cannot be read"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "with no password"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content() if callable(content) else content)


@pytest.mark.parametrize(
    "content",
    [
        {"\x1b[2J": "a"},
        {"claim": "a", "label": "\x1b[2J"},
        {"question": "a", "choices": {"\x1b[2J": "", "B": "b"}},
        {"question": "a", "choices": {"\x1b[2J": "x", "B": "x"}, "answer": "x"},
        {"question": "a", "choices": {"\x1b[2J": "x", "B": "y"}, "answer": "z"},
    ],
)
def test_a_message_holds_nothing_that_a_terminal_would_obey(write, caplog, content):
    with pytest.raises(InputError) as caught:
        read_labelled(write("a.jsonl", json.dumps(content)))
    assert "\\x1b[2" in str(caught.value)
    with pytest.raises(InputError):
        read_labelled(write("\x1b[2J.jsonl", json.dumps(content)), ReadOptions(skip_bad=True))
    assert "\x1b" not in str(caught.value) + "".join(caplog.messages)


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


@pytest.mark.parametrize(
    ("row", "ignored"),
    [
        ({"article": "Tom has a dog.", "question": "Who?", "options": ["Tom", "Ann"]}, "article"),
        ({"claim": "Tom has a pet.", "evidence": "Tom has a dog."}, "evidence"),
    ],
)
def test_a_passage_under_another_name_is_warned_of(read, caplog, row, ignored):
    read("a.jsonl", jsonl([row]))
    assert f"these columns are ignored: {ignored!r}." in caplog.text


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("question,choices,answer\nWho?,\"['x', 'y']\",1\nWhy?,\"['x', 'y']\",0\n", ["B", "A"]),
        ("question,choices,answer\nWho?,\"['x', 'y']\",1\nWhy?,\"['x', 'y']\",2\n", ["A", "B"]),
        ("Question,Option 1,Option 2,Correct Answer(s)\nWho?,x,y,2\n", ["2"]),
        ("Claim,Answer\nIce melts.,T\nIce burns.,f\n", ["entailment", "contradiction"]),
    ],
)
def test_keys_as_programs_and_teachers_save_them(write, content, keys):
    assert [key for _, key in read_labelled(write("a.csv", content))[1]] == keys


def test_snlis_mark_for_no_label_is_explained(write):
    path = write("a.jsonl", jsonl([{**OBJECTS[0], "gold_label": "-"}]))
    with pytest.raises(InputError, match="no gold label, which --skip-bad leaves out"):
        read_labelled(path)
