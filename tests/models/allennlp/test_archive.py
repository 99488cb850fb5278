"""The archives and their .jsonl files come from the real allennlp-models 2.10.1: make allennlp-check."""

import io
import json
import os
import tarfile
from pathlib import Path

import pytest
import torch

import nsqa
from nsqa.errors import InputError, StorageError

HERE = Path(__file__).parent


def expected(name):
    return [json.loads(line) for line in (HERE / f"{name}.jsonl").read_text().splitlines()]


def saved(content):
    stream = io.BytesIO()
    torch.save(content, stream)
    return stream.getvalue()


@pytest.fixture
def files():
    with tarfile.open(HERE / "usual.tar.gz") as tar:
        return {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}


@pytest.fixture
def pack(tmp_path):
    def make(files, *others):
        with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as tar:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
            for member in others:
                tar.addfile(member)
        return tmp_path / "model.tar.gz"

    return make


def assert_usual(model):
    row = expected("usual")[0]
    verdict = nsqa.load(model, None).entail(row["premise"], row["hypothesis"])
    assert sorted(verdict.probabilities.values()) == pytest.approx(sorted(row["label_probs"]), abs=1e-5)


@pytest.mark.parametrize("name", ["usual", "unusual"])
def test_predict_gives_allennlps_probabilities_in_its_order(nsqa_command, name):
    arguments = ["--model", HERE / f"{name}.tar.gz", "--kb", "none", "--label-probs"]
    code, printed, _ = nsqa_command("predict", HERE / f"{name}.jsonl", *arguments)
    assert code == 0
    for line, row in zip(map(json.loads, printed.splitlines()), expected(name), strict=True):
        assert line["label_probs"] == pytest.approx(row["label_probs"], abs=1e-5)
        assert line["label"] == row["label"].replace("non-entailment", "neutral")
        assert all(part["support"] == "premise" for part in line["sub_facts"]) == (
            line["label"] == "entailment"
        )


def test_label_probs_of_an_nsqa_model_are_in_allennlps_published_order(nsqa_command):
    arguments = ["--model", "paper-nsnet", "--kb", "none", "--label-probs"]
    line = json.loads(nsqa_command("predict", "-", *arguments, stdin=b"Ice melts.\tOwls hunt.\n")[1])
    assert line["label_probs"] == [line["probabilities"]["entailment"], 0, line["probabilities"]["neutral"]]
    assert "is for JSON lines" in nsqa_command("predict", "-", "--label-probs", "--format", "csv")[2]


def test_an_unpacked_or_repacked_archive_works_too(files, pack, tmp_path):
    files["vocabulary/tokens.txt"] = files["vocabulary/tokens.txt"].replace(b"\n", b"\r\n")
    assert_usual(pack({f"./{name}": content for name, content in files.items()}))
    (tmp_path / "run/vocabulary").mkdir(parents=True)
    for name, content in files.items():
        (tmp_path / "run" / name.replace("weights.th", "best.th")).write_bytes(content)
    assert_usual(tmp_path / "run")


def test_nothing_is_extracted_and_no_link_is_followed(files, pack, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert_usual(pack(files | {"../escaped": b"x", str(tmp_path / "absolute"): b"x"}))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["inner", "model.tar.gz"]
    link = tarfile.TarInfo("config.json")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "config.json")
    (tmp_path / "config.json").write_bytes(files.pop("config.json"))
    with pytest.raises(StorageError, match=r"has no config\.json"):
        nsqa.load(pack(files, link), None)


def test_code_in_the_weights_is_not_run(files, pack, tmp_path):
    class Code:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(StorageError, match="other than tensors"):
        nsqa.load(pack(files | {"weights.th": saved({"weight": Code()})}), None)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("part", "change", "reason"),
    [
        ("model", {"type": "esim"}, "model is 'esim'"),
        (
            "model",
            {"text_field_embedder": {"token_embedders": {"elmo": {"type": "elmo_token_embedder"}}}},
            "token embedder is 'elmo_token_embedder'",
        ),
        ("model", {"text_field_embedder": {"token_embedders": {"a": {}, "b": {}}}}, "2 token embedders"),
        ("model", {"premise_encoder": {"type": "lstm"}}, "premise or hypothesis encoder"),
        ("model", {"matrix_attention": "bilinear"}, "attention is 'bilinear'"),
        ("model", {"similarity_function": {}}, "AllenNLP 0.x"),
        ("dataset_reader", {"type": "mine"}, "reader is 'mine'"),
        ("dataset_reader", {"tokenizer": {"language": "de_core_news_sm"}}, "not for English"),
        ("dataset_reader", {"token_indexers": {"tokens": {"feature_name": "lemma_"}}}, "'lemma_'"),
    ],
)
def test_other_models_are_refused_with_the_reason(files, pack, part, change, reason):
    config = json.loads(files["config.json"])
    config[part] |= change
    with pytest.raises(InputError, match=reason):
        nsqa.load(pack(files | {"config.json": json.dumps(config).encode()}), None)


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("config.json", lambda old: old[:50], "config.json is not JSON"),
        ("config.json", lambda _: b"{}", "model: Field required"),
        ("config.json", lambda old: old.replace(b'"num_layers": 2', b'"num_layers": 1'), "do not fit"),
        ("weights.th", lambda old: old[:999], "weights are damaged"),
        ("weights.th", lambda _: saved([1]), "not a table of tensors"),
        ("weights.th", lambda _: saved({"weight": torch.tensor(torch.nan)}), "not all finite"),
        ("weights.th", lambda _: saved({}), "do not fit"),
        ("weights.th", None, "no weights.th"),
        ("vocabulary/tokens.txt", lambda old: old + b"more\n", "another vocabulary"),
        ("vocabulary/tokens.txt", lambda _: b"word\n", "lacks '@@UNKNOWN@@'"),
        ("vocabulary/labels.txt", lambda _: b"\xff", "not UTF-8"),
        ("vocabulary/labels.txt", lambda _: b"yes\nno\nmaybe\n", "do not each name one of"),
    ],
)
def test_a_damaged_member_is_named(files, pack, file, damage, cause):
    content = files.pop(file)
    with pytest.raises(nsqa.NsqaError, match=cause):
        nsqa.load(pack(files | ({file: damage(content)} if damage else {})), None)


@pytest.mark.parametrize(
    "damage",
    [lambda old: old[:5000], lambda old: old[:-8] + bytes(8), lambda _: b"", lambda _: b"<html>Not found"],
    ids=["cut", "checksum", "empty", "text"],
)
def test_a_damaged_file_gives_one_message(nsqa_command, tmp_path, damage):
    (tmp_path / "model.tar.gz").write_bytes(damage((HERE / "usual.tar.gz").read_bytes()))
    code, _, message = nsqa_command("entail", "a", "b", "--model", tmp_path / "model.tar.gz")
    assert (code, len(message.splitlines())) == (2, 1)
    assert "is not a whole AllenNLP archive" in message
