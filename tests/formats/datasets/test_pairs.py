import json

import pytest

from nsqa.errors import InputError
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import open_records, read_labelled, read_records, to_record

ROWS = [
    ("Ice melts at 0 °C, in air.", "Ice melts.", "entailment"),
    ('The "red" planet has moons.', "Mars is wet.", "neutral"),
]


def jsonl(*objects):
    return "".join(json.dumps(item) + "\n" for item in objects)


def scitail_json(labels, **more):
    return jsonl(
        *(
            {"sentence1": p, "sentence2": h, "gold_label": g, **more}
            for (p, h, _), g in zip(ROWS, labels, strict=True)
        )
    )


TSV = 'Ice melts at 0 °C, in air.\tIce melts.\tentails\nThe "red" planet has moons.\tMars is wet.\tneutral\n'
CSV_ROWS = (
    '"Ice melts at 0 °C, in air.",Ice melts.,Entails\n"The ""red"" planet has moons.",Mars is wet., NEUTRAL\n'
)
CSV = "premise,hypothesis,label\n" + CSV_ROWS
LAYOUTS = {
    "scitail.tsv": TSV,
    "dgem.tsv": TSV.replace("\n", "\tice<>melts<>$$$mars<>is<>wet\n"),
    "snli.txt": scitail_json(["entailment", "neutral"], sentence1_parse="(ROOT)", annotator_labels=["-"]),
    "predictor.jsonl": scitail_json(["entails", "neutral"], question="What melts?", answer="ice"),
    "leaderboard.jsonl": scitail_json("EN"),
    "array.json": json.dumps([{"premise": p, "hypothesis": h, "label": g} for p, h, g in ROWS], indent=2),
    "no-suffix": TSV,
    "header.tsv": "sentence1\tsentence2\tgold_label\n" + TSV,
    "blank-lines.tsv": "\n" + TSV.replace("\n", "\t\n\t\t\n"),
    "excel.txt": TSV.replace('The "red" planet has moons.', '"The ""red"" planet has moons."'),
    "plain.csv": CSV,
    "title.csv": "My pairs,,\n,,\n Premise , HYPOTHESIS ,Gold Label\n" + CSV_ROWS + ",,\n",
    "semicolons.csv": "premise;hypothesis;label\nIce melts at 0 °C, in air.;Ice melts.;E\n"
    'The "red" planet has moons.;Mars is wet.;N',
    "joined.csv": CSV.replace("Entails\n", "Entails\npremise,hypothesis,label\n"),
}


def write(folder, name, text):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_layout_gives_the_same_pairs(tmp_path, name, encoding, newline):
    (tmp_path / name).write_text(LAYOUTS[name], encoding, newline=newline)
    found = read_labelled(tmp_path / name, task=Task.PAIR)
    assert [(pair.premise, pair.hypothesis, label) for pair, label in found] == ROWS
    assert [pair.id for pair, _ in found] == ["1", "2"]


def test_an_unclosed_quote_swallows_no_rows(tmp_path):
    file = write(tmp_path, "a.tsv", '"Ice is cold.\tIce is.\tentails\n{Rain} falls."\tIt rains.\tneutral\n')
    assert [pair.premise for pair in read_records(file)] == ['"Ice is cold.', '{Rain} falls."']


def test_ids_are_kept_and_a_missing_one_is_the_row_number(tmp_path):
    pair = {"premise": "a", "hypothesis": "b"}
    file = write(tmp_path, "a.jsonl", jsonl({"id": 0, **pair}) + "\n" + jsonl(pair, {"id": "x", **pair}))
    assert [pair.id for pair in read_records(file, id_prefix="dev_")] == ["0", "dev_2", "x"]


def test_a_first_pair_of_single_words_is_not_taken_for_a_header(tmp_path):
    assert len(list(read_records(write(tmp_path, "a.tsv", "ice\tcold\tneutral\n" + TSV)))) == 3


def test_prediction_needs_no_usable_label(tmp_path):
    assert len(list(read_records(write(tmp_path, "a.jsonl", scitail_json(["to be decided", None]))))) == 2
    assert len(list(read_records(write(tmp_path, "a.tsv", "Ice is cold.\tIce is.\n")))) == 1


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", TSV + "only one cell\n", "line 3: expected 3 columns"),
        ("a.tsv", TSV + "a\tb\tentails\tmore\n", "line 3: expected 3 columns"),
        ("a.tsv", TSV + " \tb\tentails\n", "line 3: the premise is empty"),
        ("a.tsv", TSV + "a\tb\tmaybe\n", "line 3: unknown label 'maybe'"),
        ("a.tsv", "a\tb\n", "line 1: the row has no gold label"),
        ("a.tsv", "7\tIce is cold.\tIce is not hot.\n", "line 1: the third column is not a label"),
        ("a.tsv", "\n\n", "holds no pairs"),
        ("a.csv", "text,statement\na,b\n", "line 1: found neither a header"),
        ("a.tsv", "text\tstatement\tverdict\n" + TSV, "line 1: this looks like a header"),
        ("a.tsv", "Text A\tText B\tGold label\n" + TSV, "line 1: this looks like a header"),
        ("a.tsv", TSV + "q1\tIce melts in the sun.\tIce melts.\n", "line 3: the third column is not a label"),
        ("a.tsv", TSV + "premise\thypothesis\tlabel\n" + TSV, "line 1: this row stands above the header"),
        ("a.csv", "premise,hypothesis,notes\nMars, a planet,Mars is.,\n", "line 2: expected 3 columns"),
        ("a.jsonl", '{"id": ' + "9" * 5000 + "}", "line 1: not valid JSON"),
        ("a.csv", CSV + '"open,b,E\n', "line 4: not valid CSV"),
        ("a.csv", "premise,premise,hypothesis\na,b,c\n", "two columns are called 'premise'"),
        ("a.jsonl", scitail_json("EN") + '{"premise": "a"', "line 3: not valid JSON"),
        ("a.jsonl", '{"premise": "a"}', "line 1: no hypothesis: expected a field"),
        ("a.jsonl", '{"premise": 7, "hypothesis": "b"}', "the premise must be text"),
        ("a.jsonl", '{"premise": "a\\ud800", "hypothesis": "b"}', "broken character"),
        ("a.jsonl", jsonl({"premise": "a", "hypothesis": "b" * 20_001}), "the limit is 20,000"),
        (
            "a.json",
            '[\n{"premise": "a", "hypothesis": "b", "label": "E"},\n7]',
            "line 3: expected a JSON object",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_row_is_named_with_its_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message) as caught:
        read_labelled(write(tmp_path, name, text), task=Task.PAIR)
    assert name in str(caught.value)


def read_leaderboard_pairs(file, id_prefix=""):
    with open_records(file, id_prefix=id_prefix, leaderboard=True) as records:
        return list(records)


def test_the_leaderboard_needs_distinct_ids(tmp_path):
    file = write(tmp_path, "a.tsv", TSV)
    with pytest.raises(InputError, match="--id-prefix"):
        list(read_leaderboard_pairs(file))
    assert [pair.id for pair in read_leaderboard_pairs(file, id_prefix="test_")] == ["test_1", "test_2"]
    with pytest.raises(InputError, match="line 2: the id 'x' is repeated"):
        list(read_leaderboard_pairs(write(tmp_path, "a.jsonl", scitail_json("EN", id="x"))))


def test_a_string_is_not_a_pair():
    with pytest.raises(InputError, match="expected a mapping"):
        to_record("ab", "1")


@pytest.mark.parametrize(("split", "count"), [("train", 23_596), ("dev", 1_304), ("test", 2_126)])
def test_scitail_is_read_whole(data, split, count):
    assert len(read_labelled(data / f"scitail/scitail_1.0_{split}.tsv", task=Task.PAIR)) == count


@pytest.mark.parametrize(
    "file",
    [
        "format_samples/dgem_format_sample.tsv",
        "format_samples/predictor_format_sample.jsonl",
        "format_samples/snli_format_sample.txt",
        "leaderboard/dev/answers.jsonl",
    ],
)
def test_scitails_layouts_agree_with_its_tsv(data, file):
    def opening(name):
        pairs = read_labelled(data / "scitail" / name, task=Task.PAIR)[:2]
        return [(pair.premise, pair.hypothesis, label) for pair, label in pairs]

    assert opening(file) == opening("scitail_1.0_dev.tsv")
