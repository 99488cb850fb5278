import csv
import json
import subprocess
import sys

import pytest

from nsqa.errors import DownloadError

PAIRS = [
    {"id": "b", "sentence1": "owls often eat mice.", "sentence2": "owls eat mice."},
    {"id": "a", "sentence1": "cats never eat flies.", "sentence2": "cats eat flies."},
    {"id": "c", "sentence1": "bees perhaps eat nectar.", "sentence2": "bees eat nectar."},
]


@pytest.fixture
def run(nsqa_command, tiny_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pairs.jsonl", "ENE")

    def with_tiny_model(command, *arguments, **keywords):
        return nsqa_command(command, "--model", tiny_model, "--kb", "none", *arguments, **keywords)

    return with_tiny_model


def write(name, labels):
    with open(name, "w") as file:  # noqa: PTH123
        file.writelines(json.dumps({**p, "gold_label": g}) + "\n" for p, g in zip(PAIRS, labels, strict=True))


def test_entail_prints_the_verdict_then_a_row_for_each_sub_fact(run):
    code, printed, _ = run("entail", "owls often eat mice.", "Owls eat mice and drink water.")
    lines = printed.splitlines()
    assert code == 0
    assert lines[0].startswith("ENTAILMENT (")
    assert [line.split("  ")[0].strip() for line in lines[-2:]] == ["Owls eat mice", "Owls drink water"]
    assert '"owls often eat mice." [premise]' in lines[-1]


def test_a_users_text_is_not_markup_or_terminal_control(run):
    printed = run("entail", "owls often eat mice.", "[/red] \x1b[2J owls")[1]
    assert "[/red]" in printed
    assert "\x1b" not in printed


def test_entail_reads_a_premise_from_standard_input(run):
    assert run("entail", "-", "owls eat mice.", "--json", stdin=b"owls often eat mice.\n") == run(
        "entail", "owls often eat mice.", "owls eat mice.", "--json"
    )


def test_the_leaderboard_file_has_two_classes_and_no_header(run, tmp_path):
    assert run("predict", "pairs.jsonl", "--format", "leaderboard", "--output-file", "out.csv")[:2] == (0, "")
    assert (tmp_path / "out.csv").read_bytes() == b"b,E\na,N\nc,N\n"


def test_gold_labels_have_no_effect_on_predictions(run):
    write("flipped.jsonl", "NEN")
    write("hidden.jsonl", [None, "-", ""])
    printed = run("predict", "pairs.jsonl")[1]
    assert [json.loads(line)["label"] for line in printed.splitlines()] == [
        "entailment",
        "contradiction",
        "neutral",
    ]
    assert run("predict", "flipped.jsonl")[1] == run("predict", "hidden.jsonl")[1] == printed


def test_a_csv_name_gives_a_spreadsheet_whose_cells_are_not_formulas(run, tmp_path):
    run(
        "predict",
        "-",
        "-o",
        "out.csv",
        "--id-prefix",
        "x",
        stdin=b"=1 bees perhaps eat nectar.\tbees eat nectar.\n",
    )
    [row] = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["id"], row["premise"]) == ("x1", "'=1 bees perhaps eat nectar.")
    assert (row["label"], row["not_in_premise"].lower()) == ("neutral", "bees eat nectar")


def test_evaluate_gives_accuracy_count_and_interval(run):
    result = json.loads(run("evaluate", "pairs.jsonl", "--json")[1])
    assert (result["accuracy"], result["count"]) == (2 / 3, 3)
    assert result["interval"] == pytest.approx([0.2077, 0.9385], abs=1e-4)
    assert run("evaluate", "pairs.jsonl")[1].startswith("Accuracy 66.67% (2 of 3;")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["missing.tsv"], b"", "missing.tsv: no such file"),
        (["."], b"", "this is a folder"),
        (["-"], b"a\tb\tentails\nbroken\n", "standard input, line 2: expected 3 columns"),
        (["-"], b"a\t \tentails\n", "line 1: the hypothesis is empty"),
        (["-", "--format", "leaderboard"], b"a\tb\tentails\n", "--id-prefix"),
        (["pairs.jsonl", "--format", "xml"], b"", "jsonl, csv, leaderboard"),
        (["pairs.jsonl", "--model", "best"], b"", "unknown model 'best'"),
        (["pairs.jsonl", "--kb", "nowhere"], b"", "nowhere"),
        (["pairs.jsonl", "--aggregator", "ensemble"], b"", "Did you mean 'ensemble-or'"),
        (["pairs.jsonl", "--device", "cuda"], b"", "--device cpu"),
    ],
)
def test_bad_input_gives_one_message_and_no_file(run, tmp_path, arguments, stdin, message):
    code, printed, messages = run("predict", *arguments, "-o", "out.jsonl", stdin=stdin)
    assert (code, printed, len(messages.splitlines())) == (2, "", 1)
    assert message in messages
    assert [file.name for file in tmp_path.iterdir()] == ["pairs.jsonl"]


def test_a_failed_download_gives_one_message_and_no_file(run, tmp_path, monkeypatch):
    def fail(self):
        raise DownloadError("could not download")

    monkeypatch.setattr("nsqa.assets.hub.HubModel.fetch", fail)
    assert run("predict", "pairs.jsonl", "-o", "out.jsonl") == (2, "", "nsqa: could not download\n")
    assert [file.name for file in tmp_path.iterdir()] == ["pairs.jsonl"]


def test_an_empty_text_is_refused(run):
    assert run("entail", "", "ice") == (2, "", "nsqa: the premise is empty. Give it some text.\n")


def test_help_imports_no_model_library():
    command = [sys.executable, "-X", "importtime", "-m", "nsqa", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "entail" in result.stdout
    assert imported.isdisjoint({"torch", "transformers", "spacy", "onnxruntime", "faiss"})
