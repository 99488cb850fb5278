import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import nsqa
from nsqa.encoders import make_encoder, minilm
from nsqa.encoders.sentence_transformer import hub_name
from nsqa.errors import InputError, StorageError

FORMAT_1 = Path(__file__).with_name("format-1")
EXPECTED = json.loads((FORMAT_1 / "vectors.json").read_text())


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1 / "hybrid", tmp_path / "encoder")


@pytest.mark.parametrize("kind", EXPECTED["vectors"])
def test_a_folder_of_format_1_gives_the_vectors_that_it_gave_when_stored(kind):
    found = make_encoder(FORMAT_1 / kind).encode(EXPECTED["texts"])
    assert found == pytest.approx(np.array(EXPECTED["vectors"][kind]), abs=1e-4)


def test_the_fingerprint_follows_the_content_not_the_place(folder):
    assert make_encoder(folder).fingerprint == make_encoder(FORMAT_1 / "hybrid").fingerprint
    assert make_encoder(folder).fingerprint != make_encoder(FORMAT_1 / "sent2vec").fingerprint


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("weights.safetensors", lambda data: data[:-9], "weights.safetensors is missing or has changed"),
        ("nsqa-encoder.json", None, "nsqa-encoder.json cannot be read"),
        ("vocabulary.json", None, "vocabulary.json is missing"),
        ("nsqa-encoder.json", lambda _: b"[1", "nsqa-encoder.json cannot be read"),
        ("nsqa-encoder.json", lambda data: data.replace(b'"version": 1', b'"version": 2'), "Upgrade nsqa"),
        (
            "nsqa-encoder.json",
            lambda data: data.replace(b'size": 2', b'size": 3'),
            "does not fit the weights",
        ),
        ("nsqa-encoder.json", lambda data: data.replace(b"hybrid", b"other"), "does not fit the weights"),
    ],
)
def test_a_damaged_folder_is_refused_with_its_cause(folder, file, change, message):
    if change:
        (folder / file).write_bytes(change((folder / file).read_bytes()))
    else:
        (folder / file).unlink()
    with pytest.raises(StorageError, match=message):
        make_encoder(folder).encode(["owls"])


def test_a_base_keeps_its_encoder_follows_a_retrained_one_and_outlives_it(folder, tmp_path):
    (tmp_path / "facts.tsv").write_text("owls\teat\tmice\nfrogs\teat\tflies\n")
    nsqa.KnowledgeBase.build(tmp_path / "facts.tsv", tmp_path / "kb", encoder=folder)

    def searched():
        kb = nsqa.KnowledgeBase.open(tmp_path / "kb")
        return kb.search("owls eat")[0].fact.text, kb.info().encoder

    assert searched() == ("owls eat mice", str(folder))
    shutil.copytree(FORMAT_1 / "sent2vec", folder, dirs_exist_ok=True)
    assert searched() == ("owls eat mice", str(folder))
    shutil.rmtree(folder)
    assert searched() == ("owls eat mice", "word-average")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("use-dam", "Did you mean 'use-dan'"),
        ("cmow", "nsqa encoders train"),
        ("runs", "holds no encoder"),
        ("runs/typo", "unknown encoder"),
        ("", "unknown encoder"),
    ],
)
def test_a_wrong_name_is_explained(name, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runs").mkdir()
    with pytest.raises(InputError, match=message):
        make_encoder(name)


def test_hub_names():
    assert hub_name("all-mpnet-base-v2") == "sentence-transformers/all-mpnet-base-v2"
    assert hub_name("intfloat/e5-small-v2") == "intfloat/e5-small-v2"
    assert not any(map(hub_name, ["/gone/folder", "../folder", "a/b/c", "vectors/glove.txt", "minlm"]))


def test_a_sentence_transformers_model_by_name_agrees_with_our_own_export(tmp_path):
    texts = ["A dog barks.", "", "\udcff", "word " * 2000]
    encoder = make_encoder(minilm.MODEL.name)
    vectors = encoder.encode(texts)
    assert ((vectors * make_encoder("minilm").encode(texts)).sum(1) > 0.96).all()
    assert encoder.encode([]).shape == (0, 384)
    copy = shutil.copytree(encoder._folder(), tmp_path / "copy")
    again = make_encoder(copy)
    assert again.fingerprint == encoder.fingerprint
    assert again.encode(texts[:1]) == pytest.approx(vectors[:1], abs=1e-5)
    (copy / "tokenizer.json").unlink()
    with pytest.raises(StorageError, match="cannot be loaded"):
        make_encoder(copy).encode(texts)
