import os
from pathlib import Path

import numpy as np
import pytest

import nsqa
from nsqa.assets import spacy_models
from nsqa.errors import DownloadError, StorageError
from nsqa.kb import named_bases
from nsqa.training.checkpoints import kept

PAIR = "ducks never eat fish.", "ducks eat fish and drink water."


def cut(file):
    os.truncate(file, file.stat().st_size // 2)


def empty(file):
    os.truncate(file, 0)


def half_copied(file):
    """As by a program that reserves the room first."""
    size = file.stat().st_size
    cut(file)
    os.truncate(file, size)


HARMS = cut, empty, Path.unlink, half_copied


def assert_mended(files, use, caplog):
    """Do each harm to one of the files in turn. `use` must say so once, and give what it gave before."""
    expected = use()
    for harm, file in zip(HARMS, files, strict=True):
        harm(damaged := file())
        caplog.clear()
        assert use() == use() == expected
        assert caplog.text.count("is damaged") == 1
        assert damaged.name in caplog.text


def found(folder, *names):
    return [lambda name=name: next(folder.rglob(name)) for name in names]


def test_a_damaged_export_is_made_again(stored_model, bare_cache, caplog):
    files = found(bare_cache / "onnx", "int8.onnx", "embeddings.npy", "int8.onnx", "embeddings.npy")
    assert_mended(files, lambda: nsqa.load(stored_model, None).entail(*PAIR), caplog)


def test_a_damaged_backbone_is_fetched_again_or_kept_until_it_can_be(format_1, bare_cache, hub, caplog):
    def use():
        return nsqa.load(format_1 / "model", None).entail(*PAIR)

    files = found(bare_cache / "hub", "tokenizer.json", "config.json", *["model.safetensors"] * 2)
    assert_mended(files, use, caplog)
    cut(files[0]())
    hub.online = False
    with pytest.raises(DownloadError, match="nsqa download"):
        use()
    assert files[2]().read_bytes() == (format_1 / "backbone/model.safetensors").read_bytes()


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
@pytest.mark.parametrize("harm", [cut, Path.unlink])
def test_a_damaged_backbone_of_an_earlier_release_names_the_cure(stored_model, bare_cache, file, harm):
    harm(bare_cache / "hub/nsqa-tests/tiny@main" / file)
    with pytest.raises(StorageError, match="delete it: it is downloaded again"):
        nsqa.load(stored_model, None).entail(*PAIR)


def test_a_damaged_starter_base_is_built_again(bare_cache, caplog, monkeypatch):
    Path("starter").mkdir()
    Path("starter/ice.tsv").write_text("ice\tis\tcold\nfire\tis\thot\n")
    monkeypatch.setattr(named_bases, "KNOWLEDGE", Path())
    files = found(bare_cache / "kb", "facts.sqlite", "nsqa-kb.json", "terms.json", "dense.faiss")
    assert_mended(files, lambda: nsqa.KnowledgeBase.open("starter").search("ice"), caplog)


def test_a_damaged_pipeline_is_fetched_again(tmp_path, caplog, monkeypatch):
    def unpack(folder, *_, **__):
        name = spacy_models.DEFAULT_PIPELINE
        (vocab := folder / f"site-packages/{name}/{name}-3.8.0/vocab").mkdir(parents=True)
        (vocab / "vectors").write_bytes(b"1234" * 5000)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(spacy_models, "fetch_into", unpack)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    files = found(tmp_path / "nsqa", *["vectors"] * 4)
    assert_mended(files, lambda: (spacy_models.spacy_pipeline() / "vocab/vectors").read_bytes(), caplog)


@pytest.mark.parametrize("harm", [cut, empty])
def test_damaged_readings_of_a_teacher_are_made_again(caplog, harm):
    kept(Path("work"), "rows", lambda: np.arange(50))
    assert kept(Path("work"), "rows", pytest.fail).tolist() == list(range(50))
    harm(Path("work"))
    assert kept(Path("work"), "rows", lambda: np.arange(3)).tolist() == [0, 1, 2]
    assert "work is damaged" in caplog.text
