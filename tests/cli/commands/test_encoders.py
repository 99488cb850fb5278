import json

import numpy as np
import pytest

from nsqa.encoders import make_encoder

LINES = ["Cafés close.", "", "Owls eat mice."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encode_writes_a_row_for_each_line(nsqa_command, tmp_path, encoding):
    (tmp_path / "lines.txt").write_bytes("\r\n".join(LINES).encode(encoding))
    code, out, _ = nsqa_command(
        "encoders", "encode", tmp_path / "lines.txt", "--encoder", "use-dan", "-o", tmp_path / "v.npy"
    )
    assert (code, out) == (0, "")
    assert np.array_equal(np.load(tmp_path / "v.npy"), make_encoder("use-dan").encode(LINES))


def test_encode_reads_standard_input_even_if_empty(nsqa_command, tmp_path):
    assert nsqa_command("encoders", "encode", "-", "-o", tmp_path / "v.npy")[0] == 0
    assert np.load(tmp_path / "v.npy").shape == (0, 300)


def test_a_trained_encoder_builds_a_base(nsqa_command, tmp_path):
    (tmp_path / "facts.tsv").write_text("owls\teat\tmice\nmice\teat\tseeds\n")
    (tmp_path / "text.txt").write_text("Owls eat mice.\nMice eat seeds.\n" * 10)
    (tmp_path / "own.toml").write_text('text = ["text.txt"]\n[encoder]\nkind = "cmow"\nmatrix_size = 3\n')
    assert nsqa_command("encoders", "train", tmp_path / "own.toml", "-o", tmp_path / "own")[:2] == (
        0,
        f"{tmp_path / 'own'}\n",
    )
    nsqa_command("kb", "build", tmp_path / "facts.tsv", "--encoder", tmp_path / "own", "-o", tmp_path / "kb")
    assert json.loads(nsqa_command("kb", "info", "--kb", tmp_path / "kb", "--json")[1])["encoder"] == str(
        tmp_path / "own"
    )


def test_evaluate_prints_a_table_or_json(nsqa_command, tmp_path):
    (tmp_path / "CR").mkdir()
    for ending, word in (("pos", "wonderful"), ("neg", "broken")):
        (tmp_path / f"CR/custrev.{ending}").write_text(f"a {word} phone\n" * 50)
    command = ("encoders", "evaluate", "--data", tmp_path, "--task", "cr")
    assert "100.0%" in nsqa_command(*command)[1]
    (result,) = json.loads(nsqa_command(*command, "--json")[1])["results"]
    assert (result["task"], result["value"], result["count"]) == ("CR", 1, 90)


def test_probe_makes_five_tests_from_the_public_data(nsqa_command, data, tmp_path):
    out = nsqa_command(
        "encoders", "probe", "--data", data, "--count", "8", "-o", tmp_path / "t.jsonl", "--json"
    )[1]
    assert [one["count"] for one in json.loads(out)["results"]] == [8] * 5
    assert len((tmp_path / "t.jsonl").read_text().splitlines()) == 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate", "--data, or set NSQA_DATA"),
        ("evaluate --data .", "holds no MR/rt-polarity.neg"),
        ("probe --encoder use-dan --model default", "not both"),
        ("encode empty.toml -o empty.toml", "ends in .npy"),
        ("train empty.toml", "no table [encoder]"),
    ],
)
def test_mistakes_exit_with_2_and_their_cause(nsqa_command, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NSQA_DATA", raising=False)
    (tmp_path / "empty.toml").touch()
    code, out, err = nsqa_command("encoders", *arguments.split())
    assert (code, out) == (2, "")
    assert message in err
